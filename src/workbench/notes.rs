//! What no annotation format has a place for. It is kept in hidden files of JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::PoisonError;

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Folder;
use super::stored::unwritten;
use crate::corpus;

const FILE: &str = ".workbench.json";

/// All but the first go by a file's path.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub done: BTreeSet<String>,
    /// The parser's confidence in drafted arcs.
    pub doubts: BTreeMap<String, BTreeMap<String, f64>>,
    /// Whether a unit was split where there was no space.
    pub glued: BTreeMap<String, BTreeMap<String, bool>>,
    /// The scheme that the annotator chose.
    pub schemes: BTreeMap<String, String>,
    /// The detector's suggestions that the annotator turned down.
    pub rejected: BTreeMap<String, BTreeSet<String>>,
}

impl Folder {
    /// The default stands for a file that does not exist.
    pub(super) fn read_json<T: Default + DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        if !self.has(path) {
            return Ok(T::default());
        }
        let text = corpus::read_text(&self.resolve(path)?, None)?;
        serde_json::from_str(&text).with_context(|| format!("{path} is damaged; mend it or delete it"))
    }

    pub(super) fn write_json(&self, path: &str, value: &impl Serialize) -> anyhow::Result<()> {
        let text = serde_json::to_string_pretty(value)? + "\n";
        corpus::write_file(&self.resolve(path)?, text).map_err(|error| unwritten(path, error.into()))
    }

    pub(super) fn notes(&self) -> anyhow::Result<Notes> {
        self.read_json(FILE)
    }

    pub(super) fn note(&self, change: impl FnOnce(&mut Notes)) -> anyhow::Result<()> {
        let _noting = self.noting.lock().unwrap_or_else(PoisonError::into_inner);
        let before = self.notes()?;
        let mut notes = before.clone();
        change(&mut notes);
        notes.doubts.retain(|_, own| !own.is_empty());
        notes.glued.retain(|_, own| !own.is_empty());
        notes.rejected.retain(|_, own| !own.is_empty());
        if notes == before { Ok(()) } else { self.write_json(FILE, &notes) }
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
