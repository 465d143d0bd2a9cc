//! Two annotations of the same texts: a system against a reference, or one annotator against another.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Condition, Document, Span, overlap};
use crate::corpus::{Error, name_key};
use crate::score::{Counts, Interval, Scores, bootstrap, percent};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// A link is right if its event is and its span ends at the right place.
    pub link: Scores,
    /// The span must start at the right place too.
    pub exact: Scores,
    /// The span must share a character with a condition of the event; each counts once.
    pub overlap: Scores,
    /// Of link F1, by resampling events.
    pub link_interval: Interval,
    /// The share of right links that have the right kind.
    pub kind_accuracy: f64,
    /// Events that either side marks.
    pub events: usize,
    /// Events that both mark, with exactly the same spans as conditions.
    pub agreed: usize,
    pub agreement: f64,
    #[serde(skip)]
    pub disagreements: Vec<Disagreement>,
}

/// An event with each side's conditions; none for a side that does not mark the event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Disagreement {
    pub document: String,
    pub event: Span,
    pub first: Option<Vec<Span>>,
    pub second: Option<Vec<Span>>,
}

/// Pairs documents by name, or as they are if each side has one, and events by span. A document with no counterpart
/// of the same text is an error, and none of its links is matched.
pub fn compare(gold: &[Document], test: &[Document]) -> (Comparison, Vec<Error>) {
    let mut errors = Vec::new();
    let tallies: Vec<_> = pair(gold, test, &mut errors).into_par_iter().map(Tally::of).collect();
    let Tally { links, exact, overlapping, n_right_kinds, disagreements } =
        tallies.into_iter().fold(Tally::default(), Tally::and);
    let (link, agreed) = (links.iter().copied().sum::<Counts>(), links.len() - disagreements.len());
    let comparison = Comparison {
        link: link.scores(),
        exact: exact.scores(),
        overlap: overlapping.scores(),
        link_interval: bootstrap(&links, Counts::f1),
        kind_accuracy: percent(n_right_kinds, link.matched),
        events: links.len(),
        agreed,
        agreement: percent(agreed, links.len()),
        disagreements,
    };
    (comparison, errors)
}

type Sides<T> = [Option<T>; 2];

#[derive(Default)]
struct Tally {
    /// One for each event.
    links: Vec<Counts>,
    exact: Counts,
    overlapping: Counts,
    n_right_kinds: usize,
    disagreements: Vec<Disagreement>,
}

impl Tally {
    fn of(sides: Sides<&Document>) -> Self {
        let mut tally = Self::default();
        let Some(document) = sides[0].or(sides[1]) else { return tally };
        for ((start, end), conditions) in by_event(sides) {
            let [gold, test] = conditions.each_ref().map(|side| side.as_deref().unwrap_or_default());
            tally.links.push(matching(gold, test, |first, second| first.span.end == second.span.end));
            tally.exact += matching(gold, test, |first, second| first.span == second.span);
            tally.overlapping += matching(gold, test, |first, second| overlap(&first.span, &second.span));
            tally.n_right_kinds += matching(gold, test, |a, b| (a.span.end, a.kind) == (b.span.end, b.kind)).matched;
            let spans = |side: Vec<&Condition>| side.iter().map(|condition| document.span(&condition.span)).collect();
            let [first, second] = conditions.map(|side| side.map(spans));
            if first != second {
                let (event, document) = (document.span(&(start..end)), document.name().to_owned());
                tally.disagreements.push(Disagreement { document, event, first, second });
            }
        }
        tally
    }

    fn and(mut self, later: Self) -> Self {
        self.links.extend(later.links);
        self.exact += later.exact;
        self.overlapping += later.overlapping;
        self.n_right_kinds += later.n_right_kinds;
        self.disagreements.extend(later.disagreements);
        self
    }
}

fn pair<'a>(gold: &'a [Document], test: &'a [Document], errors: &mut Vec<Error>) -> Vec<Sides<&'a Document>> {
    let key = |document: &'a Document| {
        if gold.len() == 1 && test.len() == 1 { String::new() } else { name_key(document.name()) }
    };
    let mut unpaired: FxHashMap<_, _> = test.iter().map(|document| (key(document), document)).collect();
    let mut pairs = Vec::new();
    for first in gold {
        let second = unpaired.get(&key(first)).filter(|second| second.text().as_str() == first.text().as_str());
        pairs.push([Some(first), second.is_some().then(|| unpaired.remove(&key(first))).flatten()]);
    }
    pairs.extend(test.iter().filter(|&second| unpaired.contains_key(&key(second))).map(|second| [None, Some(second)]));
    for lone in pairs.iter().filter_map(|[first, second]| first.xor(*second)) {
        errors.push(lone.brat.source.clone().error("the other side has no document of this name and text"));
    }
    pairs
}

/// Each side's conditions, without repeats and in the order of their ends.
fn by_event(sides: Sides<&Document>) -> BTreeMap<(usize, usize), Sides<Vec<&Condition>>> {
    let mut events: BTreeMap<_, Sides<Vec<_>>> = BTreeMap::new();
    for (side, document) in sides.iter().enumerate().filter_map(|(side, document)| Some((side, (*document)?))) {
        for event in &document.events {
            let Range { start, end } = event.span;
            let conditions = events.entry((start, end)).or_default()[side].get_or_insert_default();
            conditions.extend(document.conditions_of(event));
            conditions.sort_by_key(|condition| (condition.span.end, condition.span.start));
            conditions.dedup_by_key(|condition| condition.span.clone());
        }
    }
    events
}

/// Taking both sides in the order of their ends makes the greedy matching a largest one, for overlap too.
fn matching(gold: &[&Condition], test: &[&Condition], is_match: fn(&Condition, &Condition) -> bool) -> Counts {
    let mut free = test.to_vec();
    for first in gold {
        if let Some(index) = free.iter().position(|second| is_match(first, second)) {
            free.remove(index);
        }
    }
    Counts { matched: test.len() - free.len(), gold: gold.len(), test: test.len() }
}
