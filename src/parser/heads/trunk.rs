//! The layers between the parser's encoder and a head. They see the encoder's vectors and how each word is spelt.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::neural::{Device, Init, Layers, Linear, Pass, Result, Shape, Tensor, Weights, Words, ops};
use crate::parser::MAX_WORDS;
use crate::parser::network::plain;

const N_SPELLINGS: usize = 8192;
const SPELLING_WIDTH: usize = 32;

/// The rows of the table of spellings for a word, its last three letters, its last two, and its shape.
pub type Spelling = [u16; 4];

pub fn spelling(word: &str) -> Spelling {
    let word = plain(word);
    let lower = word.to_lowercase();
    let ending = |n_letters: usize| lower.char_indices().rev().nth(n_letters - 1).map_or("", |(at, _)| &lower[at..]);
    let kind = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    };
    let mut shape: Vec<_> = word.chars().map(kind).collect();
    shape.dedup();
    let parts = [&*lower, ending(3), ending(2), &String::from_iter(shape)];
    std::array::from_fn(|part| (xxh3_64_with_seed(parts[part].as_bytes(), part as u64) % N_SPELLINGS as u64) as u16)
}

/// Gives each number of the encoder's vectors a mean of 0 and a deviation of 1. A few are far larger than the others,
/// and would swamp them in eight bits.
#[derive(Serialize, Deserialize)]
pub struct Scale {
    means: Vec<f32>,
    factors: Vec<f32>,
}

impl Scale {
    pub fn of(vectors: &Tensor) -> Result<Self> {
        let means = vectors.mean(0)?;
        let variances = vectors.broadcast_sub(&means)?.sqr()?.mean(0)?;
        Ok(Self { means: means.to_vec1()?, factors: (variances + 1e-4)?.sqrt()?.recip()?.to_vec1()? })
    }

    pub fn width(&self) -> usize {
        self.means.len()
    }

    pub fn apply(&self, vectors: &Tensor) -> Result<Tensor> {
        let mut values = vectors.flatten_all()?.to_vec1::<f32>()?;
        for row in values.chunks_mut(vectors.dim(1)?) {
            let scales = self.means.iter().zip(&self.factors);
            row.iter_mut().zip(scales).for_each(|(value, (mean, factor))| *value = (*value - mean) * factor);
        }
        Ok(Tensor::from_vec(values, vectors.shape(), &Device::Cpu)?)
    }
}

pub struct Trunk {
    vectors: Linear,
    spellings: Tensor,
    widen: Linear,
    layers: Layers,
}

impl Trunk {
    pub fn new(weights: &mut Weights, n_inputs: usize, shape: Shape) -> Result<Self> {
        Ok(Self {
            vectors: Linear::new(weights, "vectors", n_inputs, shape.width)?,
            spellings: weights.get("spellings", &[N_SPELLINGS, SPELLING_WIDTH], Init::Random(0.1))?,
            widen: Linear::new(weights, "widen", SPELLING_WIDTH, shape.width)?,
            layers: Layers::new(weights, shape, MAX_WORDS)?,
        })
    }

    /// `words` has the scaled vectors.
    pub fn forward(&self, Words { vectors, groups }: Words, spellings: &[Spelling], pass: &Pass) -> Result<Words> {
        // Hiding whole words in training makes it use their endings, as it must for the words that it has not seen.
        let (mut random, n_parts) = (pass.random(), Spelling::default().len());
        let hidden = |&[word, long, short, shape]: &Spelling| {
            let word = if pass.is_training() && random.f32() < 0.3 { long } else { word };
            [word, long, short, shape].map(usize::from)
        };
        let parts = ops::select(&self.spellings, spellings.iter().flat_map(hidden))?;
        let spelt = (ops::means(&parts, (0..spellings.len()).map(|word| word * n_parts..(word + 1) * n_parts))? * 4.0)?;
        let inputs = [self.vectors.forward(&pass.dropout_times(&vectors, 1.5)?)?, self.widen.forward(&spelt)?];
        Ok(Words { vectors: pass.dropout(&self.layers.forward(inputs, &groups, pass)?)?, groups })
    }
}
