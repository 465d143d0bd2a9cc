//! Reading the treebanks from which a parser's further heads are trained.

use anyhow::ensure;

use super::ud::trees_with_words;
use super::{Remarks, Result};
use crate::conllu::{self, Analysis, Sentence};
use crate::corpus::{Corpus, Location};
use crate::parser::MAX_WORDS;
use crate::parser::heads::{Head, Penn, Trainer, Ud};
use crate::parser::train::Makers;
use crate::traces::Style;
use crate::tree::Tree;

/// The sentences of some CoNLL-U files that a head can learn from. Each must have a tree.
pub fn ud_sentences(corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Analysis>> {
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
pub fn penn_trees(corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Option<Tree>>> {
    usable::<Penn>(trees_with_words(corpus, remarks)?.into_iter().map(Some).collect(), remarks)
}

/// The trees to train a head on, in one style. Every second one is respelt.
pub fn prepared_penn_trees(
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
