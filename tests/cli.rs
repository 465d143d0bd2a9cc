//! Behaviour that every command shares.

mod common;

use std::io::Write;

use common::{Scratch, treeform};
use treeform::corpus::AtomicFile;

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

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_is_read_as_standard_input_counts_as_an_input() {
    let scratch = Scratch::default();
    let text = "(S (NN a))\n(S (NN b)\n";
    let file = scratch.file("a.mrg", text);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_treeform"));
    command.args(["cat", "-o", &file]).stdin(std::fs::File::open(&file).unwrap()).output().unwrap();
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}

#[test]
fn an_output_is_what_its_name_says() {
    let scratch = Scratch::default();
    let file = scratch.path("a.mrg.gz");
    treeform(&["cat", "-o", &file], "(NN a)").ok();
    assert_eq!(treeform(&["cat", &file], "").ok(), "(NN a)\n");
    assert_eq!(treeform(&["cat", "-o", &scratch.path("a.zip")], "(NN a)").status, 2);
}

#[test]
#[cfg(unix)]
fn an_unfinished_output_leaves_nothing_in_its_folder() {
    let scratch = Scratch::default();
    let mut file = AtomicFile::create(scratch.path("a.mrg").as_ref()).unwrap();
    file.write_all(b"(NN a)").unwrap();
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn lines_may_end_in_a_lone_cr() {
    let scratch = Scratch::default();
    let macros = scratch.file("macros.txt", "# verbs\rVERB\t/^VB/\r");
    let run = treeform(&["grep", "--macros", &macros, "VERB"], "(VBZ a)\r(VBZ b\r(VBD c)\r");
    assert_eq!(run.stdout, "(VBZ a)\n(VBD c)\n");
    assert!(run.stderr.contains("<stdin>:2:1"), "{run:?}");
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
