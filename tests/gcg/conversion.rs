use proptest::prelude::*;
use treeform::gcg::{Grammar, Quality};
use treeform::penn;
use treeform::tree::Tree;

use crate::common::{Scratch, data, seeded, treeform};
use crate::strategies;

/// A gap with no filler.
const UNBOUND_GAP: &str = "(S (NP-SBJ (PRP I)) (VP (VBD saw) (GAP-gN (-NONE- *))))";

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
fn a_tree_with_no_words_keeps_its_place_through_a_pipe() {
    let trees = "( (NP (-NONE- *)))\n( (NP (-NONE- *)))\n\n( (INTJ (UH Hi)))\n".repeat(3000);
    let graphs = treeform(&["deps", "--json"], &trees).ok();
    assert_eq!(graphs.lines().count(), 9000);
    assert_eq!(treeform(&["deps", "--json"], treeform(&["convert"], trees).ok()).ok(), graphs);
    let n_graphs = |text: &str| treeform(&["deps", "--json"], text).ok().lines().count();
    assert_eq!(n_graphs(&format!("\n\n(S {})\n", "i".repeat(50)).repeat(5000)), 15_000);
    assert_eq!(n_graphs("\n(S\n (N it))\n\n(S\n (N it))\n(S Hi)\n\n"), 3, "these empty lines are layout");
}

fn convert(tree: &str) -> (String, String) {
    let conversion = Grammar::english().convert(&penn::parse(tree).unwrap()).unwrap().unwrap();
    (penn::to_string(&conversion.derivation), conversion.failure.map(|failure| failure.cause).unwrap_or_default())
}

#[test]
fn an_empty_element_that_is_left_over_costs_only_its_own_phrase() {
    let (derivation, cause) = convert("(S (NP-SBJ (DT the) (NN map)) (VP (VBD fell) (GAP (-NONE- *))))");
    assert_eq!(derivation, "(FRAGMENTS (N (D the) (N-aD map)) (V-aN fell))");
    assert_eq!(cause, "no word is left to be `R-aN`");
}

#[test]
fn a_derivation_is_never_too_deep_to_read() {
    for (n_words, is_whole) in [(990, true), (1200, false)] {
        let (derivation, cause) = convert(&format!("(NP {})", "(NN map) ".repeat(n_words)));
        assert_eq!(cause.is_empty(), is_whole, "{cause}");
        assert_eq!(penn::words(&penn::parse(&derivation).unwrap()).count(), n_words);
    }
}

#[test]
fn a_phrase_too_wide_to_split_is_refused_and_keeps_its_line() {
    let run = treeform(&["convert"], format!("(NP {})\n(UH Hi)", "(NN map) ".repeat(5001)));
    assert!(run.stderr.contains("5001 children; the limit is 5000"), "{run:?}");
    assert_eq!((run.status, &*run.stdout), (2, "\n(S Hi)\n"));
}

#[test]
fn fragments_fail_only_a_strict_run() {
    let run = treeform(&["convert"], UNBOUND_GAP);
    assert!(run.stderr.contains("1 in fragments") && run.stderr.contains("<stdin>:1:1: I saw"), "{run:?}");
    let derivation = run.ok();
    assert!(derivation.starts_with("(FRAGMENTS "));
    treeform(&["check"], derivation).ok();
    assert_eq!(treeform(&["convert", "--strict"], UNBOUND_GAP).status, 1);
}

#[test]
fn a_guess_is_counted_and_fails_a_strict_run() {
    let trees = "(S (NP-SBJ (NN rain)) (VP (VBD fell)))\n(S (NP-SBJ (FOO rain)) (VP (VBD fell)))\n(PP (NN dog) (DT a))";
    let run = treeform(&["convert", "--json", "--strict"], trees);
    let summary: serde_json::Value = serde_json::from_str(&run.stderr).unwrap();
    assert_eq!(["clean", "guessed", "whole", "fragmented"].map(|key| &summary[key]), [1, 2, 3, 0]);
    assert_eq!(summary["unknown_labels"]["FOO"]["example"], "<stdin>:2:1: rain");
    assert_eq!(summary["guesses"]["phrase-without-preposition"]["example"], "<stdin>:3:1: dog a");
    assert_eq!(run.status, 1);
}

#[test]
fn deps_counts_the_trees_that_it_converts() {
    let trees = "(S (NP-SBJ (NN rain)) (VP (VBD fell)))\n(S (NP-SBJ (FOO rain)) (VP (VBD fell)))";
    assert_eq!(treeform(&["deps"], trees).stderr, "1 clean (50.00%), 1 guessed, 0 in fragments, 0 without words\n");
    let counts: serde_json::Value = serde_json::from_str(&treeform(&["deps", "--json"], trees).stderr).unwrap();
    assert_eq!(["clean", "guessed", "whole"].map(|key| &counts[key]), [1, 1, 2]);
    assert_eq!(treeform(&["deps"], "(N rain)").stderr, "");
}

#[test]
fn a_treebank_in_another_style_is_refused_and_the_next_file_is_not() {
    let scratch = Scratch::default();
    let foreign =
        scratch.file("a.psd", "( (IP-MAT (NP-SBJ (PRO-N hún)) (VBDI sá) (NP-OB1 (N-A kort))))\n".repeat(9000));
    let english = scratch.file("b.mrg", "(S (NP-SBJ (FOO rain)) (VP (VBD fell) (RB hard)))");
    for command in ["convert", "deps"] {
        let run = treeform(&[command, &foreign, &english], "");
        assert!(
            run.stderr.contains("a.psd: this is no treebank") && run.stderr.contains("IP, N, PRO, VBDI"),
            "{run:?}"
        );
        assert_eq!((run.status, run.stdout), (2, treeform(&[command, &english], "").ok()));
    }
}

#[test]
fn a_treebank_in_another_language_is_refused_but_a_repeated_sentence_is_not() {
    let tree = |number| format!("(S (NP-SBJ (DT die) (NN Karte{number})) (VP (VBD fiel{number})))\n");
    let run = treeform(&["convert"], (0..80).map(tree).collect::<String>());
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("another language"), "{run:?}");
    treeform(&["convert"], "(S (NP-SBJ (JJ Cold) (NN rain)) (VP (VBD fell)))\n".repeat(80)).ok();
}

#[test]
fn a_graph_knows_whether_its_tree_was_clean() {
    let quality = |tree| Grammar::english().analyse(&penn::parse(tree).unwrap()).unwrap().quality();
    let found = ["(NP (NN rain))", "(NP (FOO rain))", UNBOUND_GAP, "(N rain)"].map(quality);
    assert_eq!(found, [Some(Quality::Clean), Some(Quality::Guessed), Some(Quality::Fragmented), None]);
}

#[test]
fn the_childes_treebank_needs_no_flag() {
    let childes = "(ROOT (SBARQ (WHNP-1-<INANIM>-<THEME-V1> (WP what)) (SQ (VP (AUX did) (NOT n't) (NP-<ANIM> (PRP you))
        (VP (VB-<V1> see) (NP (-NONE-ABAR-WH- *T*-1))))) (. ?)))
        (ROOT (NP (NP (NNS maps)) (SBAR (WHNP-1 (WP *NULL*)) (S (NP (PRP it)) (VP (COP is) (NP (-NONE-ABAR-RC- *T*-1)))))))";
    let penn = "(ROOT (SBARQ (WHNP-1 (WP what)) (SQ (VBD did) (RB n't) (NP-SBJ (PRP you))
        (VP (VB see) (NP (-NONE- *T*-1)))) (. ?)))
        (ROOT (NP (NP (NNS maps)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (PRP it)) (VP (VBZ is) (NP-PRD (-NONE- *T*-1)))))))";
    assert_eq!(treeform(&["convert", "--strict"], childes).ok(), treeform(&["convert"], penn).ok());
}

#[test]
fn derivations_pass_through_unchanged() {
    let trees = std::fs::read_to_string("corpora/constructions.mrg").unwrap() + UNBOUND_GAP;
    let derivations = treeform(&["convert"], trees).ok();
    let run = treeform(&["convert"], &derivations);
    assert!(run.stderr.contains("derivations already") && run.stderr.contains("given in fragments"), "{run:?}");
    assert_eq!(run.ok(), derivations);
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
        Some(conversion) if conversion.was_derivation => prop_assert_eq!(&conversion.derivation, tree),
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
