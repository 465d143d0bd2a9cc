//! The RST tree that agrees most with trees drawn by chance (minimum Bayes risk; Goodman 1996).
//!
//! A long text has many likely heads for one and the same span, so spans are surer than arcs.

use std::collections::BTreeMap;

use super::chances::{Chances, gumbel};
use super::inventory::Label;
use super::passage::Passage;
use crate::discourse::{Arc, Document, Nuclearity, ROOT, Rst, Unit};

const N_DRAWS: usize = 32;

/// The first and the last unit.
type Span = (usize, usize);

/// How the two parts of a span are joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Join {
    label: usize,
    is_headed_left: bool,
}

/// What the drawn trees say of one span.
#[derive(Default)]
struct Votes {
    /// The last units that its left part has had.
    cuts: Vec<usize>,
    joins: BTreeMap<Join, usize>,
}

/// A span of the chosen tree, or a unit.
#[derive(Clone, Copy)]
struct Node {
    /// How often its spans were drawn, and how often with their joins.
    merit: usize,
    head: usize,
    height: u32,
    parts: Option<(usize, Join)>,
}

/// The arc of each unit in order, with its height and the position of its label.
pub fn consensus(passage: &Passage, chances: &Chances, labels: &[Label]) -> Vec<(Arc, Option<usize>)> {
    let (n_units, mut random) = (passage.units.len() - 1, fastrand::Rng::with_seed(1));
    let mut document = Document::new("", vec![Unit::default(); n_units]);
    // Shorter spans come first.
    let mut votes = BTreeMap::<(usize, Span), Votes>::new();
    for _ in 0..N_DRAWS {
        let drawn = draw(passage, chances, labels, &mut document, &mut random);
        let rst = Rst::without_gaps(&document).binarized();
        for node in &rst.nodes[n_units..] {
            let [left, right] = [0, 1].map(|side| &rst.nodes[node.children[side]]);
            let is_headed_left = left.head == node.head;
            let join = Join { label: drawn[if is_headed_left { right.head } else { left.head }], is_headed_left };
            let own = votes.entry((node.span.1 - node.span.0, node.span)).or_default();
            own.cuts.push(left.span.1);
            *own.joins.entry(join).or_default() += 1;
        }
    }

    let leaf = |unit: usize| ((unit, unit), Node { merit: 0, head: unit, height: 0, parts: None });
    let mut nodes: BTreeMap<Span, Node> = (1..=n_units).map(leaf).collect();
    for ((_, (first, last)), Votes { cuts, joins }) in votes {
        let halves = |cut: usize| [nodes[&(first, cut)], nodes[&(cut + 1, last)]];
        let merit = |cut: usize| halves(cut).iter().map(|half| half.merit).sum::<usize>();
        let cut = cuts.iter().copied().max_by_key(|&cut| merit(cut)).expect("a span was drawn");
        let (join, n_agreeing) = joins.into_iter().max_by_key(|&(_, count)| count).expect("a span was drawn");
        let Node { head, height, .. } = halves(cut)[usize::from(!join.is_headed_left)];
        let merit = merit(cut) + cuts.len() + n_agreeing;
        nodes.insert((first, last), Node { merit, head, height: height + 1, parts: Some((cut, join)) });
    }
    arcs(&nodes, n_units, labels)
}

/// Gives the document a tree by chance, and returns the label of each unit.
fn draw(
    passage: &Passage,
    chances: &Chances,
    labels: &[Label],
    document: &mut Document,
    random: &mut fastrand::Rng,
) -> Vec<usize> {
    let (heads, mut drawn, mut arcs) = (chances.draw(passage, random), vec![0], Vec::new());
    for (unit, &head) in heads.iter().enumerate().skip(1) {
        // An arc that reaches beyond the candidates is like the furthest of them.
        let candidates = &chances.0[unit];
        let furthest = candidates[if head < unit { 1.min(candidates.len() - 1) } else { candidates.len() - 1 }];
        let candidate = chances.candidate(unit, head).unwrap_or(furthest);
        let Label { relation, nuclearity, .. } = &labels[candidate.label];
        arcs.push((
            Arc { nuclearity: *nuclearity, ..Arc::new(head, unit, relation) },
            candidate.height + gumbel(random),
        ));
        drawn.push(candidate.label);
    }
    arcs.sort_by_key(|(arc, _)| arc.head);
    arcs.chunk_by_mut(|a, b| a.0.head == b.0.head).for_each(set_heights);
    document.set_arcs(arcs.into_iter().map(|(arc, _)| arc).collect()).expect("the arcs are between its own units");
    drawn
}

/// Takes one head's arcs in text order, each with its score for attaching late. Each side is taken from the inside
/// outwards, and a run of nuclei in one relation attaches at once.
fn set_heights(arcs: &mut [(Arc, f32)]) {
    let (left, right) = arcs.split_at_mut(arcs.partition_point(|(arc, _)| arc.dependent < arc.head));
    let are_equals = |a: &Arc, b: &Arc| a.is_multinuclear() && b.is_multinuclear() && a.relation == b.relation;
    let mut left = left.rchunks_mut(1).peekable();
    let mut right = right.chunk_by_mut(|a, b| are_equals(&a.0, &b.0)).peekable();
    let lateness = |level: &[(Arc, f32)]| level.iter().map(|(_, score)| score).sum::<f32>() / level.len() as f32;
    for height in 0.. {
        let takes_left = left.peek().is_some_and(|a| right.peek().is_none_or(|b| lateness(a) < lateness(b)));
        let Some(level) = (if takes_left { left.next() } else { right.next() }) else { return };
        level.iter_mut().for_each(|(arc, _)| arc.height = Some(height));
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
