//! The changes that an annotator makes to a discourse document.

use serde::Deserialize;
use serde_json::Value;

use super::marks::{Mark, Marks};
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
        #[serde(default)]
        is_further: bool,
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
    /// Ends the doubt about a drafted arc.
    Confirm {
        unit: usize,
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
    pub fn apply(self, sheet: &mut Sheet, marks: &mut Marks, scheme: &Scheme) -> anyhow::Result<()> {
        let (format, document) = (sheet.format, sheet.document_mut());
        match self {
            Self::Attach(attachment) => attachment.apply(sheet, marks, scheme)?,
            Self::Detach { unit, head, is_further } => {
                let primary = document.arc_of(known(document, unit)?).cloned();
                let is_meant = |arc: &Arc| {
                    (arc.head, arc.dependent) == (head, unit) && is_further == (Some(arc) != primary.as_ref())
                };
                document.retain_arcs(|arc| !is_meant(arc));
                if !is_further {
                    end_doubt(document, marks, unit);
                }
            }
            Self::Split { unit, at } => {
                split(document, marks, known(document, unit)?, at)?;
                if format == Format::Dis {
                    // The format has no place for a loose unit.
                    let arc = Arc::new(unit, unit + 1, scheme.loosest_multinuclear());
                    document.attach(Arc { nuclearity: Some(Nuclearity::Nucleus), ..arc })?;
                }
            }
            Self::Merge { unit } => merge(document, marks, known(document, unit)?)?,
            Self::ToggleSentenceEnd { unit } => document.unit_mut(known(document, unit)?).ends_sentence ^= true,
            Self::Confirm { unit } => end_doubt(document, marks, known(document, unit)?),
        }
        Ok(())
    }
}

fn known(document: &Document, id: usize) -> Result<usize, EditError> {
    if document.ids().contains(&id) { Ok(id) } else { Err(EditError::NoSuchUnit(id)) }
}

/// A parser's confidence is in an arc that nobody has looked at.
fn end_doubt(document: &mut Document, marks: &mut Marks, id: usize) {
    marks.0[id].doubt = None;
    if confidence(document, id).is_some() {
        document.unit_mut(id).fields.shift_remove(CONFIDENCE);
    }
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

fn split(document: &mut Document, marks: &mut Marks, id: usize, at: usize) -> Result<(), EditError> {
    let length = |document: &Document, id| document.unit(id).text.chars().count() as u64;
    let (extent, n_characters) = (offset(document, id, "start").zip(offset(document, id, "end")), length(document, id));
    document.split_unit(id, document.unit(id).text.chars().take(at).map(char::len_utf8).sum())?;
    if let Some((start, end)) = extent {
        // Where white space was tidied away, the place of the cut is not known.
        let is_exact = end.checked_sub(start) == Some(n_characters);
        set_offset(document, id, "end", is_exact.then(|| start + length(document, id)));
        set_offset(document, id + 1, "start", is_exact.then(|| end - length(document, id + 1)));
    }
    let is_glued = length(document, id) + length(document, id + 1) == n_characters;
    let is_glued = Some(is_glued).filter(|&is_glued| is_glued != document.seems_glued(id));
    marks.0.insert(id, Mark { is_glued, ..marks.0[id] });
    end_doubt(document, marks, id + 1);
    Ok(())
}

fn merge(document: &mut Document, marks: &mut Marks, id: usize) -> Result<(), EditError> {
    let (start, end) = (offset(document, id, "start"), offset(document, known(document, id + 1)?, "end"));
    let (first_end, second_start) = (offset(document, id, "end"), offset(document, id + 1, "start"));
    let are_adjacent = first_end.is_some() && first_end == second_start;
    let is_glued = marks.0.remove(id).is_glued.unwrap_or(are_adjacent || document.seems_glued(id));
    document.merge_units_as(id, is_glued)?;
    if first_end.or(second_start).is_some() {
        set_offset(document, id, "start", start);
        set_offset(document, id, "end", end);
    }
    end_doubt(document, marks, id);
    Ok(())
}

impl Attachment {
    /// The arc that it replaces hands down its signals, and its height if the head stays.
    fn apply(self, sheet: &mut Sheet, marks: &mut Marks, scheme: &Scheme) -> anyhow::Result<()> {
        let Self { unit, head, relation, is_multinuclear, is_further } = self;
        let has_nuclearity =
            sheet.format.needs_nuclearity() || sheet.document().arcs().any(|arc| arc.nuclearity.is_some());
        let document = sheet.document_mut();
        anyhow::ensure!(known(document, unit)? != head, "a unit cannot be its own head");
        let is_further = is_further && document.head(unit).is_some();
        let is_secondary = is_further && !scheme.graph;
        let old = match is_further {
            true => document.arcs_into(unit).into_iter().find(|arc| arc.head == head && arc.is_secondary),
            false => document.arc_of(unit),
        };
        let nuclearity = if is_multinuclear { Nuclearity::Nucleus } else { Nuclearity::Satellite };
        let new = Arc {
            nuclearity: Some(nuclearity).filter(|_| has_nuclearity && head != ROOT && !is_secondary),
            height: old.filter(|old| old.head == head).and_then(|old| old.height),
            dependent_height: old.and_then(|old| old.dependent_height),
            signals: old.map(|old| old.signals.clone()).unwrap_or_default(),
            is_secondary,
            ..Arc::new(head, unit, relation)
        };
        let mut arcs: Vec<Arc> = document.arcs().cloned().collect();
        if new.is_multinuclear() && !is_further && unit < head {
            known(document, head)?;
            lead_nuclei(document, &mut arcs, new);
        } else if let Some(place) = arcs.iter_mut().find(|arc| Some(&**arc) == old) {
            *place = new;
        } else {
            arcs.push(new);
        }
        document.set_arcs(arcs)?;
        if !is_further {
            end_doubt(document, marks, unit);
        }
        Ok(())
    }
}

/// The first nucleus is the head of a multinuclear relation. So a unit that joins a later one takes that one's place in
/// the tree, and the arc is turned round.
fn lead_nuclei(document: &Document, arcs: &mut Vec<Arc>, new: Arc) {
    let first = new.dependent;
    let earlier_nucleus = |&id: &usize| {
        let arc = document.arc_of(id).filter(|arc| arc.is_multinuclear() && arc.relation == new.relation)?;
        (first < arc.head && arc.head < id).then_some(arc.head)
    };
    let former = std::iter::successors(Some(new.head), earlier_nucleus).last().unwrap_or(new.head);
    let ancestors = std::iter::successors(document.head(former), |&id| document.head(id));
    let governs_already = ancestors.take(document.n_units()).any(|ancestor| ancestor == first);
    let replaced = if governs_already { former } else { first };
    arcs.retain(|arc| arc.is_secondary || arc.dependent != replaced);
    for arc in arcs.iter_mut().filter(|arc| !arc.is_secondary) {
        if arc.dependent == former {
            arc.dependent = first;
        } else if arc.head == former && arc.is_multinuclear() && arc.relation == new.relation {
            (arc.head, arc.height) = (first, None);
        }
    }
    arcs.push(Arc { head: first, dependent: former, height: None, ..new });
}
