//! Where annotation starts: a text's sentences, and the parser's draft.

use super::Workbench;
use super::marks::{Mark, Marks};
use crate::discourse::{Document, Scheme, Unit};
use crate::discourse_parser::{CONFIDENCE, Text, confidence, japanese_paragraphs};
use crate::job::discourse::{Draft, draft};
use crate::text::japanese::is_japanese;

/// A drafted arc with less confidence than this is marked.
const DOUBTFUL: f64 = 0.7;

/// A document with a unit for each sentence, and no arcs.
pub fn sentences(name: &str, text: &str) -> Document {
    let parts = if is_japanese(text) { japanese_paragraphs(text) } else { vec![Text::raw(text).by_sentences()] };
    let mut units: Vec<Unit> = Vec::new();
    for part in parts {
        units.last_mut().into_iter().for_each(|last| last.ends_paragraph = true);
        units.extend(part.units().map(|unit| Unit { fields: <_>::default(), ..unit.clone() }));
    }
    Document::new(name, units)
}

pub fn is_in_japanese(document: &Document) -> bool {
    is_japanese(&document.units().map(|unit| &unit.text[..]).collect::<String>())
}

/// The confidence that `discourse parse` left in a unit, if it is low.
pub fn doubt(document: &Document, id: usize) -> Option<f64> {
    confidence(document, id).filter(|&confidence| confidence < DOUBTFUL)
}

impl Workbench {
    /// Replaces the tree with the parser's, after dividing bare sentences into units. The doubts go into the marks
    /// and not into the document, since not every format has a place for them. Returns the draft's warning.
    pub(super) fn draft(
        &self,
        document: &mut Document,
        marks: &mut Marks,
        scheme: Option<&Scheme>,
    ) -> anyhow::Result<Option<String>> {
        let Draft { document: drafted, warning } = draft(document, scheme, &self.settings.models)?;
        *document = drafted;
        if marks.0.len() != document.n_units() + 1 {
            marks.0 = vec![Mark::default(); document.n_units() + 1];
        }
        for id in document.ids() {
            marks.0[id].doubt = doubt(document, id);
            document.unit_mut(id).fields.shift_remove(CONFIDENCE);
        }
        Ok(warning)
    }
}
