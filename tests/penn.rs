//! Reading and writing Penn files.

mod common;
#[path = "../src/strategies.rs"]
#[allow(dead_code)]
mod strategies;

use std::io::Write;

use common::{Scratch, data, seeded, treeform};
use proptest::prelude::*;
use treeform::corpus::Corpus;
use treeform::tree::{Builder, Tree};
use treeform::{category, penn, tree};

const RAIN: &str = "( (S (NP (NN rain))))\n";

fn cat(input: impl AsRef<[u8]>) -> common::Run {
    treeform(&["cat"], input)
}

#[test]
fn unusual_trees_come_back_as_they_were() {
    for text in [
        r"(X (SYM \) (NN a))",
        "( (S (VB Go)) (. !))",
        "(S (NP Ada Byron) (VP wrote))",
        "(NP (NN ad) (HYPH ) (NN hoc))",
        "(NP (NP tea) or (NP milk))",
        "(TOP (S-TPC-1=2 (NN a<b) (NN x[1]) (NN 雨\u{3000}雪)))",
        "( (IP-MAT (NP-SBJ *T*-1) (VBPI er-vera)) (ID 1150.FIRST,.1))",
    ] {
        assert_eq!(cat(text).ok(), format!("{text}\n"));
    }
}

#[test]
fn a_bracket_inside_a_word_is_kept_and_pointed_out() {
    let run = cat("(NP (NNS cat(s)))");
    assert!(run.stderr.contains("<stdin>:1:1: the bracket after `cat`"), "{}", run.stderr);
    assert_eq!(run.ok(), "(NP (NNS cat (s )))\n");
}

#[test]
fn brackets_in_tokens_are_escaped_and_restored() {
    let mut builder = Builder::default();
    builder.open("SYM");
    builder.word(":)");
    let text = penn::to_string(&builder.finish());
    assert_eq!(text, "(SYM :-RRB-)");
    assert_eq!(treeform(&["cat", "--words"], text).ok(), ":)\n");
}

#[test]
fn backslash_escapes_are_an_option() {
    let text = r"(X (SYM :\)) (NN cat\(s\)))";
    assert_eq!(treeform(&["cat", "--backslash-escapes"], text).ok(), "(X (SYM :-RRB-) (NN cat-LRB-s-RRB-))\n");
}

#[test]
fn traces_and_ids_are_not_words() {
    let tree = penn::parse("( (S (NP (-NONE- *)) (NP -NONE- *-1) (VP (VB Run))) (ID a.1))").unwrap();
    assert_eq!(penn::words(&tree).collect::<Vec<_>>(), ["Run"]);
}

#[test]
fn layout_does_not_matter() {
    assert_eq!(cat("(S\n(NP (NN rain))\n(VP (VBZ falls)))").ok(), "(S (NP (NN rain)) (VP (VBZ falls)))\n");
    assert_eq!(cat("(A a)(B b) (A c)").ok(), "(A a)\n(B b)\n(A c)\n");
    let banner = "*x*x*x*x*x*\n*x*  Copyright (C) 1995  *x*\n*x*x*x*x*x*\n\n";
    for text in [
        "\u{feff}((S\r\n\t(NP (NN rain) ) ) ) \r\n\r\n".to_owned(),
        format!("{banner}{RAIN}"),
        format!("{banner}{RAIN}").replace('\n', "\r"),
    ] {
        assert_eq!(cat(text).ok(), RAIN);
    }
}

#[test]
fn encodings_are_decoded_or_named() {
    let utf16: Vec<u8> = "\u{feff}(NN café)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(cat(&utf16).ok(), "(NN café)\n");
    let latin1 = b"(NN a)\n(NN caf\xe9)\n(NN b)\n";
    assert_eq!(treeform(&["cat", "--encoding", "latin-1"], latin1).ok(), "(NN a)\n(NN café)\n(NN b)\n");
    let run = cat(latin1);
    assert_eq!((run.status, &*run.stdout), (2, "(NN a)\n\n(NN b)\n"));
    assert!(run.stderr.contains("<stdin>:2:") && run.stderr.contains("--encoding"), "{}", run.stderr);
}

#[test]
fn folders_and_archives_are_read_in_order() {
    let scratch = Scratch::default();
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gz.write_all(b"(NN a)").unwrap();
    scratch.file("my trees/a.MRG.GZ", gz.finish().unwrap());
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [("d.mrg", "(NN d)"), ("c.txt", "(NN c)"), ("__MACOSX/._c.txt", "(junk")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    scratch.file("my trees/b.zip", zip.finish().unwrap().into_inner());
    scratch.file("my trees/README", "Trees (all of them).");
    assert_eq!(treeform(&["cat", &scratch.path("my trees")], "").ok(), "(NN a)\n(NN c)\n(NN d)\n");
}

#[test]
fn an_archive_with_no_trees_is_trouble() {
    let scratch = Scratch::default();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("README", zip::write::SimpleFileOptions::default()).unwrap();
    let run = treeform(&["cat", &scratch.file("a.zip", zip.finish().unwrap().into_inner())], "");
    assert!(run.status == 2 && run.stderr.contains("this archive has no file"), "{run:?}");
}

#[test]
fn an_unbalanced_tree_is_reported_and_its_neighbours_survive() {
    for (text, survivors, place) in [
        ("(S (NN a))\n(S (NN b)\n(S (NN c))\n", "(S (NN a))\n\n(S (NN c))\n", ":2:1"),
        ("(S (NN a))\n(S (NN b)))\n(S (NN c))\n", "(S (NN a))\n\n(S (NN c))\n", ":2:11"),
        ("( (A a))\n( (S\n  (B b)\n( (C c))\n( (D d)))\n( (E e))", "( (A a))\n\n( (C c))\n\n( (E e))\n", ":2:1"),
        ("( (A a))\n( (S (B b)))\n  (X x)) )\n( (C c))", "( (A a))\n\n( (C c))\n", ":3:8"),
        ("1 (S (A a)) 2 (S (C c))", "(S (A a))\n(S (C c))\n", ":1:13"),
        ("(A a)\nsome (stray) words\n(C c)", "(A a)\n(C c)\n", ":2:1"),
        ("(A a)\nstray words\n(C c)", "(A a)\n(C c)\n", ":2:1"),
    ] {
        let run = cat(text);
        assert_eq!((run.status, &*run.stdout), (2, survivors), "{text}");
        assert!(run.stderr.contains(&format!("<stdin>{place}: ")), "{text}: {}", run.stderr);
    }
}

#[test]
fn a_tree_past_the_depth_limit_is_refused() {
    let depth = penn::MAX_DEPTH + 1;
    let run = cat(format!("{}a{}\n{RAIN}", "(A ".repeat(depth), ")".repeat(depth)));
    assert_eq!((run.status, &run.stdout), (2, &format!("\n{RAIN}")));
    assert!(run.stderr.contains("the limit is"), "{}", run.stderr);
}

#[test]
fn every_tree_of_the_treebanks_is_read() {
    for (name, n_trees) in [("ptb-sample", 1515), ("masc", 34837)] {
        let Some(folder) = data(&format!("treebanks/{name}")) else { return };
        assert_eq!(treeform(&["cat", &folder], "").ok().lines().count(), n_trees);
    }
}

/// A random node as a file might have it, and as the writer spells it, each with the white space before it.
fn spelt_node(random: &mut fastrand::Rng, depth: usize, is_tidy: bool) -> [String; 2] {
    let space = |random: &mut fastrand::Rng, usual: &'static str, others: &[&'static str]| {
        if is_tidy || random.usize(..12) > 0 { usual } else { others[random.usize(..others.len())] }
    };
    let length = if random.usize(..8) == 0 { random.usize(..140) } else { random.usize(..4) };
    let label = format!("A{}", ["x", "é", "\u{b}"][random.usize(..3)].repeat(length));
    if depth == 0 {
        return [format!("{}{label}", space(random, " ", &["  ", "\t", "\r\n", "\u{c}"])), format!(" {label}")];
    }
    let mut read = format!("{}({}{label}", space(random, " ", &["", "\n", "\n  "]), space(random, "", &[" "]));
    let (mut written, n_children) =
        (format!(" ({label}"), if random.usize(..12) == 0 { 0 } else { random.usize(1..4) });
    for _ in 0..n_children {
        let depth = random.usize(..depth);
        let [own_read, own_written] = spelt_node(random, depth, is_tidy);
        (read, written) = (read + &own_read, written + &own_written);
    }
    [read + space(random, "", &[" ", "\n"]) + ")", written + if n_children == 0 { " )" } else { ")" }]
}

#[test]
fn a_tree_and_its_parts_are_written_alike_however_they_were_spaced() {
    let random = &mut fastrand::Rng::with_seed(0);
    for round in 0..2000 {
        let [read, written] = spelt_node(random, 4, round % 4 == 0);
        let tree: Tree = read.parse().unwrap();
        assert_eq!(tree.to_string(), written[1..], "{read:?}");
        for node in tree.preorder(tree.root()) {
            let mut part = String::new();
            penn::write(&mut part, &tree, node);
            assert_eq!(part, tree.subtree(node).to_string(), "{read:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back_equal(tree in strategies::tree()) {
        prop_assert_eq!(penn::parse(&penn::to_string(&tree)).unwrap(), tree);
    }

    #[test]
    fn chunks_of_any_size_give_the_same_trees(
        trees in prop::collection::vec(strategies::penn_tree(), 1..8),
        separator in "[ \n]|\n\n",
        chunk_bytes in 1..300usize,
    ) {
        let scratch = Scratch::default();
        let file = scratch.file("a.mrg", trees.iter().map(penn::to_string).collect::<Vec<_>>().join(&separator));
        let read: Result<Vec<_>, _> = penn::read_all(&Corpus::new([file]).with_chunk_bytes(chunk_bytes)).into_iter().collect();
        prop_assert_eq!(read.unwrap(), trees);
    }
}
