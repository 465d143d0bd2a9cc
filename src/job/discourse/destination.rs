//! Where documents are written: each to its own file in a folder, or all to one stream.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::anyhow;

use crate::corpus::{Folder, without_gz};
use crate::discourse::{Document, Format};
use crate::job::{Remarks, Result};

pub struct Destination<'a> {
    folder: Option<Folder>,
    stream: &'a mut dyn FnMut(&str) -> Result<()>,
    taken: HashSet<PathBuf>,
    has_started: bool,
}

/// A document as it is to be written.
pub(super) struct Written {
    /// What messages call the document.
    pub place: String,
    /// Within the folder.
    pub path: PathBuf,
    pub format: Format,
    pub text: String,
    /// The input file that the text holds whole, and so may replace.
    pub copied: Option<PathBuf>,
}

impl<'a> Destination<'a> {
    /// The stream is used only if there is no folder.
    pub fn new(folder: Option<Folder>, stream: &'a mut dyn FnMut(&str) -> Result<()>) -> Self {
        Self { folder, stream, taken: HashSet::new(), has_started: false }
    }

    pub(super) fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    pub(super) fn is_one_stream(&self) -> bool {
        self.folder.is_none()
    }

    /// Notes a document of an earlier shard, so that this one neither replaces it nor runs on from it.
    pub(super) fn follow(&mut self, path: PathBuf) {
        self.taken.insert(path);
    }

    pub(super) fn write(
        &mut self,
        Written { place, path, format, text, copied }: Written,
        remarks: &Remarks,
    ) -> Result<()> {
        let Some(folder) = &self.folder else {
            if std::mem::replace(&mut self.has_started, true) {
                return (self.stream)(&format.continuation(&text));
            }
            let separator = if self.taken.is_empty() { String::new() } else { format.continuation("") };
            return (self.stream)(&(separator + &text));
        };
        if self.taken.contains(&path) {
            let file = folder.path().join(path);
            return remarks.fault(anyhow!("{place}: not written, because an earlier document took {}", file.display()));
        }
        let saved = match copied {
            Some(source) => folder.rewrite(&path, text.as_bytes(), &source),
            None => folder.write([(&path, text)]),
        };
        match saved {
            Ok(()) => self.follow(path),
            Err(error) => remarks.fault(anyhow!("{place}: not written: {error}"))?,
        }
        Ok(())
    }
}

/// The document's place under the folder it was found in, with the new extension.
pub(super) fn relative_path(inputs: &[PathBuf], document: &Document, extension: &str) -> PathBuf {
    let file = Path::new(without_gz(&document.file));
    let folders = inputs.iter().find_map(|input| file.parent()?.strip_prefix(input).ok()).unwrap_or(Path::new(""));
    let folders: PathBuf = folders.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    let own_stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let is_named_after_file = own_stem.strip_prefix(&document.name).is_some_and(|rest| rest.starts_with('.'));
    let stem = if is_named_after_file {
        own_stem.into_owned()
    } else {
        document.name.trim_start_matches('.').replace(['/', '\\', ':'], "_")
    };
    folders.join(format!("{stem}.{extension}"))
}
