//! Training a parser's further heads, for Universal Dependencies and for Penn trees.

use anyhow::ensure;

use super::{Defaults, Training};
use crate::conllu::{self, Analysis, Sentence};
use crate::corpus::{Corpus, Location};
use crate::job::ud::trees_with_words;
use crate::job::{Models, Remarks, Result};
use crate::neural::Schedule;
use crate::parser::heads::{Head, Penn, Trainer, Ud};
use crate::parser::train::Makers;
use crate::parser::{MAX_WORDS, Model};
use crate::traces::Style;
use crate::tree::Tree;
use crate::ud;

pub fn defaults<H: Head>() -> Defaults {
    let schedule = Schedule { n_epochs: 15, batch_size: 700, head_rate: 1.5e-3, dropout: 0.15, ..Schedule::default() };
    Defaults { encoder: "", rank: 0, schedule, built_in: H::BUILT_IN.to_vec() }
}

pub struct Lessons {
    pub treebank: Corpus,
    pub development: Option<Corpus>,
    /// The parser whose encoder the head reads.
    pub parser: Model,
}

impl Lessons {
    pub fn train_ud(self, grammar: &ud::Grammar, training: Training, remarks: &Remarks) -> Result<Vec<u8>> {
        let sentences = ud_sentences(&self.treebank, remarks)?;
        self.train::<Ud>(grammar, &sentences, ud_sentences, training, remarks)
    }

    pub fn train_penn(self, style: &Style, training: Training, remarks: &Remarks) -> Result<Vec<u8>> {
        let trees = prepared_penn_trees(&self.treebank, (style, &Makers::english()?), remarks)?;
        self.train::<Penn>(style, &trees, penn_trees, training, remarks)
    }

    fn train<H: Head>(
        self,
        rules: &H::Rules,
        sentences: &[H::Sentence],
        read_development: fn(&Corpus, &Remarks) -> Result<Vec<H::Sentence>>,
        mut training: Training,
        remarks: &Remarks,
    ) -> Result<Vec<u8>> {
        let development = self.development.map_or(Ok(Vec::new()), |corpus| read_development(&corpus, remarks))?;
        remarks.note(format_args!("training on {} sentences", sentences.len()));
        let models = Models { parser: self.parser, hub: std::mem::take(&mut training.hub), ..Models::default() };
        let start = (&training.start, training.schedule.seed);
        let (trainer, examples, weights) = Trainer::<H>::new((models.parser()?, rules), sentences, development, start)?;
        training.run(&trainer, &examples, &weights)?;
        Ok(trainer.model(models.parser.name().into(), &weights)?)
    }
}

/// The sentences of some CoNLL-U files that a head can learn from. Each must have a tree.
fn ud_sentences(corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Analysis>> {
    let read = |sentence: &Sentence, location: Location| match Analysis::of(sentence) {
        analysis if analysis.words.is_empty() || analysis.is_tree() => Ok(analysis),
        _ => {
            Err(location.error("the heads of this sentence do not form a tree under one word whose relation is `root`"))
        }
    };
    let mut sentences = Vec::new();
    conllu::map_sentences(corpus, read, |sentence| remarks.ok(sentence.flatten()).map(|read| sentences.extend(read)))?;
    usable::<Ud>(sentences, remarks)
}

/// The trees to score a head on, as the treebank has them.
fn penn_trees(corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Option<Tree>>> {
    usable::<Penn>(trees_with_words(corpus, remarks)?.into_iter().map(Some).collect(), remarks)
}

/// The trees to train a head on, in one style. Every second one is respelt.
fn prepared_penn_trees(
    corpus: &Corpus,
    (style, makers): (&Style, &Makers),
    remarks: &Remarks,
) -> Result<Vec<Option<Tree>>> {
    let mut random = fastrand::Rng::with_seed(0);
    let prepare = |tree: Tree| style.prepare(if random.bool() { makers.respell(&tree, &mut random)? } else { tree });
    usable::<Penn>(remarks.all_ok(trees_with_words(corpus, remarks)?.into_iter().map(prepare))?, remarks)
}

fn usable<H: Head>(mut sentences: Vec<H::Sentence>, remarks: &Remarks) -> Result<Vec<H::Sentence>> {
    let n_long = sentences.iter().filter(|sentence| H::words(sentence).len() > MAX_WORDS).count();
    if n_long > 0 {
        remarks.note(format_args!("left out {n_long} sentences of more than {MAX_WORDS} words"));
    }
    sentences.retain(Trainer::<H>::takes);
    ensure!(!sentences.is_empty(), "there is no sentence in the treebank");
    Ok(sentences)
}
