//! Uses of each relation in the folder's own files.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::Folder;
use super::listing::Kind;
use crate::discourse::{Arc, ROOT};

const MAX_PER_RELATION: usize = 4;

#[derive(Serialize)]
struct Example {
    path: String,
    document: usize,
    unit: usize,
    head: String,
    dependent: String,
    is_head_first: bool,
}

type ByRelation = BTreeMap<String, Example>;

/// Each file's shortest arc of each relation, kept until the file changes.
#[derive(Default)]
pub struct Cache(Mutex<FxHashMap<String, (Option<SystemTime>, ByRelation)>>);

impl Cache {
    /// Files that are done come first. They are read one by one, which leaves the other cores to edits.
    pub fn of(&self, folder: &Folder) -> Value {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut paths, notes) = (Vec::from_iter(folder.files_of(Kind::Discourse)), folder.notes().unwrap_or_default());
        paths.sort_by_key(|path| !notes.done.contains(path));
        for path in &paths {
            let modified = folder.resolve(path).ok().and_then(|place| place.metadata().ok()?.modified().ok());
            if cache.get(path).is_none_or(|(then, _)| *then != modified) {
                cache.insert(path.clone(), (modified, examples_in(folder, path)));
            }
        }
        let mut chosen: BTreeMap<&str, Vec<&Example>> = BTreeMap::new();
        for (relation, example) in paths.iter().flat_map(|path| &cache[path].1) {
            let examples = chosen.entry(relation).or_default();
            if examples.len() < MAX_PER_RELATION && examples.iter().all(|other| other.dependent != example.dependent) {
                examples.push(example);
            }
        }
        json!(chosen)
    }
}

/// A file that cannot be read has none; opening it says why.
fn examples_in(folder: &Folder, path: &str) -> ByRelation {
    let mut examples = ByRelation::new();
    for (index, document) in folder.documents(path).into_iter().enumerate() {
        let mut arcs: Vec<&Arc> = document.arcs().collect();
        arcs.sort_by_key(|arc| arc.head.abs_diff(arc.dependent));
        for arc in arcs {
            examples.entry(arc.relation.clone()).or_insert_with(|| Example {
                path: path.to_owned(),
                document: index,
                unit: arc.dependent,
                head: if arc.head == ROOT { String::new() } else { document.unit(arc.head).text.clone() },
                dependent: document.unit(arc.dependent).text.clone(),
                is_head_first: arc.head < arc.dependent,
            });
        }
    }
    examples
}
