//! What comes of running a script.

use std::fmt::{self, Display};

use super::guess::Doubts;
use crate::category::Category;
use crate::tree::{NodeId, Tree};

/// What a script did, besides editing the tree.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Whether the whole tree was deleted. What is left in it then means nothing.
    pub deleted: bool,
    /// The categories that productions gave, by [`NodeId::index`]. Empty if they gave none.
    pub categories: Vec<Option<Category>>,
    /// What the rules marked `guess` or `unknown` matched.
    pub doubts: Doubts,
}

/// One firing of a rule, with the part of the tree that it changed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    pub pass: String,
    /// The rule's name, or its file and line if it has none.
    pub rule: String,
    pub before: String,
    pub after: String,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slash = if self.pass.is_empty() { "" } else { "/" };
        write!(f, "{}{slash}{}: {} => {}", self.pass, self.rule, self.before, self.after)
    }
}

impl Outcome {
    pub(super) fn relabel(&mut self, tree: &mut Tree) {
        if !self.categories.is_empty() {
            self.categories.resize(tree.arena_len(), None);
        }
        for (index, category) in self.categories.iter().enumerate() {
            category.inspect(|category| tree.set_label(NodeId::from_index(index), category.as_str()));
        }
    }
}
