//! Behaviour that every command shares.

mod common;

use common::{Scratch, treeform};

#[test]
fn no_arguments_is_trouble() {
    assert_eq!(treeform(&[] as &[&str], "").status, 2);
}

#[test]
fn output_may_replace_its_input() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", "(S\n  (NN a))");
    treeform(&["cat", &file, "-o", &file], "").ok();
    assert_eq!(std::fs::read_to_string(file).unwrap(), "(S (NN a))\n");
}

#[test]
fn an_input_with_a_bad_tree_is_not_replaced() {
    let scratch = Scratch::default();
    let text = "(S (NN a))\n(S (NN b)\n";
    let file = scratch.file("a.mrg", text);
    assert_eq!(treeform(&["cat", &file, "-o", &file], "").status, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_missing_input_does_not_empty_the_output() {
    let scratch = Scratch::default();
    let file = scratch.file("out.mrg", "old");
    assert_eq!(treeform(&["cat", &scratch.path("missing.mrg"), "-o", &file], "").status, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "old");
}
