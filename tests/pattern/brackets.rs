//! `treeform eval brackets`.

use serde_json::{Value, json};

use crate::common::{Run, Scratch, treeform};

fn evaluate(gold: &str, test: &str, flags: &[&str]) -> Run {
    let scratch = Scratch::default();
    treeform(&[&["eval", "brackets", &scratch.file("gold", gold), &scratch.file("test", test)], flags].concat(), "")
}

fn report(gold: &str, test: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&evaluate(gold, test, &[flags, &["--json"]].concat()).stdout).unwrap()
}

fn sentences(words: &str) -> String {
    words.split(' ').map(|word| if word == "_" { "\n".into() } else { format!("(S (NP (NN {word})))\n") }).collect()
}

#[test]
fn the_corner_cases_get_evalbs_own_rows() {
    let run = treeform(
        &[
            "eval",
            "brackets",
            "--sentences",
            "-p",
            "tests/pattern/evalb/quotes.prm",
            "tests/pattern/evalb/gold.mrg",
            "tests/pattern/evalb/test.mrg",
        ],
        "",
    );
    let theirs = include_str!("evalb/output.txt").lines();
    let is_figure =
        |line: &&str| line.contains(" = ") || line.get(..4).is_some_and(|id| id.trim().parse::<u8>().is_ok());
    let mut ours = run.stdout.lines();
    assert_eq!(theirs.filter(is_figure).inspect(|row| assert!(ours.any(|line| line == *row), "{row}")).count(), 34);
}

#[test]
fn report_21_misaligned_files_are_not_scored() {
    let run = evaluate(&sentences("a b c"), &sentences("a c"), &[]);
    assert_eq!((run.status, &*run.stdout), (2, ""));
    assert!(run.stderr.contains("pair 2 is not scored") && run.stderr.contains("gold:2:1: b"), "{}", run.stderr);
    let run = evaluate(&sentences("a b").repeat(10), &sentences("b a").repeat(10), &[]);
    assert!(run.stdout.is_empty() && run.stderr.contains("11 pairs differ"), "{}", run.stderr);
}

#[test]
fn report_21_any_wrapper_is_accepted() {
    for wrapper in ["", "ROOT", "TOP", "S1"] {
        assert_eq!(report("(S (NN a))", &format!("({wrapper} (S (NN a)))"), &[])["f1"], 100.0);
    }
}

#[test]
fn report_22_punctuation_is_deleted_by_its_gold_tag() {
    let (gold, test) = ("(NP (NP (NNS dogs) (POS ')) (NN food))", "(NP (NP (NNS dogs)) ('' ') (NN food))");
    assert_eq!(report(gold, test, &[])["f1"], 50.0);
    assert_eq!(report(gold, test, &["--strict"])["error_sentences"], 1);
    assert_eq!(report("(S (VP (VB Go)) (. .))", "(S (VP (VB Go)))", &[])["f1"], 100.0);
}

#[test]
fn report_23_the_root_is_not_scored_and_the_settings_are_shown() {
    let (gold, test) = ("(ROOT (NP (NN a)))", "(ROOT (VP (NN a)))");
    assert_eq!((&report(gold, test, &[])["f1"], &report(gold, test, &["--strict"])["f1"]), (&json!(0.0), &json!(50.0)));
    assert!(evaluate(gold, test, &[]).ok().contains("Root wrapper              = not scored"));
}

#[test]
fn report_24_brackets_are_a_multiset() {
    let tree = "(S (NP (NP (NN a))) (VP (VB b)))";
    assert_eq!(report(tree, tree, &[])["f1"], 100.0);
    assert_eq!(report(tree, "(S (NP (NN a)) (VP (VB b)))", &[])["recall"], 75.0);
}

#[test]
fn a_blank_line_is_a_failed_parse_only_where_a_tree_is_missing() {
    for (test, n_skipped) in [("a _ c", 1), ("a b _", 1), ("_ _ c", 2), ("_ a _ b _ c _", 0)] {
        let report = evaluate(&sentences("a b c"), &sentences(test), &["--json"]).json();
        assert_eq!((&report["sentences"], &report["skipped_sentences"]), (&json!(3), &json!(n_skipped)), "{test}");
    }
    assert_eq!(evaluate(&sentences("a a a b"), &sentences("a _ a b"), &["--json"]).json()["skipped_sentences"], 1);
}

#[test]
fn long_words_are_told_apart_and_named() {
    let run = evaluate(&sentences("internationalisation"), &sentences("internationalisations"), &[]);
    assert!(run.status == 2 && run.stderr.contains("`internationalisations` (NN)"), "{}", run.stderr);
}

#[test]
fn a_misspelt_setting_is_an_error() {
    let scratch = Scratch::default();
    let run = evaluate("(S (NN a))", "(S (NN a))", &["-p", &scratch.file("x.prm", "# x\r\nLABELLED 1\r\n")]);
    assert!(run.status == 2 && run.stderr.contains("x.prm:2: `LABELLED`"), "{}", run.stderr);
}

#[test]
fn the_bootstrap_tells_a_real_difference_from_none() {
    let (scratch, right, wrong) = (Scratch::default(), "(S (NP (NN a)))\n", "(S (VP (NN a)))\n");
    let first = right.repeat(20) + &wrong.repeat(20);
    let compare =
        |other: String| report(&right.repeat(40), &first, &[&scratch.file("other", other)])["comparison"].take();
    let (better, level) = (compare(wrong.repeat(40)), compare(wrong.repeat(20) + &right.repeat(20)));
    assert_eq!(
        (&better["difference"], &level["difference"], &level["p_value"]),
        (&json!(25.0), &json!(0.0), &json!(1.0))
    );
    assert!(better["p_value"].as_f64() < Some(0.01) && better["interval"]["low"].as_f64() > Some(10.0));
    assert!(level["interval"]["low"].as_f64() < Some(0.0));
}

#[test]
fn failed_parses_count_in_a_second_figure() {
    let (gold, test) = (sentences("a b c"), sentences("a") + "(())\n(())\n");
    let scores = report(&gold, &test, &[]);
    assert_eq!((&scores["f1"], &scores["with_failures"]["f1"]), (&json!(100.0), &json!(50.0)));
    assert!(evaluate(&gold, &test, &[]).ok().contains("FMeasure       = 100.00\nF1 counting failures      =  50.00\n"));
    let scratch = Scratch::default();
    assert_eq!(report(&gold, &test, &[&scratch.file("other", &gold)])["comparison"]["difference"], -50.0);
}

#[test]
fn spmrls_settings_score_as_its_own_program_does() {
    let (gold, test) = ("( (S (NP##case=nom## (N##n=s## rain)) (VP#x (V fell))))", "(S (NP (N rain)) (VP (V fell)))");
    let scratch = Scratch::default();
    for (name, text) in [("spmrl.prm", "LABELED 1"), ("a.prm", "DELETE_LABEL VROOT")] {
        let scores = report(gold, test, &["-p", &scratch.file(name, text)]);
        assert_eq!((&scores["f1"], &scores["tagging_accuracy"]), (&json!(100.0), &json!(100.0)));
    }
    assert_eq!(report(gold, test, &[])["matched"], 2);
}

#[test]
fn the_categories_of_derivations_are_compared_whole() {
    let gold = "(S (V (N Ana) (V-aN (V-aN-bN saw) (N Bo))))";
    let wrong = report(gold, "(S (V-gN (N-rN Ana) (V-aN-bC (V saw) (N-iN Bo))))", &[]);
    assert_eq!((&wrong["matched"], &wrong["tagging_accuracy"]), (&json!(1), &json!(0.0)));
    let marked = report(gold, "(S-lS (V-lA (N-lA Ana) (V-aN-lI (V-aN-bN saw) (N-lA-n0101 Bo))))", &[]);
    assert_eq!((&marked["f1"], &marked["tagging_accuracy"]), (&json!(100.0), &json!(100.0)));
    assert_eq!(report("(S (sn-suj (n a)))", "(S (sn-cd (n a)))", &[])["f1"], 100.0);
}
