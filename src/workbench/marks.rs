//! What is noted about a document's units. The notes name units by their texts, so edits move marks, not notes.

use serde::{Deserialize, Serialize};

use super::notes::Notes;
use super::sheet::Sheet;
use super::stored::digest;
use crate::discourse::Document;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Mark {
    /// The parser's confidence in the unit's drafted arc.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<f64>,
    /// Whether no space stood before the next unit, where the text does not tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub is_glued: Option<bool>,
}

/// By the unit's number.
#[derive(Serialize, Deserialize)]
pub struct Marks(pub Vec<Mark>);

impl Marks {
    pub fn read(notes: &Notes, sheet: &Sheet) -> Self {
        let (path, document) = (&sheet.stored.path, sheet.document());
        let (doubts, glued) = (notes.doubts.get(path), notes.glued.get(path));
        let mark = |id| Mark {
            doubt: doubts.and_then(|doubts| doubts.get(&arc_key(document, id)?).copied()),
            is_glued: glued.and_then(|glued| glued.get(&cut_key(document, id)?).copied()),
        };
        Self([Mark::default()].into_iter().chain(document.ids().map(mark)).collect())
    }

    /// Those of the file's other documents stay.
    pub fn erase(notes: &mut Notes, path: &str, document: &Document) {
        for id in document.ids() {
            notes.doubts.get_mut(path).and_then(|doubts| doubts.remove(&arc_key(document, id)?));
            notes.glued.get_mut(path).and_then(|glued| glued.remove(&cut_key(document, id)?));
        }
    }

    pub fn write(&self, notes: &mut Notes, sheet: &Sheet) {
        let (path, document) = (&sheet.stored.path, sheet.document());
        let marks = || document.ids().zip(self.0.iter().skip(1));
        let doubts =
            marks().filter_map(|(id, mark)| mark.doubt.and_then(|doubt| Some((arc_key(document, id)?, doubt))));
        notes.doubts.entry(path.clone()).or_default().extend(doubts);
        let glued = marks().filter_map(|(id, mark)| mark.is_glued.and_then(|is| Some((cut_key(document, id)?, is))));
        notes.glued.entry(path.clone()).or_default().extend(glued);
    }
}

/// A doubt ends when another program changes its arc.
fn arc_key(document: &Document, id: usize) -> Option<String> {
    let arc = document.arc_of(id)?;
    Some(digest([&document.unit(arc.head).text[..], &document.unit(id).text, &arc.relation].join("\t").as_bytes()))
}

fn cut_key(document: &Document, id: usize) -> Option<String> {
    let texts = || [id, id + 1].map(|id| &document.unit(id).text[..]).join("\t");
    (id < document.n_units()).then(|| digest(texts().as_bytes()))
}
