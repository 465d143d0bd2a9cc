//! `treeform stats`.

use serde_json::json;

use crate::common::treeform;

#[test]
fn a_treebank_is_counted_without_its_wrappers() {
    let trees = "( (S (NP-SBJ-1 (NN rain)) (VP (VBN heard) (NP (-NONE- *-1)))))\n(ROOT (NP (NN rain)))";
    let expected = json!({
        "trees": 2, "tokens": 3, "empty_elements": 1,
        "length": {"mean": 1.5, "max": 2}, "depth": {"mean": 3.0, "max": 4},
        "labels": {"NN": 2, "NP": 2, "-NONE-": 1, "NP-SBJ-1": 1, "S": 1, "VBN": 1, "VP": 1},
        "categories": {"NP": 3, "NN": 2, "-NONE-": 1, "S": 1, "VBN": 1, "VP": 1},
        "tags": {"NN": 2, "-NONE-": 1, "VBN": 1},
        "function_tags": {"SBJ": 1},
        "rules": {"NP -> NN": 2, "NP -> -NONE-": 1, "S -> NP VP": 1, "VP -> VBN NP": 1},
        "traces": {"*": 1},
    });
    assert_eq!(treeform(&["stats", "--json"], trees).json(), expected);
}

#[test]
fn the_categories_of_a_derivation_stay_whole() {
    let stats = treeform(&["stats", "--json"], "(V (N Ana) (V-aN (V-aN-b{I-aN} wants) (I-aN to)))").json();
    assert_eq!(stats["tags"], json!({"I-aN": 1, "N": 1, "V-aN-b{I-aN}": 1}));
    assert_eq!((&stats["rules"]["V -> N V-aN"], &stats["function_tags"]), (&json!(1), &json!({})));
}
