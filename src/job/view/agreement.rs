//! Agreement and progress over many texts that were annotated more than once.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::discourse::score::{Comparison, Report, rate};
use crate::score::Counts;

/// Two annotations of one text.
#[derive(Serialize)]
pub struct Twice {
    pub name: String,
    pub paths: [String; 2],
    /// Its place in the first file.
    pub document: usize,
    pub annotators: [String; 2],
    pub is_discourse: bool,
}

#[derive(Serialize)]
pub struct Agreement {
    #[serde(flatten)]
    text: Twice,
    /// Of labelled arcs, or of links to conditions.
    #[serde(skip)]
    counts: Counts,
    agreement: f64,
    n_differences: usize,
    n_settled: usize,
    is_done: bool,
}

impl Agreement {
    /// `are_settled` tells of each difference. A text is done only if all are.
    pub fn new(text: Twice, counts: Counts, are_settled: Vec<bool>, is_marked_done: bool) -> Self {
        let (n_differences, n_settled) = (are_settled.len(), are_settled.into_iter().filter(|&is| is).count());
        let is_done = is_marked_done && n_settled == n_differences;
        Self { text, counts, agreement: rate(counts), n_differences, n_settled, is_done }
    }
}

/// In each table the worst comes first.
#[derive(Serialize)]
pub struct Overview {
    documents: Vec<Agreement>,
    annotators: Vec<Annotators>,
    relations: Vec<Relation>,
}

#[derive(Serialize)]
struct Annotators {
    annotators: [String; 2],
    is_discourse: bool,
    agreement: f64,
    n_documents: usize,
    n_done: usize,
}

#[derive(Serialize)]
struct Relation {
    relation: String,
    agreement: f64,
    n_uses: usize,
}

impl Overview {
    /// The comparisons are those of the discourse annotations.
    pub fn new(mut documents: Vec<Agreement>, comparisons: &[Comparison]) -> Self {
        documents.sort_by(|a, b| a.agreement.total_cmp(&b.agreement));
        Self { annotators: by_annotators(&documents), relations: by_relation(comparisons), documents }
    }
}

fn by_annotators(documents: &[Agreement]) -> Vec<Annotators> {
    let mut groups: BTreeMap<_, Vec<&Agreement>> = BTreeMap::new();
    for document in documents {
        groups.entry((&document.text.annotators, document.text.is_discourse)).or_default().push(document);
    }
    let mut rows = Vec::from_iter(groups.into_iter().map(|((annotators, is_discourse), own)| Annotators {
        annotators: annotators.clone(),
        is_discourse,
        agreement: rate(own.iter().map(|document| document.counts).sum()),
        n_documents: own.len(),
        n_done: own.iter().filter(|document| document.is_done).count(),
    }));
    rows.sort_by(|a, b| a.agreement.total_cmp(&b.agreement));
    rows
}

fn by_relation(comparisons: &[Comparison]) -> Vec<Relation> {
    let scored = Report::of(comparisons).trees.into_iter().flat_map(|trees| trees.relations);
    let mut rows = Vec::from_iter(scored.map(|row| {
        let Counts { gold, test, .. } = row.scores.counts;
        Relation { relation: row.relation, agreement: row.scores.f1, n_uses: gold + test }
    }));
    rows.sort_by(|a, b| a.agreement.total_cmp(&b.agreement));
    rows
}
