//! Which files a run has read and which it has passed over.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MAX_KINDS_SHOWN: usize = 5;

/// Shared by the corpora of one run, through [`Corpus::with_log`](super::Corpus::with_log).
#[derive(Debug, Default)]
pub struct Log {
    output: Option<PathBuf>,
    read: Mutex<Vec<PathBuf>>,
    has_text: AtomicBool,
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

    pub(super) fn add_text(&self) {
        self.has_text.store(true, Ordering::Relaxed);
    }

    /// Whether any file of a corpus could be opened as text.
    pub fn has_text(&self) -> bool {
        self.has_text.load(Ordering::Relaxed)
    }

    pub(super) fn add_passed_over(&self, name: &str) {
        lock(&self.passed_over).insert(name.to_owned());
    }

    /// Names the files of folders and archives that were of another kind, and forgets them. Each extension is named
    /// once, and the rarest come first, since those are the surprises.
    pub fn take_warning(&self) -> Option<String> {
        let (names, mut kinds) = (std::mem::take(&mut *lock(&self.passed_over)), BTreeMap::new());
        for name in &names {
            kinds.entry(Path::new(name).extension()).and_modify(|(_, n_more)| *n_more += 1).or_insert((name, 0));
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|&(_, n_more)| n_more);
        let describe = |&(name, n_more): &(&String, usize)| match n_more {
            0 => name.clone(),
            _ => format!("{name} and {n_more} more like it"),
        };
        let shown = kinds.iter().take(MAX_KINDS_SHOWN).map(describe).collect::<Vec<_>>().join(", ");
        let others = if kinds.len() > MAX_KINDS_SHOWN { ", and others" } else { "" };
        (!kinds.is_empty()).then(|| format!("passed over files of another kind: {shown}{others}"))
    }
}

fn lock<T>(entries: &Mutex<T>) -> MutexGuard<'_, T> {
    entries.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether two paths lead to one file, which exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
