//! Folders of annotated documents.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Document, Types};
use crate::brat::{self, Config};
use crate::corpus::{self, Corpus, Encoding, Error, Location};

/// What a corpus of brat files holds.
pub struct Collection {
    pub documents: Vec<Document>,
    /// Files and lines that are malformed.
    pub errors: Vec<Error>,
    /// Links that are well formed but do not join an event to a condition.
    pub faults: Vec<Error>,
}

impl Collection {
    pub fn read(corpus: &Corpus, types: &Types) -> Self {
        let (documents, errors) = brat::read_all(corpus);
        let (documents, faults): (_, Vec<_>) = documents.into_iter().map(|brat| Document::read(brat, types)).unzip();
        Self { documents, errors, faults: faults.concat() }
    }
}

/// Writes a brat folder. It gets each `annotation.conf` that lies with the `sources`, or if `needs_config` a new one,
/// with the types declared.
pub fn write_folder(
    folder: &Path,
    documents: Vec<Document>,
    types: &Types,
    (sources, encoding): (&[PathBuf], Option<&'static Encoding>),
    needs_config: bool,
) -> Result<(), Error> {
    let cannot_write = |error| Location::file(folder.to_string_lossy()).error(format!("cannot write: {error}"));
    let documents: Vec<_> = documents.into_iter().map(Document::into_brat).collect();
    brat::write_folder(folder, &documents).map_err(cannot_write)?;
    // brat takes the nearest configuration above a document, so each level keeps its own.
    let levels = documents.iter().flat_map(|document| Path::new(&document.name).ancestors().skip(1));
    for level in levels.chain([Path::new("")]).collect::<BTreeSet<_>>() {
        let name = level.join(Config::FILE_NAME);
        let places = [folder].into_iter().chain(sources.iter().filter_map(|source| folder_of(source)));
        let mut config = match places.map(|place| place.join(&name)).find(|path| path.is_file()) {
            Some(path) => Config::parse(&path.to_string_lossy(), &corpus::read_text(&path, encoding)?)?,
            None if needs_config && level == Path::new("") => Config::default(),
            None => continue,
        };
        types.declare_in(&mut config);
        corpus::write_file(&folder.join(name), config.to_string()).map_err(cannot_write)?;
    }
    Ok(())
}

fn folder_of(source: &Path) -> Option<&Path> {
    if source.is_file() { source.parent() } else { Some(source).filter(|source| source.is_dir()) }
}
