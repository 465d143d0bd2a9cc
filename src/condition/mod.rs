//! Links from events to the conditions under which they hold, after Ichimura, Miwa and Sasaki: check, compare, detect.
//!
//! An event with several links needs all of them; alternatives, of which one is enough, share one span. Spans count
//! characters, as in brat.
//!
//! ```
//! use treeform::brat;
//! use treeform::condition::{Document, Kind, Types};
//!
//! let (mut document, _) = Document::read(brat::Document::new("rule", "At night, slow down."), &Types::default());
//! let event = document.add_event(10..14);
//! document.add_link(event, 0..8, Kind::Time, None);
//! assert!(document.brat().to_standoff().ends_with("R1\tRequires Arg1:T1 Arg2:T2\n"));
//! ```

pub mod adjudication;
mod check;
mod compare;
#[cfg(all(feature = "neural", feature = "japanese"))]
pub mod detect;
mod export;
mod files;
pub mod import;
mod remove;
mod standoff;
mod stats;

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use check::check;
pub use compare::{Comparison, Disagreement, compare};
pub use export::{Record, Requirement, Span};
pub use files::Collection;
pub use standoff::Types;
pub use stats::{Row, Statistics, statistics};

use crate::brat::{self, Body};
use crate::corpus::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Condition,
    Time,
    Place,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Condition, Self::Time, Self::Place];

    pub fn name(self) -> &'static str {
        ["condition", "time", "place"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Event {
    /// The id that links name: that of an `E` line if there is one, else of the span.
    pub id: String,
    pub span: Range<usize>,
    /// The brat types of its subjects.
    pub subjects: Vec<String>,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub id: String,
    pub span: Range<usize>,
    pub kind: Kind,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Link {
    /// An index into [`Document::conditions`].
    pub condition: usize,
    /// From 0 to 1, for a link that a detector made.
    pub confidence: Option<f64>,
    pub location: Location,
}

/// A brat document seen as events, conditions and links. Additions go into both; all else in it is left alone.
#[derive(Clone, Debug)]
pub struct Document {
    brat: brat::Document,
    types: Types,
    events: Vec<Event>,
    conditions: Vec<Condition>,
    condition_at: FxHashMap<Range<usize>, usize>,
}

/// What a link's note starts with when it holds a confidence.
const CONFIDENCE: &str = "confidence ";

impl Document {
    pub fn brat(&self) -> &brat::Document {
        &self.brat
    }

    pub fn into_brat(self) -> brat::Document {
        self.brat
    }

    pub fn name(&self) -> &str {
        &self.brat.name
    }

    pub fn text(&self) -> &brat::Text {
        self.brat.text()
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    pub fn conditions_of(&self, event: &Event) -> impl Iterator<Item = &Condition> {
        event.links.iter().map(|link| &self.conditions[link.condition])
    }

    /// The same text and events, with no other annotation.
    pub fn events_only(&self) -> Self {
        let mut bare = Self::blank(brat::Document::new(self.name(), self.text().as_str()), &self.types);
        for event in &self.events {
            bare.add_event(event.span.clone());
        }
        bare
    }

    /// What a comparison needs of it, which takes a fraction of the memory.
    pub(crate) fn without_standoff(self) -> Self {
        Self { brat: self.brat.without_annotations(), condition_at: FxHashMap::default(), ..self }
    }

    fn blank(brat: brat::Document, types: &Types) -> Self {
        Self { brat, types: types.clone(), events: Vec::new(), conditions: Vec::new(), condition_at: <_>::default() }
    }

    /// Returns the event's index.
    pub fn add_event(&mut self, span: Range<usize>) -> usize {
        let id = self.brat.add_span(self.types.event_name(), span.clone());
        self.events.push(Event { id, span, subjects: Vec::new(), links: Vec::new() });
        self.events.len() - 1
    }

    /// Changes the kind of the condition at a span, if there is one.
    pub fn set_kind(&mut self, span: &Range<usize>, kind: Kind) {
        let found = self.condition_at.get(span).map(|&index| &mut self.conditions[index]);
        let Some(condition) = found.filter(|condition| condition.kind != kind) else { return };
        let old = self.brat.annotations().find(|annotation| annotation.id == condition.id).cloned();
        condition.kind = kind;
        if let Some(old) = old {
            self.brat.replace(brat::Annotation { kind: self.types.name_of(kind).to_owned(), ..old });
        }
    }

    /// Links an event, given by index, to a span, unless they are linked already. Events share a span that exists.
    pub fn add_link(&mut self, event: usize, span: Range<usize>, kind: Kind, confidence: Option<f64>) {
        let location = self.brat.source.clone();
        let condition = *self.condition_at.entry(span.clone()).or_insert_with(|| {
            let id = self.brat.add_span(self.types.name_of(kind), span.clone());
            self.conditions.push(Condition { id, span: span.clone(), kind, location: location.clone() });
            self.conditions.len() - 1
        });
        if self.conditions_of(&self.events[event]).any(|linked| linked.span == span) {
            return;
        }
        let [first, second] = self.types.in_link_order([&self.events[event].id, &self.conditions[condition].id]);
        let target = self.brat.add_relation(&self.types.link, first, second);
        let confidence = confidence.map(|value| (value * 1000.0).round() / 1000.0);
        if let Some(value) = confidence {
            self.brat.add("AnnotatorNotes", Body::Note { target, text: format!("{CONFIDENCE}{value}") });
        }
        self.events[event].links.push(Link { condition, confidence, location });
    }
}

fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

/// The stretch of a sentence that each word and its dependents cover.
fn subtrees(n_words: usize, head: impl Fn(usize) -> Option<usize>) -> Vec<Range<usize>> {
    let mut subtrees: Vec<_> = (0..n_words).map(|word| word..word + 1).collect();
    let above = |&word: &usize| head(word).filter(|&head| head < n_words);
    for word in 0..n_words {
        // The bound stops a cycle.
        for ancestor in std::iter::successors(Some(word), above).take(n_words) {
            let Range { start, end } = subtrees[ancestor];
            subtrees[ancestor] = start.min(word)..end.max(word + 1);
        }
    }
    subtrees
}
