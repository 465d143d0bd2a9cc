//! The search alone, under scores that are made from a known derivation.

use treeform::gcg::Grammar;
use treeform::parser::{Analysis, Constituent, Labels};
use treeform::penn;
use treeform::tree::Tree;

use crate::oracle::Oracle;
use crate::{CONSTRUCTIONS, common, trees};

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
