//! RST trees that are drawn by chance as heads, labels and an order of attachment.

use std::collections::{BTreeMap, BTreeSet};

use super::attach::Scoring;
use super::chances::{Chances, gumbel};
use super::consensus::Ballot;
use super::decode::softmax;
use super::split::{Join, Split};
use crate::discourse::{Arc, Document, Unit};
use crate::neural::Result;

const N_DRAWS: usize = 32;

/// What is known of an arc that was drawn.
struct Drawn {
    /// The probability of each of the scheme's joins.
    joins: Vec<f32>,
    /// The likeliest.
    label: usize,
    /// Its score for attaching late.
    height: f32,
}

impl Scoring<'_> {
    /// Adds the votes of trees whose heads are drawn by their chances.
    pub(super) fn vote_by_heads(&self, chances: &Chances, ballot: &mut Ballot) -> Result<()> {
        let mut random = fastrand::Rng::with_seed(1);
        let trees = Vec::from_iter((0..N_DRAWS).map(|_| chances.draw(self.passage, &mut random)));
        let distinct = Vec::from_iter(BTreeSet::from_iter(trees.iter().flat_map(|heads| ends(heads))));
        let drawn = BTreeMap::from_iter(self.map(&distinct, |ends, scores| (ends, self.drawn(ends, scores)))?);

        let mut document = Document::new("", vec![Unit::default(); self.passage.units.len() - 1]);
        let mut counts = BTreeMap::<_, usize>::new();
        for heads in &trees {
            let arc = |(head, dependent): (usize, usize)| {
                let Drawn { label, height, .. } = drawn[&(head, dependent)];
                let label = &self.inventory().labels[label];
                let arc = Arc { nuclearity: label.nuclearity, ..Arc::new(head, dependent, &label.relation) };
                (arc, height + gumbel(&mut random))
            };
            let mut arcs = Vec::from_iter(ends(heads).map(arc));
            arcs.sort_by_key(|(arc, _)| arc.head);
            arcs.chunk_by_mut(|a, b| a.0.head == b.0.head).for_each(set_heights);
            let arcs = arcs.into_iter().map(|(arc, _)| arc).collect();
            document.set_arcs(arcs).expect("the arcs are between its own units");
            for (split, dependent) in Split::all_in(&document) {
                *counts.entry((split, (heads[dependent], dependent))).or_default() += 1;
            }
        }
        for ((split, ends), count) in counts {
            ballot.add(split, count, &drawn[&ends].joins);
        }
        Ok(())
    }

    fn drawn(&self, (head, dependent): (usize, usize), scores: &[f32]) -> Drawn {
        let (labels, columns) = (&self.inventory().labels, self.columns());
        let score = |join: Join| match join.is_headed_left == (head < dependent) && labels[join.label].allows(join) {
            true => scores[columns[join.label]],
            false => f32::MIN,
        };
        let joins = softmax((0..2 * labels.len()).map(Join::at).map(score));
        let best = (0..joins.len()).max_by(|&a, &b| joins[a].total_cmp(&joins[b])).unwrap_or(0);
        Drawn { joins, label: Join::at(best).label, height: scores[scores.len() - 1] }
    }
}

/// Each head and its dependent.
fn ends(heads: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    heads.iter().copied().zip(0..).skip(1)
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
