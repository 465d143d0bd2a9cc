//! Which files a run has read and which it has passed over.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::Style;

const MAX_KINDS_SHOWN: usize = 5;

/// Shared by the corpora of one run, through [`Corpus::with_log`](super::Corpus::with_log).
#[derive(Debug, Default)]
pub struct Log {
    style: Style,
    output_folder: Option<PathBuf>,
    growing_output: Option<Handle>,
    /// The files and folders that the user gave, with `-` for standard input.
    named: Mutex<Vec<PathBuf>>,
    read: Mutex<Read>,
    has_text: AtomicBool,
    passed_over: Mutex<BTreeSet<String>>,
}

/// Paths are resolved only when one is asked for, which most runs never do.
#[derive(Debug, Default)]
struct Read {
    unresolved: Vec<PathBuf>,
    resolved: BTreeSet<PathBuf>,
}

impl Log {
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// For a run that may write into a folder. Where that lies inside an input folder, it is not read.
    pub fn with_output_folder(self, output_folder: Option<PathBuf>) -> Self {
        Self { output_folder, ..self }
    }

    /// For a run whose output may be redirected to a file. That file is never read, or the run would not end.
    pub fn with_growing_output(self, output: Option<Handle>) -> Self {
        let is_file = |output: &Handle| output.as_file().metadata().is_ok_and(|output| output.is_file());
        Self { growing_output: output.filter(is_file), ..self }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub(super) fn is_growing_output(&self, file: &File) -> bool {
        let is_it = |output| file.try_clone().and_then(Handle::from_file).is_ok_and(|file| &file == output);
        self.growing_output.as_ref().is_some_and(is_it)
    }

    pub(super) fn is_output_folder(&self, folder: &Path) -> bool {
        self.output_folder.as_ref().is_some_and(|output| is_same_place(output, folder))
    }

    pub(super) fn add_named(&self, paths: &[PathBuf]) {
        lock(&self.named).extend_from_slice(paths);
    }

    /// Whether the user gave this file by its name or as standard input.
    pub(super) fn is_named(&self, path: &Path) -> bool {
        let is_stdin = || Handle::stdin().is_ok_and(|input| Handle::from_path(path).is_ok_and(|file| file == input));
        let leads_here = |named: &PathBuf| if named == Path::new("-") { is_stdin() } else { is_same_file(named, path) };
        path.is_file() && lock(&self.named).iter().any(leads_here)
    }

    /// Whether a file has been read, or is still to be.
    pub(super) fn is_input(&self, path: &Path) -> bool {
        let Ok(place) = path.canonicalize() else { return false };
        let reaches_it = |folder: PathBuf| {
            let mut between = place.ancestors().take_while(|&ancestor| ancestor != folder);
            place.starts_with(&folder) && !between.any(|ancestor| self.is_output_folder(ancestor))
        };
        self.has_read(path)
            || self.is_named(path)
            || lock(&self.named).iter().filter_map(|named| named.canonicalize().ok()).any(reaches_it)
    }

    pub fn add_read(&self, path: &Path) {
        lock(&self.read).unresolved.push(path.to_owned());
    }

    pub(super) fn has_read(&self, path: &Path) -> bool {
        let Some(place) = path.canonicalize().ok().filter(|place| place.is_file()) else { return false };
        let Read { unresolved, resolved } = &mut *lock(&self.read);
        resolved.extend(unresolved.drain(..).filter_map(|read| read.canonicalize().ok()));
        resolved.contains(&place)
    }

    pub(super) fn add_text(&self) {
        self.has_text.store(true, Ordering::Relaxed);
    }

    /// Whether the run was given input, and found nothing but white space in it.
    pub fn has_read_nothing(&self) -> bool {
        !lock(&self.named).is_empty() && !self.has_text.load(Ordering::Relaxed)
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
    a.is_file() && is_same_place(a, b)
}

fn is_same_place(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
