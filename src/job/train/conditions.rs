//! Training a detector of the conditions of events.

use anyhow::ensure;

use super::{Defaults, Training, japanese};
use crate::condition::detect::{
    Detector, Grammar, Joint, Language, Model, Ranker, Tagger, TaggerTask, Tools, annotated_sentences,
};
use crate::condition::{Comparison, Document, Types};
use crate::corpus::Corpus;
use crate::japanese::train::Material;
use crate::job::conditions::{compare, read};
use crate::job::{Remarks, Result};
use crate::neural::Schedule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// Find the cue, its events, then its other edge; trains in seconds, and uses none of the training options
    Ranker,
    /// For Japanese: the ranker averaged with the Japanese network, which is trained further
    Joint,
    /// The paper's baseline: mark the event and tag one sentence B, I and O with an encoder
    Bio,
}

impl Method {
    pub fn defaults(self) -> Defaults {
        if self == Self::Joint {
            let schedule = Schedule { n_epochs: 4, batch_size: 300, head_rate: 5e-4, ..Schedule::default() };
            return Defaults { schedule, ..japanese::defaults() };
        }
        let schedule = Schedule { n_epochs: 4, batch_size: 400, ..Schedule::default() };
        Defaults { encoder: "paraphrase-multilingual-MiniLM-L12-v2", rank: 16, schedule, built_in: Vec::new() }
    }
}

pub struct Lessons<'a> {
    /// brat files, all in one language.
    pub documents: Corpus,
    pub development: Option<Corpus>,
    pub method: Method,
    /// In place of the ranker's built-in one.
    pub grammar: Option<Grammar>,
    pub types: &'a Types,
    pub tools: Tools,
}

impl Lessons<'_> {
    /// Gives `keep` the model, and then scores it on the development documents if there are any.
    pub fn train(
        self,
        mut training: Training,
        remarks: &Remarks,
        keep: impl FnOnce(&[u8]) -> Result<()>,
    ) -> Result<Option<Comparison>> {
        let Self { documents, development, method, grammar, types, tools } = self;
        let documents = read(&documents, types, remarks)?;
        let development = development.map_or(Ok(Vec::new()), |corpus| read(&corpus, types, remarks))?;
        ensure!(!remarks.has_faults(), "no model was trained, because of the errors above");
        let language = Language::of_training_data(&documents)?;
        let ranker = || Ranker::train(&documents, grammar.unwrap_or_else(|| Grammar::built_in(language)), &tools);
        let bytes = match method {
            Method::Ranker => ranker()?.to_bytes(),
            Method::Joint => {
                let material = Material { sentences: annotated_sentences(&documents, &[], &tools)?, ..<_>::default() };
                Joint::seal(&ranker()?.to_bytes(), &japanese::network(&mut training, &material, tools.analyzer()?)?)
            }
            Method::Bio => tagger(&mut training, language, [&documents, &development], &tools)?,
        };
        keep(&bytes)?;
        if development.is_empty() {
            return Ok(None);
        }
        let redone =
            Detector::new(Model::from_bytes(&bytes, "the new model", &training.hub)?, tools).redo(&development)?;
        compare(&development, &redone, remarks).map(Some)
    }
}

fn tagger(
    training: &mut Training,
    language: Language,
    [documents, development]: [&[Document]; 2],
    tools: &Tools,
) -> Result<Vec<u8>> {
    let (encoder, mut weights) = training.encoder(Tagger::words(language, documents, tools)?)?;
    let tagger = Tagger::new(language, encoder, &mut weights)?;
    let task = TaggerTask { tagger: &tagger, development: tagger.examples(development, tools)? };
    training.run(&task, &tagger.examples(documents, tools)?, &weights)?;
    Ok(tagger.to_bytes(&weights)?)
}
