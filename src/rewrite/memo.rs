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

pub struct Memo {
    pub labels: LabelTable,
    pub sieve: Sieve,
    /// By a pass's first sketch, a category and a number of children, the rules that may apply.
    pub productions: FxHashMap<(usize, Category, usize), Candidates>,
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
    pub fn new(passes: &[Pass]) -> Self {
        let sketches = passes.first().map(|pass| pass.sketches.clone()).unwrap_or_default();
        let (labels, sieve) = (LabelTable::new(&sketches), Sieve::new(sketches.n_blocks()));
        let (productions, spellings, row_matcher, preorder) = Default::default();
        Self { labels, sieve, productions, spellings, row_matcher, preorder }
    }

    pub fn is_too_large(&self) -> bool {
        self.labels.n_bytes() > MAX_LABEL_BYTES || self.productions.len() > MAX_CATEGORIES
    }

    /// To be called with a new tree, and after each edit of it.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        self.labels.update(tree);
        self.sieve.note_edit();
    }
}
