//! The adjudicated file follows from the inputs and the decisions.

use super::*;

const FIRST: &str = "1\t0\tROOT\ta b\n2\t1\tjoint\tc\n3\t2\tcause\td\n4\t3\tjoint\te\n5\t4\tcause\tf\n";
const SECOND: &str = "1\t2\tattribution\ta\n2\t0\tROOT\tb\n3\t2\tjoint\tc d\n4\t2\tjoint\te\n5\t4\tcause\tf\n";

fn pair(a: &str, b: &str) -> Value {
    json!({"command": "compare", "paths": [a, b]})
}

fn take(side: usize, units: &[usize]) -> Value {
    json!({"kind": "take", "is_second": side == 1, "units": units})
}

#[test]
fn each_text_has_one_third_file_of_its_own() {
    let scratch = Scratch::default();
    for name in ["dev/1", "dev-bo/1", "x_anno1", "x_anno2", "ana/test/1", "bo/test/1"] {
        scratch.file(&format!("served/{name}.tsv"), FIRST);
    }
    for name in ["test/1", "test-bo/1"] {
        scratch.file(&format!("served/{name}.tsv"), BEES);
    }
    let served = Served::start(&scratch, &[]);
    let place =
        |a: &str, b: &str| served.act(&pair(&format!("{a}.tsv"), &format!("{b}.tsv")), take(0, &[]))["path"].take();
    assert_eq!([place("x_anno1", "x_anno2"), place("x_anno2", "x_anno1")], ["adjudicated/x.tsv"; 2]);
    assert_eq!(place("ana/test/1", "bo/test/1"), "adjudicated/test/1.tsv");
    assert_eq!(place("dev/1", "dev-bo/1"), "adjudicated/1.tsv");
    assert_eq!([place("test/1", "test-bo/1"), place("test-bo/1", "test/1")], ["adjudicated/test-bo/1.tsv"; 2]);
    let (status, message) = served.try_ask(&served.acting(&pair("adjudicated/1.tsv", "dev/1.tsv"), take(1, &[1])));
    assert!(status == 400 && message.contains("is one of the two"), "{message}");
}

#[test]
fn the_order_of_the_choices_never_matters() {
    let scratch = Scratch::default();
    let files = [scratch.file("served/one/a.tsv", FIRST), scratch.file("served/two/a.tsv", SECOND)];
    let (served, target) = (Served::start(&scratch, &[]), pair("one/a.tsv", "two/a.tsv"));
    let report = common::treeform(&["eval", "discourse", "--json", &files[0], &files[1]], "").json();
    assert_eq!(served.ask(&target)["scores"]["las"], report["las"]);
    let (mut random, mut results) = (fastrand::Rng::with_seed(1), std::collections::BTreeMap::new());
    // A unit of each side in each row that differs.
    let (rows, mut choices) = ([[1, 1], [2, 3], [4, 4]], [None; 3]);
    for _ in 0..120 {
        let (row, side) = (random.usize(..3), random.usize(..2));
        choices[row] = Some(side);
        let view = served.act(&target, take(side, &[rows[row][side]]));
        let is_settled: Vec<bool> = choices.iter().map(Option::is_some).chain([true]).collect();
        assert_eq!(json!(each(&view["rows"], "is_settled")), json!(is_settled));
        assert_eq!(each(&view["rows"], "is_outdated"), [false; 4]);
        let text = read(&scratch.path("served/adjudicated/a.tsv"));
        assert_eq!(*results.entry(choices).or_insert(text.clone()), text);
    }
    assert!(results[&[Some(0); 3]].ends_with(FIRST) && results[&[Some(1); 3]].ends_with(SECOND));
    // The first annotator's head is the whole of "a b", for which its governing part stands.
    assert!(results[&[Some(1), Some(0), Some(0)]].contains("3\t2\tjoint\tc\n"));
    assert_eq!(files.map(|file| read(&file)), [FIRST, SECOND]);
}

#[test]
fn a_third_file_with_no_record_keeps_its_choices() {
    let scratch = Scratch::default();
    let rows = |second: &str, third: &str| format!("1\t0\tROOT\ta\n2\t{second}\tb\n3\t{third}\tc\n");
    scratch.file("served/x_anno1.tsv", rows("1\tjoint", "1\tjoint"));
    scratch.file("served/x_anno2.tsv", rows("1\tcause", "2\tcause"));
    let file = scratch.file("served/adjudicated/x_anno2.tsv", rows("1\tcause", "_\t_"));
    let (served, target) = (Served::start(&scratch, &[]), pair("x_anno1.tsv", "x_anno2.tsv"));
    assert_eq!(
        json!(each(&served.ask(&target)["rows"], "is_taken")),
        json!([[true, true], [false, true], [false, false]])
    );
    served.act(&target, take(0, &[3]));
    assert!(read(&file).ends_with(&rows("1\tcause", "1\tjoint")));
}

#[test]
fn doubts_that_an_earlier_version_noted_are_shown() {
    use sha2::Digest;

    let scratch = Scratch::default();
    scratch.file("served/a.tsv", FIRST);
    let key: String = sha2::Sha256::digest("a b\tc\tjoint")[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    scratch.file("served/.workbench.json", json!({"done": ["a.tsv"], "doubts": {"a.tsv": {key: 0.4}}}).to_string());
    let served = Served::start(&scratch, &[]);
    assert_eq!(served.ask(&discourse("a.tsv"))["units"][1]["arcs"][0]["doubt"], 0.4);
    assert_eq!(served.ask(&json!({"command": "list"}))["files"][0]["is_done"], true);
}

#[test]
fn a_text_that_differs_in_one_word_has_its_own_third_file() {
    let scratch = Scratch::default();
    for (part, text) in [("dev", BEES.to_owned()), ("test", BEES.replace("Bees", "Ants"))] {
        scratch.file(&format!("served/{part}/1.tsv"), &text);
        scratch.file(&format!("served/{part}-bo/1.tsv"), &text);
    }
    let served = Served::start(&scratch, &[]);
    served.act(&pair("dev/1.tsv", "dev-bo/1.tsv"), take(0, &[]));
    assert_eq!(served.ask(&pair("test/1.tsv", "test-bo/1.tsv"))["exists"], false);
}

#[test]
fn conditions_are_settled_in_any_order_and_keep_the_adjudicators_notes() {
    let scratch = Scratch::default();
    for (annotator, kind, more) in [("ana", "Time", "R2\tRequires Arg1:T2 Arg2:T3\n"), ("bo", "Condition", "")] {
        scratch.file(&format!("served/{annotator}/a.txt"), "now go stop");
        let spans = format!("T1\tEvent 4 6\tgo\nT2\tEvent 7 11\tstop\nT3\t{kind} 0 3\tnow\n");
        scratch.file(&format!("served/{annotator}/a.ann"), format!("{spans}R1\tRequires Arg1:T1 Arg2:T3\n{more}"));
    }
    let served = Served::start(&scratch, &[]);
    let target = json!({"command": "compare-conditions", "paths": ["ana/a.txt", "bo/a.txt"]});
    let choose = |is_second: bool, event: [usize; 2]| {
        let items = [json!({"event": event, "condition": [0, 3]})];
        served.act(&target, json!({"kind": "take", "is_second": is_second, "items": items}));
        read(&scratch.path("served/adjudicated/a.ann"))
    };
    choose(true, [4, 6]);
    let both = choose(false, [7, 11]);
    assert!(both.contains("Condition 0 3") && both.matches("Requires").count() == 2, "{both}");
    let id = both.lines().find(|line| line.ends_with("stop")).unwrap().split('\t').next().unwrap();
    scratch.file("served/adjudicated/a.ann", format!("{both}A1\tNegated {id}\n"));
    let one = choose(true, [7, 11]);
    assert!(one.contains("Negated") && one.matches("Requires").count() == 1, "{one}");
}
