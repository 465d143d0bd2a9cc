//! What a corpus's trees look like.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use serde::Serialize;

use super::{Document, ROOT};
use crate::score::percent;

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    total: f64,
    n: usize,
}

impl Mean {
    fn add(&mut self, value: f64) {
        (self.total, self.n) = (self.total + value, self.n + 1);
    }

    fn get(self) -> Option<f64> {
        (self.n > 0).then(|| self.total / self.n as f64)
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Self) {
        (self.total, self.n) = (self.total + other.total, self.n + other.n);
    }
}

/// Running totals.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    counts: Stats,
    distance: Mean,
    inner_distance: Mean,
    document_distance: Mean,
    root_position: Mean,
    depth: Mean,
    relations: BTreeMap<String, usize>,
}

/// A mean is missing where there is nothing to take it over.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Stats {
    pub documents: usize,
    pub edus: usize,
    pub edus_per_document: Option<f64>,
    /// Over all units, with the root at position 0 and the head of an unattached unit at -1, as SciDTB has it.
    pub mean_distance: Option<f64>,
    pub mean_distance_without_root: Option<f64>,
    pub mean_document_distance: Option<f64>,
    /// The number of the root's first dependent.
    pub mean_root_position: Option<f64>,
    /// Of each tree's deepest unit.
    pub mean_depth: Option<f64>,
    pub max_depth: usize,
    /// Pairs of arcs that cross, leaving out arcs from the root.
    pub crossing_pairs: usize,
    pub documents_with_crossings: usize,
    pub secondary_edges: usize,
    /// How many arcs between two units span each distance.
    pub distances: BTreeMap<usize, usize>,
    /// Commonest first.
    pub relations: Vec<Share>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Share {
    pub relation: String,
    pub count: usize,
    pub percent: f64,
}

impl Tally {
    pub fn add(&mut self, document: &Document) {
        self.counts.documents += 1;
        self.counts.edus += document.n_units();
        self.counts.secondary_edges += document.arcs().filter(|arc| arc.is_secondary).count();
        let n_crossings: usize = document.crossings().iter().map(|(_, n_crossed)| n_crossed).sum();
        self.counts.crossing_pairs += n_crossings;
        self.counts.documents_with_crossings += usize::from(n_crossings > 0);
        let mut own_distance = Mean::default();
        let mut add_distance = |distance: usize, is_root_arc: bool| {
            own_distance.add(distance as f64);
            self.distance.add(distance as f64);
            if !is_root_arc {
                self.inner_distance.add(distance as f64);
            }
        };
        for arc in document.primary_arcs() {
            let distance = arc.head.abs_diff(arc.dependent);
            add_distance(distance, arc.head == ROOT);
            if arc.head != ROOT {
                *self.counts.distances.entry(distance).or_default() += 1;
            }
            *self.relations.entry(arc.relation.clone()).or_default() += 1;
        }
        if document.is_meant_as_tree() {
            document.ids().filter(|&unit| document.head(unit).is_none()).for_each(|unit| add_distance(unit + 1, true));
            let depth = document.depths().into_iter().max().unwrap_or(0);
            self.depth.add(depth as f64);
            self.counts.max_depth = self.counts.max_depth.max(depth);
        }
        own_distance.get().into_iter().for_each(|mean| self.document_distance.add(mean));
        document.arcs_from(ROOT).first().into_iter().for_each(|arc| self.root_position.add(arc.dependent as f64));
    }

    pub fn stats(&self) -> Stats {
        let n_arcs = self.relations.values().sum();
        let share = |(relation, &count): (&String, &usize)| Share {
            relation: relation.clone(),
            count,
            percent: percent(count, n_arcs),
        };
        let mut relations: Vec<Share> = self.relations.iter().map(share).collect();
        relations.sort_by_key(|share| std::cmp::Reverse(share.count));
        Stats {
            edus_per_document: Mean { total: self.counts.edus as f64, n: self.counts.documents }.get(),
            mean_distance: self.distance.get(),
            mean_distance_without_root: self.inner_distance.get(),
            mean_document_distance: self.document_distance.get(),
            mean_root_position: self.root_position.get(),
            mean_depth: self.depth.get(),
            relations,
            ..self.counts.clone()
        }
    }
}

impl<'a> Sum<&'a Self> for Tally {
    fn sum<I: Iterator<Item = &'a Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total += tally);
        total
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        let (own, more) = (&mut self.counts, &other.counts);
        own.documents += more.documents;
        own.edus += more.edus;
        own.max_depth = own.max_depth.max(more.max_depth);
        own.crossing_pairs += more.crossing_pairs;
        own.documents_with_crossings += more.documents_with_crossings;
        own.secondary_edges += more.secondary_edges;
        more.distances.iter().for_each(|(&distance, count)| *own.distances.entry(distance).or_default() += count);
        other.relations.iter().for_each(|(name, count)| *self.relations.entry(name.clone()).or_default() += count);
        self.distance += other.distance;
        self.inner_distance += other.inner_distance;
        self.document_distance += other.document_distance;
        self.root_position += other.root_position;
        self.depth += other.depth;
    }
}

/// The percentage of each relation in each corpus, commonest first. Spellings of one name share a row.
pub fn relation_table<'a>(corpora: &[&'a Stats]) -> Vec<(&'a str, Vec<f64>)> {
    let mut rows = BTreeMap::new();
    for (column, stats) in corpora.iter().enumerate() {
        for share in &stats.relations {
            let row = rows.entry(super::scheme::label_key(&share.relation));
            row.or_insert_with(|| (&share.relation[..], vec![0.0; corpora.len()])).1[column] += share.percent;
        }
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by(|a, b| b.1.iter().sum::<f64>().total_cmp(&a.1.iter().sum()));
    rows
}
