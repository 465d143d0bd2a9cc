//! What each view is told.

use super::*;

#[test]
fn files_are_listed_by_what_they_hold() {
    let scratch = Scratch::default();
    for (name, text) in [
        ("a.txt", "(1) It rains."),
        ("b.txt", "( (S (NN rain)))"),
        ("c.json", r#"{"root": []}"#),
        ("d/e.RS4", FERRY),
        ("package.json", "{}"),
        (".hidden/f.tsv", BEES),
    ] {
        scratch.file(&format!("served/{name}"), text);
    }
    Served::start(&scratch, &[]).ask(&json!({"command": "mark-done", "path": "c.json", "is_done": true}));
    let files = Served::start(&scratch, &[]).ask(&json!({"command": "list"}))["files"].take();
    assert_eq!(each(&files, "path"), ["a.txt", "b.txt", "c.json", "d/e.RS4"]);
    assert_eq!(each(&files, "kind"), ["text", "trees", "discourse", "discourse"]);
    assert_eq!(each(&files, "is_done"), [false, false, true, false]);
}

#[test]
fn raw_text_takes_the_scheme_of_its_neighbours() {
    let scratch = Scratch::default();
    scratch.file("served/a.txt", "It rains. We stay in.");
    scratch.file("served/b.tsv", "1\t0\tROOT\ta\n2\t1\tVERIFICATION\tb\n3\t1\tCONCLUSION\tc\n");
    scratch.file("served/c.txt", "雨が降った。しかし試合は続いた。");
    let served = Served::start(&scratch, &["--to", "tsv"]);
    let opened = served.ask(&discourse("a.txt"));
    assert_eq!([&opened["path"], &opened["scheme"]], ["a.tsv", "genia15"]);
    assert_eq!(each(&opened["units"], "text"), ["It rains.", "We stay in."]);
    assert!(!std::path::Path::new(&scratch.path("served/a.tsv")).exists());
    let split = served.act(&discourse("c.txt"), json!({"kind": "split", "unit": 2, "at": 3}));
    assert_eq!(each(&split["units"], "text"), ["雨が降った。", "しかし", "試合は続いた。"]);
}

#[test]
fn the_fields_of_parser_output_follow_its_edits() {
    let scratch = Scratch::default();
    let root = json!([
        {"id": 1, "parent": 0, "text": "We stayed in", "relation": "ROOT", "start": 0, "end": 12, "confidence": 0.9},
        {"id": 2, "parent": 1, "text": "as it rained", "relation": "cause", "start": 13, "end": 25, "confidence": 0.4},
    ]);
    let file = scratch.file("served/a.dep", json!({"root": root}).to_string());
    let (served, target) = (Served::start(&scratch, &[]), discourse("a.dep"));
    let doubt = |view: Value, index: usize| view["units"][index]["arcs"][0]["doubt"].as_f64();
    assert_eq!([doubt(served.ask(&target), 0), doubt(served.ask(&target), 1)], [None, Some(0.4)]);
    assert_eq!(doubt(served.act(&target, json!({"kind": "confirm", "unit": 2})), 1), None);
    served.act(&target, json!({"kind": "split", "unit": 1, "at": 3}));
    served.act(&target, json!({"kind": "merge", "unit": 2}));
    let saved: Value = serde_json::from_str(&read(&file)).unwrap();
    assert_eq!(each(&saved["root"], "start")[1..], [0, 3]);
    assert_eq!(each(&saved["root"], "end")[1..], [2, 25]);
}

#[test]
fn offsets_in_a_table_follow_edits_or_go_where_they_are_not_known() {
    let scratch = Scratch::default();
    let rows = "id\thead\trelation\ttext\tstart\tend\n1\t0\tROOT\ta b\t0\t3\n2\t1\tjoint\tc d\t4\t9\n";
    let file = scratch.file("served/a.tsv", rows);
    let served = Served::start(&scratch, &[]);
    let after = |kind: &str, unit: usize| {
        served.act(&discourse("a.tsv"), json!({"kind": kind, "unit": unit, "at": 2}));
        let document = treeform::discourse::parse("a.tsv", &read(&file)).unwrap();
        let offsets = document.units().flat_map(|unit| ["start", "end"].map(|key| unit.fields.get(key)));
        offsets.map(|offset| offset.and_then(Value::as_str).unwrap_or("_")).collect::<String>()
    };
    assert_eq!([after("split", 2), after("split", 1), after("merge", 3)], ["034__9", "01234__9", "012349"]);
}

#[test]
fn conditions_keep_other_annotation_and_follow_their_text() {
    let scratch = Scratch::default();
    let text = scratch.file("served/a.txt", "😀 夜は\r\n徐行する。");
    let others = "T1\tFace 0 1\t😀\nnot understood\n";
    let file = scratch.file("served/a.ann", others);
    let (served, target) = (Served::start(&scratch, &[]), json!({"command": "conditions", "path": "a.txt"}));
    let link = json!({"kind": "link", "event": {"start": 4, "end": 8}, "span": {"start": 1, "end": 4}, "type": "time"});
    served.act(&target, link.clone());
    let event = format!("{others}T2\tEvent 6 8\t徐行\n");
    assert_eq!(read(&file), format!("{event}T3\tTime 2 4\t夜は\nR1\tRequires Arg1:T2 Arg2:T3\n"));
    let mut other = link.clone();
    (other["type"], other["confidence"]) = ("place".into(), 0.9.into());
    assert_eq!(served.act(&target, other.clone())["conditions"][0]["type"], "time");
    other["confidence"].take();
    served.act(&target, other);
    assert_eq!(read(&file), format!("{event}T3\tPlace 2 4\t夜は\nR1\tRequires Arg1:T2 Arg2:T3\n"));
    served.act(&target, json!({"kind": "unlink", "event": 0, "link": 0}));
    assert_eq!(read(&file), event);
    let stale = served.acting(&target, link);
    std::fs::write(text, "もう夜は徐行する。").unwrap();
    assert_eq!(served.try_ask(&stale).0, 412);
}

#[test]
fn scripts_and_patterns_that_fail_say_where() {
    let scratch = Scratch::default();
    scratch.file("served/a.mrg", "(S (NN rain))\n(S (NN snow)\n");
    let served = Served::start(&scratch, &[]);
    let page = served.ask(&json!({"command": "search", "text": "NN"}));
    assert_eq!(each(&page["items"], "place"), ["a.mrg:1:1"]);
    assert!(page["problems"][0].as_str().unwrap().starts_with("a.mrg:2"), "{page}");
    assert!(served.try_ask(&json!({"command": "search", "text": "NN <"})).1.starts_with("pattern:1:"));
    let (_, message) = served.try_ask(&json!({"command": "rewrite", "text": "NN=n\n\ninsert (X y) $+ n"}));
    assert!(message.starts_with("a.mrg:1:1") && message.contains("never stops"), "{message}");
}

#[test]
fn a_draft_is_made_even_where_no_mapping_leads_to_the_scheme() {
    let scratch = Scratch::default();
    scratch.file("served/a.txt", "雨が降った。しかし試合は続いた。");
    let served = Served::start(&scratch, &["--to", "rs3", "--scheme", "rst", "--discourse-model", "fast"]);
    let drafted = served.act(&discourse("a.txt"), json!({"kind": "draft"}));
    assert_eq!(drafted["units"][1]["arcs"][0]["head"], 1);
    assert!(!read(&scratch.path("served/a.rs3")).contains("confidence"));
}
