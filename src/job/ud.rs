//! Penn trees to Universal Dependencies, and the scores of both.

use std::fmt::{self, Display, Write};

use anyhow::ensure;
use serde::Serialize;

use super::trees::n_before_shard;
use super::{Remarks, Result, Trees};
use crate::conllu::{self, Analysis};
use crate::corpus::{Corpus, Location};
use crate::score::Measures;
use crate::traces::Scoring;
use crate::tree::Tree;
use crate::{gcg, penn, ud};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct UdSummary {
    pub trees: usize,
    /// The trees in which a rule gave every word its relation.
    pub clean: usize,
    /// The trees with a word whose relation is only `dep`.
    pub guessed: usize,
    pub wordless: usize,
}

impl Display for UdSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { trees, clean, guessed, wordless } = self;
        write!(f, "{trees} trees: {clean} clean, {guessed} with a word whose relation is only `dep`")?;
        if *wordless > 0 { write!(f, ", {wordless} with no words") } else { Ok(()) }
    }
}

/// Gives `sink` each tree's number, from 1, and its analysis. That of a tree with no words is empty, and that of
/// one that fails is a placeholder. If it `explains`, each change that the script makes is a comment.
pub fn convert_to_ud(
    trees: &impl Trees,
    grammar: &ud::Grammar,
    explains: bool,
    remarks: &Remarks,
    mut sink: impl FnMut(usize, Analysis) -> Result<()>,
) -> Result<UdSummary> {
    let convert = |tree: &Tree, _: &Location| {
        let is_derivation = has_operator(tree) && gcg::Grammar::english().is_derivation(tree);
        ensure!(!is_derivation, "this is a derivation, and only a Penn tree can be converted to UD");
        let mut explanation = String::new();
        let analysis = match explains {
            true => grammar.explain(tree, |change| _ = writeln!(explanation, "{change}")),
            false => grammar.convert(tree),
        }?;
        Ok((analysis, explanation))
    };
    let (mut summary, mut number) = (UdSummary::default(), n_before_shard(trees));
    trees.map(remarks, convert, |converted| {
        number += 1;
        let Some((analysis, explanation)) = converted else { return sink(number, Analysis::placeholder(true)) };
        explanation.lines().for_each(|change| remarks.comment(change));
        summary.trees += 1;
        match analysis.words.iter().any(|word| word.deprel == conllu::UNSPECIFIED) {
            _ if analysis.words.is_empty() => summary.wordless += 1,
            true => summary.guessed += 1,
            false => summary.clean += 1,
        }
        sink(number, analysis)
    })?;
    Ok(summary)
}

const UNPAIRED: &str = "nothing was scored, because the sentences can no longer be paired";

/// Scores the second side's CoNLL-U against the first's.
pub fn score_ud(sides: [&Corpus; 2], remarks: &Remarks) -> Result<Measures> {
    let read = |corpus| -> Result<_> {
        let (treebank, errors) = ud::Treebank::read(corpus);
        remarks.faults(errors).map(|()| treebank)
    };
    let (gold, test) = (read(sides[0])?, read(sides[1])?);
    ensure!(!remarks.has_faults(), UNPAIRED);
    ensure!(!gold.is_empty(), "there is no sentence to score");
    Ok(ud::compare(&gold, &test)?)
}

/// Scores the second side's Penn trees against the first's. Trees with no words are left out.
pub fn score_penn(sides: [&impl Trees; 2], scoring: &Scoring, remarks: &Remarks) -> Result<Measures> {
    let (gold, test) = (trees_with_words(sides[0], remarks)?, trees_with_words(sides[1], remarks)?);
    ensure!(!remarks.has_faults(), UNPAIRED);
    ensure!(
        gold.len() == test.len(),
        "the reference has {} trees with words, and the other {}",
        gold.len(),
        test.len()
    );
    ensure!(!gold.is_empty(), "there is no tree to score");
    Ok(scoring.compare(gold.iter().zip(&test))?)
}

pub(super) fn trees_with_words(trees: &impl Trees, remarks: &Remarks) -> Result<Vec<Tree>> {
    let mut all = Vec::new();
    let keep = |tree: Option<Option<Tree>>| {
        all.extend(tree.flatten());
        Ok(())
    };
    trees.map(remarks, |tree, _| Ok(penn::without_debris(tree)), keep).map(|()| all)
}

/// Whether a label is like `V-aN`. A tree of bare labels such as `X` and `.` could be either kind.
fn has_operator(tree: &Tree) -> bool {
    let is_operator = |part: &str| part.starts_with(char::is_lowercase);
    let mut phrases = tree.preorder(tree.root()).filter(|&node| !tree.is_word(node));
    phrases.any(|node| tree.label(node).split('-').skip(1).any(is_operator))
}
