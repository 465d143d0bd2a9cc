//! The values that a label can take, and rows of logits that hold several labels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::neural::{self, Result, Tensor, Weights};

/// Values in sorted order.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Classes(Vec<String>);

impl Classes {
    /// The values that come so often. Little data keeps them all.
    pub fn frequent<S: AsRef<str>>(values: impl IntoIterator<Item = S>, min_count: usize) -> Self {
        const MUCH_DATA: usize = 20_000;
        let (mut counts, mut total) = (BTreeMap::<String, usize>::new(), 0);
        for value in values {
            *counts.entry(value.as_ref().to_owned()).or_default() += 1;
            total += 1;
        }
        counts.retain(|_, count| *count >= min_count || total < MUCH_DATA);
        Self(if counts.is_empty() { vec![String::new()] } else { counts.into_keys().collect() })
    }

    pub fn index(&self, value: &str) -> Option<usize> {
        self.0.binary_search_by(|known| known.as_str().cmp(value)).ok()
    }

    /// The allowed value with the highest logit, or an empty one if none is allowed.
    pub fn best_of(&self, logits: &[f32], is_allowed: impl Fn(&str) -> bool) -> &str {
        let mut best = ("", f32::NEG_INFINITY);
        for (value, &logit) in self.0.iter().zip(logits) {
            if logit > best.1 && is_allowed(value) {
                best = (value, logit);
            }
        }
        best.0
    }

    pub fn best(&self, logits: &[f32]) -> &str {
        self.best_of(logits, |_| true)
    }
}

/// The length of a row with the logits of all these labels.
pub fn row_len(labels: &[Classes]) -> usize {
    labels.iter().map(|classes| classes.0.len()).sum()
}

/// Each label's part of a row.
pub fn split<'a, const N: usize>(labels: &[Classes; N], mut row: &'a [f32]) -> [&'a [f32]; N] {
    labels.each_ref().map(|classes| row.split_off(..classes.0.len()).unwrap_or_default())
}

/// The loss of rows of logits, summed over the rows and the labels.
pub fn loss<const N: usize>(logits: &Tensor, labels: &[Classes; N], targets: &[[Option<usize>; N]]) -> Result<Tensor> {
    let of_label = |label: usize| {
        let logits = logits.narrow(1, row_len(&labels[..label]), labels[label].0.len())?.contiguous()?;
        neural::cross_entropy(&logits, &targets.iter().map(|row| row[label]).collect::<Vec<_>>())
    };
    let losses: Vec<_> = (0..N).map(of_label).collect::<Result<_>>()?;
    Ok((Tensor::stack(&losses, 0)?.sum_all()? * targets.len() as f64)?)
}

/// Lets a layer that goes on from an earlier model keep what it has learnt of the values that both know.
pub fn carry_over(weights: &mut Weights, layer: &str, old: &[Classes], new: &[Classes]) -> Result<()> {
    let [old, new] = [old, new].map(|labels| {
        let numbered = labels.iter().enumerate();
        numbered.flat_map(|(label, classes)| classes.0.iter().map(move |value| (label, value))).collect::<Vec<_>>()
    });
    weights.carry_over(layer, &old, &new)
}
