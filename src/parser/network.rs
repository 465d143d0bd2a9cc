//! The encoder with the parser's heads.
//!
//! A word's vector scores its category and its chain. The two words around each boundary make a vector for a phrase
//! that starts there and one for a phrase that ends there. Their product scores the span, and their sum its labels.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Mutex;

use super::MAX_WORDS;
use super::labels::Labels;
use super::scores::{Scorer, Span};
use crate::neural::ops::{self, Heads};
use crate::neural::{Encoder, Error, Groups, Linear, Pass, Pieces, Result, Tensor, Weights, Words};
use crate::penn;

pub struct Network {
    pub encoder: Encoder,
    labels: Labels,
    words: Linear,
    /// A word's part in the boundary after it, and in the one before it.
    sides: [Linear; 2],
    /// Three vectors for each boundary: as the start of a span, as its end, and as the start of a labelled phrase.
    roles: Linear,
    phrase_ends: Linear,
    phrases: Linear,
    heads: Heads,
    angles: Tensor,
}

/// What the network makes of a batch.
pub struct Outputs {
    /// A row of logits for each word.
    pub words: Tensor,
    /// A row for each boundary, with the logit of the span from it to each boundary of its sentence.
    pub spans: Tensor,
    pub boundaries: Groups,
    phrase_starts: Tensor,
    phrase_ends: Tensor,
}

impl Network {
    pub fn new(encoder: Encoder, labels: Labels, weights: &mut Weights) -> Result<Self> {
        let width = encoder.width();
        let heads = Heads { n_heads: (width / 64).clamp(1, 8), head_width: 32 };
        let (boundary_width, role_width) = (2 * heads.width(), heads.width());
        let mut linear = |name, n_inputs, n_outputs| Linear::new(weights, name, n_inputs, n_outputs);
        Ok(Self {
            words: linear("words", width, labels.word_sizes().iter().sum())?,
            sides: [linear("before", width, boundary_width)?, linear("after", width, boundary_width)?],
            roles: linear("roles", boundary_width, 3 * role_width)?,
            phrase_ends: linear("phrase_ends", boundary_width, role_width)?,
            phrases: linear("phrases", role_width, labels.phrase_sizes().iter().sum())?,
            angles: ops::angles(MAX_WORDS + 1, heads.head_width, encoder.device())?,
            heads,
            encoder,
            labels,
        })
    }

    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// Whether the heads are. The encoder may still be on a GPU.
    pub fn is_on_cpu(&self) -> bool {
        self.angles.device().is_cpu()
    }

    pub fn forward(&self, Words { vectors, groups }: &Words, pass: &Pass) -> Result<Outputs> {
        let vectors = pass.dropout(vectors)?;
        let boundaries = Groups::new(groups.lengths().iter().map(|n_words| n_words + 1), vectors.device())?;
        // The first boundary has no word before it, and the last has none after it.
        let each_boundary =
            || groups.ranges().flat_map(|words| (words.start..=words.end).map(move |at| (at, words.clone())));
        let before = each_boundary().map(|(at, words)| at.max(words.start + 1) - 1..at);
        let after = each_boundary().map(|(at, words)| at..words.end.min(at + 1));
        let sum = ops::means(&self.sides[0].forward(&vectors)?, before)?
            + ops::means(&self.sides[1].forward(&vectors)?, after)?;
        let hidden = pass.dropout(&ops::gelu(&sum?)?)?;

        // Turning starts and ends by their places lets their product depend on the span's length (Su et al. 2022).
        let roles = ops::rotate(&self.roles.forward(&hidden)?, &self.angles, &boundaries, self.heads)?;
        let width = self.heads.width();
        let role = |index: usize| roles.narrow(1, index * width, width)?.contiguous();
        let spans = ops::pairs(&(role(0)? * (width as f64).sqrt().recip())?, &role(1)?, &boundaries)?;
        Ok(Outputs {
            words: self.words.forward(&vectors)?,
            spans,
            boundaries,
            phrase_starts: role(2)?,
            phrase_ends: self.phrase_ends.forward(&hidden)?,
        })
    }

    /// A row of logits for each span, whose ends count the boundaries of the whole batch.
    pub fn phrases(&self, outputs: &Outputs, spans: impl Iterator<Item = Span> + Clone, pass: &Pass) -> Result<Tensor> {
        let starts = ops::select(&outputs.phrase_starts, spans.clone().map(|(start, _)| start))?;
        let ends = ops::select(&outputs.phrase_ends, spans.map(|(_, end)| end))?;
        self.phrases.forward(&pass.dropout(&ops::gelu(&(starts + ends)?)?)?)
    }

    /// The words' vectors on the heads' device. Threads take turns at a GPU.
    pub fn encode(&self, pieces: &[Pieces]) -> Result<Words> {
        static GPU: Mutex<()> = Mutex::new(());
        let device = self.angles.device();
        if self.encoder.device().same_device(device) {
            return self.encoder.encode(pieces, &Pass::inference());
        }
        let _turn = GPU.lock();
        let Words { vectors, groups } = self.encoder.encode(pieces, &Pass::inference())?;
        Ok(Words { vectors: vectors.to_device(device)?, groups: Groups::new(groups.lengths().to_vec(), device)? })
    }

    pub fn score(&self, encoded: &Words) -> Result<BatchScores<'_>> {
        let outputs = self.forward(encoded, &Pass::inference())?;
        Ok(BatchScores { network: self, words: values(&outputs.words)?, spans: values(&outputs.spans)?, outputs })
    }
}

pub fn values(tensor: &Tensor) -> Result<Vec<f32>> {
    Ok(tensor.flatten_all()?.to_vec1()?)
}

pub fn pieces(encoder: &Encoder, words: &[impl AsRef<str>]) -> Result<Pieces> {
    encoder.pieces(&words.iter().map(|word| plain(word.as_ref())).collect::<Vec<_>>())
}

/// A token as running text has it, so that no treebank's way of spelling quotes and brackets changes a parse.
pub fn plain(token: &str) -> Cow<'_, str> {
    match token {
        "``" | "''" | "“" | "”" => "\"".into(),
        "`" | "‘" => "'".into(),
        "—" => "--".into(),
        "…" => "...".into(),
        _ if token.contains(['’', '\\']) => token.replace('’', "'").replace("\\/", "/").replace("\\*", "*").into(),
        _ => penn::unescape(token),
    }
}

pub struct BatchScores<'a> {
    network: &'a Network,
    outputs: Outputs,
    words: Vec<f32>,
    spans: Vec<f32>,
}

impl BatchScores<'_> {
    pub fn sentences(&self) -> impl Iterator<Item = SentenceScores<'_>> {
        let row_len = self.network.labels.word_sizes().iter().sum::<usize>();
        let longest = self.outputs.boundaries.longest();
        self.outputs.boundaries.ranges().enumerate().map(move |(index, Range { start, end })| SentenceScores {
            batch: self,
            words: &self.words[(start - index) * row_len..(end - index - 1) * row_len],
            first_boundary: start,
            longest,
        })
    }
}

pub struct SentenceScores<'a> {
    batch: &'a BatchScores<'a>,
    words: &'a [f32],
    first_boundary: usize,
    longest: usize,
}

impl Scorer for SentenceScores<'_> {
    type Error = Error;

    fn words(&self) -> &[f32] {
        self.words
    }

    #[inline]
    fn span(&self, (start, end): Span) -> f32 {
        self.batch.spans[(self.first_boundary + start) * self.longest + end]
    }

    fn phrases(&self, spans: &[Span]) -> Result<Vec<f32>> {
        let spans = spans.iter().map(|(start, end)| (self.first_boundary + start, self.first_boundary + end));
        values(&self.batch.network.phrases(&self.batch.outputs, spans, &Pass::inference())?)
    }
}
