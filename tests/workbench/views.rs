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
    assert_eq!([&opened["path"], &opened["version"], &opened["scheme"]], ["a.tsv", "", "genia15"]);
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
fn each_pair_of_annotations_has_a_third_file_of_its_own() {
    let scratch = Scratch::default();
    for (part, text) in [("dev", "1\t0\tROOT\tRain fell\n"), ("train", BEES)] {
        for annotator in ["ana", "bo"] {
            scratch.file(&format!("served/{annotator}/{part}/1.tsv"), text);
        }
    }
    let served = Served::start(&scratch, &[]);
    let (pair, take) = (
        |a: &str, b: &str| json!({"command": "compare", "paths": [a, b]}),
        json!({"kind": "take", "is_second": true, "units": [1]}),
    );
    assert_eq!(served.act(&pair("ana/dev/1.tsv", "bo/dev/1.tsv"), take.clone())["path"], "adjudicated/dev/1.tsv");
    let other = served.ask(&pair("ana/train/1.tsv", "bo/train/1.tsv"));
    assert!(other["path"].as_str().unwrap().starts_with("adjudicated/train/"));
    let (status, message) = served.try_ask(&served.acting(&pair("adjudicated/dev/1.tsv", "bo/dev/1.tsv"), take));
    assert!(status == 400 && message.contains("is one of the two"), "{message}");
}

#[test]
fn taking_one_side_throughout_gives_that_side() {
    let scratch = Scratch::default();
    let first = "1\t0\tROOT\ta b\n2\t1\tjoint\tc\n3\t2\tcause\td\n4\t3\tjoint\te\n5\t4\tcause\tf\n";
    let second = "1\t2\tattribution\ta\n2\t0\tROOT\tb\n3\t2\tjoint\tc d\n4\t2\tjoint\te\n5\t4\tcause\tf\n";
    let files = [scratch.file("served/x/one/a.tsv", first), scratch.file("served/x/two/a.tsv", second)];
    let (served, target) =
        (Served::start(&scratch, &[]), json!({"command": "compare", "paths": ["x/one/a.tsv", "x/two/a.tsv"]}));
    let opened = served.ask(&target);
    assert_eq!(each(&opened["rows"], "agrees"), [false, false, false, true]);
    let report = common::treeform(&["eval", "discourse", "--json", &files[0], &files[1]], "").json();
    assert_eq!([&opened["scores"]["uas"], &opened["scores"]["las"]], [&report["uas"], &report["las"]]);
    for side in [1, 0] {
        let taken = served.act(&target, json!({"kind": "take", "is_second": side == 1, "units": [1, 2, 3, 4]}));
        assert!(each(&taken["rows"], "sides").iter().all(|sides| sides[side]["is_taken"] == true));
        assert!(read(&scratch.path("served/x/adjudicated/a.tsv")).ends_with([first, second][side]));
    }
    assert_eq!(files.map(|file| read(&file)), [first, second]);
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
    let served = Served::start(&scratch, &["--to", "rs3", "--scheme", "rst"]);
    let drafted = served.act(&discourse("a.txt"), json!({"kind": "draft"}));
    assert_eq!(drafted["units"][1]["arcs"][0]["head"], 1);
    assert!(!read(&scratch.path("served/a.rs3")).contains("confidence"));
}
