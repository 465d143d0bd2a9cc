//! What the editing views share: a change names the state that it was made on, and any state can be brought back.

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::stored::{Stored, digest, unwritten};

/// What a request to an editing view says besides where it is.
#[derive(Deserialize)]
pub struct Change<Step> {
    /// Its place in the file, from 0.
    #[serde(default)]
    pub document: usize,
    #[serde(default)]
    version: Version,
    /// With none, the file is only read.
    action: Option<Action<Step>>,
    #[serde(default)]
    pub on_loss: OnLoss,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Action<Step> {
    Restore {
        snapshot: String,
    },
    #[serde(untagged)]
    Step(Step),
}

/// What to do with a change that the file's format cannot hold.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnLoss {
    #[default]
    Refuse,
    Accept,
    /// Save it in a new file of a format that can.
    Copy,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Version {
    /// Of the files that the edited one rests on, such as the text under annotations. It is empty if there are none.
    source: String,
    /// Of the edited file and what is noted beside it.
    own: String,
}

impl Version {
    pub fn new(source: &str, file: &Stored, noted: &impl Serialize) -> Self {
        Self { source: source.to_owned(), own: digest(snapshot(&file.version, noted).as_bytes()) }
    }
}

/// What an editing view is told of its file, beside the job's record of the contents.
#[derive(Serialize)]
pub struct State<'a, Contents> {
    pub path: &'a str,
    pub exists: bool,
    pub version: Version,
    pub snapshot: String,
    #[serde(flatten)]
    pub contents: Contents,
}

/// What the page keeps in order to undo: a file's text, and what is noted beside it.
pub fn snapshot(text: impl AsRef<str>, noted: &impl Serialize) -> String {
    serde_json::to_string(&(text.as_ref(), noted)).expect("notes are plain data")
}

impl<Step> Change<Step> {
    /// The action, if it was made on the current version.
    pub fn on(self, current: &Version, [source, own]: [&str; 2]) -> Result<Option<Action<Step>>, Refusal> {
        if self.action.is_none() {
            Ok(None)
        } else if !current.source.is_empty() && current.source != self.version.source {
            Err(Refusal::SourceChanged(source.to_owned()))
        } else if current.own != self.version.own {
            Err(Refusal::Changed(own.to_owned()))
        } else {
            Ok(self.action)
        }
    }

    /// A file that has become unreadable is no fault of the change, which is kept for another try.
    pub fn unless_reading(&self, path: &str, error: anyhow::Error) -> anyhow::Error {
        if self.action.is_some() { unwritten(path, error) } else { error }
    }
}
