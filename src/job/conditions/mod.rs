//! The jobs on the conditions of events: reading, detecting, writing and comparing them.

mod reports;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use rayon::prelude::*;
pub use reports::{Agreement, Check};

use super::{Remarks, Result};
use crate::brat::{self, Config};
use crate::condition::{self, Collection, Comparison, Document, Types, import};
use crate::corpus::{self, Corpus, Folder};
use crate::text::japanese::Layout;

/// The documents of some brat files or texts. A link that joins no event to a condition is a fault.
pub fn read(corpus: &Corpus, types: &Types, remarks: &Remarks) -> Result<Vec<Document>> {
    let Collection { documents, errors, faults } = Collection::read(corpus, types);
    remarks.count_items(documents.len());
    remarks.faults(errors.into_iter().chain(faults)).map(|()| documents)
}

/// The documents of a treebank, by some rules of import.
pub fn import(corpus: &Corpus, rules: &import::Rules, types: &Types, remarks: &Remarks) -> Result<Vec<Document>> {
    let (documents, errors) = rules.import(corpus, types);
    remarks.count_items(documents.len());
    remarks.faults(errors).map(|()| documents)
}

/// The documents with the detector's links added, and its events where none is marked.
#[cfg(all(feature = "neural", feature = "japanese"))]
pub fn detect(
    documents: impl IntoIterator<Item = Document>,
    detector: &condition::detect::Detector,
    remarks: &Remarks,
) -> Result<Vec<Document>> {
    let mut documents = Vec::from_iter(documents);
    for document in documents.iter().filter(|document| detector.parses(document)) {
        if let Some(language) = crate::text::foreign_text(document.text().as_str()) {
            remarks.warn(format_args!("{} seems to be {language}, but was analysed as English", document.name()));
        }
    }
    let outcomes = detector.annotate_all(&mut documents)?;
    remarks.all_ok(outcomes.into_iter().zip(documents).map(|(outcome, document)| outcome.map(|()| document)))
}

pub fn compare(gold: &[Document], test: &[Document], remarks: &Remarks) -> Result<Comparison> {
    let (comparison, errors) = condition::compare(gold, test);
    remarks.faults(errors).map(|()| comparison)
}

/// What breaks the guideline, whose paragraphs and headings are those of a layout.
pub fn check(corpus: &Corpus, types: &Types, layout: &Layout, remarks: &Remarks) -> Result<Check> {
    let Collection { documents, errors, faults: mut problems } = Collection::read(corpus, types);
    remarks.count_items(documents.len());
    remarks.faults(errors)?;
    problems.par_extend(documents.par_iter().flat_map_iter(|document| condition::check(document, layout)));
    let links = documents.iter().flat_map(Document::events).map(|event| event.links.len()).sum();
    Ok(Check { documents: documents.len(), links, problems })
}

/// Writes a brat folder. It gets each `annotation.conf` that lies with the `sources`, or if it `needs_config` a new
/// one, with the types declared.
pub fn write_folder(
    folder: &Folder,
    documents: Vec<Document>,
    types: &Types,
    (sources, needs_config): (&Corpus, bool),
    remarks: &Remarks,
) -> Result<()> {
    let documents: Vec<_> = documents.into_iter().map(Document::into_brat).collect();
    brat::write_folder(folder, &documents)?;
    // brat takes the nearest configuration above a document, so each level keeps its own.
    let levels = documents.iter().flat_map(|document| Path::new(&document.name).ancestors().skip(1));
    for level in levels.collect::<BTreeSet<_>>() {
        let name = level.join(Config::FILE_NAME);
        let places = [folder.path()].into_iter().chain(sources.paths().iter().filter_map(|source| folder_of(source)));
        let mut config = match places.map(|place| place.join(&name)).find(|path| path.is_file()) {
            Some(path) => Config::parse(&path.to_string_lossy(), &corpus::read_text(&path, sources.encoding())?)?,
            None if needs_config && level == Path::new("") => Config::default(),
            None => continue,
        };
        let before = config.to_string();
        types.declare_in(&mut config);
        let after = config.to_string();
        if before == after && folder.path().join(&name).exists() {
            continue;
        }
        match folder.write([(name, after)]) {
            Err(refusal) if refusal.kind() == ErrorKind::AlreadyExists => {
                remarks.warn(format_args!("brat shows only the types that its configuration declares, and {refusal}"));
            }
            written => written?,
        }
    }
    Ok(())
}

fn folder_of(source: &Path) -> Option<&Path> {
    if source.is_file() { source.parent() } else { Some(source).filter(|source| source.is_dir()) }
}
