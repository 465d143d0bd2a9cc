//! The folder's files, by what they hold.

use serde::Serialize;

use super::folder::beside;
use super::{Answer, Folder, Workbench, standoff};
use crate::corpus::{self, has_extension};
use crate::discourse::{self, Scheme};
use crate::rewrite;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Discourse,
    Trees,
    Text,
}

impl Folder {
    /// By the file's name where that tells, or else by how it starts.
    pub(super) fn kind(&self, path: &str) -> Option<Kind> {
        let kind = |head: &str| match corpus::Kind::of(path, head) {
            corpus::Kind::Standoff => None,
            _ if discourse::holds_documents(path, head) => (!has_extension(path, &["zip"])).then_some(Kind::Discourse),
            own => (own == corpus::Kind::Trees).then_some(Kind::Trees),
        };
        let by_head = || kind(&self.corpus(&[path]).ok()?.head()?);
        kind("").or_else(by_head).or(has_extension(path, &["txt"]).then_some(Kind::Text))
    }

    pub(super) fn files_of(&self, kind: Kind) -> impl Iterator<Item = String> {
        self.files("", usize::MAX).filter(move |path| self.kind(path) == Some(kind))
    }
}

#[derive(Serialize)]
struct Listing<'a> {
    folder: String,
    files: Vec<File>,
    schemes: Vec<&'a str>,
    scripts: &'static [(&'static str, &'static str)],
}

#[derive(Serialize)]
struct File {
    path: String,
    kind: Kind,
    has_tree: bool,
    is_begun: bool,
    is_done: bool,
}

impl Workbench {
    pub(super) fn list(&self) -> anyhow::Result<Answer> {
        let paths: Vec<String> = self.folder.files("", usize::MAX).collect();
        let (known, done) = (rustc_hash::FxHashSet::from_iter(&paths), self.folder.notes()?.done);
        let entry = |path: &String| {
            let kind = self.folder.kind(path)?;
            let (has_tree, is_begun) = match kind {
                Kind::Text => (
                    known.contains(&beside(path, self.settings.format.extension())),
                    standoff::names(path).iter().any(|name| known.contains(name)),
                ),
                _ => (false, true),
            };
            Some(File { path: path.clone(), kind, has_tree, is_begun, is_done: done.contains(path) })
        };
        let schemes = self.settings.scheme.as_ref().map_or(Scheme::built_in(), std::slice::from_ref);
        Ok(Answer::of(Listing {
            folder: self.folder.name(),
            files: paths.iter().filter_map(entry).collect(),
            schemes: schemes.iter().map(|scheme| &scheme.name[..]).collect(),
            scripts: &rewrite::STANDARD,
        }))
    }
}
