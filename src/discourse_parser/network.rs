//! One pass of the encoder over a document, from which small layers score boundaries, connectives and pairs.

use super::cues::Cues;
use super::inventory::{Boundary, Repertoire};
use super::scorer::Scorer;
use super::splitter::Splitter;
use crate::neural::{Encoder, Kind, Mlp, Pass, Result, Tensor, Weights, Words, ops};

pub const KIND: Kind = Kind { name: "discourse", version: 1 };

const BOUNDARY_WIDTH: usize = 128;
const CONNECTIVE_WIDTH: usize = 192;

pub struct Network {
    pub encoder: Encoder,
    pub repertoire: Repertoire,
    /// For each scheme and each framework, the scorer's output for each label.
    pub scheme_columns: Vec<Vec<usize>>,
    pub framework_columns: Vec<Vec<usize>>,
    boundaries: Mlp,
    /// Scores a word as outside a connective, as its first word, and as a later one.
    pub connectives: Option<Mlp>,
    /// A segmenter has none.
    pub scorer: Option<Scorer>,
    /// Only for schemes of RST trees.
    pub splitter: Option<Splitter>,
    pub cues: Option<Cues>,
}

/// For some words, the scores of going on and of starting anew.
pub struct Starts {
    pub of_units: Tensor,
    /// A plain model has none.
    pub of_sentences: Option<Tensor>,
}

impl Network {
    pub fn new(encoder: Encoder, repertoire: Repertoire, weights: &mut Weights) -> Result<Self> {
        if let Some(earlier) = weights.earlier_settings(KIND)? {
            carry_over(&earlier, &repertoire, weights)?;
        }
        let (width, n_boundaries) = (encoder.width(), repertoire.boundaries().len());
        let boundaries = Mlp::new(weights, "boundaries", 2 * width, BOUNDARY_WIDTH, 2 * n_boundaries)?;
        let scorer = repertoire.parses().then(|| Scorer::new(weights, width, &repertoire)).transpose()?;
        let connectives = || Mlp::new(weights, "connectives", width, CONNECTIVE_WIDTH, 3);
        let has_splitter = repertoire.schemes.iter().any(|scheme| scheme.has_heights);
        let has_cues = repertoire.has_connectives && !repertoire.frameworks.is_empty();
        Ok(Self {
            encoder,
            scheme_columns: repertoire.columns(&repertoire.schemes),
            framework_columns: repertoire.columns(&repertoire.frameworks),
            boundaries,
            connectives: repertoire.has_connectives.then(connectives).transpose()?,
            scorer,
            splitter: has_splitter.then(|| Splitter::new(weights, &repertoire)).transpose()?,
            cues: has_cues.then(|| Cues::new(weights, width)).transpose()?,
            repertoire,
        })
    }

    pub fn read<W: AsRef<str>>(&self, texts: &[impl AsRef<[W]>], pass: &Pass) -> Result<Words> {
        let pieces = texts.iter().map(|words| Ok(self.encoder.pieces(words.as_ref())?.with_root()));
        self.encoder.encode(&pieces.collect::<Result<Vec<_>>>()?, pass)
    }

    /// Takes the row and the scheme of each word. There must be a word.
    pub fn starts(&self, vectors: &Tensor, words: &[(usize, usize)], pass: &Pass) -> Result<Starts> {
        let neighbours = ops::select(vectors, words.iter().flat_map(|&(row, _)| [row - 1, row]))?;
        let scores = self.boundaries.forward(&pass.dropout(&neighbours.reshape((words.len(), ()))?)?, pass)?;
        if self.repertoire.is_plain {
            return Ok(Starts { of_units: scores, of_sentences: None });
        }
        let (n_kinds, scores) = (scores.dim(1)? / 2, scores.reshape(((), 2))?);
        let of_kind = |kind: fn(usize) -> usize| {
            ops::select(&scores, words.iter().enumerate().map(|(at, &(_, scheme))| at * n_kinds + kind(scheme)))
        };
        let of_units = (of_kind(|_| 0)? + of_kind(|scheme| 2 + scheme)?)?;
        Ok(Starts { of_units, of_sentences: Some(of_kind(|_| 1)?) })
    }

    /// For each word of one text, from the root's 0, the logarithm of the odds that it starts a unit and, unless the
    /// model is plain, that it starts a sentence.
    pub fn start_odds(&self, words: &Words, scheme: usize) -> Result<[Vec<f32>; 2]> {
        let rows = Vec::from_iter((1..words.groups.n_rows()).map(|word| (word, scheme)));
        if rows.is_empty() {
            return Ok(Default::default());
        }
        let Starts { of_units, of_sentences } = self.starts(&words.vectors, &rows, &Pass::inference())?;
        let odds = |starts: Tensor| -> Result<_> {
            Ok([0.0].into_iter().chain(starts.to_vec2::<f32>()?.iter().map(|scores| scores[1] - scores[0])).collect())
        };
        Ok([odds(of_units)?, of_sentences.map_or(Ok(Vec::new()), odds)?])
    }
}

/// Keeps what an earlier model has learnt of the schemes and labels that the new one has too.
fn carry_over(earlier: &Repertoire, new: &Repertoire, weights: &mut Weights) -> Result<()> {
    let rows = |repertoire: &Repertoire| -> Vec<(Boundary, bool)> {
        repertoire.boundaries().into_iter().flat_map(|kind| [(kind.clone(), false), (kind, true)]).collect()
    };
    let names = |repertoire: &Repertoire| Vec::from_iter(repertoire.schemes.iter().map(|scheme| scheme.name.clone()));
    weights.carry_over("boundaries.output", &rows(earlier), &rows(new))?;
    weights.carry_over("schemes", &names(earlier), &names(new))?;
    weights.carry_over("joins.output", &earlier.joins(), &new.joins())?;
    weights.carry_over("scores.output", &earlier.outputs(), &new.outputs())
}
