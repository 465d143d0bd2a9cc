//! A text's events and conditions, the detector's proposals, and two annotations to adjudicate. Spans count characters.

use std::ops::Range;

use serde::Serialize;

use crate::brat;
use crate::condition::adjudication::{Adjudication, Row};
use crate::condition::detect::{Detector, Suggestion};
use crate::condition::{self, Document, Kind, Types};
use crate::corpus::Error;
use crate::job::Result;

#[derive(Serialize)]
pub struct Marked<'a> {
    text: &'a str,
    events: Vec<Event<'a>>,
    conditions: Vec<Condition<'a>>,
    problems: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Event<'a> {
    id: &'a str,
    span: &'a Range<usize>,
    links: Vec<Link>,
}

#[derive(Serialize)]
struct Link {
    condition: usize,
    confidence: Option<f64>,
}

#[derive(Serialize)]
struct Condition<'a> {
    id: &'a str,
    span: &'a Range<usize>,
    r#type: Kind,
}

#[derive(Serialize)]
struct Problem<'a> {
    message: &'a str,
    span: Option<&'a Range<usize>>,
}

impl<'a> Marked<'a> {
    pub fn new(document: &'a Document, faults: &'a [Error]) -> Self {
        let link = |link: &condition::Link| Link { condition: link.condition, confidence: link.confidence };
        let event = |own: &'a condition::Event| Event {
            id: &own.id,
            span: &own.span,
            links: own.links.iter().map(link).collect(),
        };
        let condition = |own: &'a condition::Condition| Condition { id: &own.id, span: &own.span, r#type: own.kind };
        let problem = |fault: &'a Error| Problem { message: &fault.message, span: span_of(document, fault) };
        Self {
            text: document.text().as_str(),
            events: document.events().iter().map(event).collect(),
            conditions: document.conditions().iter().map(condition).collect(),
            problems: faults.iter().map(problem).collect(),
        }
    }
}

/// The condition that a fault's line marks or links to.
fn span_of<'a>(document: &'a Document, fault: &Error) -> Option<&'a Range<usize>> {
    let link = document.events().iter().flat_map(|event| &event.links).find(|link| link.location == fault.location);
    let marked = || document.conditions().iter().find(|condition| condition.location == fault.location);
    Some(&link.map(|link| &document.conditions()[link.condition]).or_else(marked)?.span)
}

#[derive(Serialize)]
pub struct Proposal {
    /// By which it is remembered once it has been turned down.
    key: String,
    event: Range<usize>,
    span: Range<usize>,
    r#type: Kind,
    confidence: f64,
}

/// The detector's links for the marked events, and for those that it finds besides. `version` names the text.
pub fn proposals(mut document: Document, version: &str, detector: &Detector, types: &Types) -> Result<Vec<Proposal>> {
    let (mut bare, _) = Document::read(brat::Document::new(&document.brat().name, document.text().as_str()), types);
    detector.annotate(&mut bare)?;
    for condition::Event { span, .. } in bare.events() {
        if document.events().iter().all(|known| known.span.end <= span.start || span.end <= known.span.start) {
            document.add_event(span.clone());
        }
    }
    let proposal = |Suggestion { event, span, kind, confidence }| {
        let event = document.events()[event].span.clone();
        Proposal { key: format!("{version} {event:?} {span:?}"), event, span, r#type: kind, confidence }
    };
    Ok(detector.suggest(&document)?.into_iter().map(proposal).collect())
}

#[derive(Serialize)]
pub struct ConditionsCompared<'a> {
    text: &'a str,
    link_f1: f64,
    agreement: f64,
    is_outdated: bool,
    rows: Vec<Row>,
}

impl<'a> ConditionsCompared<'a> {
    /// Only a result that has been saved can be outdated.
    pub fn new(inputs: &'a [Document; 2], adjudication: &Adjudication, is_saved: bool) -> Self {
        let (scores, _) = condition::compare(&inputs[..1], &inputs[1..]);
        Self {
            text: inputs[0].text().as_str(),
            link_f1: scores.link.f1,
            agreement: scores.agreement,
            is_outdated: is_saved && adjudication.is_outdated(),
            rows: adjudication.rows(),
        }
    }
}
