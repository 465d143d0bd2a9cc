//! Behaviour that every command shares.

mod common;

use common::{Scratch, treeform};

#[test]
fn no_arguments_is_trouble() {
    assert_eq!(treeform(&[] as &[&str], "").status, 2);
}

#[test]
fn completions_know_every_flag() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = treeform(&["completions", shell], "").ok();
        assert!(script.contains("shard") && script.contains("max-steps"), "{shell}");
    }
}

#[test]
fn each_command_has_a_man_page() {
    assert!(treeform(&["man"], "").ok().contains(".TH treeform 1"));
    let scratch = Scratch::default();
    treeform(&["man", "-o", &scratch.path("man1")], "").ok();
    let page = std::fs::read_to_string(scratch.path("man1/treeform-discourse-convert.1")).unwrap();
    assert!(page.contains(r"\-\-relabel") && page.contains(r"\-\-shard") && page.contains(r"\-\-threads"));
}
