//! The changes that an annotator makes to a discourse document.

use serde::Deserialize;
use serde_json::Value;

use super::sheet::Sheet;
use crate::discourse::{Arc, Document, EditError, Format, Nuclearity, ROOT, Scheme};
use crate::discourse_parser::{CONFIDENCE, confidence};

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
    let has_one = confidence(document, known(document, id)?).is_some();
    Ok(has_one && document.unit_mut(id).fields.shift_remove(CONFIDENCE).is_some())
}

/// The `start` or `end` of a parser's unit among the characters of its source. Tables give it back as text.
fn offset(document: &Document, id: usize, key: &str) -> Option<u64> {
    let value = document.unit(id).fields.get(key)?;
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// Changes an offset that the unit has, or takes it away if it is no longer known.
fn set_offset(document: &mut Document, id: usize, key: &str, offset: Option<u64>) {
    let fields = &mut document.unit_mut(id).fields;
    match (fields.get_mut(key), offset) {
        (Some(Value::String(text)), Some(offset)) => *text = offset.to_string(),
        (Some(value), Some(offset)) => *value = offset.into(),
        _ => drop(fields.shift_remove(key)),
    }
}

fn split(document: &mut Document, id: usize, at: usize) -> Result<(), EditError> {
    let length = |document: &Document, id| document.unit(id).text.chars().count() as u64;
    let (extent, n_characters) = (offset(document, id, "start").zip(offset(document, id, "end")), length(document, id));
    document.split_unit(id, document.unit(id).text.chars().take(at).map(char::len_utf8).sum())?;
    if let Some((start, end)) = extent {
        // Where white space was tidied away, the place of the cut is not known.
        let is_exact = end.checked_sub(start) == Some(n_characters);
        set_offset(document, id, "end", is_exact.then(|| start + length(document, id)));
        set_offset(document, id + 1, "start", is_exact.then(|| end - length(document, id + 1)));
    }
    forget_confidence(document, id + 1).map(drop)
}

fn merge(document: &mut Document, id: usize) -> Result<(), EditError> {
    let (start, end) = (offset(document, id, "start"), offset(document, known(document, id + 1)?, "end"));
    let has_offsets = offset(document, id, "end").or(offset(document, id + 1, "start")).is_some();
    document.merge_units(id)?;
    if has_offsets {
        set_offset(document, id, "start", start);
        set_offset(document, id, "end", end);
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
