//! Training a parser on Penn trees or derivations.

use anyhow::ensure;

use super::{Defaults, Training};
use crate::corpus::Corpus;
use crate::gcg::{self, Grammar};
use crate::job::{Remarks, Result};
use crate::neural::{self, Hub, Schedule};
use crate::parser::Model;
use crate::parser::train::{Makers, Samples, Teacher, Trainer};
use crate::tree::Tree;

pub fn defaults() -> Defaults {
    let schedule = Schedule { n_epochs: 10, batch_size: 2000, ..Schedule::default() };
    Defaults { encoder: "roberta-base", rank: 32, schedule, built_in: Model::BUILT_IN.to_vec() }
}

pub struct Lessons<'a> {
    pub grammar: &'a Grammar,
    /// Each with how many times its sentences count.
    pub treebanks: Vec<(Corpus, f64)>,
    pub makers: &'a Makers,
    /// So many times as many sentences as usual are made.
    pub made: f64,
    pub teaching: Option<Teaching>,
    pub development: Option<Corpus>,
}

/// A model to learn from, and plain text for it to parse.
pub struct Teaching {
    pub model: Model,
    pub hub: Hub,
    pub text: Option<Corpus>,
}

impl Lessons<'_> {
    /// The trees that training would make from those of the treebanks.
    pub fn made_trees(&self, seed: u64, remarks: &Remarks) -> Result<Vec<Tree>> {
        Ok(self.read(seed, remarks)?.make(self.made))
    }

    pub fn train(&self, mut training: Training, remarks: &Remarks) -> Result<Vec<u8>> {
        let mut samples = self.read(training.schedule.seed, remarks)?;
        remarks.comment(samples.summary.counts());
        let teacher = self.teaching.as_ref().map(|it| it.teach(self.grammar, &mut samples, remarks)).transpose()?;
        let mut development = Vec::new();
        if let Some(corpus) = &self.development {
            development.extend(remarks.all_ok(gcg::read_graphs(corpus, self.grammar))?.into_iter().map(|read| read.1));
            ensure!(!development.is_empty(), "{} has no tree to score the model on", remarks.style().option("dev"));
        }

        let (made, n_skipped) = (samples.of_made(&samples.make(self.made))?, samples.n_skipped);
        let mut samples = samples.balanced();
        ensure!(!samples.is_empty(), "no tree has a whole derivation, so there is nothing to train on");
        remarks.comment(format_args!(
            "training on {} sentences and {} made from them; {n_skipped} have no whole derivation or are too long",
            samples.len(),
            made.len()
        ));
        samples.extend(made);
        let (encoder, mut weights) = training.encoder(samples.iter().flat_map(|sample| sample.plain_words()))?;
        let (trainer, examples) =
            Trainer::new(self.grammar, (encoder, &mut weights), &samples, development, teacher.as_ref())?;
        drop((samples, teacher));
        training.run(&trainer, &examples, &weights)?;
        Ok(trainer.model(&weights)?)
    }

    fn read(&self, seed: u64, remarks: &Remarks) -> Result<Samples<'_>> {
        let mut samples = Samples::new(self.grammar, self.makers, seed);
        for (corpus, weight) in &self.treebanks {
            remarks.faults(samples.add_treebank(&self.grammar.screen(corpus.clone()), *weight))?;
        }
        Ok(samples)
    }
}

impl Teaching {
    /// Adds the teacher's analyses of the text to the samples.
    fn teach(&self, grammar: &Grammar, samples: &mut Samples, remarks: &Remarks) -> Result<Teacher> {
        let teacher = Teacher::load(&self.model, grammar, &self.hub, &neural::training_device()?)?;
        if let Some(text) = &self.text {
            remarks.faults(teacher.annotate(text, samples)?)?;
        }
        Ok(teacher)
    }
}
