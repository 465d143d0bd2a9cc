//! The marks by which a rule says that what it matches is in doubt.

use std::collections::BTreeMap;

use crate::penn;
use crate::tree::{NodeId, Tree, basic_category};

#[derive(Clone, Copy)]
pub enum Mark {
    Guess,
    /// The label of the node is one that the script does not know.
    Unknown,
}

impl Mark {
    pub fn parse(line: &str) -> Option<Self> {
        match line.trim() {
            "guess" => Some(Self::Guess),
            "unknown" => Some(Self::Unknown),
            _ => None,
        }
    }
}

/// What a script was unsure of in one tree, each with the words where it first was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doubts {
    /// By the name of the rule that guessed.
    pub guesses: BTreeMap<String, String>,
    /// By the label, without its function tags.
    pub unknown_labels: BTreeMap<String, String>,
}

impl Doubts {
    pub fn is_empty(&self) -> bool {
        self.guesses.is_empty() && self.unknown_labels.is_empty()
    }

    /// To be called when a rule has matched at a node, before it changes anything.
    pub(super) fn note(&mut self, (rule, mark): (&str, Option<Mark>), tree: &Tree, node: NodeId) {
        let (doubts, name) = match mark {
            None => return,
            Some(Mark::Guess) => (&mut self.guesses, rule),
            Some(Mark::Unknown) => (&mut self.unknown_labels, basic_category(tree.label(node))),
        };
        if !doubts.contains_key(name) {
            doubts.insert(name.to_owned(), penn::excerpt(tree, node));
        }
    }
}
