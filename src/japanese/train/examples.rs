//! Annotation as targets for the network's heads.

use std::ops::Range;

use rayon::prelude::*;

use crate::japanese::network::clause_pairs;
use crate::japanese::passage::{MOST_WORDS, Passage};
use crate::kwdlc::{self, Relation, Support};
use crate::neural::{Encoder, Result};
use crate::text::japanese::Analyzer;

/// The probability of no relation, and then of each.
type Shares = [f32; 1 + Relation::ALL.len()];

#[derive(Default)]
pub struct Material {
    pub documents: Vec<kwdlc::Document>,
    pub sentences: Vec<Sentence>,
}

/// A sentence with all its events and conditions.
pub struct Sentence {
    pub text: String,
    /// The word that heads each.
    pub events: Vec<Range<usize>>,
    pub phrases: Vec<Phrase>,
}

pub struct Phrase {
    pub bytes: Range<usize>,
    /// An index into [`Word::kinds`](crate::japanese::Word::kinds). A phrase that is no condition still shows where
    /// phrases start, and which events they belong to.
    pub kind: Option<usize>,
    /// Some of the sentence's.
    pub events: Vec<Range<usize>>,
}

pub struct Example {
    pub(super) passage: Passage,
    pub(super) tags: Vec<Tags>,
    /// A phrase's last word, an event, and whether they are linked.
    pub(super) links: Vec<(usize, usize, bool)>,
    pub(super) clauses: Vec<Range<usize>>,
    pub(super) relations: Vec<Shares>,
    pub(super) frequency: f64,
}

/// What a word teaches each head, if anything.
#[derive(Clone, Default)]
pub(super) struct Tags {
    pub end: Option<usize>,
    pub event: Option<usize>,
    pub cue: Option<usize>,
    pub start: Option<usize>,
}

impl Material {
    /// The words from which a small encoder learns its pieces.
    pub fn words<'a>(&'a self, analyzer: &'a Analyzer) -> impl Iterator<Item = String> {
        let sentences = self.sentences.iter().map(|sentence| &sentence.text);
        let texts = self.documents.iter().flat_map(|document| &document.clauses).chain(sentences);
        texts.flat_map(|text| analyzer.morphemes(text, 0..text.len())).map(|morpheme| morpheme.surface)
    }

    pub(super) fn examples(&self, encoder: &Encoder, analyzer: &Analyzer) -> Result<Vec<Example>> {
        let blank = |text: &str| -> Result<Option<Example>> {
            let morphemes = analyzer.morphemes(text, 0..text.len());
            let fits = (1..=MOST_WORDS).contains(&morphemes.len());
            fits.then(|| Passage::new(&morphemes, encoder).map(Example::blank)).transpose()
        };
        // Most sentences of a treebank have no condition, so only some are read in each epoch.
        let n_conditional = self.sentences.iter().filter(|sentence| sentence.has_condition()).count();
        let plain_frequency = (n_conditional as f64 / (self.sentences.len() - n_conditional).max(1) as f64).min(1.0);
        let of_documents = self.documents.par_iter().map(|document| {
            let (text, clauses) = document.text();
            Ok(blank(&text)?.and_then(|example| example.with_clauses(&clauses, &document.pairs)))
        });
        let of_sentences = self.sentences.par_iter().map(|sentence| {
            let frequency = if sentence.has_condition() { 1.0 } else { plain_frequency };
            Ok(blank(&sentence.text)?.map(|example| Example { frequency, ..example.with_conditions(sentence) }))
        });
        of_documents.chain(of_sentences).filter_map(Result::transpose).collect()
    }
}

impl Sentence {
    fn has_condition(&self) -> bool {
        self.phrases.iter().any(|phrase| phrase.kind.is_some())
    }
}

impl Example {
    fn blank(passage: Passage) -> Self {
        let (links, clauses, relations) = Default::default();
        Self { tags: vec![Tags::default(); passage.words.len()], passage, links, clauses, relations, frequency: 1.0 }
    }

    fn with_clauses(mut self, clauses: &[Range<usize>], pairs: &[kwdlc::Pair]) -> Option<Self> {
        self.clauses = clauses.iter().map(|bytes| self.passage.words_at(bytes)).collect::<Option<_>>()?;
        self.tags.iter_mut().for_each(|tags| tags.end = Some(0));
        self.clauses.iter().for_each(|clause| self.tags[clause.end - 1].end = Some(1));
        let labels = |clauses| pairs.iter().find(|pair| pair.clauses == clauses).map_or(&[][..], |pair| &pair.labels);
        self.relations = clause_pairs(clauses.len()).map(|clauses| shares(labels(clauses))).collect();
        Some(self)
    }

    fn with_conditions(mut self, sentence: &Sentence) -> Self {
        let heads = |events: &[Range<usize>]| -> Vec<usize> {
            events.iter().filter_map(|bytes| Some(self.passage.words_at(bytes)?.start)).collect()
        };
        let events = heads(&sentence.events);
        for (word, tags) in self.tags.iter_mut().enumerate() {
            // Where no event is marked, no condition could be.
            (tags.event, tags.cue) = (Some(events.contains(&word).into()), (!events.is_empty()).then_some(0));
        }
        for phrase in &sentence.phrases {
            let Some(words) = self.passage.words_at(&phrase.bytes) else { continue };
            let (cue, linked) = (words.end - 1, heads(&phrase.events));
            if self.tags[cue].start.is_none() {
                (self.tags[cue].start, self.tags[cue].cue) =
                    (Some(words.start), Some(phrase.kind.map_or(0, |kind| 1 + kind)));
                self.links.extend(events.iter().map(|event| (cue, *event, linked.contains(event))));
            }
        }
        self
    }
}

/// Votes are squared, since a crowd scatters a few over every label.
fn shares(labels: &[kwdlc::Label]) -> Shares {
    let mut shares = Shares::default();
    for label in labels {
        shares[Relation::named(&label.name).map_or(0, |relation| 1 + relation as usize)] += match label.support {
            Support::Agreed => 4.0,
            Support::Minority => 1.0,
            Support::Votes(n_votes) => f32::from(n_votes).powi(2),
        };
    }
    let total: f32 = shares.iter().sum();
    if total > 0.0 { shares.map(|share| share / total) } else { std::array::from_fn(|at| f32::from(at == 0)) }
}
