//! The counts that say why a document is unusual.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Document;
use crate::score::percent;

/// The relations and the shape of one document's paragraphs, or of many documents'.
#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    pub paragraphs: usize,
    pub units_per_paragraph: f64,
    /// The percentage of units with dependents that have more than one.
    pub branching: f64,
    /// A unit's mean distance from the empty root.
    pub depth: f64,
    /// Each relation's percentage of the arcs within paragraphs.
    pub relation_shares: BTreeMap<String, f64>,
}

impl Profile {
    pub fn new(documents: &[Document]) -> Self {
        let (mut paragraphs, mut n_units, mut n_heads, mut n_branching, mut depths) = (0, 0, 0, 0, 0);
        let mut relations = BTreeMap::<&str, usize>::new();
        for (tree, _) in documents.iter().flat_map(|document| &document.paragraphs) {
            paragraphs += 1;
            for unit in tree.preorder(tree.root()).skip(1) {
                n_units += 1;
                n_heads += usize::from(!tree.is_leaf(unit));
                n_branching += usize::from(tree.children(unit).nth(1).is_some());
                depths += tree.ancestors(unit).count();
                tree.children(unit).for_each(|child| *relations.entry(tree.label(child)).or_default() += 1);
            }
        }
        let n_arcs = relations.values().sum();
        Self {
            paragraphs,
            units_per_paragraph: n_units as f64 / paragraphs.max(1) as f64,
            branching: percent(n_branching, n_heads),
            depth: depths as f64 / n_units.max(1) as f64,
            relation_shares: relations.into_iter().map(|(name, count)| (name.into(), percent(count, n_arcs))).collect(),
        }
    }

    /// Each relation of the corpus with its share here and there, the furthest apart first.
    pub fn departures<'a>(&self, corpus: &'a Self) -> Vec<(&'a str, f64, f64)> {
        let own = |name| self.relation_shares.get(name).copied().unwrap_or(0.0);
        let mut shares: Vec<_> =
            corpus.relation_shares.iter().map(|(name, &usual)| (&name[..], own(name), usual)).collect();
        shares.sort_by(|a, b| (b.1 - b.2).abs().total_cmp(&(a.1 - a.2).abs()));
        shares
    }
}
