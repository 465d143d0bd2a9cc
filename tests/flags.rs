//! The same idea has the same flag in every command.

mod common;

use common::{Scratch, treeform};
use serde_json::json;

#[test]
fn the_checks_of_a_script_have_json() {
    let run = treeform(&["rewrite", "--verify=words,traces", "--json", "remove-punctuation"], "(S (NN a) (. .))");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &report["trees"]), (1, &json!(1)));
    assert_eq!(report["properties"][1]["smallest"], "(. .)");
    assert_eq!(report["properties"][2], json!({"property": "traces", "failed": 0}));

    let scratch = Scratch::default();
    let script = scratch.file("r.tf", "rule r\n  example (A a) => (C a)\n  match A=a\n  relabel a B");
    let run = treeform(&["rewrite", "--examples", "--json", &script], "");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &report["passed"], &report["failures"][0]["actual"]), (1, &json!(0), &json!("(B a)")));
}

#[test]
fn the_summary_of_a_new_suite_has_json() {
    let scratch = Scratch::default();
    let tree =
        "(NP (NP (NN map)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (NNP Ana)) (VP (VBD drew) (NP (-NONE- *T*-1))))))";
    let run = treeform(&["suite", "extract", "--json", "-o", &scratch.path("suite")], tree);
    let summary: serde_json::Value = serde_json::from_str(&run.stderr).unwrap();
    let expected = json!({"construction": "obj_extract_rel_clause", "items": 1, "dependencies": 1});
    assert_eq!(summary["constructions"][0], expected);
}

#[test]
fn a_mapping_between_schemes_has_json() {
    let mapping = treeform(&["discourse", "schemes", "scidtb", "--relabel", "genia", "--json"], "").json();
    assert_eq!(mapping["bg-goal"], "Background");
}
