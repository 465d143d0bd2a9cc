//! Dependency graphs: reading them off trees, writing them and scoring them.

use std::fmt::{self, Display};

use anyhow::ensure;

use super::{Analyser, Analysis, Models, Remarks, Result, Trees, json_line};
use crate::conllu;
use crate::corpus::{Corpus, Location};
use crate::gcg::{self, Comparison, Counts, Grammar, Graph, Summary};
use crate::score::Scores;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum GraphFormat {
    /// The sentence, then one arc a line
    Table,
    /// One object a line
    Json,
    /// CoNLL-U with the graph in DEPS
    Conllu,
}

impl GraphFormat {
    /// One sentence's output, with its line ends; or what stands in the place of one that failed.
    /// CoNLL-U takes a basic tree.
    pub(super) fn render(self, graph: Option<&Graph>, basic: Option<conllu::Analysis>) -> String {
        match self {
            Self::Json => json_line(&graph),
            Self::Table => graph.unwrap_or(&Graph::default()).to_table() + "\n",
            Self::Conllu => {
                graph.map_or_else(|| conllu::Analysis::placeholder(true), |graph| graph.over(basic)).to_string()
            }
        }
    }

    /// What [`render`](Self::render) gave, as a sentence of a file.
    pub(super) fn numbered(self, text: String, id: impl Display) -> String {
        if self == Self::Conllu { conllu::with_id(&text, id) } else { text }
    }
}

/// Gives `sink` the graph of each Penn tree or derivation, written in a format. The counts are of the Penn trees.
pub fn dependencies(
    corpus: &Corpus,
    models: &Models,
    format: GraphFormat,
    remarks: &Remarks,
    mut sink: impl FnMut(&str) -> Result<()>,
) -> Result<Counts> {
    let render = |analysis: Analysis| {
        let is_wordless = matches!(analysis, Analysis::Wordless);
        let basic = match &analysis {
            Analysis::Converted(tree, _) if format == GraphFormat::Conllu && !models.grammar.is_derivation(tree) => {
                Some(models.ud_grammar.convert(tree)?)
            }
            _ => None,
        };
        Ok((format.render(Some(&analysis.graph(&models.grammar)?), basic), analysis.quality(), is_wordless))
    };
    let analyser = Analyser { counts_earlier_shards: format == GraphFormat::Conllu, ..Analyser::of_trees(models) };
    let mut summary = Summary::default();
    analyser.map(corpus, remarks, render, |place, rendered| {
        let (text, quality, is_wordless) = rendered.unwrap_or_else(|| (format.render(None, None), None, false));
        quality.inspect(|&quality| summary.count(quality));
        summary.wordless += usize::from(is_wordless);
        sink(&format.numbered(text, place.serial))
    })?;
    Ok(summary.counts())
}

/// An arc with the words at its ends, for a data frame.
#[derive(Clone, Debug, serde::Serialize)]
pub struct ArcRecord<'a> {
    pub head: usize,
    pub label: u8,
    pub dependent: usize,
    pub construction: Option<gcg::Construction>,
    pub head_word: &'a str,
    pub dependent_word: &'a str,
    /// Only from a parser.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

pub fn arc_records(graph: &Graph) -> Vec<ArcRecord<'_>> {
    let record = |(index, gcg::Arc { head, label, dependent, construction, .. })| ArcRecord {
        head,
        label,
        dependent,
        construction,
        head_word: graph.token(head),
        dependent_word: graph.token(dependent),
        confidence: graph.confidences().get(index).copied(),
    };
    graph.arcs().enumerate().map(record).collect()
}

/// The graphs of Penn trees, of derivations, or of files of JSON, each with its place.
pub fn read_graphs(trees: &impl Trees, grammar: &Grammar, remarks: &Remarks) -> Result<Vec<(Location, Graph)>> {
    if let Some(corpus) = trees.as_corpus() {
        return remarks.all_ok(gcg::read_graphs(&corpus, grammar));
    }
    let mut graphs = Vec::new();
    let keep = |graph| {
        graphs.extend(graph);
        Ok(())
    };
    trees.map(remarks, |tree, location| Ok((location.clone(), grammar.analyse(tree)?)), keep)?;
    Ok(graphs)
}

/// Scores the second side's graphs against the first's. Sentences with no words are left out.
pub fn score_dependencies(mut sides: [Vec<(Location, Graph)>; 2], remarks: &Remarks) -> Result<Comparison> {
    ensure!(!remarks.has_faults(), "nothing was scored, because the sentences can no longer be paired");
    sides.iter_mut().for_each(|side| side.retain(|(_, graph)| graph.tokens().len() > 0));
    ensure!(sides.iter().any(|side| !side.is_empty()), "there is no sentence to score");
    Ok(gcg::compare(&sides[0], &sides[1])?)
}

impl Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:<10} precision  recall      F1   matched      gold      test", "")?;
        for (name, scores) in [("labelled", self.labelled), ("unlabelled", self.unlabelled)] {
            let Scores { precision, recall, f1, counts } = scores;
            write!(f, "{name:<10} {precision:>9.2} {recall:>7.2} {f1:>7.2}")?;
            writeln!(f, " {:>9} {:>9} {:>9}", counts.matched, counts.gold, counts.test)?;
        }
        write!(f, "sentences: {}, {:.2}% with every arc right; ", self.sentences, self.exact_match)?;
        writeln!(f, "labelled F1 is within {:.2}-{:.2} (95%)", self.f1_interval.low, self.f1_interval.high)
    }
}
