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

const TREE: &str = "(S (NP-SBJ (NN rain)) (VP (VBZ falls)))";
const UNITS: &str = "1\t0\tROOT\tWe stayed in\n2\t1\tcause\tbecause it rained .\n";

#[test]
fn the_outputs_extension_chooses_the_format() {
    let scratch = Scratch::default();
    let cases: &[(&[&str], &str, &str, &str)] = &[
        (&["deps"], "a.JSON", "--json", TREE),
        (&["deps"], "a.conllu", "--to=conllu", TREE),
        (&["discourse", "convert"], "a.rs3", "--to=rs3", UNITS),
        (&["conditions", "convert", "--from", "penn"], "a.jsonl", "--json", TREE),
        #[cfg(feature = "neural")]
        (&["parse", "--model", "fast"], "b.conllu", "--to=conllu", "Rain falls."),
    ];
    for &(command, name, flag, input) in cases {
        let path = scratch.path(name);
        treeform(&[command, &["-o", &path]].concat(), input).ok();
        assert_eq!(std::fs::read_to_string(path).unwrap(), treeform(&[command, &[flag]].concat(), input).ok());
    }
}

#[test]
fn a_flag_for_files_takes_all_that_a_shell_pattern_gives() {
    let scratch = Scratch::default();
    let [test, first, second] = ["test", "first", "second"].map(|name| scratch.file(name, TREE));
    assert_eq!(treeform(&["kernel", &test, "--against", &first, &second], "").ok(), "1.0\t1.0\n");
    assert_eq!(treeform(&["kernel", "--against", &first, &test], TREE).status, 2);
}

#[test]
fn a_mistyped_flag_is_no_pattern() {
    assert_eq!(treeform(&["grep", "--cuont"], TREE).status, 2);
    assert_eq!(treeform(&["grep", "-NONE-"], "(NP (-NONE- *))").ok(), "(-NONE- *)\n");
}

#[cfg(feature = "neural")]
#[test]
fn each_file_and_folder_of_rules_can_be_copied() {
    let scratch = Scratch::default();
    let known = treeform(&["grammar", "typo"], "").stderr;
    for entry in walkdir::WalkDir::new("grammars").min_depth(1).into_iter().map(Result::unwrap) {
        let (path, name) = (entry.path().to_str().unwrap(), entry.file_name().to_str().unwrap());
        assert!(entry.depth() > 1 || known.contains(name), "{name} is not in: {known}");
        if entry.file_type().is_file() {
            let text = std::fs::read_to_string(path).unwrap();
            assert_eq!(treeform(&["grammar", path], "").ok(), text, "{path}");
            assert!(entry.depth() == 1 || std::fs::read_to_string(scratch.path(path)).unwrap() == text, "{path}");
        } else if entry.depth() == 1 {
            treeform(&["grammar", name, "-o", &scratch.path(path)], "").ok();
        }
    }
    let made = |flags: &[&str]| {
        treeform(&[&["train", "parser", "--show-made", "corpora/sample/trees.mrg"], flags].concat(), "").ok()
    };
    assert_eq!(made(&["--scripts", &scratch.path("grammars/training")]), made(&[]));
}

#[test]
fn a_document_in_two_formats_is_scored_once() {
    let scratch = Scratch::default();
    scratch.file(
        "gold/a.rsd",
        treeform(&["discourse", "convert", "--to", "rsd", &scratch.file("gold/a.tsv", UNITS)], "").ok(),
    );
    let report =
        treeform(&["eval", "discourse", "--json", &scratch.path("gold"), &scratch.file("a.tsv", UNITS)], "").json();
    assert_eq!((&report["documents"], &report["las"]), (&json!(1), &json!(100.0)));
}

#[cfg(feature = "neural")]
mod models {
    use super::*;

    #[test]
    fn a_shared_flag_offers_only_what_its_command_takes() {
        let offers = |command: &str, flag: &str, choice: &str| {
            let help = treeform(&Vec::from_iter(command.split(' ').chain(["-h"])), "").ok();
            let entry = help.split(&format!("{flag} <")).nth(1).unwrap().split("\n      --").next().unwrap();
            Vec::from_iter(entry.split_whitespace()).join(" ").contains(choice)
        };
        assert!(offers("discourse parse", "--model", "fast") && offers("discourse segment", "--model", "segmenter"));
        for command in ["discourse connectives", "discourse label", "eval kwdlc"] {
            assert!(!offers(command, "--model", "fast"), "{command}");
        }
        assert!(
            !offers("discourse parse", "--model", "segmenter") && !offers("discourse label", "--model", "segmenter")
        );
        assert!(offers("convert", "--grammar", "--to ud") && offers("parse", "--grammar", "--to ud"));
    }

    #[test]
    fn training_replaces_only_a_model() {
        let scratch = Scratch::default();
        let trees = scratch.file("a.mrg", TREE);
        let run = treeform(&["train", "parser", &trees, "--shape", "1x16", "-o", &trees], "");
        assert!(run.status == 2 && run.stderr.contains("not a model"), "{run:?}");
        assert_eq!(std::fs::read_to_string(trees).unwrap(), TREE);
    }

    #[test]
    fn training_does_not_start_without_a_file_that_was_named() {
        let scratch = Scratch::default();
        let (trees, units, model) = (scratch.file("a.mrg", TREE), scratch.file("a.tsv", UNITS), scratch.path("m"));
        for source in [["parser", &trees, "--with", "typo=1"], ["discourse", &units, "--dev", "typo"]] {
            let run = treeform(&[&["train"], &source[..], &["--shape", "1x16", "-o", &model]].concat(), "");
            assert!(run.status == 2 && run.stderr.starts_with("error: typo"), "{run:?}");
            assert!(!std::path::Path::new(&model).exists());
        }
    }

    #[test]
    fn output_does_not_replace_the_model() {
        let scratch = Scratch::default();
        let bytes = std::fs::read("models/fast/fast.model").unwrap();
        let model = scratch.file("m", &bytes);
        assert_eq!(treeform(&["parse", "--model", &model, "-o", &model], "Rain falls.").status, 2);
        assert!(std::fs::read(model).unwrap() == bytes);
    }

    #[test]
    fn an_empty_variable_counts_as_unset() {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_treeform"));
        command.args(["parse", "--model", "fast"]).env("TREEFORM_ENCODER", "");
        assert!(command.output().unwrap().status.success());
    }
}
