//! The browser workbench: a page on one folder, served on loopback.
//!
//! The server holds no document. Each request reads its file, and each edit is saved before it is answered, so the page
//! shows what the file says. An edit names the version it was made on, and is refused if the file has changed since.

mod compare;
mod conditions;
mod draft;
mod edit;
mod editor;
mod examples;
mod explore;
mod folder;
mod listing;
mod notes;
mod server;
mod sheet;
mod stored;

use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::Value;

pub use folder::Folder;
pub use server::Server;

use crate::condition::Types;
use crate::condition::detect::Detector;
use crate::discourse::{Format, Scheme};
use crate::gcg::Grammar;
use crate::text::japanese::Analyzer;
use crate::{discourse_parser, parser};

/// A folder, and the means to work on it.
pub struct Workbench {
    folder: Folder,
    settings: Settings,
    examples: examples::Cache,
}

pub struct Settings {
    /// For every discourse file, in place of the scheme that its header or its labels imply.
    pub scheme: Option<Scheme>,
    /// The format of discourse files that are made from raw text.
    pub format: Format,
    pub types: Types,
    pub grammar: Grammar,
    pub parser: Lazy<parser::Parser>,
    pub discourse_parser: Lazy<discourse_parser::Parser>,
    pub analyzer: Lazy<Analyzer>,
    pub detector: Detector,
}

/// A model that is loaded when it is first asked for, and again after a failure.
pub struct Lazy<T> {
    load: Box<dyn Fn() -> anyhow::Result<T> + Send + Sync>,
    loaded: Mutex<Option<Arc<T>>>,
}

impl<T> Lazy<T> {
    pub fn new(load: impl Fn() -> anyhow::Result<T> + Send + Sync + 'static) -> Self {
        Self { load: Box::new(load), loaded: Mutex::default() }
    }

    fn get(&self) -> anyhow::Result<Arc<T>> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let model = loaded.clone().map_or_else(|| (self.load)().map(Arc::new), Ok)?;
        Ok(loaded.insert(model).clone())
    }
}

/// The failures that the page answers with more than a message.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0} is not a file of this folder")]
    Outside(String),
    #[error("{0} was changed on disk or in another tab")]
    Changed(String),
    #[error("{0} was changed on disk, and the spans that the page shows may have moved")]
    TextChanged(String),
    #[error("this change cannot be saved as {format} without losing {losses}")]
    Lossy { format: Format, losses: String },
}

/// What the page may ask. `web/page/types.d.ts` describes the answers.
#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
enum Request {
    List,
    MarkDone { path: String, is_done: bool },
    Discourse(editor::Request),
    Examples,
    Compare(compare::Request),
    Conditions(conditions::Request),
    Suggest { path: String },
    Parse { text: String },
    Search(explore::Query),
    Rewrite(explore::Query),
}

impl Workbench {
    pub fn new(folder: Folder, settings: Settings) -> Self {
        Self { folder, settings, examples: examples::Cache::default() }
    }

    fn answer(&self, request: Request) -> anyhow::Result<Value> {
        match request {
            Request::List => self.list(),
            Request::MarkDone { path, is_done } => self.folder.mark_done(path, is_done).map(|()| Value::Null),
            Request::Discourse(request) => self.discourse(request),
            Request::Examples => Ok(self.examples.of(&self.folder)),
            Request::Compare(request) => self.compare(request),
            Request::Conditions(request) => self.conditions(request),
            Request::Suggest { path } => self.suggest(&path),
            Request::Parse { text } => self.parse(&text),
            Request::Search(query) => self.search(&query),
            Request::Rewrite(query) => self.rewrite(&query),
        }
    }
}
