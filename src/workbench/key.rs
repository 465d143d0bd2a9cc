//! The key that keeps other accounts out. It is the same at each start, so that an open page outlives a restart.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use super::Folder;
use super::stored::digest;

const SECRET: &str = "workbench-secret";

/// Each folder has its own, so that an old page cannot save into another folder that is served on the same port.
pub fn of(folder: &Folder) -> String {
    // The standard hasher has 128 secret bits from the system.
    let random = RandomState::new();
    let fresh = format!("{:016x}{:016x}", random.hash_one(0), random.hash_one(1));
    // With no home to keep it in, the key lasts for this start.
    let secret = kept_secret(&fresh).filter(|kept| kept.len() >= fresh.len()).unwrap_or(fresh);
    digest(&[secret.as_bytes(), folder.root.as_os_str().as_encoded_bytes()].concat())
}

fn kept_secret(fresh: &str) -> Option<String> {
    let (place, file) = private_file(SECRET, fresh).ok()?;
    // It fails where there is one already.
    let _ = file.persist_noclobber(&place);
    std::fs::read_to_string(place).ok()
}

/// A file that only the user can read, and the place that it is meant for.
pub fn private_file(name: &str, contents: &str) -> io::Result<(PathBuf, NamedTempFile)> {
    let folder = dirs::data_local_dir().ok_or_else(|| io::Error::other("there is no home folder"))?.join("treeform");
    std::fs::create_dir_all(&folder)?;
    let mut file = NamedTempFile::new_in(&folder)?;
    file.write_all(contents.as_bytes())?;
    Ok((folder.join(name), file))
}
