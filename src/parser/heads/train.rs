//! Training a head. The encoder is run once over the sentences, and its vectors are kept in memory.

use std::path::PathBuf;

use rayon::prelude::*;

use super::trunk::{Scale, Spelling, spelling};
use super::{Annotator, Head, Settings};
use crate::gcg::Graph;
use crate::neural::{DType, Device, Error, Groups, Host, ModelFile, Pass, Result, Scores, Shape, Start, Task, Tensor};
use crate::neural::{Weights, Words};
use crate::parser::{MAX_WORDS, Parser};

const BATCH_SENTENCES: usize = 32;
/// How many sentences show the scale of the encoder's numbers.
const SAMPLE_SENTENCES: usize = 256;

pub struct Example<H: Head> {
    /// Scaled, in sixteen bits.
    vectors: Tensor,
    spellings: Vec<Spelling>,
    targets: H::Targets,
}

pub struct Trainer<'a, H: Head> {
    annotator: Annotator<H>,
    shape: Shape,
    rules: &'a H::Rules,
    development: Vec<H::Sentence>,
    development_vectors: Vec<Tensor>,
    checksum: String,
}

impl<'a, H: Head> Trainer<'a, H> {
    /// Whether a sentence can be trained or scored on.
    pub fn takes(sentence: &H::Sentence) -> bool {
        (1..=MAX_WORDS).contains(&H::words(sentence).len())
    }

    /// A trained `start` must be a head of this kind, for any parser of the same width. A small one gives the shape.
    pub fn new(
        (parser, rules): (&Parser, &'a H::Rules),
        sentences: &[H::Sentence],
        development: Vec<H::Sentence>,
        (start, seed): (&Start, u64),
    ) -> Result<(Self, Vec<Example<H>>, Weights)> {
        let sample = sentences.iter().step_by(sentences.len().div_ceil(SAMPLE_SENTENCES).max(1));
        let scale = Scale::of(&parser.encode_for_heads(&sample.map(H::words).collect::<Vec<_>>())?.vectors)?;
        let (shape, mut weights) = match start {
            Start::Trained { model, .. } => model.resume_head(H::KIND, seed)?,
            Start::Small { shape, .. } => (*shape, Weights::fresh(seed, &Device::Cpu)),
            Start::Pretrained { .. } => (default_shape(scale.width()), Weights::fresh(seed, &Device::Cpu)),
        };
        let labels = H::labels_of(sentences, rules);
        if let Some(earlier) = weights.earlier_settings::<Settings<Scale, H::Labels>>(H::KIND)? {
            H::carry_over(&earlier.labels, &labels, &mut weights)?;
        }
        let annotator = Annotator::<H>::new(shape, Settings { scale, labels }, &mut weights)?;
        let example = |(sentence, vectors): (&H::Sentence, Tensor)| {
            let spellings = H::words(sentence).into_iter().map(spelling).collect();
            Example { vectors, spellings, targets: annotator.head.targets(sentence) }
        };
        let examples = sentences.iter().zip(vectors::<H>(parser, &annotator.scale, sentences)?).map(example).collect();
        let development_vectors = vectors::<H>(parser, &annotator.scale, &development)?;
        let checksum = parser.checksum.clone();
        Ok((Self { annotator, shape, rules, development, development_vectors, checksum }, examples, weights))
    }

    /// The bytes of the head's file, which says that its parser is called `parser`.
    pub fn model(&self, parser: PathBuf, weights: &Weights) -> Result<Vec<u8>> {
        let settings = Settings { scale: &self.annotator.scale, labels: self.annotator.head.labels() };
        let host = Host { name: parser, checksum: self.checksum.clone() };
        ModelFile::write_head(H::KIND, &settings, (host, self.shape), weights)
    }

    fn score(&self) -> anyhow::Result<Scores> {
        let mut predicted = Vec::new();
        let batches = self.development.chunks(BATCH_SENTENCES).zip(self.development_vectors.chunks(BATCH_SENTENCES));
        for (sentences, vectors) in batches {
            let forms: Vec<_> = sentences.iter().map(H::words).collect();
            for sentence in self.annotator.predict_scaled(joined(vectors)?, &forms)? {
                predicted.push(self.annotator.finish(vec![sentence], self.rules, &|| Ok(Graph::default()))?);
            }
        }
        H::score(&self.development, predicted)
    }
}

/// Small beside the encoder, so that the head adds little to its time.
fn default_shape(n_inputs: usize) -> Shape {
    let (width, inner_width) = if n_inputs >= 1024 { (256, 384) } else { (192, 256) };
    Shape { n_layers: 2, width, n_heads: width / 32, inner_width, piece_width: width }
}

fn vectors<H: Head>(parser: &Parser, scale: &Scale, sentences: &[H::Sentence]) -> Result<Vec<Tensor>> {
    let of_batch = |batch: &[H::Sentence]| -> Result<Vec<Tensor>> {
        let Words { vectors, groups } = parser.encode_for_heads(&batch.iter().map(H::words).collect::<Vec<_>>())?;
        let vectors = scale.apply(&vectors)?.to_dtype(DType::F16)?;
        groups.ranges().map(|rows| Ok(vectors.narrow(0, rows.start, rows.len())?)).collect()
    };
    Ok(sentences.par_chunks(BATCH_SENTENCES).map(of_batch).collect::<Result<Vec<_>>>()?.concat())
}

fn joined(sentences: &[impl AsRef<Tensor>]) -> Result<Words> {
    let groups = Groups::new(sentences.iter().map(|vectors| vectors.as_ref().dims()[0]), &Device::Cpu)?;
    Ok(Words { vectors: Tensor::cat(sentences, 0)?.to_dtype(DType::F32)?, groups })
}

impl<H: Head> Task for Trainer<'_, H> {
    type Example = Example<H>;

    fn size(&self, example: &Example<H>) -> usize {
        example.spellings.len()
    }

    fn loss(&self, batch: &[&Example<H>], pass: &Pass) -> Result<Tensor> {
        let scaled = joined(&batch.iter().map(|example| &example.vectors).collect::<Vec<_>>())?;
        let spellings: Vec<_> = batch.iter().flat_map(|example| &example.spellings).copied().collect();
        let words = self.annotator.trunk.forward(scaled, &spellings, pass)?;
        self.annotator.head.loss(&words, &batch.iter().map(|example| &example.targets).collect::<Vec<_>>(), pass)
    }

    fn evaluate(&self) -> Result<Scores> {
        if self.development.is_empty() {
            return Ok(Scores::new());
        }
        self.score().map_err(|error| Error::File { name: "the development data".into(), problem: error.to_string() })
    }
}
