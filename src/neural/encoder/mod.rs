//! The transformer encoder of BERT, RoBERTa and XLM-R, and small ones with the same layers.

mod adapter;
mod build;
mod embedding;
mod layers;
mod pretrained;
mod shape;

use candle_core::{Device, Tensor};
use rayon::prelude::*;

pub(super) use build::Recipe;
pub use build::{Host, Start};
use embedding::Embedding;
pub use layers::Layers;
pub use shape::Shape;

use super::ops::{self, Groups, Heads};
use super::pieces::{Pieces, Splitter};
use super::{Linear, Pass, Result};

pub struct Encoder {
    pub(super) recipe: Recipe,
    pub(super) splitter: Splitter,
    shape: Shape,
    window_len: usize,
    device: Device,
    embedding: Embedding,
    layers: Vec<Layer>,
    /// The lowest layers, which are not trained and have no dropout.
    n_frozen_layers: usize,
}

struct Layer {
    /// The queries, keys and values; attention's output; and the two halves of the feed-forward network.
    linears: [Linear; 4],
    norms: [Norm; 2],
}

impl Layer {
    /// `rotate` may turn the queries and keys by their places.
    fn forward(
        &self,
        x: &Tensor,
        (groups, heads): (&Groups, Heads),
        rotate: impl Fn(Tensor) -> Result<Tensor>,
        pass: &Pass,
    ) -> Result<Tensor> {
        let Self { linears: [spread, mix, widen, narrow], norms } = self;
        let attended = mix.forward(&ops::attend(&rotate(spread.forward(x)?)?, groups, heads)?)?;
        let x = norms[0].of_sum(&pass.dropout(&attended)?, x)?;
        let transformed = narrow.forward(&ops::gelu(&widen.forward(&x)?)?)?;
        norms[1].of_sum(&pass.dropout(&transformed)?, &x)
    }
}

struct Norm {
    affine: Tensor,
    epsilon: f32,
}

impl Norm {
    fn of_sum(&self, x: &Tensor, residual: &Tensor) -> Result<Tensor> {
        Ok(ops::layer_norm(x, residual, &self.affine, self.epsilon)?)
    }
}

/// The vectors of a batch's words.
pub struct Words {
    /// A row for each word: the mean of its pieces.
    pub vectors: Tensor,
    /// The rows of each text of the batch.
    pub groups: Groups,
}

impl Encoder {
    /// The length of a word's vector.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Splits any number of words into pieces. Each word gets at least one.
    pub fn pieces(&self, words: &[impl AsRef<str>]) -> Result<Pieces> {
        self.splitter.pieces(&words.iter().map(AsRef::as_ref).collect::<Vec<_>>(), self.window_len)
    }

    /// Splits words that are written without spaces between them, as in Japanese.
    pub fn pieces_of_run(&self, words: &[&str]) -> Result<Pieces> {
        match self.recipe {
            // Its pieces may have been made from single words.
            Recipe::Small { .. } => self.pieces(words),
            _ => self.splitter.pieces_of_run(words, self.window_len),
        }
    }

    pub fn encode<'a>(&self, batch: impl IntoIterator<Item = &'a Pieces>, pass: &Pass) -> Result<Words> {
        self.encode_layers(batch, pass, false)
    }

    /// As [`encode`](Self::encode) for inference, with rows of twice the width: the usual vector, and then that of a
    /// low layer, which says more of the word itself.
    pub fn encode_with_low_layer<'a>(&self, batch: impl IntoIterator<Item = &'a Pieces>) -> Result<Words> {
        self.encode_layers(batch, &Pass::inference(), true)
    }

    fn encode_layers<'a>(
        &self,
        batch: impl IntoIterator<Item = &'a Pieces>,
        pass: &Pass,
        adds_low: bool,
    ) -> Result<Words> {
        let (mut ids, mut window_lengths, mut words, mut text_lengths) = (vec![], vec![], vec![], vec![]);
        for pieces in batch {
            words
                .extend(pieces.words.iter().map(|word| ids.len() + word.start as usize..ids.len() + word.end as usize));
            ids.extend_from_slice(&pieces.ids);
            window_lengths.extend_from_slice(&pieces.window_lengths);
            text_lengths.push(pieces.n_words());
        }
        let vectors = if self.device.is_cpu() && !pass.is_training() {
            self.run_in_parts(&ids, &window_lengths, adds_low)?
        } else {
            self.run(&ids, &window_lengths, pass, adds_low)?
        };
        Ok(Words { vectors: ops::means(&vectors, words)?, groups: Groups::new(text_lengths, &self.device)? })
    }

    /// Runs a few windows at a time, so that their numbers stay in the processor's cache.
    fn run_in_parts(&self, mut ids: &[u32], mut window_lengths: &[usize], adds_low: bool) -> Result<Tensor> {
        const PART_LEN: usize = 256;
        const LONG_DOCUMENT_PARTS: usize = 4;
        let mut parts = Vec::new();
        while parts.is_empty() || !ids.is_empty() {
            let (mut n_pieces, mut n_windows) = (0, 0);
            while n_pieces < PART_LEN && n_windows < window_lengths.len() {
                (n_pieces, n_windows) = (n_pieces + window_lengths[n_windows], n_windows + 1);
            }
            parts.push((&ids[..n_pieces], &window_lengths[..n_windows]));
            (ids, window_lengths) = (&ids[n_pieces..], &window_lengths[n_windows..]);
        }
        let run =
            |&(ids, lengths): &(&[u32], &[usize])| Ok(self.run(ids, lengths, &Pass::inference(), adds_low)?.detach());
        // A worker's neighbours have jobs of their own, so it shares out only a long document.
        let min_parts = if rayon::current_thread_index().is_some() { LONG_DOCUMENT_PARTS } else { 2 };
        let vectors: Result<Vec<_>> = match parts.len() >= min_parts {
            true => parts.par_iter().map(run).collect(),
            false => parts.iter().map(run).collect(),
        };
        Ok(Tensor::cat(&vectors?, 0)?)
    }

    fn run(&self, ids: &[u32], window_lengths: &[usize], pass: &Pass, adds_low: bool) -> Result<Tensor> {
        let (windows, heads) = (Groups::new(window_lengths.iter().copied(), &self.device)?, self.shape.heads());
        let inference = Pass::inference();
        let pass_of = |layer: usize| if layer < self.n_frozen_layers { &inference } else { pass };
        let mut x = pass_of(0).dropout(&self.embedding.forward(ids, &windows, pass)?)?;
        let rotate = |x| self.embedding.rotate(x, &windows, heads);
        let mut low = None;
        for (index, layer) in self.layers.iter().enumerate() {
            if adds_low && index == self.layers.len() / 3 {
                low = Some(x.clone());
            }
            x = layer.forward(&x, (&windows, heads), rotate, pass_of(index))?;
        }
        Ok(low.map_or(Ok(x.clone()), |low| Tensor::cat(&[x, low], 1))?)
    }

    /// Turns the trained weights into the ones to store.
    pub(super) fn finish(&self, tensors: &mut Vec<(String, Tensor)>) -> Result<()> {
        self.embedding.finish(tensors)
    }
}
