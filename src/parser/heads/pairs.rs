//! Scores and labels for two rows of one sentence: a word and its head, or the two ends of a phrase.

use crate::neural::ops::{self, Heads};
use crate::neural::{Groups, Linear, Pass, Result, Tensor, Weights};
use crate::parser::MAX_WORDS;

/// The name of the layer whose outputs are the labels.
pub const LABELS: &str = "pairs.labels";

pub struct PairScorer {
    /// Three vectors for each row: as the first of a pair, as the second, and as the first of a labelled pair.
    roles: Linear,
    labelled_seconds: Linear,
    products: Linear,
    labels: Linear,
    heads: Heads,
    angles: Tensor,
}

pub struct Pairs {
    /// For each row, the logit of its pair with each row of its group, up to the length of the longest.
    pub scores: Tensor,
    roles: [Tensor; 4],
}

impl PairScorer {
    pub fn new(weights: &mut Weights, width: usize, n_labels: usize) -> Result<Self> {
        let heads = Heads { n_heads: (width / 48).max(1), head_width: 32 };
        let role_width = heads.width();
        Ok(Self {
            roles: Linear::new(weights, "pairs.roles", width, 3 * role_width)?,
            labelled_seconds: Linear::new(weights, "pairs.seconds", width, role_width)?,
            products: Linear::new(weights, "pairs.products", role_width, role_width)?,
            labels: Linear::new(weights, LABELS, role_width, n_labels)?,
            angles: ops::angles(MAX_WORDS + 1, heads.head_width, weights.device())?,
            heads,
        })
    }

    pub fn forward(&self, rows: &Tensor, groups: &Groups) -> Result<Pairs> {
        // Turning both vectors by their places lets their product depend on the distance (Su et al. 2022).
        let roles = ops::rotate(&self.roles.forward(rows)?, &self.angles, groups, self.heads)?;
        let width = self.heads.width();
        let role = |index: usize| roles.narrow(1, index * width, width)?.contiguous();
        let roles = [role(0)?, role(1)?, role(2)?, self.labelled_seconds.forward(rows)?];
        let scores = ops::pairs(&(&roles[0] * (width as f64).sqrt().recip())?, &roles[1], groups)?;
        Ok(Pairs { scores, roles })
    }

    /// A row of logits for each of some pairs, whose rows are counted through the whole batch.
    pub fn labels(&self, all: &Pairs, pairs: &[(usize, usize)], pass: &Pass) -> Result<Tensor> {
        let first = |role: usize| ops::select(&all.roles[role], pairs.iter().map(|pair| pair.0));
        let second = |role: usize| ops::select(&all.roles[role], pairs.iter().map(|pair| pair.1));
        let sum = ((first(2)? + second(3)?)? + self.products.forward(&(first(0)? * second(1)?)?)?)?;
        self.labels.forward(&pass.dropout(&ops::gelu(&sum)?)?)
    }
}
