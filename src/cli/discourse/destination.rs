//! Where documents are written: each to its own file in a folder, or all to one stream.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::cli::Context;
use crate::corpus::{Folder, without_gz};
use crate::discourse::{Document, Format};

pub struct Destination {
    folder: Option<Folder>,
    format: Format,
    taken: HashSet<PathBuf>,
    has_started: bool,
}

impl Destination {
    pub fn new(context: &mut Context, is_folder: bool, format: Format) -> Self {
        let folder = is_folder.then(|| context.folder()).flatten();
        Self { folder, format, taken: HashSet::new(), has_started: false }
    }

    /// Notes a document of an earlier shard, so that this one neither replaces it nor runs on from it.
    pub fn follow(&mut self, path: PathBuf) {
        self.taken.insert(path);
    }

    /// `path` is within the folder. The only input that may be replaced is `copied`, which the text holds whole.
    pub fn write(
        &mut self,
        context: &mut Context,
        (place, path): (&str, &Path),
        text: &str,
        copied: Option<&Path>,
    ) -> io::Result<()> {
        let Some(folder) = &self.folder else {
            if std::mem::replace(&mut self.has_started, true) {
                return context.write_all(self.format.continuation(text).as_bytes());
            }
            let separator = if self.taken.is_empty() { String::new() } else { self.format.continuation("") };
            return write!(context, "{separator}{text}");
        };
        let file = folder.path().join(path);
        let shown = file.display();
        if !self.taken.insert(path.to_owned()) {
            context.report(format_args!("{place}: not written, because an earlier document took {shown}"));
        } else {
            let saved = copied
                .map_or_else(|| folder.write([(path, text)]), |source| folder.rewrite(path, text.as_bytes(), source));
            if context.ok(saved.map_err(|error| format!("{place}: not written: {error}"))).is_none() {
                self.taken.remove(path);
            }
        }
        Ok(())
    }

    pub fn has_started(&self) -> bool {
        self.has_started
    }
}

/// The document's place under the folder it was found in, with the new extension.
pub fn relative_path(inputs: &[PathBuf], document: &Document, extension: &str) -> PathBuf {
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
