//! What only reading all the folder's files tells: which are broken, and where each relation is used.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use serde::Serialize;

use super::listing::Kind;
use super::{Answer, Folder};
use crate::corpus::Chunk;
use crate::discourse::{self, Arc, Document, ROOT};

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

struct Findings {
    /// The file's time and size when it was read.
    stamp: Option<(SystemTime, u64)>,
    /// Its shortest arc of each relation.
    examples: ByRelation,
    fault: Option<String>,
}

/// The findings in each file, kept until it changes.
#[derive(Default)]
pub struct Survey(Mutex<BTreeMap<String, Findings>>);

impl Survey {
    /// Files that are done come first.
    pub(super) fn examples(&self, folder: &Folder) -> Answer {
        let (files, done) = (self.update(folder), folder.notes().unwrap_or_default().done);
        let mut files = Vec::from_iter(files.iter());
        files.sort_by_key(|(path, _)| !done.contains(*path));
        let mut chosen: BTreeMap<&str, Vec<&Example>> = BTreeMap::new();
        for (relation, example) in files.iter().flat_map(|(_, findings)| &findings.examples) {
            let examples = chosen.entry(relation).or_default();
            if examples.len() < MAX_PER_RELATION && examples.iter().all(|other| other.dependent != example.dependent) {
                examples.push(example);
            }
        }
        Answer::of(chosen)
    }

    /// The first fault of each broken file.
    pub fn faults(&self, folder: &Folder) -> BTreeMap<String, String> {
        self.update(folder)
            .iter()
            .filter_map(|(path, findings)| Some((path.clone(), findings.fault.clone()?)))
            .collect()
    }

    /// Files are read one by one, which leaves the other cores to edits.
    fn update(&self, folder: &Folder) -> MutexGuard<'_, BTreeMap<String, Findings>> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut earlier = std::mem::take(&mut *files);
        for path in folder.files("", usize::MAX) {
            let metadata = folder.resolve(&path).ok().and_then(|place| place.metadata().ok());
            let stamp = metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
            let findings = earlier.remove(&path).filter(|findings| findings.stamp == stamp).unwrap_or_else(|| {
                let (examples, fault) = match read(folder, &path) {
                    Ok(documents) => (examples_in(&path, &documents), None),
                    Err(fault) => (ByRelation::new(), Some(folder.shorten(&fault))),
                };
                Findings { stamp, examples, fault }
            });
            files.insert(path, findings);
        }
        files
    }
}

/// A file's discourse documents, if it has any.
fn read(folder: &Folder, path: &str) -> anyhow::Result<Vec<Document>> {
    match folder.kind(path) {
        Some(Kind::Discourse) => {
            let documents = discourse::read(&Chunk::new(path, &folder.read_text(path)?));
            return Ok(documents.into_iter().collect::<Result<_, _>>()?);
        }
        Some(Kind::Text) => drop(folder.read_text(path)?),
        Some(Kind::Trees) => folder.corpus(&[path])?.trees().try_for_each(|tree| tree.map(drop))?,
        None => {}
    }
    Ok(Vec::new())
}

fn examples_in(path: &str, documents: &[Document]) -> ByRelation {
    let mut examples = ByRelation::new();
    for (index, document) in documents.iter().enumerate() {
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
