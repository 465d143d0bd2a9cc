//! The paper's two tables: events with a condition in each chapter, and events by their number of conditions.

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
    let mut total = Statistics::default();
    for document in documents {
        let mut row = Row { name: document.name().to_owned(), events: 0, events_with_conditions: 0 };
        for event in document.events.iter().filter(is_counted) {
            row.events += 1;
            row.events_with_conditions += usize::from(!event.links.is_empty());
            total.events_by_conditions[event.links.len().min(3)] += 1;
        }
        total.events += row.events;
        total.events_with_conditions += row.events_with_conditions;
        total.documents.push(row);
    }
    total
}
