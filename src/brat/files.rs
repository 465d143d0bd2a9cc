//! Folders of `.txt` and `.ann` files.

use std::collections::BTreeMap;
use std::convert::{Infallible, identity};
use std::io;
use std::path::{Component, Path};

use rustc_hash::FxHashSet;

use super::Document;
use super::pairs::{Pair, Pairing, companion, pair_path};
use crate::corpus::{
    Chunk, Corpus, Error, Folder, Kind, Location, has_extension, map_in_order, whole_file, without_gz,
};

/// Every document of a corpus, in order, and every error. A text without an `.ann` file has no annotations. Naming
/// either file of a pair reads both.
pub fn read_all(corpus: &Corpus) -> (Vec<Document>, Vec<Error>) {
    map_documents(corpus, identity)
}

/// As [`read_all`], keeping only what `work` makes of each document. It runs in parallel.
pub fn map_documents<T: Send>(corpus: &Corpus, work: impl Fn(Document) -> T + Sync) -> (Vec<T>, Vec<Error>) {
    let (mut results, mut errors, mut pairing) = (Vec::new(), Vec::new(), Pairing::default());
    for path in corpus.paths() {
        let files = (corpus.clone().with_paths([path.clone()].into_iter().chain(companion(path))))
            .with_inner_marks(true)
            .with_filter(|name, _| has_extension(name, &["txt", "ann"]));
        let feed = |send: &mut dyn FnMut(Pair) -> Result<(), Infallible>| {
            files.for_each_chunk(|_| whole_file, |file| pairing.add(file).map_or(Ok(()), &mut *send))?;
            pairing.finish().try_for_each(send)
        };
        let read = |Pair { number, files }| {
            let read = files.and_then(|(text, standoff)| {
                if !has_extension(without_gz(text.name()), &["txt"]) {
                    text.expect(&[Kind::Text])?;
                }
                read_pair(&document_name(path, text.name()), &text, standoff.as_ref())
            });
            (number, read.map(|(document, faults)| (work(document), faults)))
        };
        let mut outcomes = BTreeMap::new();
        let Ok(()) = map_in_order(feed, read, |outcome| {
            outcomes.extend([outcome]);
            Ok(())
        });
        for outcome in outcomes.into_values() {
            match outcome {
                Ok((result, faults)) => {
                    results.push(result);
                    errors.extend(faults);
                }
                Err(error) => errors.push(error),
            }
        }
    }
    (results, errors)
}

/// A file's path under the folder or archive that was named, or its own name, without the extension.
pub fn document_name(named: &Path, file: &str) -> String {
    let stem = pair_path(file);
    let name = match stem.strip_prefix(named) {
        _ if named == Path::new("-") => Path::new("stdin"),
        Ok(inner) if !inner.as_os_str().is_empty() => inner,
        _ => Path::new(stem.file_name().unwrap_or_default()),
    };
    name.to_string_lossy().into_owned()
}

/// One text and its annotations, with the faulty lines.
pub fn read_pair(name: &str, text: &Chunk, standoff: Option<&Chunk>) -> Result<(Document, Vec<Error>), Error> {
    let lines = standoff.map(Chunk::text).transpose()?.unwrap_or_default();
    let read = |text: String| {
        let mut document = Document::new(name, text);
        document.source = Location::file(standoff.map_or(name, Chunk::name));
        let errors = document.read_standoff(lines);
        (document, errors)
    };
    let plain = read(text.text()?.to_owned());
    if !text.has_mark() {
        return Ok(plain);
    }
    // brat counts a text's byte order mark as a character, but an editor may add one after the annotation is made.
    let marked = read(format!("\u{feff}{}", text.text()?));
    Ok(if plain.1.len() < marked.1.len() { plain } else { marked })
}

/// Whether each document would get files of its own within a folder.
pub fn check_names<'a>(documents: impl IntoIterator<Item = &'a Document>) -> io::Result<()> {
    let mut names = FxHashSet::default();
    for Document { name, .. } in documents {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) || name.is_empty() {
            return Err(io::Error::other(format!("the document `{name}` would lie outside the folder")));
        }
        if !names.insert(name) {
            return Err(io::Error::other(format!("two documents are named `{name}`; name a folder that holds both")));
        }
    }
    Ok(())
}

/// Writes each document as `NAME.txt` and `NAME.ann` under a folder, in UTF-8. A text that is there already is left as
/// it was saved, with its byte order mark if it has one.
pub fn write_folder(folder: &Folder, documents: &[Document]) -> io::Result<()> {
    check_names(documents)?;
    folder.write(documents.iter().flat_map(|document| {
        let [text_name, standoff_name] = ["txt", "ann"].map(|extension| format!("{}.{extension}", document.name));
        let (text, path) = (document.text().as_str(), folder.path().join(&text_name));
        let is_there =
            path.is_file() && Corpus::new([path]).with_inner_marks(true).read_text().is_ok_and(|old| old == text);
        (!is_there).then(|| (text_name, text.to_owned())).into_iter().chain([(standoff_name, document.to_standoff())])
    }))
}
