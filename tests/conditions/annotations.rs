use serde_json::json;

use crate::common::{self, Scratch, treeform};
use crate::{document, links};

#[test]
fn check_names_each_breach_with_its_line() {
    let cases = [
        ("[If wet], stop.\nThen <wait>.", links(&[(2, 1)]), None),
        (
            "[If wet], stop.\n\nThen <wait>.",
            links(&[(2, 1)]),
            Some("a.ann:3: the condition T1 \"If wet\" of the event T2 \"wait\" is not within"),
        ),
        ("第1章　[雨の日]\n速度を<落とす>。", links(&[(2, 1)]), Some("is in a heading")),
        ("# [In fog]\r\n\r\n<Wait>.", links(&[(2, 1)]), Some("is in a heading")),
        ("[In fog]. <Wait>.", links(&[(2, 1)]) + "T3\tHeading 0 7\tIn fog.\n", Some("is in a heading")),
        ("[If wet], <wait>.", links(&[(2, 1), (2, 9)]), Some("a.ann:4: R2 refers to T9, which does not exist")),
        ("[If wet], <wait>.", links(&[(2, 1), (1, 2)]), Some("joins T1 (Condition) to T2 (Event)")),
        ("[If wet], <wait>.", links(&[(2, 1), (2, 1)]), Some("twice")),
        ("[If wet], <wait>.", String::new(), Some("a.ann:1: no event is linked")),
        ("[If wet], <stop>. [If wet], <wait>.", links(&[(2, 3), (4, 1)]), Some("mentioned again nearer")),
    ];
    for (marked, more, expected) in cases {
        let scratch = Scratch::default();
        let run = treeform(&["conditions", "check", &document(&scratch, "in/a", marked, &more)], "");
        let n_problems = i32::from(expected.is_some());
        assert_eq!(run.status, n_problems, "{marked}: {run:?}");
        assert!(
            run.stdout.contains(expected.unwrap_or("")) && run.stdout.ends_with(&format!("problems: {n_problems}\n")),
            "{run:?}"
        );
    }
}

#[test]
fn statistics_filter_by_the_type_of_the_subject() {
    let scratch = Scratch::default();
    let subjects = "T6\tDriver 0 2\tWe\nT7\tCar 23 27\tcars\nE1\tEvent:T1 Agent:T6\nR8\tSubject Arg1:T4 Arg2:T7\n";
    let more = links(&[(1, 2), (1, 3)]) + subjects;
    let folder = document(&scratch, "in/a", "We <stop> [if wet] [at six]; cars <pass> and <go>.", &more);
    let stats = |more: &[&str]| treeform(&[&["conditions", "stats", "--json", &folder], more].concat(), "").json();
    assert_eq!(stats(&[])["events_by_conditions"], json!([2, 0, 1, 0]));
    assert_eq!(
        stats(&["--subject", "Driver"])["documents"],
        json!([{"name": "a", "events": 1, "events_with_conditions": 1}])
    );
    assert_eq!(stats(&["--subject", "Car"])["events_by_conditions"], json!([1, 0, 0, 0]));
}

#[test]
fn agreement_and_scores_tell_the_three_kinds_of_match_apart() {
    let scratch = Scratch::default();
    let all = links(&[(2, 1), (4, 3), (6, 5), (8, 7)]);
    let first = document(&scratch, "a/x", "[a b] <c>. [d e] <f>. [g h] <i>. [j] k <l>. <m>.", &all);
    let second = document(&scratch, "b/x", "[a b] <c>. d [e] <f>. [g] h <i>. j [k] <l>. <m>.", &all);
    let scores = treeform(&["eval", "conditions", "--json", &first, &second], "").json();
    assert_eq!(["exact", "link", "overlap"].map(|name| scores[name]["f1"].as_f64().unwrap()), [25.0, 50.0, 75.0]);
    let agreement = treeform(&["conditions", "agree", "--json", &first, &second], "").json();
    assert_eq!((&agreement["agreement"], &agreement["overlap_f1"]), (&json!(40.0), &json!(75.0)));
    let listed = treeform(&["conditions", "agree", &first, &second], "").ok();
    assert!(listed.starts_with("x: \"f\" at 11\n  first:  \"d e\" at 7\n  second: \"e\" at 9\n"), "{listed}");
}

#[test]
fn a_document_with_another_text_is_not_compared() {
    let scratch = Scratch::default();
    let [first, second] = [("a/x", "[a] <b>."), ("b/x", "[c] <b>.")]
        .map(|(name, text)| document(&scratch, name, text, &links(&[(2, 1)])));
    let run = treeform(&["conditions", "agree", &first, &second], "");
    assert!(
        run.status == 2 && run.stderr.contains("no document of this name and text") && run.stdout.contains("0 of 2"),
        "{run:?}"
    );
}

#[test]
fn the_published_corpora_give_their_published_counts() {
    let Some(folder) = common::data("conditions") else { return };
    let check = treeform(&["conditions", "check", &format!("{folder}/osr-ror")], "").ok();
    assert_eq!(check, "documents: 7, links: 913, problems: 0\n");
    let types =
        ["--event-type=Operation", "--condition-type=Condition-Unit,Condition-Misc", "--link-type=Condition_Of"];
    let materials = format!("{folder}/materials-syntheses/data");
    let lines =
        treeform(&[&["conditions", "convert", "--json", "--reverse-links", &materials], &types[..]].concat(), "");
    assert_eq!(lines.ok().matches("\"kind\":\"condition\"").count(), 2049);
}
