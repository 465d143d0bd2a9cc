//! A third annotation of a text, built from two annotators' and a record of the choices between them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Document, Kind};
use crate::brat;

/// An event, or a link from it, by the starts and ends of their spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Item {
    pub event: (usize, usize),
    pub condition: Option<(usize, usize)>,
}

/// What an annotation says of an [`Item`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    #[default]
    Absent,
    Event,
    #[serde(untagged)]
    Link(Kind),
}

/// What was chosen, and what was written because of it. Whatever else the third document has was done by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decisions {
    chosen: Vec<(Item, Mark)>,
    written: Vec<(Item, Mark)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub item: Item,
    /// The two annotators'.
    pub marks: [Mark; 2],
    /// The adjudicator's choice, or else what the two agree on.
    pub outcome: Option<Mark>,
}

type Marks = BTreeMap<Item, Mark>;

pub struct Adjudication {
    inputs: [Marks; 2],
    third: Marks,
    chosen: Marks,
}

impl Adjudication {
    /// All three documents must have the same text.
    pub fn new(inputs: [&Document; 2], third: &Document, decisions: &Decisions) -> Self {
        let (third, written) = (marks(third), Marks::from_iter(decisions.written.iter().copied()));
        let by_hand = third.keys().chain(written.keys()).filter(|item| third.get(item) != written.get(item));
        let by_hand = by_hand.map(|item| (*item, mark_of(&third, item)));
        let chosen = decisions.chosen.iter().copied().chain(by_hand).collect();
        Self { inputs: inputs.map(marks), third, chosen }
    }

    /// In the order of the text, with each event before its links.
    pub fn rows(&self) -> Vec<Row> {
        let items: BTreeSet<&Item> = self.inputs.iter().chain([&self.chosen]).flat_map(Marks::keys).collect();
        let row = |item: &Item| {
            let marks = self.inputs.each_ref().map(|marks| mark_of(marks, item));
            let outcome = self.chosen.get(item).copied().or((marks[0] == marks[1]).then_some(marks[0]));
            let outcome =
                outcome.map(|own| if own == Mark::Absent { own } else { self.chosen_kind(item).unwrap_or(own) });
            Row { item: *item, marks, outcome }
        };
        let mut rows: Vec<Row> = items.into_iter().map(row).collect();
        // A link needs its event.
        for event in rows.chunk_by_mut(|a, b| a.item.event == b.item.event) {
            if event[0].item.condition.is_none() && event.iter().any(|row| matches!(row.outcome, Some(Mark::Link(_)))) {
                event[0].outcome = Some(Mark::Event);
            }
        }
        rows
    }

    /// A span has one kind, whichever events it is linked to: that of its first link that was chosen.
    fn chosen_kind(&self, item: &Item) -> Option<Mark> {
        let mut choices = self.chosen.iter().filter(|(other, _)| other.condition == item.condition);
        choices.find_map(|(_, mark)| matches!(mark, Mark::Link(_)).then_some(*mark))
    }

    /// Chooses what an annotator, 0 or 1, says of these items.
    pub fn take(&mut self, side: usize, items: &[Item]) {
        self.chosen.extend(items.iter().map(|item| (*item, mark_of(&self.inputs[side], item))));
    }

    /// Whether the third document has something other than the decisions give, because an input has changed.
    pub fn is_outdated(&self) -> bool {
        self.outcomes() != self.third
    }

    fn outcomes(&self) -> Marks {
        let outcomes = self.rows().into_iter().filter_map(|row| Some((row.item, row.outcome?)));
        outcomes.filter(|(_, mark)| *mark != Mark::Absent).collect()
    }

    /// Gives the third document the events and links that the decisions give, and returns the record to keep with it.
    /// Its lines of other types stay.
    pub fn build(&self, third: &mut Document) -> Decisions {
        let outcomes = self.outcomes();
        while let Some(smaller) = without_unwanted(third, &outcomes) {
            *third = Document::read(smaller, &third.types).0;
        }
        for (&Item { event: (start, end), condition }, &mark) in &outcomes {
            let known = third.events().iter().position(|event| event.span == (start..end));
            let event = known.unwrap_or_else(|| third.add_event(start..end));
            if let (Some((start, end)), Mark::Link(kind)) = (condition, mark) {
                third.set_kind(&(start..end), kind);
                third.add_link(event, start..end, kind, None);
            }
        }
        Decisions { chosen: Vec::from_iter(self.chosen.clone()), written: Vec::from_iter(marks(third)) }
    }
}

/// The annotations without the first event or link that is not wanted, if there is one.
fn without_unwanted(document: &Document, wanted: &Marks) -> Option<brat::Document> {
    document.events().iter().enumerate().find_map(|(index, marked)| {
        let is_unwanted =
            |condition| !wanted.contains_key(&Item { event: (marked.span.start, marked.span.end), condition });
        if is_unwanted(None) {
            return Some(document.without(&marked.id));
        }
        let link =
            document.conditions_of(marked).position(|linked| is_unwanted(Some((linked.span.start, linked.span.end))));
        document.without_link(index, link?)
    })
}

fn mark_of(marks: &Marks, item: &Item) -> Mark {
    marks.get(item).copied().unwrap_or_default()
}

fn marks(document: &Document) -> Marks {
    let mut marks = Marks::new();
    for marked in document.events() {
        let event = (marked.span.start, marked.span.end);
        marks.insert(Item { event, condition: None }, Mark::Event);
        for linked in document.conditions_of(marked) {
            let condition = Some((linked.span.start, linked.span.end));
            marks.insert(Item { event, condition }, Mark::Link(linked.kind));
        }
    }
    marks
}
