//! Finding IPADIC, compiling it and keeping the compiled form.

use std::error::Error;
use std::fmt::Display;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxBuildHasher;
use vibrato::{Dictionary, SystemDictionaryBuilder};

use crate::corpus::{cache, has_extension};

/// The environment variable that names the folder of IPADIC's source files.
pub const DICTIONARY_VARIABLE: &str = "TREEFORM_IPADIC";

const DEBIAN_FOLDER: &str = "/usr/share/mecab/dic/ipadic";
const TABLES: [&str; 3] = ["matrix.def", "char.def", "unk.def"];

#[derive(Clone, Debug, thiserror::Error)]
pub enum DictionaryError {
    #[error(
        "Japanese text needs the IPADIC dictionary, and {0} does not hold its source files (*.csv, matrix.def, \
         char.def, unk.def). On Debian or Ubuntu run `sudo apt-get install mecab-ipadic`. Elsewhere unpack \
         mecab-ipadic-2.7.0-20070801.tar.gz from https://taku910.github.io/mecab/ and set {DICTIONARY_VARIABLE} to \
         that folder; MeCab itself is not needed"
    )]
    Missing(PathBuf),
    #[error("cannot read the dictionary in {folder}: {cause}")]
    Unreadable { folder: PathBuf, cause: String },
}

impl DictionaryError {
    pub(super) fn unreadable(folder: &Path, cause: impl Display) -> Self {
        Self::Unreadable { folder: folder.to_owned(), cause: cause.to_string() }
    }
}

pub(super) fn find(given: Option<&Path>) -> Result<PathBuf, DictionaryError> {
    let set = || cache::path_variable(DICTIONARY_VARIABLE);
    let folder = given.map(Path::to_owned).or_else(set).unwrap_or_else(|| DEBIAN_FOLDER.into());
    let is_whole = TABLES.iter().all(|name| folder.join(name).is_file())
        && word_lists(&folder).is_ok_and(|lists| !lists.is_empty());
    if is_whole { Ok(folder) } else { Err(DictionaryError::Missing(folder)) }
}

pub(super) fn load(folder: &Path) -> Result<Dictionary, DictionaryError> {
    let path = cache_path(folder);
    let read = |path| Dictionary::read(cache::contents(&fs::read(path).ok()?)?).ok();
    if let Some(dictionary) = path.as_ref().and_then(read) {
        return Ok(dictionary);
    }
    let dictionary = compile(folder).map_err(|error| DictionaryError::unreadable(folder, error))?;
    // A cache that cannot be written only costs time.
    let _ = path.map(|path| store(&dictionary, &path));
    Ok(dictionary)
}

fn word_lists(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| has_extension(&path.to_string_lossy(), &["csv"]));
    paths.sort();
    Ok(paths)
}

/// The name changes with the source files, so an edited dictionary is compiled afresh.
fn cache_path(folder: &Path) -> Option<PathBuf> {
    let sources = word_lists(folder).ok()?.into_iter().chain(TABLES.map(|name| folder.join(name)));
    let stamp = |path: PathBuf| path.metadata().ok().map(|about| (path, about.len(), about.modified().ok()));
    let hash = FxBuildHasher.hash_one(sources.map(stamp).collect::<Option<Vec<_>>>()?);
    Some(cache::folder()?.join(format!("ipadic-{hash:016x}.dic")))
}

fn compile(folder: &Path) -> Result<Dictionary, Box<dyn Error>> {
    let mut words = String::new();
    for path in word_lists(folder)? {
        words.extend([decode(&path)?.trim_end(), "\n"]);
    }
    let [matrix, characters, unknown] = TABLES.map(|name| decode(&folder.join(name)));
    let (matrix, characters, unknown) = (matrix?, characters?, unknown?);
    Ok(SystemDictionaryBuilder::from_readers(
        words.as_bytes(),
        matrix.as_bytes(),
        characters.as_bytes(),
        unknown.as_bytes(),
    )?)
}

/// IPADIC is published in EUC-JP, and copies in UTF-8 are common.
fn decode(path: &Path) -> io::Result<String> {
    Ok(String::from_utf8(fs::read(path)?).unwrap_or_else(|error| encoding_rs::EUC_JP.decode(error.as_bytes()).0.into()))
}

fn store(dictionary: &Dictionary, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    dictionary.write(&mut bytes)?;
    Ok(cache::store(path, [&bytes[..]])?)
}
