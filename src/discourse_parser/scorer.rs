//! The layers that score a pair of units: as an arc, for each label, and for its height.

use std::ops::Range;

use super::inventory::Repertoire;
use super::layout::{Layout, NEAR_SIZES, WIDE_SIZES, one_hot};
use super::passage::Passage;
use crate::neural::{Init, Linear, Mlp, Pass, Result, Tensor, Weights, ops};

pub const UNIT_WIDTH: usize = 320;
pub const PAIR_WIDTH: usize = 256;

/// The rows by which a unit is known: its first word, its last, all its words, and those of its sentence.
pub type Node = [Range<usize>; 4];

pub fn node(words: Range<usize>, sentence: Range<usize>) -> Node {
    [words.start..words.start + 1, words.end - 1..words.end, words, sentence]
}

/// The units of a passage whose root has the given row.
pub fn nodes(passage: &Passage, first_row: usize) -> impl Iterator<Item = Node> {
    let rows = move |words: &Range<usize>| first_row + words.start..first_row + words.end;
    passage.units.iter().map(move |unit| node(rows(&unit.words), rows(&passage.sentences[unit.sentence])))
}

/// Two nodes, by their positions.
pub struct Pair {
    pub head: usize,
    pub dependent: usize,
    pub layout: Layout,
    /// None for a given pair.
    pub scheme: Option<usize>,
}

/// The vectors of some nodes, as they are and in their two roles.
pub struct Roles {
    pub units: Tensor,
    heads: Tensor,
    dependents: Tensor,
}

pub struct Scorer {
    units: Linear,
    heads: Linear,
    dependents: Linear,
    products: Linear,
    layouts: Linear,
    setting: Option<Setting>,
    scores: Mlp,
}

/// The weights of a pair's wide layout and of its scheme. They start at zero, so they leave a plain model as it was.
struct Setting {
    weights: Tensor,
    biases: Tensor,
    schemes: Tensor,
}

impl Scorer {
    pub fn new(weights: &mut Weights, width: usize, repertoire: &Repertoire) -> Result<Self> {
        Ok(Self {
            units: Linear::new(weights, "units", 4 * width, UNIT_WIDTH)?,
            heads: Linear::new(weights, "heads", UNIT_WIDTH, 2 * PAIR_WIDTH)?,
            dependents: Linear::new(weights, "dependents", UNIT_WIDTH, 2 * PAIR_WIDTH)?,
            products: Linear::new(weights, "products", PAIR_WIDTH, PAIR_WIDTH)?,
            layouts: Linear::new(weights, "layouts", NEAR_SIZES.iter().sum(), PAIR_WIDTH)?,
            setting: (!repertoire.is_plain).then(|| Setting::new(weights, repertoire.schemes.len())).transpose()?,
            scores: Mlp::new(weights, "scores", PAIR_WIDTH, PAIR_WIDTH, repertoire.outputs().len())?,
        })
    }

    pub fn roles(&self, vectors: &Tensor, nodes: impl Iterator<Item = Node>, pass: &Pass) -> Result<Roles> {
        let parts = ops::means(vectors, nodes.flatten())?.reshape(((), 4 * vectors.dim(1)?))?;
        let units = pass.dropout_times(&ops::gelu(&self.units.forward(&pass.dropout(&parts)?)?)?, 2.0)?;
        // A role is two rows: one to add to the other unit's, and one to multiply by it.
        let role = |layer: &Linear| -> Result<_> { Ok(layer.forward(&units)?.reshape(((), PAIR_WIDTH))?) };
        Ok(Roles { heads: role(&self.heads)?, dependents: role(&self.dependents)?, units })
    }

    /// For each pair, a score for each of the model's outputs. Given pairs may have `cues`, a vector each.
    pub fn scores(&self, roles: &Roles, pairs: &[Pair], cues: Option<&Tensor>, pass: &Pass) -> Result<Tensor> {
        let rows = |half: usize| -> Result<_> {
            let heads = ops::select(&roles.heads, pairs.iter().map(|pair| 2 * pair.head + half))?;
            Ok((heads, ops::select(&roles.dependents, pairs.iter().map(|pair| 2 * pair.dependent + half))?))
        };
        let near = one_hot(pairs.iter().map(|pair| pair.layout.near), NEAR_SIZES);
        let near = Tensor::from_vec(near, (pairs.len(), ()), roles.heads.device())?;
        let (terms, factors) = (rows(0)?, rows(1)?);
        let mut sum = (terms.0 + terms.1 + self.products.forward(&(factors.0 * factors.1)?)?)?;
        sum = (sum + self.layouts.forward(&near)?)?;
        if let Some(setting) = &self.setting {
            sum = (sum + setting.forward(pairs)?)?;
        }
        if let Some(cues) = cues {
            sum = (sum + cues)?;
        }
        self.scores.forward(&pass.dropout(&ops::gelu(&sum)?)?, pass)
    }
}

impl Setting {
    fn new(weights: &mut Weights, n_schemes: usize) -> Result<Self> {
        Ok(Self {
            weights: weights.get("setting.weights", &[PAIR_WIDTH, WIDE_SIZES.iter().sum()], Init::Zeros)?,
            biases: weights.get("setting.biases", &[PAIR_WIDTH], Init::Zeros)?,
            schemes: weights.get("schemes.weights", &[n_schemes, PAIR_WIDTH], Init::Zeros)?,
        })
    }

    fn forward(&self, pairs: &[Pair]) -> Result<Tensor> {
        let n_schemes = self.schemes.dim(0)?;
        let mut features = Vec::new();
        for pair in pairs {
            features.extend(one_hot([pair.layout.wide].into_iter(), WIDE_SIZES));
            features.extend((0..n_schemes).map(|scheme| if pair.scheme == Some(scheme) { 4f32 } else { 0.0 }));
        }
        let features = Tensor::from_vec(features, (pairs.len(), ()), self.weights.device())?;
        let weights = Tensor::cat(&[&self.weights, &self.schemes.t()?.contiguous()?], 1)?;
        Ok(ops::affine(&features, &weights, &self.biases)?)
    }
}
