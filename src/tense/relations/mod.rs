//! Discourse relations, each joined to the sentences of its document.

mod align;
mod collect;
mod conll;
mod document;
mod graphs;
mod pdtb;
mod sources;

use serde::Serialize;

pub use collect::{Collection, Source};

use super::Class;

/// A discourse relation with the tense of its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Relation {
    pub document: String,
    /// Such as `Implicit`, where the format says.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub senses: Vec<String>,
    /// Arg1 and Arg2; in a discourse graph, the head and the dependent.
    pub arguments: [Argument; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Argument {
    pub text: String,
    /// The number, from 1, of the sentence that it starts in.
    pub sentence: usize,
    /// The class of its own clause, and the words that decided it.
    pub class: Class,
    pub verbs: String,
    pub sentence_class: Class,
    pub is_reported: bool,
}

impl Relation {
    pub fn is_between_sentences(&self) -> bool {
        self.arguments[0].sentence != self.arguments[1].sentence
    }

    /// Its different senses at a level of the hierarchy, counted from 1. One that has no sense goes by its type.
    pub fn senses_at(&self, level: usize) -> Vec<&str> {
        let mut senses = Vec::new();
        for sense in self.senses.iter().chain(self.kind.as_ref().filter(|_| self.senses.is_empty())) {
            // RST's labels, such as `elaboration-additional`, have two levels.
            let end = match sense.contains('.') {
                true => sense.match_indices('.').nth(level.saturating_sub(1)).map(|(at, _)| at),
                false => sense.find('-').filter(|_| level == 1),
            };
            let sense = &sense[..end.unwrap_or(sense.len())];
            if !senses.contains(&sense) {
                senses.push(sense);
            }
        }
        senses
    }
}
