//! The changes that an annotator makes to a discourse document.

use serde::Deserialize;

use super::sheet::Sheet;
use crate::discourse::{Arc, Document, EditError, Format, Nuclearity, ROOT, Scheme};
use crate::discourse_parser::CONFIDENCE;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Edit {
    Attach(Attachment),
    Detach {
        unit: usize,
        head: usize,
    },
    /// After this many characters.
    Split {
        unit: usize,
        at: usize,
    },
    /// With the next unit.
    Merge {
        unit: usize,
    },
    ToggleSentenceEnd {
        unit: usize,
    },
    Restore {
        snapshot: String,
    },
}

#[derive(Deserialize)]
pub struct Attachment {
    unit: usize,
    head: usize,
    relation: String,
    #[serde(default)]
    is_multinuclear: bool,
    /// Whether the unit keeps the head it has.
    #[serde(default)]
    is_further: bool,
}

impl Edit {
    pub fn apply(self, sheet: &mut Sheet, scheme: &Scheme) -> anyhow::Result<()> {
        let (format, document) = (sheet.format, sheet.document_mut());
        match self {
            Self::Attach(attachment) => {
                forget_confidence(document, attachment.unit)?;
                attachment.apply(sheet, scheme)?;
            }
            Self::Detach { unit, head } => {
                forget_confidence(document, unit)?;
                document.retain_arcs(|arc| (arc.head, arc.dependent) != (head, unit));
            }
            Self::Split { unit, at } => {
                split(document, known(document, unit)?, at)?;
                if format == Format::Dis {
                    // The format has no place for a loose unit.
                    let arc = Arc::new(unit, unit + 1, scheme.loosest_multinuclear());
                    document.attach(Arc { nuclearity: Some(Nuclearity::Nucleus), ..arc })?;
                }
            }
            Self::Merge { unit } => merge(document, known(document, unit)?)?,
            Self::ToggleSentenceEnd { unit } => document.unit_mut(known(document, unit)?).ends_sentence ^= true,
            Self::Restore { snapshot } => sheet.restore(&snapshot)?,
        }
        Ok(())
    }
}

fn known(document: &Document, id: usize) -> Result<usize, EditError> {
    if document.ids().contains(&id) { Ok(id) } else { Err(EditError::NoSuchUnit(id)) }
}

/// A parser's confidence is in an arc that nobody has looked at. Returns whether there was one.
pub fn forget_confidence(document: &mut Document, id: usize) -> Result<bool, EditError> {
    let has_one = document.unit(known(document, id)?).fields.contains_key(CONFIDENCE);
    Ok(has_one && document.unit_mut(id).fields.shift_remove(CONFIDENCE).is_some())
}

/// The characters of its source that a parser's unit covers.
fn extent(document: &Document, id: usize) -> Option<[u64; 2]> {
    let [start, end] = ["start", "end"].map(|key| document.unit(id).fields.get(key)?.as_u64());
    Some([start?, end?])
}

fn split(document: &mut Document, id: usize, at: usize) -> Result<(), EditError> {
    let length = |document: &Document, id| document.unit(id).text.chars().count() as u64;
    // Where white space was tidied away, the parts keep the extent of the whole.
    let exact = extent(document, id).filter(|&[start, end]| end.checked_sub(start) == Some(length(document, id)));
    document.split_unit(id, document.unit(id).text.chars().take(at).map(char::len_utf8).sum())?;
    if let Some([start, end]) = exact {
        document.unit_mut(id).fields["end"] = (start + length(document, id)).into();
        document.unit_mut(id + 1).fields["start"] = (end - length(document, id + 1)).into();
    }
    forget_confidence(document, id + 1).map(drop)
}

fn merge(document: &mut Document, id: usize) -> Result<(), EditError> {
    let second = extent(document, known(document, id + 1)?);
    document.merge_units(id)?;
    if let Some([_, end]) = second {
        document.unit_mut(id).fields["end"] = end.into();
    }
    forget_confidence(document, id).map(drop)
}

impl Attachment {
    /// The arc that it replaces hands down its signals, and its height if the head stays.
    fn apply(self, sheet: &mut Sheet, scheme: &Scheme) -> anyhow::Result<()> {
        let Self { unit, head, relation, is_multinuclear, is_further } = self;
        anyhow::ensure!(unit != head, "a unit cannot be its own head");
        let has_nuclearity =
            sheet.format.needs_nuclearity() || sheet.document().arcs().any(|arc| arc.nuclearity.is_some());
        let document = sheet.document_mut();
        let is_further = is_further && document.head(unit).is_some();
        let old = match is_further {
            true => document.arcs_into(unit).into_iter().find(|arc| arc.head == head && arc.is_secondary),
            false => document.arc_of(unit),
        };
        let is_secondary = is_further && !scheme.graph;
        let nuclearity = if is_multinuclear && unit > head { Nuclearity::Nucleus } else { Nuclearity::Satellite };
        let new = Arc {
            nuclearity: Some(nuclearity).filter(|_| has_nuclearity && head != ROOT && !is_secondary),
            height: old.filter(|old| old.head == head).and_then(|old| old.height),
            dependent_height: old.and_then(|old| old.dependent_height),
            signals: old.map(|old| old.signals.clone()).unwrap_or_default(),
            is_secondary,
            ..Arc::new(head, unit, relation)
        };
        let mut arcs: Vec<Arc> = document.arcs().cloned().collect();
        match arcs.iter_mut().find(|arc| Some(&**arc) == old) {
            Some(place) => *place = new,
            None => arcs.push(new),
        }
        Ok(document.set_arcs(arcs)?)
    }
}
