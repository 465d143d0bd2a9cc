//! The jobs whose records are laid out for a page: with drawings, the lanes of arcs, and a few results at a time.

mod agreement;
mod conditions;
mod discourse;
mod sentence;
mod treebank;

use serde::Serialize;

pub use agreement::{Agreement, Overview, Twice};
pub use conditions::{ConditionsCompared, Marked, Proposal, proposals};
pub use discourse::{Compared, Outline};
pub use sentence::parsed_sentences;
pub use treebank::Browser;

use crate::draw::{Drawing, Phrases};
use crate::gcg::Grammar;
use crate::tree::{NodeId, Tree};

/// SVG, or why there is none.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Svg(String),
    Error(String),
}

impl Picture {
    fn of(tree: &Tree, marked: impl IntoIterator<Item = NodeId>, grammar: &Grammar) -> Self {
        match Phrases::new(tree, grammar) {
            Ok(phrases) => Self::Svg(phrases.with_marked(marked).to_svg().finish()),
            Err(error) => Self::Error(error.to_string()),
        }
    }
}
