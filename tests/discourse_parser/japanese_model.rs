//! The Japanese network, mostly as a tiny one that has learnt two documents by heart.

use std::sync::LazyLock;

use serde_json::Value;
use treeform::discourse::Scheme;

use crate::common::{self, Scratch, treeform};
use crate::documents;
use crate::japanese::has_dictionary;

const CLAUSES: &str = "corpora/japanese/clauses.kwdlc";
const TEXT: &str = "ボタンを押すと、ドアが\r\n開きます。故障の恐れがあるので、強く引かないでください。\r\n\r\n\
    朝は雨が降っていたが、散歩に出かけた。犬が待っていたからだ。\r\n";

/// Runs a command with the tiny model, unless there is no dictionary.
fn with_model(args: &[&str], input: &str) -> Option<common::Run> {
    static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let scratch = Scratch::default();
        let path = scratch.path("tiny.model");
        treeform(&["train", "japanese", CLAUSES, "--shape", "1x16", "--epochs", "60", "-o", &path], "").ok();
        std::fs::read(path).unwrap()
    });
    let scratch = Scratch::default();
    has_dictionary().then(|| treeform(&[args, &["--model", &scratch.file("tiny.model", &*MODEL)]].concat(), input))
}

fn without(text: &str, is_dropped: fn(&str) -> bool) -> String {
    text.lines().filter(|line| !is_dropped(line)).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn a_file_of_clauses_gets_its_relations_and_a_text_becomes_one() {
    let gold = std::fs::read_to_string(CLAUSES).unwrap();
    let bare = without(&gold, |line| line.contains("方向"));
    let Some(run) = with_model(&["discourse", "label"], &bare.replace('\n', "\r\n")) else { return };
    assert_eq!(run.ok(), gold);
    let of_text = with_model(&["discourse", "label"], TEXT).unwrap().ok();
    assert_eq!(without(&of_text, |line| line.starts_with('#')), without(&gold, |line| line.starts_with('#')));

    let records = with_model(&["discourse", "label", "--json"], &bare).unwrap().ok();
    let last: Value = serde_json::from_str(records.lines().last().unwrap()).unwrap();
    assert_eq!([&last["document"], &last["relation"], &last["direction"]], ["walk", "原因・理由", "逆方向"]);
    assert_eq!(last["clauses"], serde_json::json!([2, 3]));
}

#[test]
fn clauses_keep_their_places_in_a_wrapped_text() {
    let Some(run) = with_model(&["discourse", "segment", "--clauses", "--json"], TEXT) else { return };
    let first: Value = serde_json::from_str(run.ok().lines().next().unwrap()).unwrap();
    let spelt = |unit: &Value| -> String {
        let [start, end] = ["start", "end"].map(|key| unit[key].as_u64().unwrap() as usize);
        TEXT.chars().take(end).skip(start).collect()
    };
    let units: Vec<_> = first["units"].as_array().unwrap().iter().map(spelt).collect();
    assert_eq!(
        units,
        ["ボタンを押すと、", "ドアが\r\n開きます。", "故障の恐れがあるので、", "強く引かないでください。"]
    );
}

#[test]
fn a_clause_hangs_on_the_one_that_it_is_related_to() {
    let Some(run) = with_model(&["discourse", "parse", "--clauses", "--paragraphs"], TEXT) else { return };
    let trees = documents(&run.ok());
    let arc = |tree: usize, id| trees[tree].arc_of(id).map(|arc| (arc.head, &*arc.relation)).unwrap();
    assert_eq!([arc(0, 1), arc(0, 2), arc(0, 3)], [(2, "条件"), (0, "初期化"), (4, "理由")]);
    assert_eq!([arc(1, 1), arc(1, 2), arc(1, 3)], [(2, "対比"), (0, "初期化"), (2, "理由")]);
}

#[test]
fn the_model_gives_arcs_between_sentences_that_have_no_cue() {
    if !has_dictionary() {
        return;
    }
    let (scratch, text) = (Scratch::default(), "雨が降った。試合は中止になった。\n");
    let model = scratch.path("rain.model");
    let lesson =
        scratch.file("rain.txt", "# A-ID:rain\n1 雨が降った。\n2 試合は中止になった。\n1-2 原因・理由:9  条件:1\n");
    treeform(&["train", "japanese", &lesson, "--shape", "1x16", "--epochs", "20", "-o", &model], "").ok();
    let relation = |model| {
        let trees = documents(&treeform(&["discourse", "parse", "--model", model], text).ok());
        trees[0].arc_of(2).unwrap().relation.clone()
    };
    assert_eq!([relation("fast"), relation(&model)], ["詳細", "原因-結果"]);
}

#[test]
fn the_model_that_is_named_is_the_one_that_is_used() {
    let scratch = Scratch::default();
    for command in ["parse", "segment", "label"] {
        let run = treeform(&["discourse", command, "--model", &scratch.path("absent.model")], TEXT);
        assert!(run.status == 2 && run.stderr.contains("absent.model"), "{run:?}");
    }
    let run = treeform(&["discourse", "segment", "--clauses", "--model", "fast"], TEXT);
    assert!(run.status == 2 && run.stderr.contains("knows no clauses"), "{run:?}");
    if let Some(run) = with_model(&["conditions", "detect"], TEXT) {
        assert!(run.status == 2 && run.stderr.contains("trained on no conditions"), "{run:?}");
    }

    let (treebank, model) = ("1\t2\tmine\t雨が降った。\n2\t0\tROOT\t道が濡れた。\n", scratch.path("own.model"));
    treeform(&["train", "discourse", "--shape", "1x16", "--epochs", "30", "-o", &model], treebank).ok();
    let trees = documents(&treeform(&["discourse", "parse", "--model", &model], "雨が降った。道が濡れた。").ok());
    assert_eq!(trees[0].arc_of(1).map(|arc| (arc.head, &*arc.relation)), Some((2, "mine")));
}

#[test]
fn a_paragraph_of_any_length_is_read_in_windows() {
    let text = format!("{}{}。", "ボタンを押すと、ドアが開きます。".repeat(8), "長い名前の".repeat(400));
    let Some(run) = with_model(&["discourse", "parse", "--clauses"], &text) else { return };
    let tree = documents(&run.ok()).remove(0);
    assert_eq!(tree.units().map(|unit| &*unit.text).collect::<String>(), text);
    assert!(tree.n_units() > 16 && treeform::discourse::check(&tree, Scheme::named("japanese")).is_empty());
}

#[test]
fn the_built_in_model_holds_on_the_experts_documents() {
    let Some(gold) = common::data("kwdlc/expert-dev.txt").filter(|_| common::may_download() && has_dictionary()) else {
        return;
    };
    let scores = treeform(&["eval", "kwdlc", &gold, "--json"], "").json();
    let f1 = |measure: &str| scores[measure]["f1"].as_f64().unwrap();
    assert!(f1("boundaries") >= 95.0 && f1("relations") >= 45.0, "{scores}");
}
