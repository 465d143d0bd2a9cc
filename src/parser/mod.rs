//! From words to a type-checked derivation.
//!
//! ```text
//! words --encoder--> vectors --heads--> scores of categories and spans --search over the rules--> derivation
//! ```
//!
//! The network only ranks. Every step of a result comes from [`Rules`](crate::gcg::Rules), so the result's dependencies
//! are read off it as they are off a converted tree.

mod chart;
mod confidence;
pub mod heads;
mod labels;
mod memo;
mod model;
mod network;
mod request;
mod scores;
mod search;
pub mod train;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

pub use labels::{Constituent, Inventory, Labels};
pub use model::Model;
pub use request::{Analyses, Request};
pub use scores::{Scorer, Span};
pub use search::Search;

use crate::gcg::{Arc, FRAGMENTS, Fault, Grammar, Graph};
use crate::neural::{Pieces, Result, Words};
use crate::text::Sentence;
use crate::tree::{NodeId, Place, Tree};
use confidence::{Calibration, Cost};
use network::Network;

/// A longer sentence is parsed in equal parts, which become fragments.
pub const MAX_WORDS: usize = 250;
/// The most derivations of one sentence that can be asked for.
pub const MAX_N_BEST: usize = 50;

/// One reading of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// A whole derivation, or `FRAGMENTS` over well-typed pieces. Its leaves are the sentence's words.
    pub derivation: Tree,
    /// The probability that all its arcs are right and none is missing; 0 for fragments.
    pub confidence: f64,
    /// Children come first.
    costs: Vec<Cost>,
    calibration: Calibration,
}

/// A well-typed piece over the words `start..end`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Fragment {
    pub category: String,
    pub start: usize,
    pub end: usize,
}

impl Analysis {
    pub fn is_whole(&self) -> bool {
        self.derivation.label(self.derivation.root()) != FRAGMENTS
    }

    /// The probability that an arc of this analysis's graph is right.
    pub fn confidence_of(&self, arc: Arc) -> f32 {
        self.calibration.of_arc(&self.costs, arc)
    }

    /// The final graph, with the probability of each arc and the sentence's words as they were typed.
    pub fn graph(&self, sentence: &Sentence, grammar: &Grammar) -> Result<Graph, Fault> {
        let graph = grammar.dependencies(&self.derivation)?.with_confidences(|arc| self.confidence_of(arc));
        Ok(graph.with_text(sentence.text(), sentence.forms().map(str::to_owned).collect()))
    }

    /// The pieces that could not be combined. A whole derivation has none.
    pub fn fragments(&self) -> Vec<Fragment> {
        if self.is_whole() {
            return Vec::new();
        }
        let (tree, spans) = (&self.derivation, self.derivation.spans(|_| true));
        let fragment = |piece: NodeId| {
            let (start, end) = spans[piece.index()];
            Fragment { category: tree.label(piece).to_owned(), start, end }
        };
        tree.children(tree.root()).map(fragment).collect()
    }

    /// A sentence's analyses from those of its parts.
    fn of_parts(mut parts: Vec<Vec<Self>>) -> Vec<Self> {
        match parts.len() {
            0 | 1 => parts.pop().unwrap_or_default(),
            _ => vec![Self::joined(parts.into_iter().filter_map(|all| all.into_iter().next()))],
        }
    }

    /// The analyses of a sentence's parts as one row of fragments.
    fn joined(parts: impl Iterator<Item = Self>) -> Self {
        let (mut row, mut costs, mut calibration) = (Tree::new(FRAGMENTS), Vec::<Cost>::new(), Calibration::default());
        for part in parts {
            let n_before = costs.last().map_or(0, |last| last.span.1);
            let shifted = |&node: &Cost| Cost { span: (n_before + node.span.0, n_before + node.span.1), ..node };
            costs.extend(part.costs.iter().map(shifted));
            calibration = part.calibration;
            let (tree, root) = (&part.derivation, part.derivation.root());
            for piece in if part.is_whole() { vec![root] } else { tree.children(root).collect() } {
                let copy = row.graft(tree, piece);
                row.attach(copy, Place::LastChildOf(row.root()));
            }
        }
        Self { derivation: row, confidence: 0.0, costs, calibration }
    }
}

/// A model and a grammar, which any number of threads may use at once.
pub struct Parser {
    grammar: Grammar,
    network: Network,
    calibration: Calibration,
    /// Of its model's file, by which further heads know it.
    checksum: String,
    /// A thread takes one for the time of a batch.
    searches: Mutex<Vec<Search>>,
}

impl Parser {
    fn new(grammar: &Grammar, network: Network, calibration: Calibration) -> Self {
        Self { grammar: grammar.clone(), network, calibration, checksum: String::new(), searches: Mutex::default() }
    }

    /// The best analysis of each sentence, or nothing for one that has no words.
    pub fn parse<W: AsRef<str> + Sync>(&self, sentences: &[impl AsRef<[W]>]) -> Result<Vec<Option<Analysis>>> {
        Ok(self.parse_n_best(sentences, 1)?.into_iter().map(|mut analyses| analyses.pop()).collect())
    }

    /// For each sentence up to `n_best` derivations, best first; or one row of fragments; or nothing if it has no words.
    pub fn parse_n_best<W: AsRef<str> + Sync>(
        &self,
        sentences: &[impl AsRef<[W]>],
        n_best: usize,
    ) -> Result<Vec<Vec<Analysis>>> {
        let results = self.map_parts(sentences, |batch| self.derive(batch, &self.encode(batch)?, n_best))?;
        Ok(results.into_iter().map(Analysis::of_parts).collect())
    }

    /// Cuts long sentences into parts, has `work` give a result for each part of a batch, and groups those by sentence.
    fn map_parts<W: Sync, T: Send>(
        &self,
        sentences: &[impl AsRef<[W]>],
        work: impl Fn(&[&[W]]) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<Vec<T>>> {
        let all_parts: Vec<&[W]> = sentences.iter().flat_map(|words| parts(words.as_ref())).collect();
        // A worker of the pool has its share of the corpus already, and a GPU is not shared.
        let batches: Result<Vec<_>> = if rayon::current_thread_index().is_none() && self.network.is_on_cpu() {
            all_parts.par_chunks(16).map(&work).collect()
        } else {
            all_parts.chunks(32).map(work).collect()
        };
        let mut results = batches?.into_iter().flatten();
        Ok(sentences.iter().map(|words| results.by_ref().take(parts(words.as_ref()).len()).collect()).collect())
    }

    fn pieces<W: AsRef<str>>(&self, batch: &[impl AsRef<[W]>]) -> Result<Vec<Pieces>> {
        batch.iter().map(|words| network::pieces(&self.network.encoder, words.as_ref())).collect()
    }

    fn encode<W: AsRef<str>>(&self, batch: &[impl AsRef<[W]>]) -> Result<Words> {
        self.network.encode(&self.pieces(batch)?)
    }

    /// The vectors that further heads read. Their first half is what [`encode`](Self::encode) gives.
    fn encode_for_heads<W: AsRef<str>>(&self, batch: &[impl AsRef<[W]>]) -> Result<Words> {
        self.network.encoder.encode_with_low_layer(&self.pieces(batch)?)
    }

    fn derive(&self, batch: &[&[impl AsRef<str>]], encoded: &Words, n_best: usize) -> Result<Vec<Vec<Analysis>>> {
        let n_best = n_best.clamp(1, MAX_N_BEST);
        let pool = || self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut search = pool().pop().unwrap_or_default();
        let scores = self.network.score(encoded)?;
        let known = (self.grammar.rules(), self.network.labels());
        let analyses = batch.iter().zip(scores.sentences());
        let analyses =
            analyses.map(|(words, scorer)| Ok(self.calibrated(search.run(known, words, &scorer, n_best)?))).collect();
        pool().push(search);
        analyses
    }

    /// An alternative is as much less likely than the best analysis as the network says.
    fn calibrated(&self, mut analyses: Vec<Analysis>) -> Vec<Analysis> {
        let (chance, least_cost) =
            (self.calibration.of_sentence(&analyses[0].costs), confidence::total(&analyses[0].costs));
        for analysis in &mut analyses {
            analysis.calibration = self.calibration;
            if analysis.is_whole() {
                let ratio = (least_cost - confidence::total(&analysis.costs)).min(0.0).exp();
                analysis.confidence = f64::from(chance * ratio);
            }
        }
        analyses
    }

    /// The final graph of one of this parser's analyses.
    pub fn dependencies(&self, analysis: &Analysis) -> Graph {
        self.grammar.dependencies(&analysis.derivation).expect("the search follows the grammar's rules")
    }
}

fn parts<W>(words: &[W]) -> std::slice::Chunks<'_, W> {
    words.chunks(words.len().div_ceil(words.len().div_ceil(MAX_WORDS).max(1)).max(1))
}
