//! Files that only save time. Each ends in a checksum, so that a damaged one is made again and never used.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::AtomicFile;

/// The path in an environment variable. No shell has expanded one that comes from a `.env` file or a container's
/// settings, so a leading `~`, `$NAME` and `${NAME}` are expanded here.
pub fn path_variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    let Some(text) = value.to_str() else { return Some(value.into()) };
    let variable = regex::Regex::new(r"(?-u)\$(?:(\w+)|\{(\w+)\})").expect("the pattern is valid");
    let expand = |found: &regex::Captures| {
        let (whole, [name]) = found.extract();
        env::var(name).unwrap_or_else(|_| whole.to_owned())
    };
    let path = PathBuf::from(&*variable.replace_all(text, expand));
    Some(path.strip_prefix("~").ok().zip(dirs::home_dir()).map_or(path.clone(), |(rest, home)| home.join(rest)))
}

/// The folder that `TREEFORM_CACHE` names, or else `treeform` in the system's.
pub fn folder() -> Option<PathBuf> {
    path_variable("TREEFORM_CACHE").or_else(|| Some(dirs::cache_dir()?.join("treeform")))
}

pub fn store<'a>(path: &Path, parts: impl IntoIterator<Item = &'a [u8]>) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let (mut file, mut checksum) = (AtomicFile::create(path)?, Xxh3::new());
    for part in parts {
        checksum.update(part);
        file.write_all(part)?;
    }
    file.write_all(&checksum.digest().to_le_bytes())?;
    file.commit()
}

/// What was stored in a file with these bytes, unless it is damaged.
pub fn contents(bytes: &[u8]) -> Option<&[u8]> {
    let (contents, checksum) = bytes.split_last_chunk()?;
    (xxh3_64(contents).to_le_bytes() == *checksum).then_some(contents)
}
