//! Who is answered, and which files can be reached.

use super::*;

#[test]
fn only_its_own_page_on_loopback_is_answered() {
    let scratch = Scratch::default();
    let served = Served::start(&scratch, &[]);
    assert!(served.host.starts_with("127.0.0.1:"));
    let list = |headers: &str| served.fetch(&served.api, headers, r#"{"command": "list"}"#).0;
    let (json, host) = ("Content-Type: application/json\r\n", &served.host);
    assert_eq!(list(&served.own_headers()), 200);
    assert_eq!(list(&format!("Host: localhost:9\r\nOrigin: http://localhost:9\r\n{json}")), 200);
    for origin in ["http://other.example", "http://127.0.0.1:1", "null"] {
        assert_eq!(list(&format!("Host: {host}\r\nOrigin: {origin}\r\n{json}")), 403, "{origin}");
    }
    for other in ["other.example", "localhost.other.example:80"] {
        let headers = format!("Host: {other}\r\nOrigin: http://{other}\r\n{json}");
        assert_eq!((list(&headers), served.fetch("GET /", &headers, "").0), (403, 403), "{other}");
    }
    assert_eq!(list(&format!("Host: {host}\r\nContent-Type: text/plain\r\n")), 415);
}

#[test]
fn files_are_reached_only_with_the_key_of_this_user_and_folder() {
    let (scratch, elsewhere) = (Scratch::default(), Scratch::default());
    let [served, again, other] = [&scratch, &scratch, &elsewhere].map(|scratch| Served::start(scratch, &[]));
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(served.api, again.api);
        assert_eq!(std::fs::metadata(scratch.path("home/treeform/workbench-secret")).unwrap().mode() & 0o77, 0);
    }
    let list = |start: &str| served.fetch(start, &served.own_headers(), r#"{"command": "list"}"#).0;
    assert_eq!([&served.api[..], &other.api, "POST /api", "POST /api?key="].map(list), [200, 403, 403, 403]);
}

#[test]
fn only_the_page_is_served_as_files() {
    let scratch = Scratch::default();
    scratch.file("served/bees.tsv", BEES);
    let served = Served::start(&scratch, &[]);
    let get = |path: &str| served.fetch(&format!("GET {path}"), &served.own_headers(), "");
    assert!(get("/").1.contains("<title>treeform</title>"));
    assert_eq!([get("/main.js").0, get("/bees.tsv").0, get("/../package.json").0], [200, 404, 404]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let scratch = Scratch::default();
    let outside = scratch.file("outside/bees.tsv", BEES);
    scratch.file("outside/trees.mrg", "(S (NN secret))");
    scratch.file("served/a.tsv", BEES);
    scratch.file("served/b.tsv", BEES.replace("contrast", "joint"));
    scratch.file("served/text.txt", "It rains.");
    scratch.file("served/own.mrg", "(S (NN own))");
    for (link, target) in [
        ("link.tsv", "outside/bees.tsv"),
        ("link.mrg", "outside/trees.mrg"),
        ("folder", "outside"),
        ("adjudicated", "outside"),
        ("text.ann", "outside/bees.tsv"),
        ("text.dep", "outside/new.dep"),
        (".workbench.json", "outside/new.json"),
        ("inside.tsv", "served/a.tsv"),
    ] {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(&format!("served/{link}"))).unwrap();
    }
    let served = Served::start(&scratch, &[]);
    let files = served.ask(&json!({"command": "list"}))["files"].take();
    assert_eq!(each(&files, "path"), ["a.tsv", "b.tsv", "inside.tsv", "own.mrg", "text.txt"]);
    let paths = ["../outside/bees.tsv", &outside, "link.tsv", "folder/bees.tsv", "folder/new.tsv", "text.txt", ""];
    for request in paths.map(discourse).into_iter().chain([
        json!({"command": "conditions", "path": "text.txt"}),
        json!({"command": "compare", "paths": ["a.tsv", "b.tsv"]}),
        json!({"command": "search", "text": "NN", "path": "link.mrg"}),
        json!({"command": "search", "text": "NN", "path": "."}),
        json!({"command": "mark-done", "path": "a.tsv", "is_done": true}),
    ]) {
        assert_eq!(served.try_ask(&request).0, 403, "{request}");
    }
    assert_eq!(served.ask(&json!({"command": "search", "text": "NN"}))["n_matches"], 1);
    let (_, message) = served.try_ask(&json!({"command": "rewrite", "text": "include \"../outside/trees.mrg\""}));
    assert!(message.contains("is not a file of this folder") && !message.contains("secret"), "{message}");
    assert_eq!(std::fs::read_dir(scratch.path("outside")).unwrap().count(), 2);
    assert_eq!(read(&outside), BEES);
}

#[test]
fn a_missing_folder_and_a_taken_port_are_named() {
    let scratch = Scratch::default();
    let run = common::treeform(&["serve", &scratch.path("missing")], "");
    assert!(run.status == 2 && run.stderr.contains("cannot serve"), "{run:?}");
    let served = Served::start(&scratch, &[]);
    let run = common::treeform(&["serve", &scratch.path("served"), "--port", &served.host["127.0.0.1:".len()..]], "");
    assert!(run.status == 2 && run.stderr.contains("--port"), "{run:?}");
}

#[test]
fn edits_that_name_no_unit_are_refused() {
    let scratch = Scratch::default();
    let file = scratch.file("served/bees.tsv", BEES);
    let served = Served::start(&scratch, &[]);
    for unit in [0, 12, usize::MAX] {
        for kind in ["attach", "detach", "split", "merge", "toggle-sentence-end", "confirm"] {
            let action = json!({"kind": kind, "unit": unit, "head": 1, "relation": "joint", "at": 4});
            let answer = served.try_ask(&served.acting(&discourse("bees.tsv"), action));
            assert_eq!(answer, (400, format!("there is no unit {unit}")));
        }
    }
    assert_eq!(read(&file), BEES);
}
