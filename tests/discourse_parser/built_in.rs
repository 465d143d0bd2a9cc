//! The built-in model, whose encoder is downloaded once.

use crate::common::{Scratch, data, may_download, treeform};

#[test]
fn it_parses_abstracts_that_it_was_not_trained_on() {
    let Some(folder) = data("discourse/scidtb/dev/gold").filter(|_| may_download()) else { return };
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let scratch = Scratch::default();
    for file in files.iter().step_by(8) {
        scratch.file(&format!("gold/{}", file.file_name().unwrap().display()), std::fs::read(file).unwrap());
    }
    let (gold, parsed) = (scratch.path("gold"), scratch.path("parsed"));
    treeform(&["discourse", "parse", &gold, "-o", &parsed], "").ok();
    let scores = treeform(&["eval", "discourse", &gold, &parsed, "--json"], "").json();
    assert!(scores["uas"].as_f64() > Some(74.0) && scores["las"].as_f64() > Some(58.0), "{scores}");
}

#[test]
fn its_trees_keep_the_rules_of_each_scheme() {
    let Some(folder) = data("discourse/genia-dtb-examples").filter(|_| may_download()) else { return };
    let files = ["10092783", "10102641", "10187812"].map(|name| format!("{folder}/{name}.dep"));
    for scheme in ["gum", "scidtb", "covid19", "genia"] {
        let parse = ["discourse", "parse", "--to", "tsv", "--scheme", scheme, &files[0], &files[1], &files[2]];
        treeform(&["discourse", "check", "--scheme", scheme], treeform(&parse, "").ok()).ok();
    }
}

#[test]
fn it_gives_prose_an_rst_tree_under_its_heading() {
    if !may_download() {
        return;
    }
    let text = "Ferry news\n\nThe ferry stayed in port because the wind rose. If it drops, we will sail tomorrow.\n";
    let tree = crate::documents(&treeform(&["discourse", "parse", "--to", "rs4"], text).ok()).remove(0);
    let relations = [1, 3, 4].map(|unit| &*tree.arc_of(unit).unwrap().relation);
    assert_eq!(relations, ["organization-heading", "causal-cause", "contingency-condition"]);
    let connectives = treeform(&["discourse", "connectives"], text).ok();
    assert!(connectives.lines().map(|row| row.split('\t').nth(3).unwrap()).eq(["because", "If"]), "{connectives}");
}

#[test]
fn it_refuses_text_in_another_script() {
    if !may_download() {
        return;
    }
    for text in ["Мы остались дома, потому что шёл дождь.", "我们今天没有出去，因为下雨了。他们明天早上一起去学校。"]
    {
        let run = treeform(&["discourse", "parse", "--any-language"], text);
        assert!(run.status == 2 && run.stderr.contains("only English"), "{run:?}");
    }
}
