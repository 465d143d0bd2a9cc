use treeform::discourse::Format;

use crate::common::{Scratch, treeform};
use crate::{BEES, FERRY, table};

fn faults(rows: &str, flags: &[&str]) -> Vec<String> {
    let run = treeform(&[&["discourse", "check", "--json"], flags].concat(), table(rows));
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let faults = report["faults"].as_array().unwrap();
    assert_eq!(run.status, i32::from(!faults.is_empty()));
    faults.iter().map(|fault| format!("{} {}", fault["unit"], fault["rule"].as_str().unwrap())).collect()
}

#[test]
fn check_names_the_unit_of_each_fault() {
    assert_eq!(faults("0 ROOT a; 1 joint b", &[]), [""; 0]);
    assert_eq!(faults("0 ROOT a; 3 joint b; 2 joint c; 4 joint d", &[]), ["2 cycle", "4 cycle"]);
    assert_eq!(
        faults("0 joint a; 0 ROOT b; _ _ c; 1|2 joint|joint d", &[]),
        ["1 second-root", "3 unattached", "4 several-heads"]
    );
    assert_eq!(faults("0 ROOT a; 1 jiont b", &[]), ["2 unknown-label"]);
    assert_eq!(faults("0 ROOT a; 1 joint b; 1 joint c; 2 joint d", &["--strict"]), ["4 crossing-arcs"]);
}

#[test]
fn check_applies_a_schemes_own_rules() {
    let rows = "0 Root a <S>; 1 Findings b; 2 Addition c; 2 Addition d; 1 Findings e <S>; 5 Same-Unit f";
    assert_eq!(faults(rows, &[]), ["4 chain", "5 once", "6 within-sentence"]);
    assert_eq!(faults("0 Root a; 1 Addition b; 2 Addition c", &["--scheme", "genia"]), [""; 0]);
}

#[test]
fn users_can_bring_a_scheme_and_a_mapping() {
    let scratch = Scratch::default();
    let toml = "name = 'mine'\nrelations = [{name = 'top', root = true}, {name = 'why', once = true}]\n\
                [from.scidtb]\nwhy = ['cause']\n";
    let scheme = scratch.file("mine.toml", toml);
    assert_eq!(faults("0 top a; 1 why b; 1 why c", &["--scheme", &scheme]), ["3 once"]);
    let run = treeform(
        &["discourse", "convert", "--to", "tsv", "--relabel", &scheme],
        table("0 ROOT a; 1 cause b; 1 joint c"),
    );
    assert!(run.stderr.contains("(unit 3)"), "{}", run.stderr);
    assert!(run.ok().ends_with("1\t0\ttop\ta\n2\t1\twhy\tb\n3\t1\tjoint\tc\n"));
    let run = treeform(&["discourse", "schemes", &scratch.file("bad.toml", "name = 'x'\nrelation = []")], "");
    assert!(run.status == 2 && run.stderr.contains("bad.toml:2:1"), "{}", run.stderr);
}

#[test]
fn a_folder_is_converted_file_by_file_past_a_bad_one() {
    let scratch = Scratch::default();
    for name in ["in/x/a.edu.txt.tsv", "in/y/a.tsv"] {
        scratch.file(name, table("0 ROOT a"));
    }
    scratch.file("in/bad.tsv", table("7 ROOT a"));
    scratch.file("in/README.md", "Notes");
    let run =
        treeform(&["discourse", "convert", "--to", "scidtb", &scratch.path("in"), "-o", &scratch.path("out")], "");
    assert_eq!((run.status, run.stderr.lines().count()), (2, 1), "{}", run.stderr);
    assert!(["out/x/a.edu.txt.dep", "out/y/a.dep"].iter().all(|name| std::fs::exists(scratch.path(name)).unwrap()));
}

#[test]
fn no_document_overwrites_another_or_leaves_the_folder() {
    let scratch = Scratch::default();
    let input = format!("# document = ../a\n{}", table("0 ROOT a")).repeat(2);
    let run = treeform(&["discourse", "convert", "--to", "rsd", "-o", &scratch.path("out/")], input);
    assert!(run.status == 2 && run.stderr.contains("an earlier document took"), "{}", run.stderr);
    assert!(std::fs::exists(scratch.path("out/_a.rsd")).unwrap());
}

#[test]
fn stats_pools_its_arguments_and_can_chart_them_apart() {
    let scratch = Scratch::default();
    let chart = scratch.path("chart.svg");
    let report = treeform(&["discourse", "stats", "--json", "--each", "--chart", &chart, BEES, FERRY], "").json();
    assert_eq!((&report["documents"], &report["edus_per_document"]), (&2.into(), &8.5.into()));
    assert_eq!((&report["mean_root_position"], &report["corpora"][0]["mean_distance"]), (&3.5.into(), &2.0.into()));
    assert!(std::fs::read_to_string(chart).unwrap().contains(">joint-sequence<"));
}

#[test]
fn draw_knows_discourse_files_and_keeps_their_text_as_text() {
    assert!(treeform(&["draw", FERRY], "").ok().contains("joint-sequence (4)"));
    let input = table("0 ROOT <b>&_; 1 cause x");
    let draw = |format| treeform(&["draw", "--from", "discourse", "--to", format], &input).ok();
    assert!(draw("svg").contains(">&lt;b&gt;&amp;_<"));
    assert!(draw("latex").contains(r"{<b>\&\_}") && draw("latex").contains(r"\usepackage{tikz}"));
}

#[test]
fn an_input_is_replaced_only_by_a_whole_conversion_of_itself() {
    let (scratch, xml) = (Scratch::default(), std::fs::read_to_string(FERRY).unwrap());
    let (file, other) = (scratch.file("in/a.rs4", &xml), scratch.file("in/a.tsv", table("0 ROOT a")));
    let compare = format!("eval discourse {file} -o");
    for command in [
        "discourse stats -o",
        "discourse stats --chart",
        "discourse check -o",
        "discourse convert --to dis -o",
        "kernel -o",
        "draw -o",
        &format!("similarity {other} --chart"),
        &compare,
    ] {
        let run = treeform(&command.split(' ').chain([&file[..]; 2]).collect::<Vec<_>>(), "");
        assert!(run.status == 2 && run.stderr.contains("is an input"), "{command}: {}", run.stderr);
    }
    let folder = scratch.path("in");
    assert_eq!(treeform(&["discourse", "convert", "--to", "tsv", &folder, "-o", &folder], "").status, 2);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), xml);
    assert_eq!(std::fs::read_to_string(&other).unwrap(), table("0 ROOT a"));
    treeform(&["discourse", "convert", "--to", "tsv", "--tidy", &other, "-o", &other], "").ok();
    assert!(std::fs::read_to_string(&other).unwrap().starts_with("# document = a\n"));
}

#[test]
fn a_document_in_several_formats_counts_once() {
    let (scratch, bees, ferry) = (Scratch::default(), crate::sample(BEES), crate::sample(FERRY));
    for format in [Format::Dis, Format::Rs4, Format::Rsd, Format::Rels, Format::Edus] {
        for document in [&bees, &ferry] {
            scratch.file(&format!("all/{format}/{}.{}", document.name, format.extension()), format.write(document));
        }
    }
    let stats = |paths: &[&str]| {
        let paths = paths.iter().map(|path| scratch.path(path));
        treeform(&Vec::from_iter(["discourse", "stats", "--json"].map(String::from).into_iter().chain(paths)), "")
            .json()
    };
    assert_eq!(stats(&["all"]), stats(&["all/rsd"]));
    let columns = stats(&["all/dis", "all/rs4"]);
    assert_eq!([&columns["documents"], &columns["corpora"][0]["documents"]], [2, 2]);
    let study = treeform(&["similarity", "--json", &scratch.path("all")], "").json();
    let files = study["documents"].as_array().unwrap().iter().map(|document| document["file"].as_str().unwrap());
    assert!(files.eq(["bees", "ferry"].map(|name| scratch.path(&format!("all/rsd/{name}.rsd")))), "{study}");

    // A second annotation in the same format counts, and so does another text of the same name.
    scratch.file("all/second/bees.rsd", Format::Rsd.write(&bees));
    scratch.file("all/other/bees.dis", Format::Dis.write(&ferry));
    assert_eq!(stats(&["all"])["documents"], 4);
}
