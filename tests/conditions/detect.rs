use std::fs;

use treeform::text::japanese::{Analyzer, DictionaryError};

use crate::common::{self, Scratch, treeform};
use crate::{document, links};

fn has_dictionary() -> bool {
    let is_missing = matches!(Analyzer::load(None), Err(DictionaryError::Missing(_)));
    if is_missing {
        eprintln!("skipped: IPADIC is not installed");
    }
    !is_missing
}

/// The links found in a text, as `event <- condition (kind`.
fn detect(text: impl AsRef<[u8]>) -> Vec<String> {
    let listed = treeform(&["conditions", "detect"], text).ok();
    listed.lines().map(|line| line.split_once(' ').unwrap().1.rsplit_once(' ').unwrap().0.to_owned()).collect()
}

#[test]
fn japanese_conditions_are_whole_phrases() {
    if !has_dictionary() {
        return;
    }
    let text = "第2節　車に乗るときは注意する\n\nドアを開けるときや車から降りるときは、他の車に注意しましょう。\n\n\
        雨の日では、運転者は速度を落としましょう。また、ライトを点灯しましょう。\n\n私は本を読んだ。";
    let expected = [
        "注意 <- ドアを開けるときや車から降りるとき (condition",
        "落とし <- 雨の日では (time",
        "点灯 <- 雨の日では (time",
    ];
    assert_eq!(detect(text), expected);
}

#[test]
fn english_conditions_carry_over_within_a_paragraph_only() {
    let text = "The driver wears a seat belt when driving a car.\n\n\
        If the road is wet, slow down. In that case, use the lights.\n\nThen close the door.\n";
    let expected = [
        "wears <- when driving a car (condition",
        "slow <- If the road is wet (condition",
        "use <- If the road is wet (condition",
    ];
    assert_eq!(detect(text), expected);
    let utf16: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', " \r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(detect(utf16), expected);
}

#[test]
fn detection_adds_links_and_keeps_all_else() {
    let scratch = Scratch::default();
    let more = "T7\tThing 25 28\tlid\t\n#1\tAnnotatorNotes T7\tours\nE1\tEvent:T1 Theme:T7";
    let folder = document(&scratch, "in/deep/a", "😀 If it rains,\r\n<shut> the lid.", more);
    let before = fs::read_to_string(format!("{folder}/a.ann")).unwrap();
    for (from, to) in [("in", "out"), ("out", "again")] {
        treeform(&["conditions", "detect", &scratch.path(from), "-o", &scratch.path(to)], "").ok();
    }
    let read = |name: &str| fs::read_to_string(scratch.path(name)).unwrap();
    let after = read("out/deep/a.ann");
    let added = after.strip_prefix(&before).unwrap();
    assert!(
        added.starts_with(
            "\nT8\tCondition 2 13\tIf it rains\nR1\tRequires Arg1:E1 Arg2:T8\n#2\tAnnotatorNotes R1\tconfidence 0."
        ),
        "{added}"
    );
    assert_eq!((read("again/deep/a.ann"), read("out/deep/a.txt")), (after, read("in/deep/a.txt")));
}

#[test]
fn each_subfolder_keeps_its_configuration() {
    let scratch = Scratch::default();
    document(&scratch, "in/deep/er/a", "If it rains, <shut> the lid.", "");
    scratch.file("in/deep/annotation.conf", "[entities]\nThing\n");
    treeform(&["conditions", "detect", &scratch.path("in"), "-o", &scratch.path("out")], "").ok();
    let config = fs::read_to_string(scratch.path("out/deep/annotation.conf")).unwrap();
    assert!(config.starts_with("[entities]\nThing\n") && config.contains("Requires"), "{config}");
}

#[test]
fn an_ending_is_no_second_event() {
    if has_dictionary() {
        let found = detect("車を運転するときは、同乗者にも着用させなければなりません。");
        assert_eq!(found, ["着用 <- 車を運転するとき (condition"]);
    }
}

#[test]
fn a_confidence_outlives_trailing_spaces() {
    let scratch = Scratch::default();
    let more = links(&[(2, 1)]) + "#1\tAnnotatorNotes R1\tconfidence 0.75  \n";
    let folder = document(&scratch, "in/a", "[If wet], <stop>.", &more);
    assert_eq!(treeform(&["conditions", "convert", &folder], "").ok(), "a:8 stop <- If wet (condition 0.75)\n");
}

#[test]
fn odd_text_is_no_trouble() {
    let long = "if it rains , stop and ".repeat(300);
    for text in ["", "\n\n", "。", "1. \n- \n(2)", ", , ,", "if", &long] {
        assert_eq!(treeform(&["conditions", "detect"], text).stderr, "");
    }
}

#[test]
fn a_missing_dictionary_is_explained_once() {
    let run = treeform(&["conditions", "detect", "--dictionary", "src"], "雨が降れば休む。");
    assert_eq!((run.status, run.stderr.matches("apt-get install mecab-ipadic").count()), (2, 1));
}

/// Paragraphs in a scheme that no built-in model knows: a condition starts with `given` and holds in the next sentence.
fn given_corpus(scratch: &Scratch, name: &str, nouns: &[&str]) -> String {
    let paragraph =
        |noun| format!("[Given a {noun}], we <look>. They <copy> the {noun}.\n\nA {noun} <falls>. We <look>.\n\n");
    let pairs: Vec<_> = (0..nouns.len()).flat_map(|n| [(5 * n + 2, 5 * n + 1), (5 * n + 3, 5 * n + 1)]).collect();
    document(scratch, name, &nouns.iter().map(paragraph).collect::<String>(), &links(&pairs))
}

#[test]
fn training_learns_conditions_in_earlier_sentences() {
    let scratch = Scratch::default();
    let train = given_corpus(&scratch, "train/a", &["cat", "red map", "key", "tall tree", "cup"].repeat(4));
    let (dev, model, out) =
        (given_corpus(&scratch, "dev/a", &["hat", "big box"]), scratch.path("model"), scratch.path("out"));
    let report = treeform(&["train", "conditions", &train, "--dev", &dev, "-o", &model], "").ok();
    assert!(report.contains("exact        100.0   100.0  100.0"), "{report}");

    let run = treeform(&["conditions", "detect", "--model", &model, "-o", &out], "雨が降る。");
    assert!(run.status == 2 && run.stderr.contains("is in Japanese, but the model is for English"), "{run:?}");
    let bytes = fs::read(&model).unwrap();
    for (at, complaint) in [(bytes.len() - 3, "damaged"), ("treeform model ".len(), "newer treeform")] {
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        let run = treeform(&["conditions", "detect", "--model", &scratch.file("changed", changed)], "Go.");
        assert!(run.status == 2 && run.stderr.contains(complaint), "{run:?}");
    }
    let run = treeform(&["conditions", "detect", "--model", &scratch.file("cut", &bytes[..bytes.len() - 8])], "Go.");
    assert!(run.status == 2 && run.stderr.contains("cut short"), "{run:?}");
}

/// The first release trained this model on `corpora/conditions/english.txt`.
#[test]
fn a_ranker_in_its_first_container_still_opens() {
    let (scratch, old) = (Scratch::default(), "tests/conditions/first-ranker.model");
    let scores =
        treeform(&["eval", "conditions", "--json", "--model", old, "corpora/conditions/english.txt"], "").json();
    assert_eq!(scores["exact"]["f1"], 92.3076923076923);
    let mut bytes = fs::read(old).unwrap();
    *bytes.last_mut().unwrap() ^= 4;
    let run = treeform(&["conditions", "detect", "--model", &scratch.file("changed", bytes)], "Go.");
    assert!(run.status == 2 && run.stderr.contains("damaged"), "{run:?}");
}

#[test]
fn the_baseline_sees_one_sentence_only() {
    let scratch = Scratch::default();
    let (train, model) =
        (given_corpus(&scratch, "train/a", &["cat", "red map", "key"].repeat(3)), scratch.path("model"));
    let options = ["--method=bio", "--shape=2x32", "--epochs=25", "--batch=60", "--rate=0.006", "--head-rate=0.006"];
    treeform(&[&["train", "conditions", &train, "-o", &model], &options[..]].concat(), "").ok();
    let scores = treeform(&["eval", "conditions", "--json", "--model", &model, &train], "").json();
    assert_eq!(["precision", "recall"].map(|name| scores["exact"][name].as_f64().unwrap()), [100.0, 50.0]);
}

#[test]
fn training_without_links_says_so() {
    let scratch = Scratch::default();
    let run = treeform(
        &["train", "conditions", &document(&scratch, "in/a", "We <go>.", ""), "-o", &scratch.path("model")],
        "",
    );
    assert!(run.status == 2 && run.stderr.contains("has no link"), "{run:?}");
}

#[test]
fn the_ranker_keeps_its_score_on_the_rules_of_the_road() {
    let Some(folder) = common::data("conditions/osr-ror").filter(|_| has_dictionary()) else { return };
    let scratch = Scratch::default();
    let model = scratch.path("model");
    treeform(&["train", "conditions", &format!("{folder}/train"), "-o", &model], "").ok();
    let scores = treeform(&["eval", "conditions", "--json", "--model", &model, &format!("{folder}/dev")], "").json();
    assert!(
        scores["link"]["f1"].as_f64().unwrap() > 57.0 && scores["exact"]["f1"].as_f64().unwrap() > 45.0,
        "{scores}"
    );
}
