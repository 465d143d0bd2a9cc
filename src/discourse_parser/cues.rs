//! What tells of a given pair's relation beside its spans: their connectives, and other rows for the same spans.

use rustc_hash::FxHashMap;

use super::layout::one_hot;
use super::pairs::Given;
use super::scorer::PAIR_WIDTH;
use crate::neural::{Linear, Pass, Result, Tensor, Weights, ops};

const REPEAT_SIZES: [usize; 3] = [3, 3, 2];

pub struct Cues {
    connectives: Linear,
    repeats: Linear,
}

/// PDTB-style files give two spans a row for each relation between them, such as one for *and* and one for *then*.
#[derive(Clone, Copy)]
struct Repeat {
    /// Rows of the same kind and direction: those that come before this one, and all but this one.
    n_earlier: usize,
    n_alike: usize,
    n_unlike: usize,
}

impl Cues {
    pub fn new(weights: &mut Weights, width: usize) -> Result<Self> {
        Ok(Self {
            connectives: Linear::new(weights, "cues", 2 * width, PAIR_WIDTH)?,
            repeats: Linear::new(weights, "repeats", REPEAT_SIZES.iter().sum(), PAIR_WIDTH)?,
        })
    }

    /// A vector for each pair. For each word, `odds` has the logarithm of the odds that it starts a connective.
    pub fn forward(&self, pairs: &[Given], vectors: &Tensor, odds: &[f32], pass: &Pass) -> Result<Tensor> {
        let repeats = repeats(pairs);
        let connective = |words: &[usize], repeat: &Repeat| {
            let in_turn = words.iter().copied().filter(|&word| odds[word] > 0.0).take(repeat.n_earlier + 1).last();
            in_turn.or_else(|| words.iter().copied().max_by(|&a, &b| odds[a].total_cmp(&odds[b])))
        };
        let ends = pairs.iter().zip(&repeats).flat_map(|(pair, repeat)| pair.ends.iter().map(move |end| (end, repeat)));
        let connectives = ops::select(vectors, ends.filter_map(|(words, repeat)| connective(words, repeat)))?;
        let connectives = self.connectives.forward(&pass.dropout(&connectives.reshape((pairs.len(), ()))?)?)?;
        let features = one_hot(repeats.iter().map(|own| [own.n_earlier, own.n_alike, own.n_unlike]), REPEAT_SIZES);
        Ok((connectives + self.repeats.forward(&Tensor::from_vec(features, (pairs.len(), ()), vectors.device())?)?)?)
    }
}

fn repeats(pairs: &[Given]) -> Vec<Repeat> {
    fn spans(Given { ends: [head, dependent], .. }: &Given) -> [&[usize]; 2] {
        [head.min(dependent), head.max(dependent)]
    }
    let (mut n_rows, mut n_alike) = (FxHashMap::<_, usize>::default(), FxHashMap::<_, usize>::default());
    let numbers = Vec::from_iter(pairs.iter().map(|pair| {
        *n_rows.entry(spans(pair)).or_default() += 1;
        *n_alike.entry((&pair.ends, &pair.kind)).and_modify(|count| *count += 1).or_insert(1)
    }));
    let repeat = |(pair, number): (&Given, usize)| {
        let n_alike = n_alike[&(&pair.ends, &pair.kind)];
        Repeat { n_earlier: number - 1, n_alike: n_alike - 1, n_unlike: n_rows[&spans(pair)] - n_alike }
    };
    pairs.iter().zip(numbers).map(repeat).collect()
}
