//! What a thread has learnt about a script: which patterns can fit a label, and which productions a category.

use rustc_hash::FxHashMap;

use super::labels::LabelTable;
use super::pass::Pass;
use super::row::{Gate, RowMatcher};
use crate::category::{Bindings, Category};

/// Words are labels too, so without a bound the memory would grow with the corpus.
const MAX_ENTRIES: usize = 50_000;

#[derive(Default)]
pub struct Memo {
    pub labels: LabelTable,
    /// By a pass's `first_word` and a category, the rules that match it.
    pub productions: FxHashMap<(usize, Category), Candidates>,
    pub row_matcher: RowMatcher,
}

/// Rules in order, with the gates kept apart so that they can be scanned fast.
#[derive(Default)]
pub struct Candidates {
    pub gates: Vec<Gate>,
    pub rules: Vec<(usize, Bindings)>,
}

impl Memo {
    pub fn start_tree(&mut self, passes: &[Pass]) {
        if self.labels.n_labels() + self.productions.len() > MAX_ENTRIES {
            self.labels.clear();
            self.productions.clear();
        }
        self.labels.start_tree(passes.last().map_or(0, |pass| pass.patterns.end_word()));
    }
}
