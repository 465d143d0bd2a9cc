//! Which files a run has read and which it has passed over.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Shared by the corpora of one run, through [`Corpus::with_log`](super::Corpus::with_log).
#[derive(Debug, Default)]
pub struct Log {
    output: Option<PathBuf>,
    read: Mutex<Vec<PathBuf>>,
    passed_over: Mutex<BTreeSet<String>>,
}

impl Log {
    /// For a run whose output grows in a file. That file is never read, or the run would not end.
    pub fn writing_to(output: &Path) -> Self {
        Self { output: output.canonicalize().ok().filter(|output| output.is_file()), ..Self::default() }
    }

    pub(super) fn is_output(&self, path: &Path) -> bool {
        self.output.as_ref().is_some_and(|output| output.file_name() == path.file_name() && is_same_file(output, path))
    }

    pub fn add_read(&self, path: &Path) {
        lock(&self.read).push(path.to_owned());
    }

    pub fn has_read(&self, path: &Path) -> bool {
        path.is_file() && lock(&self.read).iter().any(|read| is_same_file(read, path))
    }

    pub(super) fn add_passed_over(&self, name: &str) {
        lock(&self.passed_over).insert(name.to_owned());
    }

    /// The files of folders and archives that were of another kind, in order.
    pub fn passed_over(&self) -> Vec<String> {
        lock(&self.passed_over).iter().cloned().collect()
    }
}

fn lock<T>(entries: &Mutex<T>) -> MutexGuard<'_, T> {
    entries.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether two paths lead to one file, which exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
