//! Scores that are made from a known derivation, in place of a network's.

use std::convert::Infallible;

use treeform::gcg::Grammar;
use treeform::parser::{Analysis, Constituent, Labels, Scorer, Search, Span};

/// Gives each right choice a lead over the others, and adds noise.
pub struct Oracle<'a> {
    labels: &'a Labels,
    gold: &'a [Constituent],
    words: Vec<f32>,
    lead: f32,
}

fn noise(seed: usize) -> f32 {
    fastrand::Rng::with_seed(seed as u64).f32()
}

fn row<const N: usize>(sizes: [usize; N], classes: Option<[usize; N]>, lead: f32, seed: usize) -> Vec<f32> {
    let is_right = |label: usize, class| classes.is_some_and(|classes| classes[label] == class);
    let logit = |label, class| noise(seed * 1000 + class) + if is_right(label, class) { lead } else { 0.0 };
    (0..N).flat_map(|label| (0..sizes[label]).map(move |class| (label, class))).map(|(a, b)| logit(a, b)).collect()
}

impl<'a> Oracle<'a> {
    pub fn new(labels: &'a Labels, gold: &'a [Constituent], lead: f32) -> Self {
        let word = |word: &Constituent| row(labels.word_sizes(), Some(labels.word_classes(word)), lead, word.start);
        Self { labels, gold, lead, words: gold.iter().filter(|node| node.is_word()).flat_map(word).collect() }
    }

    fn find(&self, span: Span) -> Option<&Constituent> {
        self.gold.iter().find(|node| (node.start, node.end) == span)
    }

    pub fn search(&self, words: &[&str], n_best: usize) -> Vec<Analysis> {
        let Ok(analyses) = Search::default().run((Grammar::english().rules(), self.labels), words, self, n_best);
        analyses
    }
}

impl Scorer for Oracle<'_> {
    type Error = Infallible;

    fn words(&self) -> &[f32] {
        &self.words
    }

    fn span(&self, span: Span) -> f32 {
        noise(span.0 * 300 + span.1) + if self.find(span).is_some() { self.lead } else { -self.lead }
    }

    fn phrases(&self, spans: &[Span]) -> Result<Vec<f32>, Infallible> {
        let classes = |span| self.find(span).map(|phrase| self.labels.phrase_classes(phrase));
        Ok(spans.iter().flat_map(|&span| row(self.labels.phrase_sizes(), classes(span), self.lead, span.1)).collect())
    }
}
