//! Every command takes a file for the same kind, and refuses the wrong one by name.

use treeform::corpus::{Kind, stem};

use crate::common::{Scratch, treeform};
use crate::{assert_refused, run_on};

const TREE: &str = "(S (NP (NN rain)) (VP (VBZ falls)))\n";

#[test]
fn prose_with_brackets_is_no_tree() {
    for text in
        ["(1) The first claim is weak.", "(a) One. (b) Two.", "(Laughter)\nThank you.", "It fell (or so (I think))."]
    {
        assert_eq!(Kind::of("a.txt", text), Kind::Text, "{text}");
    }
    for text in [TREE, "((S (NN a)))", "*x* Copyright\n( (S (NN a)))", "12 (S (NP (NN rain)))", "(a (b c))"] {
        assert_eq!(Kind::of("a.txt", text), Kind::Trees, "{text}");
    }
}

#[test]
fn the_wrong_kind_is_refused_by_name_whatever_the_file_is_called() {
    let (scratch, conllu) =
        (Scratch::default(), std::fs::read_to_string("corpora/tense/study/harbour.conllu").unwrap());
    let (prose, json) = ("(1) The first claim is weak.\n", "{\"title\": \"Rain\"}\n");
    let mut cases = vec![
        ("stats {}", prose, "plain text"),
        ("convert {}", &conllu, "CoNLL-U"),
        ("grep NP {}", json, "JSON"),
        ("kernel {}", prose, "plain text"),
        ("tense {}", json, "JSON"),
        ("discourse stats {}", TREE, "bracketed trees"),
    ];
    if cfg!(feature = "neural") {
        cases.extend([
            ("parse --model fast {}", &conllu[..], "CoNLL-U"),
            ("parse --model fast {}", TREE, "bracketed trees"),
            ("discourse parse {}", json, "JSON"),
            ("discourse segment {}", TREE, "bracketed trees"),
        ]);
    }
    for (command, text, kind) in cases {
        let run = run_on(command, &scratch.file("a.txt", text));
        assert!(run.status == 2 && run.stderr.contains(&format!("file holds {kind}")), "{command}: {run:?}");
    }
    assert_refused(treeform(&["cat"], conllu), "<stdin>: expected bracketed trees, but this file holds CoNLL-U");
}

#[test]
fn backups_are_passed_over_with_a_warning_and_trees_named_readme_are_read() {
    let scratch = Scratch::default();
    for name in ["a.mrg", "a.mrg.bak", "#a.mrg#", "a.mrg~", "readme.mrg"] {
        scratch.file(name, TREE);
    }
    let run = run_on("cat {}", &scratch.path(""));
    assert!(["a.mrg.bak", "#a.mrg#", "a.mrg~"].iter().all(|name| run.stderr.contains(name)), "{run:?}");
    assert_eq!(run.ok(), TREE.repeat(2));
}

#[test]
fn a_stem_loses_extensions_but_not_numbers() {
    let stems = ["gold/ch.1.conllu", "ch.2", "P14-1024.edu.txt.dep", "a\\wsj_0001.pipe", "b.MRG.gz"].map(stem);
    assert_eq!(stems, ["ch.1", "ch.2", "P14-1024", "wsj_0001", "b"]);
}
