//! The standard traits of the library's types.

mod common;
#[path = "../src/strategies.rs"]
#[allow(dead_code)]
mod strategies;

use proptest::prelude::*;
use treeform::discourse::Document;
use treeform::gcg::{Grammar, Graph};
use treeform::tree::Tree;
use treeform::{category, tree};

const RAIN: &str = "(S (NP-SBJ (NN Rain)) (VP (VBZ falls)))";

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn a_tree_shows_its_brackets() {
    let tree: Tree = RAIN.replace(' ', "\n  ").parse().unwrap();
    assert_eq!([tree.to_string(), format!("{tree:?}")], [RAIN; 2]);
    assert!("(S (NP".parse::<Tree>().is_err());
}

#[test]
fn a_corpus_is_an_iterator_that_goes_on_after_a_bad_tree() {
    let scratch = common::Scratch::default();
    let corpus = treeform::corpus::Corpus::new([scratch.file("a.mrg", format!("{RAIN}\n(S (NP\n{RAIN}\n"))]);
    assert_eq!(Vec::from_iter(corpus.trees().map(|tree| tree.is_ok())), [true, false, true]);
}

#[test]
fn a_graph_is_printed_read_and_walked() {
    let graph = Grammar::english().analyse(&RAIN.parse().unwrap()).unwrap();
    assert_eq!(graph.to_string().parse::<Graph>().unwrap(), graph);
    assert_eq!(format!("{graph:?}"), "Rain falls\n  falls_1 -1-> Rain_0\n");
    assert!(treeform::petgraph::algo::has_path_connecting(graph.as_petgraph(), 1.into(), 0.into(), None));
}

#[test]
fn a_document_keeps_its_signals_through_serde() {
    let document: Document = include_str!("../corpora/discourse/ferry.rs4").parse().unwrap();
    assert!(document.arcs().any(|arc| !arc.signals.is_empty()));
    assert!(through_json(&document).arcs().eq(document.arcs()));
    assert_eq!(document.to_string().parse::<Document>().unwrap().n_units(), document.n_units());
    assert!(serde_json::from_str::<Document>(r#"{"arcs": [{"head": 0, "dependent": 1}]}"#).is_err());
}

#[test]
#[cfg(feature = "neural")]
#[should_panic(expected = "n_needed")]
fn a_view_whose_size_wraps_round_is_refused() {
    treeform_math::View::new(&[0.0; 4], 3, 2, usize::MAX / 2 + 1);
}

proptest! {
    #![proptest_config(common::seeded(64))]

    #[test]
    fn a_tree_comes_back_from_its_text_and_from_json(tree in strategies::tree()) {
        prop_assert_eq!(&tree.to_string().parse::<Tree>().unwrap(), &tree);
        prop_assert_eq!(through_json(&tree), tree);
    }
}
