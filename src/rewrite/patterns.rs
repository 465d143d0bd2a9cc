//! The patterns of one pass, and their place in a table of labels.

use rustc_hash::FxHashMap;

use super::Mistake;
use super::text::Text;
use crate::pattern::Pattern;

pub struct Patterns {
    /// One for each rule that edits; productions share theirs.
    pub list: Vec<Pattern>,
    shared: FxHashMap<String, usize>,
    /// Where this pass's row starts among those that are kept for a label.
    pub first_word: usize,
}

impl Patterns {
    /// None so far, for the pass that follows the one with the `earlier`.
    pub fn after(earlier: Option<&Self>) -> Self {
        Self { list: Vec::new(), shared: FxHashMap::default(), first_word: earlier.map_or(0, Self::end_word) }
    }

    /// The position of a pattern, which is compiled only once however many productions use it.
    pub fn share(&mut self, text: &Text, source: &str) -> Result<usize, Mistake> {
        if !self.shared.contains_key(source) {
            self.list.push(text.pattern(source)?);
            self.shared.insert(source.to_owned(), self.list.len() - 1);
        }
        Ok(self.shared[source])
    }

    /// The length of this pass's rows.
    pub fn n_words(&self) -> usize {
        self.list.len() / 64 + 1
    }

    pub fn end_word(&self) -> usize {
        self.first_word + self.n_words()
    }
}
