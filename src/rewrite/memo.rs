//! What a thread has learnt about a script: which patterns can fit a label, and which productions a category.

use rustc_hash::FxHashMap;

use super::labels::LabelTable;
use super::pass::Pass;
use super::relabel::Spellings;
use super::row::RowMatcher;
use super::sieve::Sieve;
use crate::category::{Bindings, Category};
use crate::tree::{NodeId, Tree};

/// Labels can hold indices and features, so without bounds the memory would grow with the corpus.
const MAX_LABEL_BYTES: usize = 24 << 20;
const MAX_CATEGORIES: usize = 50_000;

#[derive(Default)]
pub struct Memo {
    pub labels: LabelTable,
    pub sieve: Sieve,
    /// By a pass's first sketch and a category, the rules that match it.
    pub productions: FxHashMap<(usize, Category), Candidates>,
    pub spellings: Spellings,
    pub row_matcher: RowMatcher,
    pub preorder: Vec<NodeId>,
}

pub struct Candidates {
    /// The rules, as the bits of each of the pass's blocks.
    pub blocks: Vec<(usize, u64)>,
    /// One for each of them, in order.
    pub bindings: Vec<Bindings>,
}

impl Memo {
    pub fn start_tree(&mut self, passes: &[Pass], tree: &Tree) {
        if self.labels.n_bytes() > MAX_LABEL_BYTES || self.productions.len() > MAX_CATEGORIES {
            *self = Self::default();
        }
        let n_blocks = passes.first().map_or(0, |pass| pass.sketches.n_blocks());
        self.labels.start_tree(n_blocks, tree);
        self.sieve.start_tree(n_blocks);
    }
}
