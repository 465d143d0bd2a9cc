//! The view for annotating conditions. Spans count characters, as in brat.

use std::ops::Range;

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::folder::{beside, subfolder};
use super::stored::Stored;
use super::{Refusal, Workbench};
use crate::brat::{self, Config};
use crate::condition::{self, Condition, Document, Event, Kind, Link};
use crate::corpus::{Chunk, Error};
use crate::text::japanese::Layout;

#[derive(Deserialize)]
pub struct Request {
    /// Of the text.
    path: String,
    #[serde(default)]
    version: String,
    action: Option<Action>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Action {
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
    Restore {
        snapshot: String,
    },
}

/// A text and its annotations.
struct Pair {
    text: Stored,
    standoff: Stored,
}

impl Pair {
    /// Offsets hold for one text only, so both files count.
    fn version(&self) -> String {
        format!("{}:{}", self.text.version, self.standoff.version)
    }
}

/// The names that a text's annotations may have. A new file gets the first.
pub fn standoff_names(path: &str) -> [String; 3] {
    ["ann", "ANN", "ann.gz"].map(|extension| beside(path, extension))
}

impl Workbench {
    pub(super) fn conditions(&self, request: Request) -> anyhow::Result<Value> {
        let mut pair = self.pair(&request.path)?;
        if let Some(action) = request.action {
            ensure!(request.version.starts_with(&pair.text.version), Refusal::TextChanged(pair.text.path));
            ensure!(pair.version() == request.version, Refusal::Changed(pair.standoff.path));
            let standoff = action.apply(self.read_pair(&pair)?.0)?;
            if !pair.standoff.exists() {
                self.declare_types(&request.path)?;
            }
            pair.standoff = self.folder.save(pair.standoff, standoff)?;
        }
        let (document, mut problems) = self.read_pair(&pair)?;
        problems.extend(condition::check(&document, Layout::built_in()));
        let link = |link: &Link| json!({"condition": link.condition, "confidence": link.confidence});
        let event = |Event { id, span, links, .. }: &Event| json!({"id": id, "span": span, "links": links.iter().map(link).collect::<Value>()});
        let condition = |Condition { id, span, kind, .. }: &Condition| json!({"id": id, "span": span, "type": kind});
        Ok(json!({
            "path": pair.standoff.path,
            "version": pair.version(),
            "snapshot": pair.standoff.text,
            "text": document.text().as_str(),
            "events": document.events().iter().map(event).collect::<Value>(),
            "conditions": document.conditions().iter().map(condition).collect::<Value>(),
            "problems": problems.iter().map(|problem| &problem.message[..]).collect::<Value>(),
        }))
    }

    /// The detector's links for the marked events, and for those that it finds besides.
    pub(super) fn suggest(&self, path: &str) -> anyhow::Result<Value> {
        let (mut document, _) = self.read_pair(&self.pair(path)?)?;
        let (mut bare, _) = Document::read(brat::Document::new(path, document.text().as_str()), &self.settings.types);
        self.settings.detector.annotate(&mut bare)?;
        for Event { span, .. } in bare.events() {
            if document.events().iter().all(|known| known.span.end <= span.start || span.end <= known.span.start) {
                document.add_event(span.clone());
            }
        }
        let suggestions = self.settings.detector.suggest(&document)?.into_iter().map(|one| {
            let event = &document.events()[one.event].span;
            json!({"event": event, "span": one.span, "type": one.kind, "confidence": one.confidence})
        });
        Ok(suggestions.collect())
    }

    fn pair(&self, path: &str) -> anyhow::Result<Pair> {
        let (text, names) = (self.folder.load(path)?, standoff_names(path));
        ensure!(text.exists(), "there is no file {path}");
        let name = names.iter().find(|name| self.folder.has(name)).unwrap_or(&names[0]);
        Ok(Pair { text, standoff: self.folder.load(name)? })
    }

    fn read_pair(&self, Pair { text, standoff }: &Pair) -> anyhow::Result<(Document, Vec<Error>)> {
        let whole = Chunk::new(&self.folder.resolve(&text.path)?.to_string_lossy(), &text.text);
        let (brat, errors) = brat::read_pair(&text.path, &whole, Some(&Chunk::new(&standoff.path, &standoff.text)))?;
        let (document, faults) = Document::read(brat, &self.settings.types);
        Ok((document, [errors, faults].concat()))
    }

    /// brat itself shows only declared types, and looks for them in a text's folder and those above.
    fn declare_types(&self, path: &str) -> anyhow::Result<()> {
        if std::path::Path::new(path)
            .ancestors()
            .any(|up| self.folder.has(&up.join(Config::FILE_NAME).to_string_lossy()))
        {
            return Ok(());
        }
        let mut config = Config::default();
        self.settings.types.declare_in(&mut config);
        let stored = self.folder.load(&[subfolder(path), Config::FILE_NAME].concat())?;
        self.folder.save(stored, config.to_string()).map(drop)
    }
}

impl Action {
    /// Returns the new standoff.
    fn apply(self, mut document: Document) -> anyhow::Result<String> {
        let changed = match self {
            Self::AddEvent { span } => {
                event_at(&mut document, &span)?;
                document.into_brat()
            }
            Self::Link { event, span, r#type, confidence } => {
                let (span, event) = (trimmed(&document, &span)?, event_at(&mut document, &event)?);
                if confidence.is_none() {
                    document.set_kind(&span, r#type);
                }
                document.add_link(event, span, r#type, None);
                document.into_brat()
            }
            Self::Unlink { event, link } => document.without_link(event, link).context("there is no such link")?,
            Self::Remove { id } => document.without(&id),
            Self::Restore { snapshot } => return Ok(snapshot),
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
