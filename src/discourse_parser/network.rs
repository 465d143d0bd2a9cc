//! One pass of the encoder over a document, from which small layers score boundaries, heads and relations.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::passage::Passage;
use crate::discourse::{Nuclearity, ROOT};
use crate::neural::{Encoder, Kind, Linear, Mlp, Pass, Result, Tensor, Weights, Words, ops};

pub const KIND: Kind = Kind { name: "discourse", version: 1 };

const BOUNDARY_WIDTH: usize = 128;
const UNIT_WIDTH: usize = 320;
const PAIR_WIDTH: usize = 256;

/// What an arc can be called.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    pub relation: String,
    pub nuclearity: Option<Nuclearity>,
    pub is_root: bool,
}

/// A possible arc in one passage of a batch.
#[derive(Clone, Copy)]
pub struct Pair {
    pub passage: usize,
    pub head: usize,
    pub dependent: usize,
}

pub struct Network {
    pub encoder: Encoder,
    /// A segmenter has none.
    pub labels: Vec<Label>,
    boundaries: Mlp,
    pub arcs: Option<ArcScorer>,
}

impl Network {
    pub fn new(encoder: Encoder, labels: Vec<Label>, weights: &mut Weights) -> Result<Self> {
        let boundaries = Mlp::new(weights, "boundaries", 2 * encoder.width(), BOUNDARY_WIDTH, 2)?;
        let arcs = (!labels.is_empty()).then(|| ArcScorer::new(weights, encoder.width(), labels.len())).transpose()?;
        Ok(Self { encoder, labels, boundaries, arcs })
    }

    pub fn read<W: AsRef<str>>(&self, texts: &[impl AsRef<[W]>], pass: &Pass) -> Result<Words> {
        let pieces = texts.iter().map(|words| Ok(self.encoder.pieces(words.as_ref())?.with_root()));
        self.encoder.encode(&pieces.collect::<Result<Vec<_>>>()?, pass)
    }

    /// For each inner word, the scores of going on with a unit and of starting one. There must be such a word.
    pub fn boundaries(&self, passages: &[&Passage], words: &Words, pass: &Pass) -> Result<Tensor> {
        let placed = passages.iter().zip(words.groups.ranges());
        let inner = placed.flat_map(|(passage, rows)| passage.inner_words().map(move |word| rows.start + word));
        let neighbours = ops::select(&words.vectors, inner.flat_map(|row| [row - 1, row]))?;
        self.boundaries.forward(&pass.dropout(&neighbours.reshape(((), 2 * self.encoder.width()))?)?, pass)
    }

    /// Divides a passage's sentences into units.
    pub fn divide(&self, passage: &mut Passage, words: &Words) -> Result<()> {
        if passage.inner_words().next().is_some() {
            let scores = self.boundaries(&[passage], words, &Pass::inference())?.to_vec2::<f32>()?;
            passage.divide(scores.iter().map(|scores| scores[1] > scores[0]));
        }
        Ok(())
    }
}

pub struct ArcScorer {
    units: Linear,
    heads: Linear,
    dependents: Linear,
    products: Linear,
    layouts: Linear,
    scores: Mlp,
}

/// The vectors of a batch's units, in their two roles.
pub struct Roles {
    heads: Tensor,
    dependents: Tensor,
    first_rows: Vec<usize>,
}

impl ArcScorer {
    fn new(weights: &mut Weights, width: usize, n_labels: usize) -> Result<Self> {
        Ok(Self {
            units: Linear::new(weights, "units", 4 * width, UNIT_WIDTH)?,
            heads: Linear::new(weights, "heads", UNIT_WIDTH, 2 * PAIR_WIDTH)?,
            dependents: Linear::new(weights, "dependents", UNIT_WIDTH, 2 * PAIR_WIDTH)?,
            products: Linear::new(weights, "products", PAIR_WIDTH, PAIR_WIDTH)?,
            layouts: Linear::new(weights, "layouts", LAYOUT_WIDTH, PAIR_WIDTH)?,
            scores: Mlp::new(weights, "scores", PAIR_WIDTH, PAIR_WIDTH, 1 + n_labels)?,
        })
    }

    /// A unit is known by its first word, its last, all its words, and those of its sentence.
    pub fn roles(&self, passages: &[&Passage], words: &Words, pass: &Pass) -> Result<Roles> {
        let (mut parts, mut first_rows) = (Vec::new(), Vec::new());
        for (passage, rows) in passages.iter().zip(words.groups.ranges()) {
            first_rows.push(parts.len() / 4);
            for unit in &passage.units {
                let Range { start, end } = unit.words;
                let own = [start..start + 1, end - 1..end, start..end, passage.sentences[unit.sentence].clone()];
                parts.extend(own.map(|part| rows.start + part.start..rows.start + part.end));
            }
        }
        let parts = ops::means(&words.vectors, parts)?.reshape(((), 4 * words.vectors.dim(1)?))?;
        let units = pass.dropout_times(&ops::gelu(&self.units.forward(&pass.dropout(&parts)?)?)?, 2.0)?;
        // A role is two rows: one to add to the other unit's, and one to multiply by it.
        let role = |layer: &Linear| -> Result<_> { Ok(layer.forward(&units)?.reshape(((), PAIR_WIDTH))?) };
        Ok(Roles { heads: role(&self.heads)?, dependents: role(&self.dependents)?, first_rows })
    }

    /// For each pair, the score of the arc and then of each label.
    pub fn scores(&self, passages: &[&Passage], roles: &Roles, pairs: &[Pair], pass: &Pass) -> Result<Tensor> {
        let rows = |half: usize| -> Result<_> {
            let row = |pair: &Pair, unit: usize| 2 * (roles.first_rows[pair.passage] + unit) + half;
            let heads = ops::select(&roles.heads, pairs.iter().map(|pair| row(pair, pair.head)))?;
            Ok((heads, ops::select(&roles.dependents, pairs.iter().map(|pair| row(pair, pair.dependent)))?))
        };
        let mut layouts = vec![0f32; pairs.len() * LAYOUT_WIDTH];
        for (row, pair) in layouts.chunks_exact_mut(LAYOUT_WIDTH).zip(pairs) {
            let mut start = 0;
            for (value, n_values) in layout(passages[pair.passage], pair).into_iter().zip(LAYOUT_SIZES) {
                row[start + value.min(n_values - 1)] = 2.0;
                start += n_values;
            }
        }
        let layouts = Tensor::from_vec(layouts, (pairs.len(), LAYOUT_WIDTH), roles.heads.device())?;
        let (terms, factors) = (rows(0)?, rows(1)?);
        let sum = (terms.0 + terms.1 + self.products.forward(&(factors.0 * factors.1)?)?)?;
        self.scores.forward(&pass.dropout(&ops::gelu(&(sum + self.layouts.forward(&layouts)?)?)?)?, pass)
    }
}

/// How many values each feature of a pair's [`layout`] has. Greater ones count as the last.
const LAYOUT_SIZES: [usize; 8] = [16, 16, 5, 5, 5, 5, 4, 4];
const LAYOUT_WIDTH: usize = 60;

/// Where two units stand in their sentences, in the passage, and towards each other.
fn layout(passage: &Passage, pair: &Pair) -> [usize; 8] {
    let offset = |from: usize, to: usize| {
        let distance = [1, 2, 3, 4, 5, 7, 11].partition_point(|&step| step <= from.abs_diff(to));
        if pair.head == ROOT { 0 } else { 1 + distance + 7 * usize::from(from < to) }
    };
    let (head, dependent) = (&passage.units[pair.head], &passage.units[pair.dependent]);
    let edges = [head, dependent].map(|unit| {
        let sentence = &passage.sentences[unit.sentence];
        usize::from(unit.words.start == sentence.start) + 2 * usize::from(unit.words.end == sentence.end)
    });
    let last = passage.sentences.len() - 1;
    [
        offset(pair.head, pair.dependent),
        offset(head.sentence, dependent.sentence),
        edges[0],
        edges[1],
        head.sentence,
        dependent.sentence - 1,
        last - head.sentence,
        last - dependent.sentence,
    ]
}
