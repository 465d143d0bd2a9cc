//! Which `.ann` file goes with which text.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::corpus::{Chunk, Error, Location, has_extension, name_key, without_gz};

/// A text and its annotation, or why a file makes no pair.
pub struct Pair {
    /// The place of the text, or of that file, among all files.
    pub number: usize,
    pub files: Result<(Chunk, Option<Chunk>), Error>,
}

/// Pairs files as they are read, so that only those which wait for a partner are held.
#[derive(Default)]
pub struct Pairing {
    n_files: usize,
    names: FxHashSet<String>,
    /// The name of the file that is the text, or the annotation, of each pair.
    halves: FxHashMap<(PathBuf, bool), String>,
    waiting: FxHashMap<PathBuf, (usize, Chunk)>,
}

impl Pairing {
    /// Gives what the file completes. One that was added before is passed over.
    pub fn add(&mut self, file: Result<Chunk, Error>) -> Option<Pair> {
        self.n_files += 1;
        let number = self.n_files;
        let file = match file {
            Ok(file) if !self.names.insert(file.name().to_owned()) => return None,
            Ok(file) => file,
            Err(error) => return Some(Pair { number, files: Err(error) }),
        };
        let (key, is_standoff) = (pair_path(&name_key(file.name())), is_standoff(file.name()));
        let first = self.halves.entry((key.clone(), is_standoff)).or_insert_with(|| file.name().to_owned());
        if first != file.name() {
            let rival = || Location::file(file.name()).error(format!("{first} annotates the same text; keep only one"));
            return Some(Pair { number, files: if is_standoff { Err(rival()) } else { Ok((file, None)) } });
        }
        match self.waiting.remove(&key) {
            Some((number, text)) if is_standoff => Some(Pair { number, files: Ok((text, Some(file))) }),
            Some((_, standoff)) => Some(Pair { number, files: Ok((file, Some(standoff))) }),
            None => {
                self.waiting.insert(key, (number, file));
                None
            }
        }
    }

    /// The files that have found no partner, in any order.
    pub fn finish(&mut self) -> impl Iterator<Item = Pair> {
        self.halves.clear();
        self.waiting.drain().map(|(_, (number, file))| {
            let orphan = Location::file(file.name()).error("there is no .txt file of the same name");
            Pair { number, files: if is_standoff(file.name()) { Err(orphan) } else { Ok((file, None)) } }
        })
    }
}

fn is_standoff(name: &str) -> bool {
    has_extension(without_gz(name), &["ann"])
}

/// What the two files of a pair have in common.
pub fn pair_path(name: &str) -> PathBuf {
    Path::new(without_gz(name)).with_extension("")
}

/// The other file of a pair.
pub fn companion(path: &Path) -> Option<PathBuf> {
    let name = path.to_string_lossy();
    let extensions = if is_standoff(&name) { ["txt", "TXT", "txt.gz"] } else { ["ann", "ANN", "ann.gz"] };
    let own = path.file_name()?.to_string_lossy();
    let spellings =
        [own.to_string(), own.nfc().collect(), own.nfd().collect()].map(|own| path.with_file_name(pair_path(&own)));
    let mut others = spellings.iter().flat_map(|stem| extensions.map(|extension| stem.with_added_extension(extension)));
    others.find(|other| path.is_file() && !has_extension(&name, &["zip"]) && other.is_file())
}
