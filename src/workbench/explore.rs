//! The view for exploring a treebank: a pattern's matches, and a script's changes.

use anyhow::ensure;
use serde::Deserialize;

use super::listing::Kind;
use super::{Answer, Workbench};
use crate::corpus::Location;
use crate::job::view::Browser;
use crate::pattern::Pattern;
use crate::rewrite::{self, Script};

/// The name of the script that is being typed.
const SCRIPT: &str = "<script>";

#[derive(Deserialize)]
pub struct Query {
    /// A pattern or a script.
    text: String,
    /// One file, or else all that hold trees.
    path: Option<String>,
    #[serde(default)]
    page: usize,
}

impl Workbench {
    pub(super) fn search(&self, query: &Query) -> anyhow::Result<Answer> {
        let place = |offset| Location::in_text("pattern", &query.text, offset);
        let pattern = Pattern::new(&query.text).map_err(|error| place(error.span.start).error(error))?;
        self.browser(query)?.search(pattern).map(Answer::of)
    }

    pub(super) fn rewrite(&self, query: &Query) -> anyhow::Result<Answer> {
        let script = Script::load(SCRIPT, |name| match rewrite::standard(name) {
            _ if name == SCRIPT => Ok(query.text.clone()),
            Ok(standard) if !self.folder.has(name) => Ok(standard.to_owned()),
            _ => self.folder.read_text(name),
        })?;
        self.browser(query)?.rewrite(&script).map(Answer::of)
    }

    fn browser(&self, query: &Query) -> anyhow::Result<Browser<'_>> {
        let paths = query.path.clone().map_or_else(|| self.folder.files_of(Kind::Trees).collect(), |path| vec![path]);
        ensure!(!paths.is_empty(), "this folder has no file of trees in brackets");
        Ok(Browser {
            // Small chunks let the work stop soon after a page is full.
            corpus: self.folder.corpus(&paths)?.with_chunk_bytes(16 << 10),
            page: query.page,
            grammar: &self.settings.models.grammar,
            shorten: Box::new(|text| self.folder.shorten(&text)),
        })
    }
}
