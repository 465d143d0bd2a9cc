//! Events with their conditions, as the objects of JSON Lines.

use std::ops::Range;

use serde::Serialize;

use super::{Document, Kind, Link};

/// A range of characters with its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record<'a> {
    pub document: &'a str,
    pub event: Span,
    /// All of them must hold.
    pub conditions: Vec<Requirement>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Requirement {
    #[serde(flatten)]
    pub span: Span,
    pub kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

impl Document {
    pub(super) fn span(&self, range: &Range<usize>) -> Span {
        Span { start: range.start, end: range.end, text: self.text().slice(range.clone()).to_owned() }
    }

    /// One record for each event, in the order of the text.
    pub fn records(&self) -> Vec<Record<'_>> {
        let requirement = |link: &Link| {
            let condition = &self.conditions[link.condition];
            Requirement { span: self.span(&condition.span), kind: condition.kind, confidence: link.confidence }
        };
        let mut records: Vec<_> = (self.events.iter())
            .map(|event| Record {
                document: self.name(),
                event: self.span(&event.span),
                conditions: event.links.iter().map(requirement).collect(),
            })
            .collect();
        records.sort_by_key(|record| record.event.start);
        records
    }
}
