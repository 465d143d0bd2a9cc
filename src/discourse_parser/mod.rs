//! Text to discourse units, and units to a discourse tree.
//!
//! - A [`Parser`] is a trained network. It divides a [`Text`] into units and attaches them.
//! - A [`Guideline`] divides parsed sentences by written rules, and names the rule behind each boundary.
//! - [`japanese`] attaches the sentences of a paragraph by their cues, topics and likeness.
//!
//! ```no_run
//! use treeform::discourse_parser::{Parser, Text, confidence};
//!
//! let parser = Parser::load(None, &treeform::neural::Hub::default())?;
//! let document = parser.parse_text(&Text::raw("We stayed in because it rained."), None)?;
//! assert_eq!(document.head(2), Some(1));
//! assert!(confidence(&document, 2) > Some(0.5));
//! # Ok::<(), anyhow::Error>(())
//! ```

#[cfg(feature = "neural")]
mod attach;
#[cfg(feature = "neural")]
mod by_heads;
#[cfg(feature = "neural")]
mod chances;
#[cfg(feature = "neural")]
mod consensus;
#[cfg(feature = "neural")]
mod cues;
#[cfg(any(feature = "neural", feature = "japanese"))]
mod decode;
#[cfg(feature = "neural")]
mod divide;
#[cfg(feature = "neural")]
mod excerpts;
mod guideline;
mod input;
#[cfg(feature = "neural")]
mod inventory;
#[cfg(feature = "japanese")]
pub mod japanese;
#[cfg(feature = "neural")]
mod label;
#[cfg(feature = "neural")]
mod labelling;
#[cfg(feature = "neural")]
mod layout;
#[cfg(feature = "neural")]
mod marks;
#[cfg(feature = "neural")]
mod network;
#[cfg(feature = "neural")]
mod pairs;
#[cfg(feature = "neural")]
mod parser;
mod parts;
#[cfg(feature = "neural")]
mod passage;
mod review;
#[cfg(feature = "neural")]
mod schemes;
#[cfg(feature = "neural")]
mod scorer;
#[cfg(feature = "neural")]
mod split;
#[cfg(feature = "neural")]
mod splitter;
mod text;
#[cfg(feature = "neural")]
mod tokens;
#[cfg(feature = "neural")]
mod top_down;
#[cfg(feature = "neural")]
pub mod train;

pub use crate::spanning::best_tree;
#[cfg(feature = "neural")]
pub(crate) use excerpts::is_redacted;
pub use guideline::{Division, Guideline, Start};
pub use input::{Block, Input};
pub(crate) use input::{holds_input, holds_text, holds_tokens, japanese_paragraphs};
#[cfg(feature = "neural")]
pub use label::Labelled;
#[cfg(feature = "neural")]
pub use marks::Connective;
#[cfg(feature = "neural")]
pub use parser::{Error, MAX_WORDS, Parser};
pub use parts::{cut, spell};
pub use review::{Difference, review};
#[cfg(feature = "neural")]
pub use schemes::Schemes;
pub use text::Text;
#[cfg(feature = "neural")]
pub use tokens::{Layer, Mark, TokenDocument, TokenTable};

use crate::discourse::{Arc, Document};

/// The field of a unit that says how sure a parser is of its arc, head and relation together, from 0 to 1.
pub const CONFIDENCE: &str = "confidence";

/// Nothing if the field holds something else, such as an annotator's own grade.
pub fn confidence(document: &Document, id: usize) -> Option<f64> {
    // Tables give it back as text.
    let value = document.unit(id).fields.get(CONFIDENCE)?;
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|share| (0.0..=1.0).contains(share))
}

/// Replaces a document's arcs with those of a parser, each with its confidence.
#[cfg_attr(not(any(feature = "neural", feature = "japanese")), expect(dead_code))]
fn set_arcs(document: &mut Document, arcs: Vec<(Arc, f64)>) {
    for (arc, confidence) in &arcs {
        let rounded = (confidence * 1e3).round() / 1e3;
        document.unit_mut(arc.dependent).fields.insert(CONFIDENCE.to_owned(), rounded.into());
    }
    document.set_arcs(arcs.into_iter().map(|(arc, _)| arc).collect()).expect("the arcs are between its own units");
}
