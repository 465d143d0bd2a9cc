//! The RST tree that agrees most with trees drawn by chance (minimum Bayes risk; Goodman 1996).
//!
//! A long text has many likely heads for one and the same span, so spans are surer than arcs.

use std::collections::BTreeMap;

use super::inventory::Label;
use super::split::{Join, Span, Split};
use crate::discourse::{Arc, Nuclearity, ROOT};

/// What the drawn trees say of each span. Shorter spans come first.
#[derive(Default)]
pub struct Ballot(BTreeMap<(usize, Span), Votes>);

#[derive(Default)]
struct Votes {
    splits: Vec<Split>,
    /// For each of the scheme's joins.
    joins: Vec<f32>,
}

/// A span of the chosen tree, or a unit.
#[derive(Clone, Copy)]
struct Node {
    /// The votes for its spans, and for their joins.
    merit: f32,
    head: usize,
    height: u32,
    parts: Option<(usize, Join)>,
}

impl Ballot {
    /// Counts some trees for a split. Each divides its vote among the joins by their probability.
    pub fn add(&mut self, split: Split, n_trees: usize, joins: &[f32]) {
        let votes = self.0.entry((split.last - split.first, split.span())).or_default();
        votes.splits.push(split);
        votes.joins.resize(joins.len(), 0.0);
        votes.joins.iter_mut().zip(joins).for_each(|(total, probability)| *total += n_trees as f32 * probability);
    }

    /// The arc of each unit in order, with its height and the position of its label.
    pub fn tree(self, n_units: usize, labels: &[Label]) -> Vec<(Arc, Option<usize>)> {
        let leaf = |unit: usize| ((unit, unit), Node { merit: 0.0, head: unit, height: 0, parts: None });
        let mut nodes = BTreeMap::from_iter((1..=n_units).map(leaf));
        for ((_, span), Votes { splits, joins }) in self.0 {
            let merit = |split: Split| split.parts().iter().map(|part| nodes[part].merit).sum::<f32>();
            let split = splits.into_iter().max_by(|&a, &b| merit(a).total_cmp(&merit(b))).expect("a span was drawn");
            let allowed = (0..joins.len()).map(Join::at).filter(|&join| labels[join.label].allows(join));
            let join =
                allowed.max_by(|a, b| joins[a.position()].total_cmp(&joins[b.position()])).unwrap_or(Join::at(1));
            let Node { head, height, .. } = nodes[&split.parts()[usize::from(!join.is_headed_left)]];
            let merit = merit(split) + joins.iter().sum::<f32>() + joins[join.position()];
            nodes.insert(span, Node { merit, head, height: height + 1, parts: Some((split.cut, join)) });
        }
        arcs(&nodes, n_units, labels)
    }
}

/// Nuclei that branch to the right in one relation are one constituent, and all depend on the first.
fn arcs(nodes: &BTreeMap<Span, Node>, n_units: usize, labels: &[Label]) -> Vec<(Arc, Option<usize>)> {
    let mut arcs = vec![(Arc::new(ROOT, nodes[&(1, n_units)].head, ""), None)];
    let mut pending: Vec<(Span, Option<(Join, Node)>)> = vec![((1, n_units), None)];
    while let Some(((first, last), run)) = pending.pop() {
        let Some((cut, join)) = nodes[&(first, last)].parts else { continue };
        let (left, right, nuclearity) = (nodes[&(first, cut)], nodes[&(cut + 1, last)], labels[join.label].nuclearity);
        let (nucleus, other) = if join.is_headed_left { (left, right) } else { (right, left) };
        let nucleus = run.filter(|(outer, _)| *outer == join).map_or(nucleus, |(_, first)| first);
        let arc = Arc { nuclearity, height: Some(nucleus.height), ..Arc::new(nucleus.head, other.head, "") };
        let goes_on = nuclearity == Some(Nuclearity::Nucleus) && join.is_headed_left;
        pending.extend([((first, cut), None), ((cut + 1, last), goes_on.then_some((join, nucleus)))]);
        arcs.push((arc, Some(join.label)));
    }
    arcs.sort_by_key(|(arc, _)| arc.dependent);
    arcs
}
