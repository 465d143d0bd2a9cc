//! Files as people save them, files that are not text, and folders.

use crate::common::{Scratch, treeform};
use crate::{assert_refused, gzip, run_on};

const TREES: &str = "corpora/sample/trees.mrg";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_reader_takes_a_file_as_people_save_it() {
    let made = |command: &str| run_on(command, "corpora/discourse/bees.tsv").ok();
    let read = |path: &str| std::fs::read_to_string(path).unwrap();
    let mut samples = vec![
        ("a.mrg", read(TREES), "cat {}"),
        ("a.conllu", read("corpora/tense/study/harbour.conllu"), "draw {}"),
        ("a.jsonl", run_on("deps --json {}", TREES).ok(), "eval deps {} {}"),
        ("a.dat", "1 |BT| (A é) |ET|\n2 |BT| (A é) |ET|\n".into(), "kernel --to libsvm {}"),
        ("patterns", "NP < NN\nVP < VBD\n".into(), "grep --patterns {} corpora/sample/trees.mrg"),
        ("a.tf", read("grammars/transforms/strip-traces.tf"), "rewrite {} corpora/sample/trees.mrg"),
        ("a.heads", read("grammars/collins.heads"), "grep --heads {} NP<#NN corpora/sample/trees.mrg"),
        ("a.prm", read("grammars/collins.prm"), "eval brackets --json -p {} corpora/weather.mrg corpora/weather.mrg"),
        ("a.toml", read("grammars/discourse/genia.toml"), "discourse schemes {}"),
        (
            "dev.obj_qus",
            read("corpora/sample/suite/obj_qus/dev.obj_qus"),
            "eval unbounded {} --trees corpora/sample/trees.mrg",
        ),
    ];
    for name in ["a.scidtb", "a.rs3", "a.dis", "a.rsd", "a.tsv", "a.edus", "a.tok", "a.rels"] {
        let text = made(&format!("discourse convert --to {} {{}}", &name[2..]));
        samples.push((name, text, "discourse convert --tidy --to tsv {}"));
    }
    if cfg!(feature = "neural") {
        samples.push(("a.txt", "The café opens .\nIt rains .\n".into(), "parse --model fast --tokenized {}"));
    }
    let scratch = Scratch::default();
    for (name, text, command) in samples {
        let run = |name: &str, bytes: &[u8]| run_on(command, &scratch.file(&format!("my files/{name}"), bytes)).stdout;
        let clean = run(name, text.as_bytes());
        assert!(!clean.is_empty(), "{name}");
        let joined: String = text.split_inclusive('\n').flat_map(|line| ["\u{feff}", line]).collect();
        assert_eq!(run(name, joined.as_bytes()), clean, "{name} joined from files with byte order marks");
        let from_windows = utf16(&format!("\u{feff}{}", text.replace('\n', " \r\n")), u16::to_le_bytes);
        assert_eq!(run(&format!("{name}.GZ"), &gzip(&from_windows)), clean, "{name} from Windows");
    }
}

#[test]
fn standoff_offsets_count_the_byte_order_marks_of_joined_texts() {
    let scratch = Scratch::default();
    scratch.file("a.txt", "Go.\n\u{feff}Stop.\n");
    let events = run_on("conditions convert --json {}", &scratch.file("a.ann", "T1\tEvent 5 9\tStop\n")).json();
    assert_eq!(events["event"]["text"], "Stop");
}

#[test]
fn what_is_not_text_is_named_once() {
    let tree = "(S (NN rain))\n".repeat(50);
    let tar = [b"a.mrg", &[0; 252][..], b"ustar\0", &[0; 249], tree.as_bytes()].concat();
    let scratch = Scratch::default();
    for (name, bytes, message) in [
        ("a.mrg", gzip(tree.as_bytes()), "this is gzip data"),
        ("a.tar.gz", gzip(&tar), "this is a tar archive"),
        ("a.mrg.gz", tree.clone().into(), "cannot unpack the gzip data"),
        ("a.mrg.bz2", b"BZh91AY&SY(a)".into(), "this is bzip2 data"),
        ("a.docx", b"PK\x03\x04(a)".into(), "an office document"),
        ("a.mrg", utf16(&tree, u16::to_le_bytes), "add `--encoding utf-16le`"),
        ("a.mrg", utf16(&tree, u16::to_be_bytes), "add `--encoding utf-16be`"),
        ("a.mrg", (0..=255).cycle().take(5000).collect(), "this is a binary file"),
    ] {
        let run = treeform(&["cat", &scratch.file(name, bytes)], "");
        assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
        assert_refused(run, message);
    }
    assert_refused(treeform(&["tense"], gzip(tree.as_bytes())), "<stdin>: this is gzip data");
    assert_eq!(treeform(&["cat", "--encoding", "utf-16be"], utf16(&tree, u16::to_be_bytes)).ok(), tree);
}

#[test]
fn bytes_outside_the_named_encoding_cost_their_item() {
    let run = treeform(&["cat", "--encoding", "shift_jis"], b"(N \x89\x4a)\n(N caf\xe9)\n(N b)\n");
    assert_eq!((run.status, &*run.stdout), (2, "(N 雨)\n\n(N b)\n"));
    assert!(run.stderr.contains("<stdin>:2:1: this is not Shift_JIS text"), "{run:?}");
}

#[test]
fn patterns_may_be_in_utf8_or_in_the_encoding_of_the_corpus() {
    let scratch = Scratch::default();
    for pattern in ["/^café$/".as_bytes(), b"/^caf\xe9$/"] {
        let args = ["grep", "--encoding", "latin1", "--patterns", &scratch.file("patterns", pattern)];
        assert_eq!(treeform(&args, b"(NN caf\xe9)").ok(), "café\n");
    }
}

#[test]
fn a_folder_says_what_it_passed_over() {
    let scratch = Scratch::default();
    for (name, text) in [("a.txt", "(NN a)"), ("README.md", "(Trees)"), ("LICENSE", "(c) Us"), ("empty", "")] {
        scratch.file(name, text);
    }
    let run = run_on("cat {}", &scratch.path(""));
    assert_eq!((&*run.stdout, &*run.stderr), ("(NN a)\n", ""));
    let file = scratch.file("b.txt", "Chapter 2\n(NN b)");
    let [packed, _] = ["c.mrg.bz2", "d.mrg.bz2"].map(|name| scratch.file(name, "BZh91AY&SY"));
    let run = run_on("cat {}", &scratch.path(""));
    assert!(run.stderr.contains(&format!("another kind: {file}, {packed} and 1 more like it")), "{run:?}");
    assert_eq!(run.ok(), "(NN a)\n");
}

#[test]
#[cfg(feature = "neural")]
fn only_the_prose_of_a_folder_is_parsed() {
    let scratch = Scratch::default();
    for (name, text) in [("a.txt", "It rains."), ("a.ann", "T1\tEvent 3 8\trains"), ("README", "Some texts.")] {
        scratch.file(name, text);
    }
    assert_eq!(
        treeform(&["cat", "--words"], run_on("parse --model fast {}", &scratch.path("")).ok()).ok(),
        "It rains .\n"
    );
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
fn iso_2022_jp_is_named_and_can_be_read() {
    let (row, _, _) = encoding_rs::ISO_2022_JP.encode("1\t0\tROOT\t雨\n");
    for text in [row.to_vec(), [&b"1\t0\tROOT\train\n".repeat(100), &row[..]].concat()] {
        let convert = |flags: &[&str]| treeform(&[&["discourse", "convert", "--to", "edus"], flags].concat(), &text);
        let run = convert(&[]);
        assert!(run.status == 2 && run.stderr.contains("--encoding iso-2022-jp"), "{run:?}");
        assert!(convert(&["--encoding", "iso-2022-jp"]).ok().ends_with("雨\n"));
    }
}

#[test]
#[cfg(feature = "neural")]
fn one_bad_byte_costs_one_sentence_its_tense() {
    let run = treeform(&["tense", "--model", "fast"], b"He slept .\nTw\xe9 left .\n\nShe slept .\n");
    assert_eq!((run.status, &run.stdout[..]), (2, "past\tslept\tHe slept .\n\npast\tslept\tShe slept .\n"));
}

#[test]
fn names_pair_however_their_accents_are_composed() {
    let scratch = Scratch::default();
    for (side, name, other) in [("gold", "café", "cafe\u{301}"), ("test", "cafe\u{301}", "café")] {
        for (name, other) in [(name, other), ("plain", "plain")] {
            scratch.file(&format!("trees/{side}/{name}.tsv"), "1\t0\tROOT\tWe left\n2\t1\tcause\tas it rained\n");
            scratch.file(&format!("spans/{side}/{name}.txt"), "Stop");
            scratch.file(&format!("spans/{side}/{other}.ann"), "T1\tEvent 0 4\tStop\n");
        }
    }
    for (command, folder) in [("discourse", "trees"), ("conditions", "spans")] {
        let [gold, test] = ["gold", "test"].map(|side| scratch.path(&format!("{folder}/{side}")));
        assert_eq!(treeform(&["eval", command, "--json", &gold, &test], "").stderr, "", "{command}");
    }
}
