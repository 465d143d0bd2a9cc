//! The layers above the encoder, and their file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::pairs::{Pair, Pairs, mean_rows};
use super::passage::{MOST_WORDS, N_FORMS, Passage};
use crate::kwdlc::Relation;
use crate::neural::{
    Biaffine, Encoder, Error, Hub, Init, Kind, Layers, Linear, Mlp, ModelFile, Pass, Result, Shape, Tensor, Weights,
    Words, ops,
};

pub const KIND: Kind = Kind { name: "Japanese", version: 1 };
/// Of conditions: proper, of time and of place.
pub const N_KINDS: usize = 3;
const WIDTH: usize = 256;
const SHAPE: Shape = Shape { n_layers: 1, width: WIDTH, n_heads: 8, inner_width: 2 * WIDTH, piece_width: WIDTH };

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Settings {
    /// What standardises the encoder's vectors. XLM-R's are nearly all alike without it.
    pub means: Vec<f32>,
    pub scales: Vec<f32>,
    /// Whether its last training taught it clauses and their relations, and whether conditions. A head that is left
    /// out no longer fits the layers under it.
    pub knows_clauses: bool,
    pub knows_conditions: bool,
}

pub struct Network {
    pub(super) settings: Settings,
    pub(super) encoder: Encoder,
    narrow: Linear,
    forms: Tensor,
    layers: Layers,
    /// Whether a word ends a clause.
    pub(super) ends: Mlp,
    /// No relation, or one of [`Relation::ALL`].
    relations: Pairs,
    /// Whether a word is an event.
    pub(super) events: Mlp,
    /// Whether a word ends no condition, or one of each kind.
    pub(super) cues: Mlp,
    /// Whether the phrase that ends at a word belongs to an event, and where that phrase starts.
    pub(super) links: Pairs,
    pub(super) starts: Biaffine,
}

/// Why the built-in network could not be loaded, and what a user with no connection can do instead.
pub fn explain(error: Error) -> String {
    match error {
        Error::Download { .. } => format!("{error}\nor choose the model `fast`, which needs no download"),
        error => error.to_string(),
    }
}

impl Network {
    pub(super) fn new(settings: Settings, encoder: Encoder, weights: &mut Weights) -> Result<Self> {
        Ok(Self {
            narrow: Linear::new(weights, "japanese.narrow", encoder.width(), WIDTH)?,
            forms: weights.get("japanese.forms", &[N_FORMS, WIDTH], Init::Random(0.3))?,
            layers: Layers::above_encoder(weights, SHAPE, MOST_WORDS)?,
            ends: Mlp::new(weights, "japanese.ends", WIDTH, WIDTH / 2, 2)?,
            relations: Pairs::new(weights, "japanese.relations", 3 * WIDTH, 1 + Relation::ALL.len())?,
            events: Mlp::new(weights, "japanese.events", WIDTH, WIDTH / 2, 2)?,
            cues: Mlp::new(weights, "japanese.cues", WIDTH, WIDTH, 1 + N_KINDS)?,
            links: Pairs::new(weights, "japanese.links", WIDTH, 2)?,
            starts: Biaffine::new(weights, "japanese.starts", WIDTH, WIDTH / 2, 1)?,
            settings,
            encoder,
        })
    }

    /// Its encoder is downloaded once.
    pub fn built_in(hub: &Hub) -> Result<Self> {
        Self::open(ModelFile::parse_any(treeform_model_japanese::NETWORK, "the built-in Japanese model")?, hub)
    }

    pub fn open(file: ModelFile, hub: &Hub) -> Result<Self> {
        let file = file.of_kind(KIND)?;
        let settings = file.settings()?;
        let (encoder, mut weights) = file.open(hub)?;
        Self::new(settings, encoder, &mut weights)
    }

    pub fn to_bytes(&self, weights: &Weights) -> Result<Vec<u8>> {
        ModelFile::write(KIND, &self.settings, &self.encoder, weights)
    }

    pub fn knows_clauses(&self) -> bool {
        self.settings.knows_clauses
    }

    pub fn knows_conditions(&self) -> bool {
        self.settings.knows_conditions
    }

    /// A vector for each word of one or more passages.
    pub(super) fn read(&self, passages: &[&Passage], pass: &Pass) -> Result<Words> {
        let Words { vectors, groups } = self.encoder.encode(passages.iter().map(|passage| &passage.pieces), pass)?;
        let row = |numbers: &[f32]| Tensor::new(numbers, vectors.device());
        let standard =
            vectors.broadcast_sub(&row(&self.settings.means)?)?.broadcast_mul(&row(&self.settings.scales)?)?;
        let forms = passages.iter().flat_map(|passage| &passage.words).map(|word| word.forms);
        let inputs = [self.narrow.forward(&pass.dropout(&standard)?)?, pass.dropout(&mean_rows(&self.forms, forms)?)?];
        Ok(Words { vectors: pass.dropout(&self.layers.forward(inputs, &groups, pass)?)?, groups })
    }

    /// For each word's vector, whether it ends a clause.
    pub(super) fn are_ends(&self, vectors: &Tensor) -> Result<Vec<bool>> {
        Ok(chances(&self.ends.forward(vectors, &Pass::inference())?)?.iter().map(|chances| chances[1] > 0.5).collect())
    }

    /// The scores of [`clause_pairs`] for each passage in turn, given the words of its clauses; none if there is no pair.
    pub(super) fn relation_scores(
        &self,
        words: &Words,
        passages: &[(&Passage, &[Range<usize>])],
        pass: &Pass,
    ) -> Result<Option<Tensor>> {
        let (mut parts, mut pairs) = (Vec::new(), Vec::new());
        for (&(passage, clauses), rows) in passages.iter().zip(words.groups.ranges()) {
            let n_stops = |words: Range<usize>| passage.count(words, |word| word.is_stop);
            pairs.extend(clause_pairs(clauses.len()).map(|[first, second]| Pair {
                rows: [parts.len() + first, parts.len() + second],
                counts: [
                    second - first,
                    n_stops(clauses[first].end - 1..clauses[second].start),
                    n_stops(clauses[first].clone()),
                    n_stops(clauses[second].clone()),
                ],
            }));
            // Connectives stand at a clause's two ends.
            parts.extend(clauses.iter().map(|clause| {
                let last = passage.last_spoken(clause.clone());
                [clause.start..clause.start + 1, clause.clone(), last..last + 1]
                    .map(|words| rows.start + words.start..rows.start + words.end)
            }));
        }
        if pairs.is_empty() {
            return Ok(None);
        }
        let clauses = ops::means(&words.vectors, parts.as_flattened().iter().cloned())?;
        self.relations.forward(&clauses.reshape((parts.len(), 3 * WIDTH))?, &pairs, pass).map(Some)
    }
}

/// Each clause with each later one.
pub(super) fn clause_pairs(n_clauses: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..n_clauses).flat_map(move |first| (first + 1..n_clauses).map(move |second| [first, second]))
}

/// The link from the phrase that ends at `cue` to an event, in a passage whose rows start at `offset`.
pub(super) fn link(passage: &Passage, offset: usize, cue: usize, event: usize) -> Pair {
    let n_commas = |words| passage.count(words, |word| word.is_comma);
    let counts = [
        event.saturating_sub(cue),
        n_commas(cue..event),
        n_commas(event..passage.words.len()),
        passage.words.len() - event,
    ];
    Pair { rows: [offset + cue, offset + event], counts }
}

/// The softmax of each row.
pub(super) fn chances(scores: &Tensor) -> Result<Vec<Vec<f32>>> {
    Ok(ops::log_softmax(scores)?.exp()?.to_vec2()?)
}
