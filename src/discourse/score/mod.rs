//! One analysis scored against another. Units are matched by their text, never by their number.

pub mod adjudication;
mod agreement;
mod align;
mod baseline;
mod labels;
mod pair;
mod parseval;
mod report;

pub use agreement::{Agreement, Annotator, Dispute, Standing, disputes};
pub use baseline::Baseline;
pub use labels::relabel;
pub use pair::{Pairing, pair, pair_versions};
pub use parseval::{Levels, Parseval};
pub use report::{Confusion, RelationScores, Report, TreeScores};

use std::collections::BTreeMap;

use align::Boundary;

use super::Document;
use super::format::as_scored;
use super::scheme::label_key;
use crate::corpus::{Error, Location};
use crate::score::Counts;

/// F1, which is accuracy when both sides have the same units. With nothing to find and nothing found it is 100.
pub(crate) fn rate(counts: Counts) -> f64 {
    if counts == Counts::default() { 100.0 } else { counts.f1() }
}

type Span = (Boundary, Boundary);

/// An arc in terms that both documents share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    dependent: Span,
    head: Governor,
    /// Among the rows of a `.rels` file that join the same two units.
    row: usize,
    /// Without regard to letter case, hyphens and underscores.
    label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Governor {
    Nothing,
    Root,
    Unit(Span),
}

/// The label of an unattached unit, as in SciDTB.
const NO_LABEL: &str = "null";

/// A document with its arcs as links, sorted.
struct Side<'a> {
    document: &'a Document,
    /// What is scored in its place, where both sides are `.rels`.
    rows: Option<Document>,
    boundaries: Vec<Boundary>,
    links: Vec<Link>,
    secondary_links: Vec<Link>,
}

impl<'a> Side<'a> {
    fn new(document: &'a Document, rows: Option<Document>, boundaries: Vec<Boundary>) -> Self {
        let span = |unit: usize| (boundaries[unit - 1], boundaries[unit]);
        let mut n_rows = BTreeMap::new();
        let mut link = |unit, head, label: &str| {
            let count = |_| *n_rows.entry((unit, head)).and_modify(|count| *count += 1).or_default();
            Link { dependent: span(unit), head, row: rows.as_ref().map_or(0, count), label: label_key(label) }
        };
        let (mut links, mut secondary_links) = (Vec::new(), Vec::new());
        for arc in rows.as_ref().unwrap_or(document).arcs() {
            let head = if arc.head == super::ROOT { Governor::Root } else { Governor::Unit(span(arc.head)) };
            if arc.is_secondary { &mut secondary_links } else { &mut links }.push(link(
                arc.dependent,
                head,
                &arc.relation,
            ));
        }
        if document.is_meant_as_tree() {
            let unattached = document.ids().filter(|&unit| document.head(unit).is_none());
            links.extend(unattached.map(|unit| link(unit, Governor::Nothing, NO_LABEL)));
        }
        links.sort_unstable();
        Self { document, rows, boundaries, links, secondary_links }
    }

    fn scored(&self) -> &Document {
        self.rows.as_ref().unwrap_or(self.document)
    }

    fn span(&self, unit: usize) -> Span {
        (self.boundaries[unit - 1], self.boundaries[unit])
    }

    fn unit_at(&self, (start, end): Span) -> Option<usize> {
        self.boundaries
            .binary_search(&start)
            .ok()
            .map(|at| at + 1)
            .filter(|&unit| self.boundaries.get(unit) == Some(&end))
    }

    fn links_of(&self, dependent: Span) -> &[Link] {
        let start = self.links.partition_point(|link| link.dependent < dependent);
        &self.links[start..self.links.partition_point(|link| link.dependent <= dependent)]
    }
}

/// Two analyses of one text, lined up.
pub struct Comparison<'a> {
    gold: Side<'a>,
    test: Side<'a>,
    parseval: [parseval::Matches; 2],
}

impl<'a> Comparison<'a> {
    pub fn new(gold: &'a Document, test: &'a Document) -> Result<Self, Error> {
        let error = |message: String| Location::file(&test.file[..]).error(message);
        let boundaries = align::boundaries(gold, test)
            .ok_or_else(|| error(format!("the text of {} is not that of {} in {}", test.name, gold.name, gold.file)))?;
        let rows = as_scored([gold, test]).map_err(|problem| error(format!("{}: {problem}", test.name)))?;
        let [scored_gold, scored_test] = rows.as_ref().map_or([gold, test], |rows| rows.each_ref());
        let parseval = parseval::compare(scored_gold, scored_test, &boundaries);
        let [gold_boundaries, test_boundaries] = boundaries;
        let [gold_rows, test_rows] = rows.map_or([None, None], |rows| rows.map(Some));
        let (gold, test) = (Side::new(gold, gold_rows, gold_boundaries), Side::new(test, test_rows, test_boundaries));
        Ok(Self { gold, test, parseval })
    }

    /// Arcs whose dependent and head have the same text on both sides.
    pub fn unlabelled(&self) -> Counts {
        self.count(|side| side.links.iter().map(|link| (link.dependent, link.head)).collect())
    }

    pub fn labelled(&self) -> Counts {
        self.count(|side| side.links.iter().collect())
    }

    pub fn secondary(&self) -> Counts {
        self.count(|side| side.secondary_links.iter().collect())
    }

    /// The starts of units, the first included, as DISRPT counts them.
    pub fn segmentation(&self) -> Counts {
        self.count(|side| side.boundaries[..side.document.n_units()].to_vec())
    }

    /// The last units of the gold and of the test before each boundary that both have. The end of the text is one.
    fn shared_ends(&self) -> Vec<[usize; 2]> {
        let Self { gold, test, .. } = self;
        let last = [gold, test].map(|side| side.document.n_units());
        let shared =
            gold.document.ids().filter_map(|id| Some([id, test.boundaries.binary_search(&gold.boundaries[id]).ok()?]));
        shared.filter(|ends| ends[0] < last[0] && ends[1] < last[1]).chain([last]).collect()
    }

    fn count<'s, T: Ord>(&'s self, items: impl Fn(&'s Side) -> Vec<T>) -> Counts {
        Counts::between(items(&self.gold), items(&self.test))
    }

    /// Each gold link with the test's nearest link for the same unit, if the test has that unit.
    fn counterparts(&self) -> impl Iterator<Item = (&Link, &Link)> {
        self.gold.links.iter().filter_map(|gold| {
            let candidates = self.test.links_of(gold.dependent).iter();
            Some((
                gold,
                candidates
                    .min_by_key(|test| (test.head != gold.head, test.row != gold.row, test.label != gold.label))?,
            ))
        })
    }
}
