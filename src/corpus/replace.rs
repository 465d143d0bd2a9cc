//! The one rule for output: which existing files a run may replace.
//!
//! - An input is replaced only by a rewrite of itself, in a run without errors.
//! - A run that read no item replaces nothing.
//! - A model replaces only a model.
//! - In a folder, a file is replaced only by the same bytes, unless the run is forced.
//!
//! An empty file has nothing to lose.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use rayon::prelude::*;

use super::{Log, is_same_file, write_file};

/// How a run that writes one file has gone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Whether the output is a lossless copy of the input, or an edit of it that the user asked for.
    pub is_rewrite: bool,
    pub has_errors: bool,
    /// Whether any item came through beside the errors.
    pub has_items: bool,
}

impl Log {
    /// Refuses to replace an input. It may be asked at any time, so as to save the wait.
    pub fn check_not_input(&self, path: &Path, is_rewrite: bool) -> io::Result<()> {
        let is_protected = if self.is_named(path) { !is_rewrite } else { self.has_read(path) };
        if is_protected { Err(refusal(path, "it is an input")) } else { Ok(()) }
    }

    /// Whether the result of a finished run may take the place of a file.
    pub fn check_replacement(&self, path: &Path, outcome: Outcome) -> io::Result<()> {
        if !has_contents(path) {
            return Ok(());
        }
        if outcome.has_errors && (!outcome.has_items || self.has_read_nothing() || self.is_named(path)) {
            return Err(refusal(path, "of the errors above"));
        }
        self.check_not_input(path, outcome.is_rewrite)?;
        if self.has_read_nothing() { Err(refusal(path, "the input was empty")) } else { Ok(()) }
    }
}

/// Refuses a file that is no model, so that a slip in the name of a new one costs no treebank.
pub fn check_place_of_model(path: &Path) -> io::Result<()> {
    const MARK: &[u8; 9] = b"treeform ";
    let mut start = [0; MARK.len()];
    let mut is_model = || {
        fs::File::open(path).and_then(|mut file| io::Read::read_exact(&mut file, &mut start)).is_ok() && start == *MARK
    };
    if !has_contents(path) || is_model() { Ok(()) } else { Err(refusal(path, "it is not a model")) }
}

/// A folder that a run writes files into.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    log: Arc<Log>,
    is_forced: bool,
}

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), log: Arc::default(), is_forced: false }
    }

    /// The log tells which files are inputs.
    pub fn with_log(self, log: Arc<Log>) -> Self {
        Self { log, ..self }
    }

    /// Whether files that are no inputs may be replaced by other bytes.
    pub fn with_force(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes files that belong together, by their paths within the folder. If one is refused, none is written.
    pub fn write<N: AsRef<Path>, B: AsRef<[u8]>>(&self, files: impl IntoIterator<Item = (N, B)>) -> io::Result<()> {
        let mut changed: Vec<_> = files.into_iter().map(|(name, bytes)| (self.path.join(name), bytes)).collect();
        changed.retain(|(path, bytes)| !holds(path, bytes.as_ref()));
        changed.iter().try_for_each(|(path, _)| self.check(path))?;
        let changed = Vec::from_iter(changed.iter().map(|(path, bytes)| (path, bytes.as_ref())));
        // All are tried, so that the outcome does not depend on the threads.
        let outcomes: Vec<_> = changed.into_par_iter().map(|(path, bytes)| save(path, bytes)).collect();
        outcomes.into_iter().collect()
    }

    /// Writes a file that holds all of the input `source`, and so may take its place.
    pub fn rewrite(&self, name: &Path, bytes: &[u8], source: &Path) -> io::Result<()> {
        let path = self.path.join(name);
        if is_same_file(&path, source) && !holds(&path, bytes) {
            save(&path, bytes)
        } else {
            self.write([(name, bytes)])
        }
    }

    /// Whether a file may be given other bytes than it has. It may be asked at any time, so as to save the wait.
    pub fn check_change(&self, name: &Path) -> io::Result<()> {
        self.check_protection(&self.path.join(name))
    }

    fn check_protection(&self, path: &Path) -> io::Result<()> {
        if !has_contents(path) {
            Ok(())
        } else if self.log.is_input(path) {
            Err(refusal(path, "it is an input"))
        } else if !self.is_forced {
            Err(refusal(path, format_args!("it has other contents; {} replaces it", self.log.style().switch("force"))))
        } else {
            Ok(())
        }
    }

    fn check(&self, path: &Path) -> io::Result<()> {
        self.check_protection(path)?;
        if has_contents(path) && self.log.has_read_nothing() {
            Err(refusal(path, "the input was empty"))
        } else {
            Ok(())
        }
    }
}

fn has_contents(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    let has_length = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    has_length && fs::read(path).is_ok_and(|existing| existing == bytes)
}

fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let saved = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write_file(path, bytes));
    saved.map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

fn refusal(path: &Path, reason: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, format!("{} is left as it was, because {reason}", path.display()))
}
