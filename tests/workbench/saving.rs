//! No work is lost.

use std::io::Cursor;

use treeform::discourse::{self as library, Format};

use super::*;

#[test]
fn every_format_of_trees_is_edited_and_undone_in_place() {
    let scratch = Scratch::default();
    let (served, ferry) = (Served::start(&scratch, &[]), library::parse("ferry.rs4", FERRY).unwrap());
    for format in [Format::Scidtb, Format::Rs3, Format::Rs4, Format::Dis, Format::Rsd, Format::Tsv] {
        let name = format!("ferry.{}", format.extension());
        let (text, target) = (format.write(&ferry), discourse(&name));
        let file = scratch.file(&format!("served/{name}"), &text);
        let before = served.ask(&target);
        served.act(&target, json!({"kind": "split", "unit": 1, "at": 2}));
        served.act(&target, attach(2, 1, "elaboration-additional"));
        let saved = library::parse(&name, &read(&file)).unwrap();
        assert_eq!((saved.format(), saved.n_units(), saved.head(2)), (Some(format), ferry.n_units() + 1, Some(1)));
        served.act(&target, json!({"kind": "merge", "unit": 1}));
        let merged = library::parse(&name, &read(&file)).unwrap();
        assert_eq!(library::parse(&name, &text).unwrap().losses_in(&merged), [], "{format}");
        served.act(&target, json!({"kind": "restore", "snapshot": before["snapshot"]}));
        assert_eq!(read(&file), text);
    }
}

#[test]
fn unknown_fields_comments_and_other_documents_are_kept() {
    let scratch = Scratch::default();
    let entry = |id, parent, text| json!({"id": id, "parent": parent, "text": text, "relation": "null", "tag": [id]});
    let document = json!({"root": [entry(0, -1, "ROOT"), entry(1, 0, "a  \r"), entry(2, 1, "b")], "pmid": 7});
    let json_file = scratch.file("served/a.dep", document.to_string());
    let table = scratch.file("served/b.tsv", format!("# first\n{BEES}\n# second\n{BEES}"));
    let served = Served::start(&scratch, &[]);
    served.act(&discourse("a.dep"), attach(2, 1, "cause"));
    let mut expected = document;
    expected["root"][2]["relation"] = "cause".into();
    assert_eq!(serde_json::from_str::<Value>(&read(&json_file)).unwrap(), expected);
    served.act(&json!({"command": "discourse", "path": "b.tsv", "document": 1}), attach(2, 1, "cause"));
    let changed = BEES.replace("contrast", "cause");
    assert_eq!(read(&table), format!("# first\n{BEES}\n# document = b-2\n# second\n{changed}"));
}

#[test]
fn a_comment_stays_by_its_row_and_an_annotators_grade_is_no_parsers_confidence() {
    let scratch = Scratch::default();
    let head = "# document = a\nid\thead\trelation\ttext\tconfidence\n";
    let file =
        scratch.file("served/a.tsv", format!("{head}1\t0\tROOT\ta b\t3\n# cause?\n2\t1\tjoint\tc\tlow\n# end\n"));
    let served = Served::start(&scratch, &[]);
    served.act(&discourse("a.tsv"), json!({"kind": "split", "unit": 1, "at": 2}));
    served.act(&discourse("a.tsv"), attach(3, 1, "cause"));
    assert_eq!(read(&file), format!("{head}1\t0\tROOT\ta\t3\n2\t_\t_\tb\t3\n# cause?\n3\t1\tcause\tc\tlow\n# end\n"));
}

#[test]
fn xml_keeps_its_declaration_and_loses_nothing_else_unasked() {
    let (scratch, declaration) = (Scratch::default(), "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n");
    let file = scratch.file("served/a.rs4", format!("{declaration}{FERRY}"));
    let (served, edit) = (Served::start(&scratch, &[]), attach(3, 2, "joint-other"));
    served.act(&discourse("a.rs4"), edit.clone());
    assert!(read(&file).starts_with(&format!("{declaration}<rst>")));
    for (plain, extended) in
        [("<body>", "<body><!-- ask -->"), ("<group ", "<group by=\"ana\" "), ("</body>", "<note/></body>")]
    {
        std::fs::write(&file, FERRY.replace(plain, extended)).unwrap();
        assert_eq!(served.try_ask(&served.acting(&discourse("a.rs4"), edit.clone())).0, 428, "{extended}");
    }
}

#[test]
fn encodings_line_ends_and_compression_are_kept() {
    let scratch = Scratch::default();
    let served = Served::start(&scratch, &["--encoding", "shift_jis"]);
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::SHIFT_JIS.encode(text).0.into_owned(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r")).into_bytes(),
    ];
    let text = "# document = a\nid\thead\trelation\ttext\n1\t0\tROOT\t雨\n2\t1\tjoint\t風\n";
    let expected = text.replace("joint", "cause");
    for form in forms {
        let file = scratch.file("served/a.TSV", form(text));
        served.act(&discourse("a.TSV"), attach(2, 1, "cause"));
        assert_eq!(std::fs::read(file).unwrap(), form(&expected));
    }
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&forms[1](text)).unwrap();
    let file = scratch.file("served/a.tsv.gz", zipped.finish().unwrap());
    served.act(&discourse("a.tsv.gz"), attach(2, 1, "cause"));
    let mut unzipped = Vec::new();
    flate2::read::GzDecoder::new(Cursor::new(std::fs::read(file).unwrap())).read_to_end(&mut unzipped).unwrap();
    assert_eq!(unzipped, forms[1](&expected));
}

#[test]
fn a_file_changed_elsewhere_is_not_overwritten() {
    let scratch = Scratch::default();
    let file = scratch.file("served/bees.tsv", BEES);
    let served = Served::start(&scratch, &[]);
    let stale = served.acting(&discourse("bees.tsv"), attach(2, 1, "cause"));
    let theirs = BEES.replace("Bees", "Ants");
    std::fs::write(&file, &theirs).unwrap();
    assert_eq!(served.try_ask(&stale).0, 409);
    assert_eq!(read(&file), theirs);

    let tabs = (2..10).map(|unit| served.acting(&discourse("bees.tsv"), attach(unit, 11, "cause"))).collect::<Vec<_>>();
    let mut statuses = std::thread::scope(|scope| {
        let threads: Vec<_> = tabs.iter().map(|request| scope.spawn(|| served.try_ask(request).0)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409, 409, 409, 409]);
}

#[test]
fn what_a_format_cannot_hold_is_refused_or_goes_into_a_copy() {
    let scratch = Scratch::default();
    let file = scratch.file("served/a.edu", "We stayed in\nbecause it rained .\n");
    let served = Served::start(&scratch, &[]);
    let mut request = served.acting(&discourse("a.edu"), attach(2, 1, "cause"));
    assert_eq!(
        served.try_ask(&request),
        (428, "this change cannot be saved as edus without losing heads (unit 2)".to_owned())
    );
    request["on_loss"] = "copy".into();
    assert_eq!(served.ask(&request)["path"], "a.dep");
    assert_eq!(served.try_ask(&request), (400, "a.dep exists already".to_owned()));
    assert_eq!(read(&file), "We stayed in\nbecause it rained .\n");
    assert_eq!(library::parse("a.dep", &read(&scratch.path("served/a.dep"))).unwrap().head(2), Some(1));
}

#[test]
fn a_killed_server_leaves_the_old_file_or_the_new_one() {
    let scratch = Scratch::default();
    let old = format!("# document = a\n{}", BEES.replace("Bees", &"Bees".repeat(200_000)));
    let (new, file) = (old.replace("contrast", "cause"), scratch.file("served/a.tsv", &old));
    let n_files = || std::fs::read_dir(scratch.path("served")).unwrap().count();
    for _ in 0..3 {
        std::fs::write(&file, &old).unwrap();
        let (served, n_before) = (Served::start(&scratch, &[]), n_files());
        let request = served.acting(&discourse("a.tsv"), attach(2, 1, "cause"));
        let _waiting = served.send(&served.api, &served.own_headers(), &request.to_string());
        // The save has begun once there is another file, or this one has changed.
        while n_files() == n_before && std::fs::metadata(&file).unwrap().len() == old.len() as u64 {
            std::thread::yield_now();
        }
        drop(served);
        assert!([&old, &new].contains(&&read(&file)));
    }
    assert_eq!(each(&Served::start(&scratch, &[]).ask(&json!({"command": "list"}))["files"], "path"), ["a.tsv"]);
}

#[test]
fn renumbered_sentences_are_no_loss() {
    let scratch = Scratch::default();
    let row = |id: usize| format!("{id}\ta\t0\t_\t_\tsid={id}|len=1\t{}\tjoint_r\t_\t_\n", id - 1);
    let file = scratch.file("served/a.rsd", [1, 2, 3].map(row).concat());
    Served::start(&scratch, &[]).act(&discourse("a.rsd"), json!({"kind": "merge", "unit": 1}));
    assert!(read(&file).contains("sid=2|len=1\t1\t"), "{}", read(&file));
}
