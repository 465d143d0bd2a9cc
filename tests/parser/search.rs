//! The search alone, under scores that are made from a known derivation.

use std::convert::Infallible;

use treeform::gcg::Grammar;
use treeform::parser::{Analysis, Constituent, Labels, Scorer, Search, Span};
use treeform::penn;
use treeform::tree::Tree;

use crate::{CONSTRUCTIONS, common, trees};

/// Gives each right choice a lead over the others, and adds noise.
struct Oracle<'a> {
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
    fn new(labels: &'a Labels, gold: &'a [Constituent], lead: f32) -> Self {
        let word = |word: &Constituent| row(labels.word_sizes(), Some(labels.word_classes(word)), lead, word.start);
        Self { labels, gold, lead, words: gold.iter().filter(|node| node.is_word()).flat_map(word).collect() }
    }

    fn find(&self, span: Span) -> Option<&Constituent> {
        self.gold.iter().find(|node| (node.start, node.end) == span)
    }

    fn search(&self, words: &[&str], n_best: usize) -> Vec<Analysis> {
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

fn derivations(path: &str, step: usize) -> (Vec<(Tree, Vec<Constituent>)>, Labels) {
    let grammar = Grammar::english();
    let whole = |tree: &Tree| {
        let derivation = grammar.convert(tree).unwrap()?.derivation;
        Constituent::all_in(grammar.rules(), &derivation).map(|constituents| (derivation, constituents))
    };
    let all: Vec<_> = trees(path).iter().step_by(step).filter_map(whole).collect();
    let labels = Labels::of(all.iter().flat_map(|(_, constituents)| constituents));
    (all, labels)
}

#[test]
fn right_scores_give_the_gold_derivation() {
    for path in [Some(CONSTRUCTIONS.to_owned()), common::data("treebanks/ptb-sample")].into_iter().flatten() {
        let (all, labels) = derivations(&path, 7);
        assert!(all.len() > 50);
        for (derivation, gold) in &all {
            let analyses = Oracle::new(&labels, gold, 12.0).search(&penn::words(derivation).collect::<Vec<_>>(), 1);
            assert_eq!(penn::to_string(&analyses[0].derivation), penn::to_string(derivation));
            assert!(analyses[0].confidence > 0.5);
        }
    }
}

#[test]
fn the_n_best_are_well_typed_distinct_and_in_order() {
    let (all, labels) = derivations(CONSTRUCTIONS, 90);
    for (derivation, gold) in &all {
        let analyses = Oracle::new(&labels, gold, 7.0).search(&penn::words(derivation).collect::<Vec<_>>(), 3);
        assert_eq!((analyses.len(), &analyses[0].derivation), (3, derivation));
        for (index, analysis) in analyses.iter().enumerate() {
            assert_eq!(Grammar::english().rules().check(&analysis.derivation).faults, []);
            let is_better = |other: &Analysis| other.confidence >= analysis.confidence && other != analysis;
            assert!(analyses[..index].iter().all(is_better));
        }
    }
}

#[test]
fn words_that_no_rule_joins_become_fragments() {
    let word = |start, category: &str| Constituent {
        start,
        end: start + 1,
        category: category.parse().unwrap(),
        chain: String::new(),
    };
    let gold = [word(0, "D"), word(1, "N-aD"), Constituent { end: 2, ..word(0, "N") }, word(2, "Pup")];
    let labels = Labels::of(gold.iter());
    let analyses = Oracle::new(&labels, &gold, 40.0).search(&["the", "map", "up"], 5);
    let lines: Vec<_> = analyses.iter().map(|analysis| penn::to_string(&analysis.derivation)).collect();
    assert_eq!(lines, ["(FRAGMENTS (N (D the) (N-aD map)) (Pup up))"]);
    let pieces: Vec<_> = analyses[0].fragments().into_iter().map(|piece| (piece.category, piece.end)).collect();
    assert_eq!((pieces, analyses[0].confidence), (vec![("N".into(), 2), ("Pup".into(), 3)], 0.0));
}
