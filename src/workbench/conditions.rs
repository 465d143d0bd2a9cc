//! The view for annotating conditions. Spans count characters, as in brat.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::change::{Action, Change, State, Version, snapshot};
use super::standoff::Pair;
use super::{Answer, Workbench};
use crate::condition::{self, Document, Kind};
use crate::job::view::{self, Marked, Proposal};

#[derive(Deserialize)]
pub struct Request {
    /// Of the text.
    path: String,
    #[serde(flatten)]
    change: Change<Step>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Step {
    /// Turns a suggestion down.
    Reject { key: String },
    #[serde(untagged)]
    Edit(Edit),
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Edit {
    AddEvent {
        span: Range<usize>,
    },
    /// Marks the event too, if it is new.
    Link {
        event: Range<usize>,
        span: Range<usize>,
        r#type: Kind,
        /// That of an accepted suggestion, which leaves the type of a span that is marked already.
        confidence: Option<f64>,
    },
    Unlink {
        event: usize,
        link: usize,
    },
    Remove {
        id: String,
    },
}

#[derive(Serialize)]
struct Contents<'a> {
    rejected: &'a BTreeSet<String>,
    #[serde(flatten)]
    marked: Marked<'a>,
}

#[derive(Serialize)]
struct Suggestions {
    /// The version of the text.
    source: String,
    suggestions: Vec<Proposal>,
}

impl Workbench {
    pub(super) fn conditions(&self, Request { path, change }: Request) -> anyhow::Result<Answer> {
        let mut pair = self.folder.annotated(&path).map_err(|error| change.unless_reading(&path, error))?;
        let mut rejected = self.folder.notes()?.rejected.remove(&path).unwrap_or_default();
        let version = |pair: &Pair, rejected: &BTreeSet<_>| Version::new(&pair.text.version, &pair.standoff, rejected);
        if let Some(action) = change.on(&version(&pair, &rejected), [&path, &pair.standoff.path])? {
            let mut standoff = pair.standoff.text.clone();
            match action {
                Action::Restore { snapshot } => (standoff, rejected) = serde_json::from_str(&snapshot)?,
                Action::Step(Step::Reject { key }) => _ = rejected.insert(key),
                Action::Step(Step::Edit(edit)) => standoff = edit.apply(self.read_pair(&pair)?.0)?,
            }
            if standoff != pair.standoff.text {
                pair = self.save_standoff(pair, standoff)?;
            }
            self.folder.note(|notes| drop(notes.rejected.insert(path, rejected.clone())))?;
        }
        let (document, mut problems) = self.read_pair(&pair)?;
        problems.extend(condition::check(&document, self.settings.detector.layout()));
        Ok(Answer::of(State {
            path: &pair.standoff.path,
            exists: pair.standoff.exists(),
            version: version(&pair, &rejected),
            snapshot: snapshot(&pair.standoff.text, &rejected),
            contents: Contents { rejected: &rejected, marked: Marked::new(&document, &problems) },
        }))
    }

    pub(super) fn suggest(&self, path: &str) -> anyhow::Result<Answer> {
        let pair = self.folder.annotated(path)?;
        let (document, source) = (self.read_pair(&pair)?.0, pair.text.version);
        let suggestions = view::proposals(document, &source, &self.settings.detector, &self.settings.types)?;
        Ok(Answer::of(Suggestions { source, suggestions }))
    }
}

impl Edit {
    /// Returns the new standoff.
    fn apply(self, mut document: Document) -> anyhow::Result<String> {
        let changed = match self {
            Self::AddEvent { span } => {
                event_at(&mut document, &span)?;
                document.into_brat()
            }
            Self::Link { event, span, r#type, confidence } => {
                let (span, event) = (trimmed(&document, &span)?, event_at(&mut document, &event)?);
                let own = &document.events()[event].span;
                ensure!(span.end <= own.start || own.end <= span.start, "an event cannot be linked to its own words");
                if confidence.is_none() {
                    document.set_kind(&span, r#type);
                }
                document.add_link(event, span, r#type, None);
                document.into_brat()
            }
            Self::Unlink { event, link } => document.without_link(event, link).context("there is no such link")?,
            Self::Remove { id } => document.without(&id),
        };
        Ok(changed.to_standoff())
    }
}

fn event_at(document: &mut Document, span: &Range<usize>) -> anyhow::Result<usize> {
    let find = |span: &Range<usize>| document.events().iter().position(|event| event.span == *span);
    let tidy = trimmed(document, span)?;
    Ok(find(span).or_else(|| find(&tidy)).unwrap_or_else(|| document.add_event(tidy)))
}

/// Without the white space that a selection picks up at its ends.
fn trimmed(document: &Document, span: &Range<usize>) -> anyhow::Result<Range<usize>> {
    let text = document.text().slice(span.clone());
    ensure!(!text.trim().is_empty(), "select some text first");
    let start = span.start + text.chars().take_while(|character| character.is_whitespace()).count();
    Ok(start..start + text.trim().chars().count())
}
