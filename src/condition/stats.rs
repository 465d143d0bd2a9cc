//! The paper's two tables: events with a condition in each chapter, and events by their number of conditions.

use std::iter::Sum;

use serde::Serialize;

use super::{Document, Event};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Statistics {
    pub documents: Vec<Row>,
    pub events: usize,
    pub events_with_conditions: usize,
    /// How many events have no condition, one, two, and three or more.
    pub events_by_conditions: [usize; 4],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Row {
    pub name: String,
    pub events: usize,
    pub events_with_conditions: usize,
}

/// Counts the events that have a subject of one of the types, or all events if no type is given.
pub fn statistics(documents: &[Document], subjects: &[String]) -> Statistics {
    let is_counted = |event: &&Event| subjects.is_empty() || event.subjects.iter().any(|kind| subjects.contains(kind));
    let of_document = |document: &Document| {
        let mut events_by_conditions = [0; 4];
        document.events.iter().filter(is_counted).for_each(|event| events_by_conditions[event.links.len().min(3)] += 1);
        let events = events_by_conditions.iter().sum();
        let events_with_conditions = events - events_by_conditions[0];
        let documents = vec![Row { name: document.name().to_owned(), events, events_with_conditions }];
        Statistics { documents, events, events_with_conditions, events_by_conditions }
    };
    documents.iter().map(of_document).sum()
}

impl Sum for Statistics {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.documents.extend(part.documents);
            total.events += part.events;
            total.events_with_conditions += part.events_with_conditions;
            total.events_by_conditions.iter_mut().zip(part.events_by_conditions).for_each(|(sum, n)| *sum += n);
        }
        total
    }
}
