use serde_json::Value;

use crate::common::{Scratch, treeform};
use crate::table;

fn eval(gold: &str, test: &str, flags: &[&str]) -> Value {
    let scratch = Scratch::default();
    let (gold, test) = (scratch.file("gold.tsv", table(gold)), scratch.file("test.tsv", table(test)));
    treeform(&[&["eval", "discourse", "--json", &gold, &test], flags].concat(), "").json()
}

/// NLTK issue 1915.
#[test]
fn labelled_and_unlabelled_scores_are_not_swapped() {
    let report = eval("0 ROOT a; 1 cause b", "0 ROOT a; 1 result b", &[]);
    assert_eq!((&report["uas"], &report["las"]), (&100.0.into(), &50.0.into()));
    assert_eq!(report["confusion"][0], serde_json::json!({"gold": "cause", "test": "result", "count": 1}));
}

/// rstfinder issues 2 and 81.
#[test]
fn a_coarse_label_is_right_only_under_the_coarse_map() {
    let (gold, test) = ("0 ROOT a; 1 elaboration-additional b", "0 ROOT a; 1 elaboration b");
    for (flags, labels, relation) in [(&[][..], "as given", 0.0), (&["--coarse"], "gum-coarse", 100.0)] {
        let report = eval(gold, test, flags);
        assert_eq!(report["labels"], labels);
        assert_eq!(report["original_parseval"]["micro"]["relation"], relation);
        assert_eq!(report["original_parseval"]["micro"]["span"], 100.0);
    }
}

#[test]
fn units_are_matched_by_text_and_not_by_number() {
    let gold = "3 a One ,; 1 b two .; 0 ROOT Three; 3 c four; 3 d five";
    let report = eval(gold, "2 a One, two.; 0 ROOT Three; 2 c four; 2 d five", &[]);
    assert_eq!((&report["labelled"]["matched"], &report["labelled"]["precision"]), (&3.into(), &75.0.into()));
    assert_eq!(
        (&report["segmentation"]["precision"], &report["segmentation"]["recall"]),
        (&100.0.into(), &80.0.into())
    );
}

#[test]
fn small_differences_in_spelling_do_not_shift_the_units() {
    let gold = "0 ROOT The ferry stayed; 1 a -LRB- as usual -RRB-; 1 b because the wind rose";
    assert_eq!(eval(gold, "0 ROOT The ferry stayed; 1 a ( as usual ); 1 b because the wind rose", &[])["las"], 100.0);
}

/// ((1 2) 3) against (1 (2 3)): three leaves of four spans match, and one inner node of two.
#[test]
fn the_two_parsevals_count_different_nodes() {
    let report = eval("0 ROOT a; 1 x b; 1 y c", "0 ROOT a; 1 x b; 2 y c", &[]);
    let levels =
        |metric: &str| ["span", "nuclearity", "relation", "full"].map(|level| report[metric]["micro"][level].clone());
    assert_eq!(levels("rst_parseval"), [75.0, 50.0, 50.0, 50.0]);
    assert_eq!(levels("original_parseval"), [50.0, 50.0, 0.0, 0.0]);
}

#[test]
fn another_text_or_a_missing_document_is_trouble() {
    let scratch = Scratch::default();
    for name in ["gold/a.tsv", "gold/b.tsv", "gold/c.tsv", "test/a.tsv"] {
        scratch.file(name, table("0 ROOT The ferry stayed in port"));
    }
    scratch.file("test/b.tsv", table("0 ROOT Bees come back to flowers"));
    let run = treeform(&["eval", "discourse", &scratch.path("gold"), &scratch.path("test")], "");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("the text of b is not that of b") && run.stderr.contains("c.tsv: not scored"));
    assert!(run.stdout.starts_with("documents: 1,"));
}

#[test]
fn annotators_are_ranked_and_their_disagreements_listed() {
    let [reference, first, second] =
        ["reference", "first", "second"].map(|name| format!("corpora/discourse/annotators/{name}"));
    let report = treeform(&["eval", "discourse", "--json", &reference, &second, &first], "").json();
    assert_eq!(
        (&report["ranking"][0]["test"], &report["ranking"][0]["labelled"]["matched"]),
        (&first.into(), &10.into())
    );
    assert_eq!(report["pairs"][0]["labelled"]["matched"], 9);
    let units: Vec<_> =
        report["disagreements"].as_array().unwrap().iter().map(|dispute| dispute["unit"].clone()).collect();
    assert_eq!(units, [1, 5, 8]);
}

#[test]
fn a_side_that_cannot_be_mapped_is_not_scored() {
    let scratch = Scratch::default();
    let gold = scratch.file("gold.tsv", table("0 ROOT a; 1 causal-cause b; 1 joint-list c; 1 adversative-contrast d"));
    let test = scratch.file("test.tsv", table("0 ROOT a; 1 exp-reason b; 1 elab-addition c; 1 bg-goal d"));
    let run = treeform(&["eval", "discourse", "--relabel", "gum", &gold, &test], "");
    assert!(run.status == 2 && run.stderr.contains("no mapping leads from scidtb to gum"), "{run:?}");
}

#[test]
fn a_tree_equals_its_own_mapped_copy() {
    let stars = "0 ROOT a; 1 ADDITION b; 2 ADDITION c; 1 ADDITION d; 1 ADDITION e; 1 VERIFICATION f";
    let chain = "0 Root a; 1 Addition b; 2 Addition c; 3 Addition d; 4 Addition e; 1 Findings f";
    let copy = treeform(&["discourse", "convert", "--to", "tsv", "--relabel", "genia"], table(stars)).ok();
    assert!(copy.ends_with(&table(chain)), "{copy}");
    assert_eq!(eval(stars, chain, &["--relabel", "genia"])["las"], 100.0);
}
