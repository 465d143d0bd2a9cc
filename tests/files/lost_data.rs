//! Slips that would cost a user's file.

use std::fs::{read, read_to_string};

use crate::common::{Scratch, treeform};
use crate::{assert_refused, run_on};

const TREE: &str = "( (S (NP-SBJ (DT A) (JJ cold) (NN rain)) (VP (VBD fell)) (. .)))\n";

/// The second tree lacks a bracket.
const SECOND_IS_BAD: &str = "\
( (S (NP-SBJ (NNP One)) (VP (VBD left)) (. .)))
( (S (NP-SBJ (NNP Two)) (VP (VBD left)) (. .))
( (S (NP-SBJ (NNP Three)) (VP (VBD left)) (. .)))
";

#[test]
fn a_treebank_is_not_replaced_by_its_derivations() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", TREE);
    for command in ["convert {} -o {}", "convert {} -o {} --force"] {
        assert_refused(run_on(command, &file), "because it is an input");
        assert_eq!(read_to_string(&file).unwrap(), TREE);
    }
}

#[test]
fn tregexs_o_neither_empties_a_file_nor_makes_one() {
    let scratch = Scratch::default();
    let (file, pattern) = (scratch.file("a.mrg", TREE), scratch.path("NP < JJ"));
    assert_refused(treeform(&["grep", "-s", "NP < JJ", "-o", &file], ""), "the input was empty");
    assert_refused(treeform(&["grep", "-C", "-o", &pattern, &file], ""), "--once");
    assert_refused(treeform(&["grep", "NP < JJ", "-o", &file, &scratch.file("b.mrg", TREE)], ""), "--once");
    assert_eq!(read_to_string(file).unwrap(), TREE);
    assert!(!std::fs::exists(pattern).unwrap());
}

#[test]
#[cfg(all(feature = "neural", feature = "japanese"))]
fn predictions_do_not_replace_annotations() {
    let (scratch, text, gold) = (Scratch::default(), "If it rains, close the window.\n", "T1\tEvent 13 18\tclose\n");
    scratch.file("raw/a.txt", text);
    scratch.file("gold/a.txt", text);
    let standoff = scratch.file("gold/a.ann", gold);
    assert_refused(run_on("conditions detect {}raw -o {}gold", &scratch.path("")), "--force replaces it");
    assert_refused(run_on("conditions detect {}gold -o {}gold --force", &scratch.path("")), "it is an input");
    assert_eq!(read_to_string(&standoff).unwrap(), gold);
    run_on("conditions detect {}raw -o {}gold --force", &scratch.path("")).ok();
    assert!(read_to_string(standoff).unwrap().contains("If it rains"));
}

#[test]
#[cfg(all(feature = "neural", feature = "japanese"))]
fn annotations_go_beside_a_text_without_rewriting_it() {
    let scratch = Scratch::default();
    let marked = "\u{feff}If it rains, close the window.\r\n";
    let text = scratch.file("marked/a.txt", marked);
    run_on("conditions detect {} -o {}", &scratch.path("marked")).ok();
    assert_eq!(read_to_string(text).unwrap(), marked);
    assert!(read_to_string(scratch.path("marked/a.ann")).unwrap().contains("If it rains"));

    let (old, ..) = encoding_rs::SHIFT_JIS.encode("If it rains, close the 窓 and the door.\n");
    let text = scratch.file("old/a.txt", &old);
    assert_refused(run_on("conditions detect --encoding shift_jis {} -o {}", &scratch.path("old")), "it is an input");
    assert_eq!(read(text).unwrap(), &old[..]);
}

#[test]
fn imported_trees_do_not_replace_the_text_beside_them() {
    let scratch = Scratch::default();
    scratch.file("t.mrg", read("corpora/sample/trees.mrg").unwrap());
    let text = scratch.file("t.txt", "My notes.\n");
    assert_refused(
        run_on("conditions convert --from penn {}t.mrg -o {}", &scratch.path("")),
        "t.txt is left as it was",
    );
    assert_eq!(read_to_string(text).unwrap(), "My notes.\n");
    assert!(!std::fs::exists(scratch.path("t.ann")).unwrap());
}

#[test]
fn a_poorer_format_does_not_replace_its_source() {
    let (scratch, rich) = (Scratch::default(), read("corpora/discourse/ferry.rs4").unwrap());
    let file = scratch.file("ferry.rs4", &rich);
    run_on("discourse convert {}ferry.rs4 --to tsv -o {}", &scratch.path("")).ok();
    assert_refused(run_on("discourse convert {}ferry.tsv --to rs4 -o {}", &scratch.path("")), "--force replaces it");
    assert_eq!(read(file).unwrap(), rich);
}

#[test]
fn coarser_relations_do_not_replace_their_source() {
    let (scratch, fine) = (Scratch::default(), read("corpora/discourse/bees.tsv").unwrap());
    let file = scratch.file("bees.tsv", &fine);
    for output in ["{}", "{}bees.tsv"] {
        let command = format!("discourse convert {{}}bees.tsv --to tsv --relabel scidtb-coarse -o {output}");
        assert_refused(run_on(&command, &scratch.path("")), "it is an input");
        assert_eq!(read(&file).unwrap(), fine);
    }
}

#[test]
#[cfg(feature = "neural")]
fn parsing_again_keeps_corrections_and_adds_new_texts() {
    let scratch = Scratch::default();
    run_on("train discourse corpora/discourse/bees.tsv --shape 1x32 --epochs 1 -o {}model", &scratch.path("")).ok();
    let parse = || run_on("discourse parse --model {}model {}texts -o {}texts/trees", &scratch.path(""));
    scratch.file("texts/a.txt", "We stayed in. It rained.");
    parse().ok();
    assert_eq!(parse().stderr, "", "the same bytes are no loss, and the output is not read as input");

    let corrected = scratch.file("texts/trees/a.dep", "corrected");
    scratch.file("texts/b.txt", "It snowed.");
    assert_refused(parse(), "a.dep is left as it was");
    assert_eq!(read_to_string(corrected).unwrap(), "corrected");
    assert!(read_to_string(scratch.path("texts/trees/b.dep")).unwrap().contains("snowed"));
}

#[test]
fn a_malformed_tree_keeps_its_line() {
    for (command, placeholder) in [
        ("convert", ""),
        ("cat", ""),
        ("cat --words", ""),
        ("deps --json", "null"),
        ("rewrite binarise", ""),
        ("tense", ""),
        ("tense --json", "null"),
        ("discourse rules --json", "null"),
    ] {
        let run = treeform(&Vec::from_iter(command.split(' ')), SECOND_IS_BAD);
        let [first, second, third] = run.stdout.lines().collect::<Vec<_>>()[..] else { panic!("{command}: {run:?}") };
        assert!(first.contains("One") && second == placeholder && third.contains("Three"), "{command}: {run:?}");
        assert!(run.status == 2 && run.stderr.contains("<stdin>:2:1"), "{command}: {run:?}");
    }
}

#[test]
fn a_malformed_tree_keeps_its_row_and_its_column() {
    let run = treeform(&["kernel"], SECOND_IS_BAD);
    let is_lost = |line: &str| Vec::from_iter(line.split('\t').map(|value| value.parse::<f64>().unwrap().is_nan()));
    let lost: Vec<_> = run.stdout.lines().map(is_lost).collect();
    assert_eq!(lost, [[false, true, false], [true; 3], [false, true, false]]);
    let nearest = treeform(&["kernel", "--top", "5"], SECOND_IS_BAD).stdout;
    assert_eq!(Vec::from_iter(nearest.lines().map(|line| &line[..3])), ["1\t3", "3\t1"]);
}

#[test]
fn placeholders_alone_replace_nothing() {
    let scratch = Scratch::default();
    let file = scratch.file("good.gcg", "old");
    assert_refused(treeform(&["convert", "-o", &file], "(S (NN a)\n(S (NN b)\n"), "left as it was");
    assert_eq!(read_to_string(&file).unwrap(), "old");
    assert_eq!(treeform(&["convert", "-o", &file], SECOND_IS_BAD).status, 2);
    assert_eq!(read_to_string(&file).unwrap().lines().map(str::is_empty).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_table_of_relations_that_is_tidied_in_place_keeps_its_columns() {
    let table = treeform(&["discourse", "convert", "corpora/discourse/bees.tsv", "--to", "rels-2023"], "").ok();
    let scratch = Scratch::default();
    let file = scratch.file("a.rels", &table);
    run_on("discourse convert --tidy {} -o {}", &file).ok();
    assert_eq!(read_to_string(file).unwrap(), table);
}

#[test]
fn a_treebank_is_not_taken_for_a_text_with_no_conditions() {
    let scratch = Scratch::default();
    assert_refused(run_on("conditions convert --json {}", &scratch.file("a.mrg", TREE)), "holds bracketed trees");
}

#[test]
fn a_copy_that_would_lose_a_banner_does_not_replace_its_input() {
    let (scratch, text) = (Scratch::default(), "*x* Copyright *x*\n(S (NN rain))\n");
    let file = scratch.file("a.mrg", text);
    assert_eq!(crate::common::treeform(&["cat", &file, "-o", &file], "").status, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
}

#[test]
fn a_quoted_unit_is_not_cut_short_at_a_tab() {
    let table = "id\thead\trelation\ttext\n1\t0\tROOT\t\"He said\tno ,\"\n";
    let run = crate::common::treeform(&["discourse", "check"], table);
    assert!(run.status != 0 && (run.stderr + &run.stdout).contains("holds a tab"));
}
