//! The trees of the grammar's authors, read and written.

use proptest::prelude::*;
use treeform::gcg::{Dialect, Grammar, Quality};
use treeform::penn;
use treeform::tree::Tree;

use crate::common::{data, seeded, treeform};
use crate::strategies;

const SAMPLE: &str = "corpora/sample/modelblocks.senttrees";
const PENN: &str = "\
(S (NP-SBJ (NP (DT The) (NN pilot)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (NNP Ana)) (VP (VBD met) (NP (-NONE- *T*-1))))))
   (VP (VBD left)) (. .))
(S (S (NP-SBJ (PRP She)) (VP (VBD drew) (NP (NP (DT a) (JJ new) (NN map)) (PP (IN of) (NP (NNP Peru)))))) (, ,) (CC and)
   (S (NP-SBJ (NP (NNP Bo) (POS 's)) (NN crew)) (VP (VBD gave) (PRT (RP up)))) (. .))
";

fn sample_trees() -> Vec<Tree> {
    let text = std::fs::read_to_string(SAMPLE).unwrap();
    text.lines().skip(1).map(|line| penn::parse(line).unwrap()).collect()
}

fn faults(tree: &str) -> Vec<String> {
    Grammar::english().faults(&penn::parse(tree).unwrap()).iter().map(ToString::to_string).collect()
}

#[test]
fn the_examples_beside_the_rules_hold() {
    for script in ["read.tf", "write.tf"] {
        treeform(&["rewrite", "--examples", &format!("grammars/english/modelblocks/{script}")], "").ok();
    }
}

#[test]
fn their_trees_have_the_dependencies_of_ours() {
    assert_eq!(treeform(&["check", SAMPLE], "").ok(), "2 checked, 0 ill-typed\n");
    assert_eq!(treeform(&["deps", SAMPLE], "").ok(), treeform(&["deps"], PENN).ok());
    assert!(treeform(&["draw", "--width", "300", SAMPLE], "").ok().contains("N-aD-hO-lA"));
}

#[test]
fn penn_trees_convert_to_theirs() {
    let theirs = std::fs::read_to_string(SAMPLE).unwrap().replace("!ARTICLE\n", "");
    assert_eq!(treeform(&["convert", "--dialect", "modelblocks"], PENN).ok(), theirs.replace("-n0002", ""));
    assert_eq!(treeform(&["convert", "--dialect", "modelblocks", SAMPLE], "").ok(), theirs);
}

#[test]
fn check_names_a_wrong_category_and_a_missing_mark() {
    assert_eq!(
        faults("(S-lS (N-lA (N it)) (V-aN (V-aN-b{A-aN} is) (G-aN-lA (G-aN sinking))))"),
        ["no rule makes `V-aN` from `V-aN-b{A-aN}` and `G-aN`, over \"is sinking\""]
    );
    assert_eq!(
        faults("(S-lS (N it) (V-aN sank))"),
        ["rule Aa makes `S`, so `N` should end in `-lA` and its sister have no such mark, over \"it sank\""]
    );
}

#[test]
fn a_slip_costs_none_of_the_other_arcs() {
    let tree =
        "(S-lS (N-lA (N Ana)) (V-aN (V-aN-bC says) (C-lA (N-lA (N Bo)) (V-aN (V-aN-b{I-aN} drew) (N-lA (N it))))))";
    let conversion = Grammar::english().convert(&penn::parse(tree).unwrap()).unwrap().unwrap();
    assert_eq!(conversion.quality(), Quality::Guessed);
    let graph = Grammar::english().dependencies(&conversion.derivation).unwrap();
    let arcs: Vec<_> = graph.arcs().map(|arc| (arc.head, arc.label, arc.dependent)).collect();
    assert_eq!(arcs, [(1, 1, 0), (1, 2, 3), (3, 1, 2), (3, 2, 4)]);
}

#[test]
fn words_that_look_like_labels_stay_words() {
    let grammar = Grammar::english();
    for word in ["N", "N-aD", "S", "V", "O", "A-aN", "V-aN-bN", "Pup", "self-made"] {
        for mut tree in sample_trees() {
            penn::word_nodes(&tree, tree.root())
                .collect::<Vec<_>>()
                .iter()
                .for_each(|&leaf| tree.set_label(leaf, word));
            let ours = grammar.convert(&tree).unwrap().unwrap().derivation;
            let theirs = grammar.in_dialect(&ours, Dialect::Modelblocks).unwrap();
            assert!(penn::words(&theirs).eq(penn::words(&tree)), "{}", penn::to_string(&theirs));
        }
    }
}

#[test]
fn the_natural_stories_are_read_and_mostly_well_typed() {
    let Some(path) = data("naturalstories/trees.gcg") else { return };
    let derivations = treeform(&["convert", &path], "").ok();
    assert_eq!(treeform(&["check"], derivations).ok(), "249 checked, 0 ill-typed\n");
    let report: serde_json::Value = serde_json::from_str(&treeform(&["check", "--json", &path], "").stdout).unwrap();
    assert!((25..75).contains(&report["ill_typed"].as_u64().unwrap()), "{}", report["ill_typed"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_categories_are_repaired_to_a_derivation(
        changes in prop::collection::vec((any::<prop::sample::Index>(), strategies::category(), "(-l[AMCN])?"), 1..12),
    ) {
        for mut tree in sample_trees() {
            let phrases: Vec<_> = tree.preorder(tree.root()).skip(1).filter(|&node| !tree.is_word(node)).collect();
            for (index, category, mark) in &changes {
                tree.set_label(*index.get(&phrases), &format!("{category}{mark}"));
            }
            let graph = Grammar::english().analyse(&tree).unwrap();
            prop_assert!(graph.tokens().eq(penn::words(&tree)));
        }
    }
}
