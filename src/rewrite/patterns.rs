//! The patterns of one pass.

use rustc_hash::FxHashMap;

use super::Mistake;
use super::text::Text;
use crate::pattern::Pattern;

#[derive(Default)]
pub struct Patterns {
    /// One for each rule that edits; productions share theirs.
    pub list: Vec<Pattern>,
    shared: FxHashMap<String, usize>,
}

impl Patterns {
    /// The position of a pattern, which is compiled only once however many productions use it.
    pub fn share(&mut self, text: &Text, source: &str) -> Result<usize, Mistake> {
        if !self.shared.contains_key(source) {
            self.list.push(text.pattern(source)?);
            self.shared.insert(source.to_owned(), self.list.len() - 1);
        }
        Ok(self.shared[source])
    }
}
