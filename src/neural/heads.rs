//! What tasks put on top of the encoder: dropout, small networks and losses.

use std::sync::atomic::{AtomicU64, Ordering};

use candle_core::{D, Tensor};

use super::ops::{self, Groups};
use super::{Linear, Result, Weights};

/// One run through a network: in training, with seeded dropout, or for inference, without.
pub struct Pass {
    dropout: Option<f32>,
    seed: AtomicU64,
}

impl Pass {
    pub fn inference() -> Self {
        Self { dropout: None, seed: AtomicU64::new(0) }
    }

    pub fn training(dropout: f32, seed: u64) -> Self {
        Self { dropout: Some(dropout), seed: AtomicU64::new(seed) }
    }

    pub fn is_training(&self) -> bool {
        self.dropout.is_some()
    }

    /// A generator that is new at each call, and the same in each run with the same seed.
    pub fn random(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed.fetch_add(1, Ordering::Relaxed)).fork()
    }

    /// Dropout at the schedule's rate.
    pub fn dropout(&self, x: &Tensor) -> Result<Tensor> {
        self.dropout_times(x, 1.0)
    }

    /// Dropout at a multiple of the schedule's rate.
    pub fn dropout_times(&self, x: &Tensor, factor: f32) -> Result<Tensor> {
        match self.rate() * factor {
            0.0 => Ok(x.clone()),
            rate => Ok(ops::dropout(x, rate.min(0.9), self.random().u32(..))?),
        }
    }

    pub(super) fn rate(&self) -> f32 {
        self.dropout.unwrap_or(0.0)
    }
}

/// Two linear layers with GELU and dropout between them.
pub struct Mlp {
    hidden: Linear,
    output: Linear,
}

impl Mlp {
    pub fn new(weights: &mut Weights, name: &str, n_inputs: usize, width: usize, n_outputs: usize) -> Result<Self> {
        Ok(Self {
            hidden: Linear::new(weights, &format!("{name}.hidden"), n_inputs, width)?,
            output: Linear::new(weights, &format!("{name}.output"), width, n_outputs)?,
        })
    }

    pub fn forward(&self, x: &Tensor, pass: &Pass) -> Result<Tensor> {
        self.output.forward(&pass.dropout(&ops::gelu(&self.hidden.forward(x)?)?)?)
    }
}

/// Scores each row as the dependent of every row of its group (Dozat and Manning 2017), in one or more channels.
pub struct Biaffine {
    dependents: Mlp,
    heads: Linear,
}

impl Biaffine {
    pub fn new(weights: &mut Weights, name: &str, n_inputs: usize, width: usize, n_channels: usize) -> Result<Self> {
        Ok(Self {
            dependents: Mlp::new(weights, &format!("{name}.dependents"), n_inputs, width, n_channels * width)?,
            heads: Linear::new(weights, &format!("{name}.heads"), n_inputs, width)?,
        })
    }

    /// Scores of the shape (rows, channels, longest group), with [`ops::MASKED`] past the end of a row's group.
    pub fn forward(&self, x: &Tensor, groups: &Groups, pass: &Pass) -> Result<Tensor> {
        let heads = pass.dropout(&ops::gelu(&self.heads.forward(x)?)?)?;
        let scale = (heads.dim(1)? as f64).sqrt().recip();
        Ok(ops::pairs(&self.dependents.forward(x, pass)?, &(heads * scale)?, groups)?)
    }
}

/// The mean loss of choosing along the last dimension of `scores`. There is a target for each choice, and one that is
/// `None` does not count.
pub fn cross_entropy(scores: &Tensor, targets: &[Option<usize>]) -> Result<Tensor> {
    let share = (targets.iter().flatten().count().max(1) as f32).recip();
    let columns = targets.iter().map(|target| target.unwrap_or(0) as u32).collect();
    let shares = targets.iter().map(|target| target.map_or(0.0, |_| -share)).collect();
    let columns = Tensor::from_vec(columns, (targets.len(), 1), scores.device())?;
    let shares = Tensor::from_vec(shares, (targets.len(), 1), scores.device())?;
    let logs = ops::log_softmax(scores)?.reshape((targets.len(), scores.dim(D::Minus1)?))?;
    Ok((logs.gather(&columns, 1)? * shares)?.sum_all()?)
}

/// The mean loss of choosing along the last dimension of `scores`, against probabilities of the same shape.
fn soft_cross_entropy(scores: &Tensor, targets: &Tensor) -> Result<Tensor> {
    Ok((ops::log_softmax(scores)? * targets)?.sum(D::Minus1)?.mean_all()?.neg()?)
}

/// The mean loss of a yes or no for each score, against probabilities of the same shape.
pub fn binary_cross_entropy(scores: &Tensor, targets: &Tensor) -> Result<Tensor> {
    let scores = Tensor::stack(&[scores, &scores.zeros_like()?], scores.rank())?;
    soft_cross_entropy(&scores, &Tensor::stack(&[targets, &(1.0 - targets)?], targets.rank())?)
}
