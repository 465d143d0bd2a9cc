//! Training the Japanese network of clauses, their relations, and conditions.

use anyhow::ensure;

use super::{Defaults, Training};
use crate::condition::Types;
use crate::condition::detect::{Tools, annotated_sentences};
use crate::corpus::Corpus;
use crate::japanese::train::{Material, Trainer};
use crate::job::discourse::read_kwdlc;
use crate::job::{Remarks, Result, conditions};
use crate::neural::Schedule;
use crate::text::japanese::Analyzer;

pub fn defaults() -> Defaults {
    let schedule = Schedule { n_epochs: 4, batch_size: 600, head_rate: 1e-3, ..Schedule::default() };
    Defaults {
        encoder: "xlm-roberta-base",
        rank: 16,
        schedule,
        built_in: vec![("default", treeform_model_japanese::NETWORK)],
    }
}

pub struct Lessons<'a> {
    /// KWDLC's discourse files.
    pub clauses: Option<Corpus>,
    /// brat files.
    pub conditions: Option<Corpus>,
    /// The same texts with any other phrases marked as conditions.
    pub phrases: Option<Corpus>,
    pub types: &'a Types,
    pub tools: &'a Tools,
}

impl Lessons<'_> {
    pub fn train(&self, mut training: Training, remarks: &Remarks) -> Result<Vec<u8>> {
        let brat = |corpus: &Option<Corpus>| {
            corpus.as_ref().map_or(Ok(Vec::new()), |corpus| conditions::read(corpus, self.types, remarks))
        };
        let material = Material {
            documents: self.clauses.as_ref().map_or(Ok(Vec::new()), |corpus| read_kwdlc(corpus, remarks))?,
            sentences: annotated_sentences(&brat(&self.conditions)?, &brat(&self.phrases)?, self.tools)?,
        };
        ensure!(!remarks.has_faults(), "no model was trained, because of the errors above");
        let (n_documents, n_sentences) = (material.documents.len(), material.sentences.len());
        remarks.comment(format_args!("training on {n_documents} documents of clauses and {n_sentences} sentences"));
        network(&mut training, &material, self.tools.analyzer()?)
    }
}

pub(super) fn network(training: &mut Training, material: &Material, analyzer: &Analyzer) -> Result<Vec<u8>> {
    let (encoder, mut weights) = training.encoder(material.words(analyzer))?;
    let (trainer, examples) = Trainer::new((encoder, &mut weights), material, analyzer)?;
    training.run(&trainer, &examples, &weights)?;
    Ok(trainer.network.to_bytes(&weights)?)
}
