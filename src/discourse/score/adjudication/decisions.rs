//! The record of an adjudication. It names units by their texts, so that it survives renumbering.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::discourse::{Arc, Document, ROOT};

/// A unit's text, and how many earlier units have the same.
type Name = (String, usize);

/// What a document says of one unit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Reading {
    unit: Name,
    ends_sentence: bool,
    ends_paragraph: bool,
    arcs: BTreeSet<Attachment>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Attachment {
    /// The root has none.
    head: Option<Name>,
    relation: String,
    is_multinuclear: bool,
    is_secondary: bool,
}

/// What was chosen, and what was written because of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decisions {
    /// Of the annotators' documents.
    pub(super) taken: BTreeSet<Reading>,
    /// Of the third document, where an annotator's analysis was taken.
    pub(super) decided: BTreeSet<Reading>,
    /// Of the third document, where it only follows the inputs.
    pub(super) undecided: BTreeSet<Reading>,
}

/// One for each unit, in order.
pub(super) fn readings(document: &Document) -> Vec<Reading> {
    let mut n_seen = FxHashMap::default();
    let name = |id| {
        let text = &document.unit(id).text;
        (text.clone(), *n_seen.entry(text).and_modify(|n_earlier| *n_earlier += 1).or_insert(0))
    };
    let names: Vec<Name> = document.ids().map(name).collect();
    let attachment = |arc: &Arc| Attachment {
        head: (arc.head != ROOT).then(|| names[arc.head - 1].clone()),
        relation: arc.relation.clone(),
        is_multinuclear: arc.is_multinuclear(),
        is_secondary: arc.is_secondary,
    };
    let reading = |id: usize| Reading {
        unit: names[id - 1].clone(),
        ends_sentence: document.unit(id).ends_sentence,
        ends_paragraph: document.unit(id).ends_paragraph,
        arcs: document.arcs_into(id).into_iter().map(attachment).collect(),
    };
    document.ids().map(reading).collect()
}
