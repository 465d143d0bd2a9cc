//! Runs a trained network.

use super::decode::best_tree;
use super::network::{Network, Pair};
use super::passage::Passage;
use crate::neural::{D, Pass, Result, ops};

pub struct Parser {
    pub(super) network: Network,
}

impl Parser {
    /// Whether each inner word starts a unit, and the head and label of each given unit.
    pub(super) fn analyse(&self, passage: &Passage) -> Result<(Vec<bool>, Vec<(usize, usize)>)> {
        let (pass, passages) = (Pass::inference(), [passage]);
        let words = self.network.read(&[&passage.words], &pass)?;
        let boundaries = self.network.boundaries(&passages, &words, &pass)?.argmax(D::Minus1)?.to_vec1::<u32>()?;
        let boundaries = boundaries.into_iter().map(|choice| choice == 1).collect();
        let Some(arcs) = &self.network.arcs else { return Ok((boundaries, Vec::new())) };
        let n = passage.units.len() - 1;
        let head = |head, dependent| if head == dependent { 0 } else { head };
        let pairs = (1..=n).flat_map(|d| (1..=n).map(move |h| Pair { passage: 0, head: head(h, d), dependent: d }));
        let scores = arcs.scores(&passages, &arcs.roles(&passages, &words, &pass)?, &Vec::from_iter(pairs), &pass)?;
        let heads = ops::log_softmax(&scores.narrow(1, 0, 1)?.contiguous()?.reshape((n, n))?)?.to_vec2::<f32>()?;
        let labels = scores.narrow(1, 1, self.network.labels.len())?.contiguous()?.argmax(1)?.to_vec1::<u32>()?;
        let tree = best_tree(n, |head, dependent| heads[dependent][head.unwrap_or(dependent)]);
        let arc = |(d, h): (usize, Option<usize>)| (h.map_or(0, |h| h + 1), labels[d * n + h.unwrap_or(d)] as usize);
        Ok((boundaries, tree.into_iter().enumerate().map(arc).collect()))
    }
}
