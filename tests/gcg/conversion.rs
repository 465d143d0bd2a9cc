use proptest::prelude::*;
use treeform::gcg::Grammar;
use treeform::penn;
use treeform::tree::Tree;

use crate::common::{Scratch, data, seeded, treeform};
use crate::strategies;

const UNFILLED_CONJUNCT: &str = "(SBARQ (WHNP-1 (WP What)) (S (NP-SBJ (PRP I))
    (VP (VP (VBD saw) (NP (-NONE- *T*-1))) (CC and) (VP (VBD left)))))";

#[test]
fn the_examples_beside_the_rules_hold() {
    let results = Grammar::english().script().run_examples();
    let failures: Vec<_> = results.iter().filter(|result| !result.passed()).map(ToString::to_string).collect();
    assert!(results.len() > 50 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_sample_converts_and_gives_up_all_its_dependencies() {
    let derivations = treeform(&["convert", "--strict", "corpora/sample/trees.mrg"], "").ok();
    treeform(&["check"], &derivations).ok();
    assert_eq!(treeform(&["deps"], &derivations).ok(), treeform(&["deps", "corpora/sample/trees.mrg"], "").ok());
}

#[test]
fn a_tree_with_no_words_gives_an_empty_line() {
    assert_eq!(treeform(&["convert"], "( (NP (-NONE- *)))\n( (INTJ (UH Hi)))").ok(), "\n(S Hi)\n");
}

#[test]
fn fragments_fail_only_a_strict_run() {
    let run = treeform(&["convert"], UNFILLED_CONJUNCT);
    assert!(run.stderr.contains("1 in fragments") && run.stderr.contains("<stdin>:1:1: saw and left"), "{run:?}");
    let derivation = run.ok();
    assert!(derivation.starts_with("(FRAGMENTS "));
    treeform(&["check"], derivation).ok();
    assert_eq!(treeform(&["convert", "--strict"], UNFILLED_CONJUNCT).status, 1);
}

#[test]
fn a_copy_of_the_grammar_can_be_changed() {
    let scratch = Scratch::default();
    let folder = scratch.path("mine");
    treeform(&["grammar", "-o", &folder], "").ok();
    let path = format!("{folder}/split/arguments.tf");
    let script = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, script.replace("{$X-bP} [/^(PRT|RP)/] {P}", "{$X-bPup} [/^(PRT|RP)/] {Pup}")).unwrap();
    let convert = || treeform(&["convert", "--grammar", &folder], "(S (VP (VB Give) (PRT (RP up))))");
    assert_eq!(convert().ok(), "(S (B-aN (B-aN-bPup Give) (Pup up)))\n");
    assert_eq!(treeform(&["grammar", "-o", &folder], "").status, 2, "the changed copy is not overwritten");

    std::fs::write(&path, script.replace("{$X-bP}", "{$X-zP}")).unwrap();
    let run = convert();
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("arguments.tf:"), "{run:?}");
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let trees = std::fs::read_to_string("corpora/constructions.mrg").unwrap().repeat(3);
    let convert = |n_threads| treeform(&["convert", "--threads", n_threads], &trees);
    assert_eq!(convert("1"), convert("3"));
}

#[test]
fn the_penn_sample_converts() {
    let Some(folder) = data("treebanks/ptb-sample") else { return };
    let run = treeform(&["convert", "--json", &folder], "");
    let summary: serde_json::Value = serde_json::from_str(&run.stderr).unwrap();
    assert!(summary["whole"].as_u64().unwrap() >= 1500, "{summary}");
    assert!(summary["lexical_categories"].as_array().unwrap().len() <= 350);
    treeform(&["check"], run.ok()).ok();
}

fn keeps_words_and_types(tree: &Tree) -> Result<(), TestCaseError> {
    let grammar = Grammar::english();
    match grammar.convert(tree).unwrap() {
        Some(conversion) => {
            prop_assert!(penn::words(&conversion.derivation).eq(penn::words(tree)));
            prop_assert!(grammar.dependencies(&conversion.derivation).unwrap().tokens().eq(penn::words(tree)));
        }
        None => prop_assert_eq!(penn::words(tree).count(), 0),
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_penn_tree_keeps_its_words_and_is_well_typed(tree in strategies::penn_tree()) {
        keeps_words_and_types(&tree)?;
    }

    #[test]
    fn any_tree_at_all_keeps_its_words_and_is_well_typed(tree in strategies::tree()) {
        keeps_words_and_types(&tree)?;
    }
}
