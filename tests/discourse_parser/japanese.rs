use treeform::discourse_parser::confidence;
use treeform::text::japanese::Analyzer;

use crate::common::{Scratch, treeform};
use crate::documents;

const GOLD: &str = "corpora/discourse/japanese.tsv";

pub fn has_dictionary() -> bool {
    Analyzer::load(None).inspect_err(|error| eprintln!("skipped: {error}")).is_ok()
}

#[test]
fn each_paragraph_gets_a_tree() {
    if !has_dictionary() {
        return;
    }
    let text = "\u{feff}第1章　電池\r\n　電池は熱に弱い。なぜなら、液が分解するからだ。\r\n　次の物を持つ。\r\n・水\r\n・薬\r\n";
    let trees = documents(&treeform(&["discourse", "parse", "--model", "fast", "--paragraphs"], text).ok());
    let arcs: Vec<Vec<_>> =
        trees.iter().map(|tree| tree.arcs().map(|arc| (arc.head, &*arc.relation)).collect()).collect();
    assert_eq!(arcs, [&[(0, "初期化"), (1, "理由")][..], &[(0, "初期化"), (1, "詳細"), (1, "詳細")]]);
    assert!(confidence(&trees[0], 2).is_some_and(|share| share > 0.5 && share <= 1.0));

    let mapped = documents(&treeform(&["discourse", "parse", "--model", "fast", "--scheme", "scidtb"], text).ok());
    assert_eq!(mapped[0].arc_of(2).unwrap().relation, "exp-reason");
    assert!(mapped[0].arcs().map(|arc| arc.head).eq([0, 1, 0, 3, 3]));
}

#[test]
fn the_builder_beats_attaching_to_the_previous_sentence() {
    if !has_dictionary() {
        return;
    }
    let scratch = Scratch::default();
    let parsed = scratch.path("parsed.tsv");
    treeform(&["discourse", "parse", "--model", "fast", GOLD, "--to", "tsv", "-o", &parsed], "").ok();
    let own = treeform(&["eval", "discourse", GOLD, &parsed, "--json"], "").json();
    let baseline = treeform(&["eval", "discourse", GOLD, "--baseline", "previous", "--json"], "").json();
    for measure in ["uas", "las"] {
        assert!(own[measure].as_f64().unwrap() > baseline[measure].as_f64().unwrap() + 5.0, "{measure}");
    }
}

#[test]
fn sentences_need_no_dictionary_and_trees_say_how_to_get_one() {
    let (text, scratch) = ("雨だ。傘を持つ。\n\n晴れた。\n", Scratch::default());
    assert_eq!(treeform(&["discourse", "segment"], text).ok(), "雨だ。\n傘を持つ。\n\n晴れた。\n");
    let run = treeform(&["discourse", "parse", "--dictionary", &scratch.path("none")], text);
    assert!(run.status == 2 && run.stderr.contains("mecab-ipadic"), "{run:?}");
}

#[test]
fn segmenting_keeps_headings_and_given_sentences() {
    assert_eq!(treeform(&["discourse", "segment"], "第1章　天気\n雨だ。\n").ok(), "第1章　天気\n\n雨だ。\n");
    let lines = "電池 は 熱 に 弱い\n液 が 分解 する から だ 。\n\n\n雨 だ 。 風 だ 。\n";
    assert_eq!(treeform(&["discourse", "segment", "--tokenized"], lines).ok(), lines);
    if has_dictionary() {
        let trees = documents(&treeform(&["discourse", "parse", "--model", "fast", "--tokenized"], lines).ok());
        assert_eq!((&*trees[0].arc_of(2).unwrap().relation, trees[1].n_units()), ("理由", 1));
    }
}

#[test]
fn short_lines_with_no_stops_are_sentences_and_no_headings() {
    if has_dictionary() {
        let trees = documents(
            &treeform(&["discourse", "parse", "--model", "fast"], "今日は晴れだった\n明日は雨らしい\nだから傘を持つ\n")
                .ok(),
        );
        assert!(trees[0].units().map(|unit| &unit.text).eq(["今日は晴れだった", "明日は雨らしい", "だから傘を持つ"]));
    }
}
