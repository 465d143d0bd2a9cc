//! The view for annotating conditions. Spans count characters, as in brat.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::change::{Action, Change, Version, snapshot};
use super::standoff::Pair;
use crate::brat;
use crate::condition::{self, Condition, Document, Event, Kind, Link};
use crate::corpus::Error;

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

impl Workbench {
    pub(super) fn conditions(&self, Request { path, change }: Request) -> anyhow::Result<Value> {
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
        let link = |link: &Link| json!({"condition": link.condition, "confidence": link.confidence});
        let event = |Event { id, span, links, .. }: &Event| {
            let links: Value = links.iter().map(link).collect();
            json!({"id": id, "span": span, "links": links})
        };
        let condition = |Condition { id, span, kind, .. }: &Condition| json!({"id": id, "span": span, "type": kind});
        let problem = |problem: &Error| json!({"message": problem.message, "span": span_of(&document, problem)});
        Ok(json!({
            "path": pair.standoff.path,
            "exists": pair.standoff.exists(),
            "version": version(&pair, &rejected),
            "snapshot": snapshot(&pair.standoff.text, &rejected),
            "text": document.text().as_str(),
            "events": document.events().iter().map(event).collect::<Value>(),
            "conditions": document.conditions().iter().map(condition).collect::<Value>(),
            "problems": problems.iter().map(problem).collect::<Value>(),
            "rejected": rejected,
        }))
    }

    /// The detector's links for the marked events, and for those that it finds besides.
    pub(super) fn suggest(&self, path: &str) -> anyhow::Result<Value> {
        let pair = self.folder.annotated(path)?;
        let (mut document, _) = self.read_pair(&pair)?;
        let (mut bare, _) = Document::read(brat::Document::new(path, document.text().as_str()), &self.settings.types);
        self.settings.detector.annotate(&mut bare)?;
        for Event { span, .. } in bare.events() {
            if document.events().iter().all(|known| known.span.end <= span.start || span.end <= known.span.start) {
                document.add_event(span.clone());
            }
        }
        let suggestions = self.settings.detector.suggest(&document)?.into_iter().map(|one| {
            let event = &document.events()[one.event].span;
            let key = format!("{} {event:?} {:?}", pair.text.version, one.span);
            json!({"key": key, "event": event, "span": one.span, "type": one.kind, "confidence": one.confidence})
        });
        Ok(json!({"source": pair.text.version, "suggestions": suggestions.collect::<Value>()}))
    }
}

/// The condition that a fault's line marks or links to.
fn span_of<'a>(document: &'a Document, fault: &Error) -> Option<&'a Range<usize>> {
    let link = document.events().iter().flat_map(|event| &event.links).find(|link| link.location == fault.location);
    let marked = || document.conditions().iter().find(|condition| condition.location == fault.location);
    Some(&link.map(|link| &document.conditions()[link.condition]).or_else(marked)?.span)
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
