//! `parse` with the built-in models. The numbered reports are faults that users met in other parsers.

use serde_json::{Value, json};

use crate::CONSTRUCTIONS;
use crate::common::{Run, Scratch, treeform};

fn fast(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    treeform(&[&["parse", "--model", "fast"], args].concat(), input)
}

fn records(args: &[&str], input: &str) -> Vec<Value> {
    let output = fast(&[args, &["--to", "json"]].concat(), input).ok();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A record's arcs without their confidence.
fn bare_arcs(record: &Value) -> Vec<Value> {
    let mut arcs = record["arcs"].as_array().unwrap().clone();
    arcs.iter_mut().for_each(|arc| assert!(arc.as_object_mut().unwrap().remove("confidence").is_some()));
    arcs
}

#[test]
fn the_default_model_finds_an_embedded_subject() {
    if !crate::common::may_download() {
        return;
    }
    let record = treeform(&["parse", "--to", "json"], "The person who officials say stole millions fled.").json();
    let arc = json!({"head": 5, "label": 1, "dependent": 1, "construction": "embedded-subject"});
    assert!(bare_arcs(&record).contains(&arc), "{record}");
}

/// Report 26.
#[test]
fn a_very_long_line_and_an_empty_one_each_get_one_result() {
    let long = "the dog saw a cat that ran , and then ".repeat(40);
    let run = fast(&["--tokenized"], format!("It rained .\n{long}\n\nGo .\n"));
    assert!(run.stderr.contains("sentence 2: parsed in parts, because it has 400 tokens"), "{}", run.stderr);
    let output = run.ok();
    let roots: Vec<_> = output.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(roots, ["(S", "(FRAGMENTS", "", "(S"]);
    assert_eq!(treeform(&["cat", "--words"], &output).ok().lines().nth(1), Some(long.trim()));
    treeform(&["check"], output).ok();
}

/// Report 27.
#[test]
fn results_depend_neither_on_threads_nor_on_neighbours() {
    let text = treeform(&["cat", "--words", CONSTRUCTIONS], "").ok();
    let lines: Vec<_> = ["It rained all day .", "Go ."].into_iter().chain(text.lines().step_by(3)).collect();
    let backwards: Vec<_> = lines.iter().rev().copied().collect();
    let forwards = records(&["--tokenized", "--threads", "1"], &lines.join("\n"));
    let backwards = records(&["--tokenized", "--threads", "3"], &backwards.join("\n"));
    assert_eq!((forwards.len(), backwards.len()), (lines.len(), lines.len()));
    for ((line, one), other) in lines.iter().zip(forwards).zip(backwards.into_iter().rev()) {
        assert_eq!(one["tokens"], json!(line.split(' ').collect::<Vec<_>>()));
        assert_eq!((&one["derivation"], &one["confidence"]), (&other["derivation"], &other["confidence"]));
    }
}

/// Report 28. The search's tests cover a sentence that does end in fragments.
#[test]
fn a_headline_is_parsed() {
    let output = fast(&[], "Council Backs Plan Despite Protest").ok();
    assert!(output.starts_with("(S "), "{output}");
    treeform(&["check"], output).ok();
}

/// Report 29.
#[test]
fn raw_text_and_ready_made_tokens_give_the_same_parse() {
    let expected = fast(&["--tokenized"], "She did n't go .").ok();
    assert_eq!(fast(&[], "She didn't go.").ok(), expected);
    assert_eq!(fast(&[], "\u{feff}She didn’t\r\ngo.\r\n").ok(), expected);
}

/// Report 30.
#[test]
fn a_step_that_no_rule_allows_is_named_with_its_categories() {
    let run = treeform(&["deps"], "(N-bN (V-aN sleeps))");
    assert_eq!((run.status, run.stderr.contains("no rule makes `N-bN` from `V-aN`")), (2, true), "{}", run.stderr);
}

/// Report 31.
#[test]
fn an_unbounded_arc_is_marked() {
    let arcs = bare_arcs(&records(&[], "the pie that Kim ate")[0]);
    let of_ate: Vec<_> = arcs.iter().filter(|arc| arc["head"] == 4).collect();
    let object = json!({"head": 4, "label": 2, "dependent": 1, "construction": "object-relative"});
    assert_eq!(of_ate, [&json!({"head": 4, "label": 1, "dependent": 3}), &object]);
}

#[test]
fn offsets_count_characters_from_the_start_of_each_file() {
    let scratch = Scratch::default();
    let text = format!("“Café” opened.{}It closed.", "\n".repeat(10_000));
    let file = scratch.file("text", text);
    let offsets: Vec<_> = records(&[&file, &file], "").into_iter().map(|record| record["offsets"][1].clone()).collect();
    assert_eq!(offsets, [json!([1, 5]), json!([10_017, 10_023]), json!([1, 5]), json!([10_017, 10_023])]);
}

#[test]
fn bytes_that_are_not_text_cost_only_their_sentence() {
    let run = fast(&["--tokenized"], b"Go .\nA caf\xe9 opened .\nStop .\n");
    assert_eq!((run.status, run.stdout.lines().map(str::is_empty).collect()), (2, vec![false, true, false]));
    assert!(run.stderr.contains("<stdin>:2:6: this is not UTF-8"), "{}", run.stderr);
}

#[test]
fn a_text_with_no_stops_is_refused_and_keeps_its_place() {
    let run = fast(&[], format!("Go.\n\n{}\n\nStop.", "on ".repeat(10_001)));
    assert_eq!((run.status, run.stdout.lines().map(str::is_empty).collect()), (2, vec![false, true, false]));
    assert!(run.stderr.contains("<stdin>:3:1: this sentence has 10001 tokens"), "{}", run.stderr);
}

#[test]
fn a_misspelt_model_is_told_the_names() {
    assert!(treeform(&["parse", "--model", "quick"], "").stderr.contains("quick: no such file; the built-in"));
}

#[test]
fn alternatives_come_best_first() {
    let record = &records(&["--nbest", "3"], "She saw the man with a telescope.")[0];
    let alternatives = record["alternatives"].as_array().unwrap();
    let confidences: Vec<_> = [record].into_iter().chain(alternatives).map(|one| one["confidence"].as_f64()).collect();
    assert!(confidences.len() == 3 && confidences.is_sorted_by(|a, b| a >= b), "{confidences:?}");
}

#[test]
fn confidence_tells_sense_from_scrambled_words() {
    let text = "The old man gave his daughter a book that he had bought in Paris .\nParis a had he the gave in that his bought old .";
    let found = records(&["--tokenized"], text);
    let of_arcs = |record: &Value| {
        let arcs = record["arcs"].as_array().unwrap();
        arcs.iter().map(|arc| arc["confidence"].as_f64().unwrap()).sum::<f64>() / arcs.len() as f64
    };
    assert!(found[0]["confidence"].as_f64() > Some(0.5) && found[1]["confidence"].as_f64() < Some(0.2), "{found:?}");
    assert!(of_arcs(&found[0]) > 0.9 && of_arcs(&found[1]) < 0.8, "{found:?}");
}

#[test]
fn words_are_shown_as_they_were_typed() {
    let text = "She said \"hello\" (twice).";
    let record = &records(&[], text)[0];
    assert_eq!(
        (&record["text"], &record["tokens"][2], &record["forms"][2]),
        (&json!(text), &json!("``"), &json!("\""))
    );
    assert!(fast(&["--to", "table"], text).ok().starts_with("She said \" hello \" ( twice ) .\n"));
    assert!(fast(&["--to", "conllu"], text).ok().contains("\n3\t\"\t"));
}

const GERMAN: &str = "Der Zug nach Berlin hatte gestern wieder zwei Stunden Verspätung, weil es schneite.";

#[test]
fn a_file_that_is_not_english_is_refused_unless_one_insists() {
    let code = "fn main() {\n    let n_items = read_items(&path).len();\n    println!(\"{n_items}\");\n}\n";
    for (text, language) in
        [(GERMAN, "German"), ("雨が降ったら、試合は中止になります。", "Japanese"), (code, "source code")]
    {
        let run = fast(&[], text);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{text}");
        assert!(run.stderr.contains(language) && run.stderr.contains("--any-language"), "{}", run.stderr);
        assert!(!fast(&["--any-language"], text).ok().is_empty());
    }
    fast(&[], "I heard metal doors opening.").ok();
    for command in [&["tense", "--model", "fast"][..], &["discourse", "parse"]] {
        let run = treeform(command, GERMAN);
        assert!(run.status == 2 && run.stderr.contains("seems to be German"), "{}", run.stderr);
    }
}

#[test]
fn a_foreign_sentence_is_counted_in_a_warning() {
    let text = format!("{}{GERMAN}\n", "The train to Berlin was two hours late because of the snow.\n".repeat(4));
    for command in ["parse", "tense"] {
        let run = treeform(&[command, "--model", "fast"], &text);
        assert!(run.status == 0 && run.stderr.contains(":5:1: 1 sentence seems to be German"), "{}", run.stderr);
    }
}

#[test]
fn a_gap_is_found_at_any_depth_and_none_is_invented() {
    for depth in [1, 2, 4, 8] {
        let bridges =
            ["Ivo swore that ", "the cook imagined that "].into_iter().cycle().take(depth - 1).collect::<String>();
        let text = format!("What did you say that {bridges}Mary bought?\nDid you say that {bridges}Mary left?");
        let found = records(&["--lines"], &text);
        let host = found[0]["tokens"].as_array().unwrap().len() - 2;
        let arc = json!({"head": host, "label": 2, "dependent": 0, "construction": "question"});
        assert!(bare_arcs(&found[0]).contains(&arc), "{}", found[0]);
        assert!(bare_arcs(&found[1]).iter().all(|arc| arc.get("construction").is_none()), "{}", found[1]);
    }
}

#[test]
fn a_parasitic_gap_has_both_its_hosts() {
    let arcs = bare_arcs(&records(&[], "Which letter did Ana burn without opening?")[0]);
    let hosts: Vec<_> =
        arcs.iter().filter(|arc| arc["dependent"] == 1 && arc["label"] == 2).map(|arc| &arc["head"]).collect();
    assert_eq!(hosts, [4, 6]);
}
