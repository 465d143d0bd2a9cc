//! How likely an analysis and each of its arcs are to be right.
//!
//! The network is surer than it should be, and its probabilities are for nodes. A logistic regression, fitted on
//! development data, turns the costs of the nodes around an arc into the probability of the arc.

use serde::{Deserialize, Serialize};

use super::Span;
use crate::gcg::Arc;

/// A word or a phrase of an analysis, with the negative log probability of its span, its category and its chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cost {
    pub span: Span,
    pub cost: f32,
    /// As *pet food* is in *pet food shop*. Treebanks disagree on whether to bracket it, so the network is too sure of it.
    pub is_inner_compound: bool,
}

pub(super) type ArcFeatures = [f32; 9];
pub(super) type SentenceFeatures = [f32; 5];

/// The weights of the features. A model that was trained without development data has the default parser's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Calibration {
    arc: ArcFeatures,
    sentence: SentenceFeatures,
}

impl Default for Calibration {
    fn default() -> Self {
        Self {
            arc: [-0.13, -0.21, -0.23, -0.07, -0.21, -0.06, -0.1, -0.38, -0.6],
            sentence: [1.9, -0.57, -0.12, -0.35, -1.13],
        }
    }
}

impl Calibration {
    /// Takes the features of arcs and of sentences, each with whether it was right.
    pub fn fit(arcs: &[(ArcFeatures, bool)], sentences: &[(SentenceFeatures, bool)]) -> Self {
        let usual = Self::default();
        Self { arc: regression(arcs, usual.arc), sentence: regression(sentences, usual.sentence) }
    }

    pub fn of_arc(&self, costs: &[Cost], arc: Arc) -> f32 {
        probability(&self.arc, &arc_features(costs, arc))
    }

    pub fn of_sentence(&self, costs: &[Cost]) -> f32 {
        probability(&self.sentence, &sentence_features(costs))
    }
}

/// Spreads out the small costs, which most nodes have.
fn spread(cost: f32) -> f32 {
    (cost.max(0.0) + 0.002).ln()
}

pub(super) fn total(costs: &[Cost]) -> f32 {
    costs.iter().map(|node| node.cost).sum()
}

/// The costs come children first.
pub(super) fn arc_features(costs: &[Cost], Arc { head, dependent, construction, .. }: Arc) -> ArcFeatures {
    // For each end: the cost of the word, and of the highest phrase that lacks the other end.
    let (mut words, mut highest, mut path, mut meeting) = ([0.0; 2], [0.0; 2], 0.0, 0.0);
    for &Cost { span: (start, end), cost, .. } in costs {
        let side = match [head, dependent].map(|position| (start..end).contains(&position)) {
            [false, false] => continue,
            [true, true] => {
                meeting = cost;
                break;
            }
            [_, has_dependent] => usize::from(has_dependent),
        };
        path += cost;
        if end - start == 1 { words[side] = cost } else { highest[side] = cost }
    }
    let mean = total(costs) / costs.len() as f32;
    let [a, b, c, d, e, f] = [words[0], words[1], meeting, path + meeting, highest[0] + highest[1], mean].map(spread);
    [1.0, a, b, c, d, e, f, (head.abs_diff(dependent).max(1) as f32).ln(), f32::from(construction.is_some())]
}

pub(super) fn sentence_features(costs: &[Cost]) -> SentenceFeatures {
    let n_compounds = costs.iter().filter(|node| node.is_inner_compound).count();
    [1.0, spread(total(costs)), total(costs).max(0.0).sqrt(), (costs.len() as f32).ln(), n_compounds as f32]
}

fn probability<const N: usize>(weights: &[f32; N], features: &[f32; N]) -> f32 {
    let logit: f32 = weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum();
    (1.0 + (-logit).exp()).recip()
}

/// Newton's method on one weight at a time. The weights are drawn to `prior`, so that few cases do no harm.
fn regression<const N: usize>(cases: &[([f32; N], bool)], prior: [f32; N]) -> [f32; N] {
    const N_SWEEPS: usize = 150;
    const PULL: f32 = 10.0;
    let mut weights = prior;
    for index in (0..N).cycle().take(N * N_SWEEPS) {
        let (mut slope, mut curvature) = (PULL * (prior[index] - weights[index]), PULL);
        for (features, is_right) in cases {
            let expected = probability(&weights, features);
            slope += (f32::from(*is_right) - expected) * features[index];
            curvature += expected * (1.0 - expected) * features[index].powi(2);
        }
        weights[index] += (slope / curvature).clamp(-0.2, 0.2);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regression_finds_the_weights_that_made_the_cases() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut case = || {
            let features = [1.0, -6.0 * random.f32()];
            (features, random.f32() < probability(&[-1.0, -0.8], &features))
        };
        let [bias, slope] = regression(&Vec::from_iter((0..5000).map(|_| case())), [0.0; 2]);
        assert!((bias + 1.0).abs() < 0.15 && (slope + 0.8).abs() < 0.08, "{bias} {slope}");
    }
}
