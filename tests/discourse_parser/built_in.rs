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
fn saving_an_rst_tree_as_dependencies_gets_one_warning() {
    if !may_download() {
        return;
    }
    let scratch = Scratch::default();
    let remarks = |flags: &[&str]| {
        let text = "We stayed because it rained.\n\nIf it stops, we sail.\n";
        let run = treeform(&[&["discourse", "parse", "--paragraphs"], flags].concat(), text);
        assert_eq!(run.status, 0, "{run:?}");
        run.stderr
    };
    let warning = "warning: scidtb loses nuclearity and the order of attachment; rs4, rsd, dis and tsv keep them\n";
    assert_eq!(remarks(&["-o", &scratch.path("a.dep")]), warning);
    assert_eq!(remarks(&["-o", &scratch.path("folder")]), warning);
    assert_eq!(remarks(&[]), "");
    assert_eq!(remarks(&["-o", &scratch.path("b.tsv")]), "");
    assert_eq!(remarks(&["--scheme", "scidtb", "-o", &scratch.path("c.dep")]), "");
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

#[test]
fn each_item_of_a_list_starts_a_unit() {
    if !may_download() {
        return;
    }
    let text = "We sail tomorrow.\n\nWhat to bring:\n- a coat\n- tea bags, although the shop sells them\n";
    let tree = crate::documents(&treeform(&["discourse", "parse", "--to", "tsv"], text).ok()).remove(0);
    assert!(tree.units().any(|unit| unit.text == "- a coat"), "{tree:?}");
}

#[test]
fn two_rows_for_the_same_spans_get_a_connective_each() {
    if !may_download() {
        return;
    }
    let header = "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tdir\trel_type\tlabel\n";
    let row = "x\t1-4\t5-10\tShe locked the door\tand then she went home .\t1<2\texplicit\t_\n";
    let labelled = treeform(&["discourse", "label", "--framework", "pdtb"], [header, row, row].concat()).ok();
    let labels = labelled.lines().skip(1).filter_map(|row| row.rsplit('\t').next());
    assert!(labels.eq(["conjunction", "temporal"]), "{labelled}");
}
