//! The jobs on the conditions of events: reading, detecting, writing and comparing them.

mod reports;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

pub use reports::{Agreement, Check};

use super::{Remarks, Result, json_line};
use crate::brat::{self, Config};
use crate::condition::{self, Collection, Comparison, Document, Record, Statistics, Types, import};
use crate::corpus::{self, Corpus, Folder};
use crate::text::japanese::Layout;

/// The documents of some brat files or texts. A link that joins no event to a condition is a fault.
pub fn read(corpus: &Corpus, types: &Types, remarks: &Remarks) -> Result<Vec<Document>> {
    map(corpus, types, remarks, std::convert::identity)
}

/// As [`read`], keeping only what `work` makes of each document.
pub fn map<T: Send>(
    corpus: &Corpus,
    types: &Types,
    remarks: &Remarks,
    work: impl Fn(Document) -> T + Sync,
) -> Result<Vec<T>> {
    let Collection { documents, errors, faults } = Collection::map(corpus, types, work);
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

/// As [`compare`], for the documents of two corpora.
pub fn compare_files([gold, test]: [&Corpus; 2], types: &Types, remarks: &Remarks) -> Result<Comparison> {
    let read = |corpus| map(corpus, types, remarks, Document::without_standoff);
    compare(&read(gold)?, &read(test)?, remarks)
}

/// Counts the events that have a subject of one of the types, or all events if no type is given.
pub fn statistics(corpus: &Corpus, types: &Types, subjects: &[String], remarks: &Remarks) -> Result<Statistics> {
    Ok(map(corpus, types, remarks, |document| condition::statistics(&[document], subjects))?.into_iter().sum())
}

/// A line of JSON for each event, or of text for each link.
pub fn lines(document: &Document, as_json: bool) -> String {
    let line = |record: &Record| if as_json { json_line(record) } else { record.to_string() };
    document.records().iter().map(line).collect()
}

/// What breaks the guideline, whose paragraphs and headings are those of a layout.
pub fn check(corpus: &Corpus, types: &Types, layout: &Layout, remarks: &Remarks) -> Result<Check> {
    let inspect = |document: Document| {
        let n_links: usize = document.events().iter().map(|event| event.links.len()).sum();
        (n_links, condition::check(&document, layout))
    };
    let Collection { documents, errors, faults } = Collection::map(corpus, types, inspect);
    remarks.count_items(documents.len());
    remarks.faults(errors)?;
    let (n_links, breaches): (Vec<_>, Vec<_>) = documents.into_iter().unzip();
    Ok(Check { documents: n_links.len(), links: n_links.iter().sum(), problems: [faults, breaches.concat()].concat() })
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
