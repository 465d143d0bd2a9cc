//! What no annotation format has a place for: which files are done, and which drafted arcs are still in doubt.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::PoisonError;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::Folder;
use super::stored::digest;
use crate::corpus;
use crate::discourse::{Arc, Document};

const FILE: &str = ".workbench.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub done: BTreeSet<String>,
    /// For each file, the parser's confidence in arcs by their [`key`].
    pub doubts: BTreeMap<String, BTreeMap<String, f64>>,
}

/// Names an arc by its texts, so that a doubt survives renumbering and ends when the arc is changed.
pub fn key(document: &Document, arc: &Arc) -> String {
    let [head, dependent] = [arc.head, arc.dependent].map(|id| &document.unit(id).text[..]);
    digest([head, dependent, &arc.relation].join("\t").as_bytes())
}

impl Folder {
    pub(super) fn notes(&self) -> anyhow::Result<Notes> {
        if !self.has(FILE) {
            return Ok(Notes::default());
        }
        let text = corpus::read_text(&self.resolve(FILE)?, None)?;
        serde_json::from_str(&text).with_context(|| format!("{FILE} is damaged; mend it or delete it"))
    }

    pub(super) fn note(&self, change: impl FnOnce(&mut Notes)) -> anyhow::Result<()> {
        let _noting = self.noting.lock().unwrap_or_else(PoisonError::into_inner);
        let mut notes = self.notes()?;
        change(&mut notes);
        notes.doubts.retain(|_, doubts| !doubts.is_empty());
        corpus::write_file(&self.resolve(FILE)?, serde_json::to_string_pretty(&notes)? + "\n")
            .with_context(|| format!("cannot write {FILE}"))
    }

    pub(super) fn mark_done(&self, path: String, is_done: bool) -> anyhow::Result<()> {
        self.note(|notes| {
            if is_done {
                notes.done.insert(path);
            } else {
                notes.done.remove(&path);
            }
        })
    }
}
