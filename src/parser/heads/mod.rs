//! Further analyses from the parser's own pass of its encoder: Penn trees and Universal Dependencies.
//!
//! ```text
//! the encoder's vectors --trunk: two more layers--> vectors --head--> a tree --scripts--> its indices or further arcs
//! ```
//!
//! The encoder stays as the parser has it, so a head is a small file of its own, which fits one parser only.

mod classes;
mod lemma;
mod pairs;
mod penn;
pub mod spans;
mod train;
mod trunk;
mod ud;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::penn::Penn;
pub use self::ud::Ud;
pub use train::Trainer;

use super::{Model, Parser};
use crate::gcg::Graph;
use crate::neural::{self, Error, Kind, ModelFile, Pass, Scores, Shape, Tensor, Weights, Words};
use trunk::{Scale, Spelling, Trunk, spelling};

/// Gives the dependencies of the sentence's derivation, which may take a search.
pub type Derive<'a> = &'a dyn Fn() -> Result<Graph>;

/// What one kind of analysis needs, to be learnt and to be given.
pub trait Head: Sized + Sync {
    const KIND: Kind;
    /// The heads of the built-in parsers, by their names.
    const BUILT_IN: &'static [(&'static str, &'static [u8])];

    type Sentence: Sync;
    type Labels: Serialize + DeserializeOwned;
    /// A sentence as numbers.
    type Targets: Send;
    /// The scripts that finish an analysis.
    type Rules: Sync;

    fn words(sentence: &Self::Sentence) -> Vec<&str>;
    fn labels_of(sentences: &[Self::Sentence], rules: &Self::Rules) -> Self::Labels;
    /// Keeps an earlier model's weights for the labels that stay.
    fn carry_over(old: &Self::Labels, new: &Self::Labels, weights: &mut Weights) -> neural::Result<()>;
    fn new(labels: Self::Labels, width: usize, weights: &mut Weights) -> neural::Result<Self>;
    fn labels(&self) -> &Self::Labels;
    fn targets(&self, sentence: &Self::Sentence) -> Self::Targets;
    /// The mean loss for each word.
    fn loss(&self, words: &Words, targets: &[&Self::Targets], pass: &Pass) -> neural::Result<Tensor>;
    fn predict(&self, words: &Words, batch: &[Vec<&str>]) -> neural::Result<Vec<Self::Sentence>>;
    /// One analysis from those of a sentence's parts. A sentence with no words has no part.
    fn join(parts: Vec<Self::Sentence>) -> Self::Sentence;
    fn finish(&self, sentence: &mut Self::Sentence, rules: &Self::Rules, derive: Derive) -> Result<()>;
    fn score(gold: &[Self::Sentence], test: Vec<Self::Sentence>) -> Result<Scores>;
}

#[derive(Serialize, Deserialize)]
struct Settings<S, L> {
    scale: S,
    labels: L,
}

/// A trained head with its trunk.
pub struct Annotator<H> {
    scale: Scale,
    trunk: Trunk,
    head: H,
}

impl<H: Head> Annotator<H> {
    /// The head in the file that `model` names, or else the built-in one for this parser.
    pub fn load(model: &Model, parser: &Parser) -> neural::Result<Self> {
        let own = match model {
            Model::File(path) => Some(ModelFile::read_any(path)?).filter(|file| file.is_of(H::KIND)),
            _ => None,
        };
        let fitting = H::BUILT_IN.iter().find(|(name, _)| Model::built_in_name(&parser.checksum) == Some(name));
        let (task, name) = (H::KIND.name, model.name());
        let file = match (own, fitting) {
            (Some(file), _) => file,
            (None, Some((name, bytes))) => {
                ModelFile::parse(bytes, &format!("the {name} model's {task} head"), H::KIND)?
            }
            (None, None) => {
                let problem = format!("this parser has no {task} head; make one with `train {task} --parser {name}`");
                return Err(Error::File { name, problem });
            }
        };
        let settings = file.settings()?;
        let (shape, mut weights) = file.open_head(&parser.checksum)?;
        Self::new(shape, settings, &mut weights)
    }

    fn new(shape: Shape, settings: Settings<Scale, H::Labels>, weights: &mut Weights) -> neural::Result<Self> {
        let Settings { scale, labels } = settings;
        let trunk = Trunk::new(weights, scale.width(), shape)?;
        Ok(Self { scale, trunk, head: H::new(labels, shape.width, weights)? })
    }

    /// The unfinished analyses of some parts of sentences, from the encoder's vectors.
    pub(super) fn predict(&self, encoded: &Words, batch: &[Vec<&str>]) -> neural::Result<Vec<H::Sentence>> {
        let scaled = Words { vectors: self.scale.apply(&encoded.vectors)?, groups: encoded.groups.clone() };
        self.predict_scaled(scaled, batch)
    }

    fn predict_scaled(&self, scaled: Words, batch: &[Vec<&str>]) -> neural::Result<Vec<H::Sentence>> {
        let spellings: Vec<Spelling> = batch.iter().flatten().map(|word| spelling(word)).collect();
        self.head.predict(&self.trunk.forward(scaled, &spellings, &Pass::inference())?, batch)
    }

    /// A sentence's analysis from those of its parts.
    pub(super) fn finish(&self, parts: Vec<H::Sentence>, rules: &H::Rules, derive: Derive) -> Result<H::Sentence> {
        let mut sentence = H::join(parts);
        self.head.finish(&mut sentence, rules, derive).map(|()| sentence)
    }
}
