//! The rules of the annotation guideline that a program can enforce.

use std::ops::Range;

use super::{Condition, Document, Event, overlap};
use crate::corpus::Error;
use crate::text::japanese::Layout;

/// The breaches of the guideline, in the order of their lines. [`Document::read`] finds links that dangle.
pub fn check(document: &Document, layout: &Layout) -> Vec<Error> {
    let text = document.text();
    let (mut starts, mut headings) = (Vec::new(), Vec::new());
    for paragraph in layout.paragraphs(text.as_str()) {
        let span = text.characters(paragraph.bytes);
        starts.push(span.start);
        headings.extend(paragraph.is_heading.then_some(span));
    }
    headings.extend(document.marked_headings());
    let paragraph_of = |offset: usize| starts.partition_point(|&start| start <= offset).max(1);
    let mut is_linked = vec![false; document.conditions.len()];
    let mut errors = Vec::new();
    for event in &document.events {
        for (n_before, link) in event.links.iter().enumerate() {
            let condition = &document.conditions[link.condition];
            is_linked[link.condition] = true;
            let Range { start, end } = condition.span;
            let edges = [start + leading_space(text.slice(start..end)), end.saturating_sub(1)];
            let fault = if headings.iter().any(|one| overlap(one, &condition.span) && !overlap(one, &event.span)) {
                "is in a heading"
            } else if edges.iter().any(|&edge| paragraph_of(edge) != paragraph_of(event.span.start)) {
                "is not within the same paragraph"
            } else if document.conditions_of(event).take(n_before).any(|earlier| earlier.span == condition.span) {
                "is linked to it twice"
            } else if is_repeated_nearer(document, event, condition) {
                "is mentioned again nearer to the event; link that mention"
            } else {
                continue;
            };
            let [condition, event] = [(&condition.id, &condition.span), (&event.id, &event.span)]
                .map(|(id, span)| format!("{id} {:?}", text.slice(span.clone())));
            errors.push(link.location.clone().error(format!("the condition {condition} of the event {event} {fault}")));
        }
    }
    for (Condition { id, span, location, .. }, _) in document.conditions.iter().zip(is_linked).filter(|(_, is)| !is) {
        errors.push(
            location.clone().error(format!("no event is linked to the condition {id} {:?}", text.slice(span.clone()))),
        );
    }
    errors.sort_by_key(|error| error.location.line);
    errors
}

fn leading_space(text: &str) -> usize {
    text.chars().take_while(|character| character.is_whitespace()).count()
}

fn is_repeated_nearer(document: &Document, event: &Event, condition: &Condition) -> bool {
    let text = document.text();
    let (between, mention) = (condition.span.end..event.span.start, text.slice(condition.span.clone()));
    let start = text.bytes(between.clone()).start;
    let span_at = |(at, _)| text.characters(start + at..start + at + mention.len());
    !mention.is_empty()
        && text.slice(between).match_indices(mention).map(span_at).any(|span| document.condition_at.contains_key(&span))
}

impl Document {
    pub(super) fn marked_headings(&self) -> impl Iterator<Item = Range<usize>> {
        self.brat.annotations().filter(|one| self.types.heading.contains(&one.kind)).filter_map(|one| one.extent())
    }
}
