//! What a match holds.

use std::ops::Range;

use smallvec::SmallVec;

use crate::tree::NodeId;

/// One way in which a pattern matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub(super) node: NodeId,
    pub(super) named: SmallVec<[Option<NodeId>; 8]>,
    /// Places in `texts`.
    pub(super) variables: SmallVec<[Option<Range<usize>>; 2]>,
    pub(super) texts: String,
}

impl Match {
    /// The node that the pattern's first description stands for.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The node of one of [`Pattern::names`](super::Pattern::names), unless the name is in a part that this match does
    /// without.
    pub fn named(&self, name_index: usize) -> Option<NodeId> {
        self.named[name_index]
    }

    /// The text of one of [`Pattern::variables`](super::Pattern::variables).
    pub fn variable(&self, variable_index: usize) -> Option<&str> {
        self.variables[variable_index].clone().map(|place| &self.texts[place])
    }

    pub(super) fn set_variable(&mut self, variable_index: usize, text: &str) {
        self.variables[variable_index] = Some(self.texts.len()..self.texts.len() + text.len());
        self.texts.push_str(text);
    }

    /// Takes back the variable that was set last.
    pub(super) fn unset_variable(&mut self, variable_index: usize) {
        if let Some(place) = self.variables[variable_index].take() {
            self.texts.truncate(place.start);
        }
    }
}
