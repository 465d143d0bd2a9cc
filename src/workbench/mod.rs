//! The browser workbench: a page on one folder, served on loopback.
//!
//! The server holds no document. Each request reads its file, and each edit is saved before it is answered, so the page
//! shows what the file says. An edit names the version it was made on, and is refused if the file has changed since.

mod change;
mod compare;
mod conditions;
mod draft;
mod edit;
mod editor;
mod explore;
mod folder;
mod key;
mod listing;
mod marks;
mod notes;
mod server;
mod sheet;
mod standoff;
mod stored;
mod survey;

use serde::{Deserialize, Serialize};

pub use folder::Folder;
pub use server::Server;

use crate::condition::Types;
use crate::condition::detect::Detector;
use crate::discourse::{Format, Scheme};
use crate::job::{self, Models, view};

/// A folder, and the means to work on it.
pub struct Workbench {
    folder: Folder,
    settings: Settings,
    survey: survey::Survey,
}

pub struct Settings {
    /// For every discourse file, in place of the scheme that its header or its labels imply.
    pub scheme: Option<Scheme>,
    /// The format of discourse files that are made from raw text.
    pub format: Format,
    pub types: Types,
    pub models: Models,
    pub detector: Detector,
}

/// The failures that the page answers with more than a message.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0} is not a file of this folder")]
    Outside(String),
    #[error("{0} was changed on disk or in another tab")]
    Changed(String),
    #[error("{0} was changed on disk, so the page shows an older version of it")]
    SourceChanged(String),
    #[error("cannot write {0}")]
    Unwritten(String),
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
    Faults,
    Overview,
    Compare(compare::DiscourseRequest),
    CompareConditions(compare::ConditionsRequest),
    Conditions(conditions::Request),
    Suggest { path: String },
    Parse { text: String },
    Search(explore::Query),
    Rewrite(explore::Query),
}

/// A record as JSON.
struct Answer(String);

impl Answer {
    fn of(record: impl Serialize) -> Self {
        Self(job::json_line(&record))
    }
}

impl Workbench {
    pub fn new(folder: Folder, settings: Settings) -> Self {
        Self { folder, settings, survey: survey::Survey::default() }
    }

    fn answer(&self, request: Request) -> anyhow::Result<Answer> {
        match request {
            Request::List => self.list(),
            Request::MarkDone { path, is_done } => self.folder.mark_done(path, is_done).map(Answer::of),
            Request::Discourse(request) => self.discourse(request),
            Request::Examples => Ok(self.survey.examples(&self.folder)),
            Request::Faults => Ok(Answer::of(self.survey.faults(&self.folder))),
            Request::Overview => self.overview().map(Answer::of),
            Request::Compare(request) => self.compare(request),
            Request::CompareConditions(request) => self.compare_conditions(request),
            Request::Conditions(request) => self.conditions(request),
            Request::Suggest { path } => self.suggest(&path),
            Request::Parse { text } => view::parsed_sentences(&text, &self.settings.models).map(Answer::of),
            Request::Search(query) => self.search(&query),
            Request::Rewrite(query) => self.rewrite(&query),
        }
    }
}
