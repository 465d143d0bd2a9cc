//! Troubles that users have reported with other tools, and that no one topic's tests cover.

use crate::common::{Scratch, treeform};
use crate::run_on;

/// <https://github.com/nltk/nltk/issues/3384>
#[test]
fn the_symbols_of_a_binarised_tree_read_back() {
    let tree = "(S (A a) (B b) (C c))\n";
    let binary = treeform(&["rewrite", "binarise"], tree).ok();
    assert_eq!(treeform(&["grep", "--count", "/^@/"], &binary).ok(), "1\n");
    assert_eq!(treeform(&["rewrite", "unbinarise"], binary).ok(), tree);
}

/// <https://github.com/wmaier/treetools/issues/1>
#[test]
fn a_tree_that_brackets_cannot_express_is_named_and_the_others_are_converted() {
    let scratch = Scratch::default();
    let crossing = scratch.file("a.tsv", "1\t2\tcause\tone\n2\t0\tROOT\ttwo\n3\t1\tcause\tthree\n");
    scratch.file("b.tsv", "1\t0\tROOT\tfour\n2\t1\tcause\tfive\n");
    let run = run_on("discourse convert --to dis {}", &scratch.path(""));
    assert!(run.stderr.contains(&format!("{crossing}: dis loses heads (unit 3)")), "{run:?}");
    assert!(run.stdout.contains("_!five_!"), "{run:?}");
}

/// <https://github.com/modelblocks/modelblocks-release/issues/3>
#[test]
#[cfg(feature = "neural")]
fn one_command_works_on_a_new_machine_and_on_a_treebank_in_any_layout() {
    let scratch = Scratch::default();
    scratch.file("sentences.txt", "Kim ate pie.");
    scratch.file("my bank/part 1/A.PRD", "( (S (NP-SBJ (NNP Kim)) (VP (VBD ate) (NP (NN pie))) (. .)))");
    for args in [&["parse", "--model", "fast", "--to", "table", "sentences.txt"][..], &["deps", "my bank"]] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_treeform"));
        let run = command.args(args).current_dir(scratch.path("")).env_clear().env("HOME", scratch.path("")).output();
        let table = String::from_utf8(run.unwrap().stdout).unwrap();
        assert!(table.contains("ate_1 -1-> Kim_0") && table.contains("ate_1 -2-> pie_2"), "{table}");
    }
}
