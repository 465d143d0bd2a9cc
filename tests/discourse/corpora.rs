//! Published corpora, against figures that were worked out independently.

use std::convert::Infallible;

use serde_json::Value;
use treeform::corpus::Corpus;
use treeform::discourse::{self, Document, Format};

use crate::arcs;
use crate::common::{data, treeform};

fn documents(paths: &[String]) -> Vec<Document> {
    let mut documents = Vec::new();
    let Ok(()) = discourse::map_documents(&Corpus::new(paths), std::convert::identity, |document| {
        documents.push(document.unwrap());
        Ok::<_, Infallible>(())
    });
    documents
}

fn rounded(report: &Value, keys: &[(&str, usize)]) -> String {
    keys.iter()
        .map(|&(key, places)| format!("{:.places$}", report[key].as_f64().unwrap()))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn rs4_gives_gums_own_heads_relations_and_heights() {
    let Some(gum) = data("gum") else { return };
    let [trees, tables] =
        ["rs4", "rsd"].map(|kind| documents(&["train", "dev"].map(|part| format!("{gum}/{part}/{kind}"))));
    assert_eq!((trees.len(), tables.len()), (207, 207));
    let columns = |rsd: String| -> Vec<String> {
        rsd.lines().map(|line| [0, 1, 2, 6, 7].map(|at| line.split('\t').nth(at).unwrap()).join("\t")).collect()
    };
    for (tree, table) in trees.iter().zip(&tables) {
        assert_eq!(
            columns(Format::Rsd.write(tree)),
            columns(std::fs::read_to_string(&table.file).unwrap()),
            "{}",
            tree.name
        );
    }
}

#[test]
fn rsd_gives_gums_own_dis_files_and_its_conllu_the_same_arcs() {
    let Some(dev) = data("gum/dev") else { return };
    for (table, syntax) in documents(&[format!("{dev}/rsd")]).into_iter().zip(documents(&[format!("{dev}/dep")])) {
        for (format, folder) in [(Format::Dis, "dis-nary"), (Format::DisBinary, "dis-binary")] {
            let published = std::fs::read_to_string(format!("{dev}/{folder}/{}.dis", table.name)).unwrap();
            assert_eq!(format.write(&table).replace(" <P>", ""), published);
        }
        assert_eq!(arcs(&syntax), arcs(&table));
    }
}

#[test]
fn documents_written_afresh_lose_nothing() {
    let paths =
        ["discourse/pcc", "discourse/genia-dtb-examples", "discourse/scidtb/dev/gold", "gum/dev/rs4", "gum/dev/rsd"];
    let Some(paths) = paths.into_iter().map(data).collect::<Option<Vec<_>>>() else { return };
    for mut document in documents(&paths) {
        document.mark_changed();
        assert_eq!(document.format().unwrap().convert(&document).1, [], "{}", document.file);
    }
}

#[test]
fn everything_loads_and_the_known_faults_are_found() {
    let Some(folder) = data("discourse") else { return };
    let run = treeform(&["discourse", "check", &folder], "");
    assert_eq!(run.status, 1, "{}", run.stderr);
    let (potsdam, others): (Vec<_>, Vec<_>) =
        run.stdout.lines().map(|line| &line[folder.len() + 1..]).partition(|line| line.starts_with("pcc"));
    assert_eq!(potsdam.iter().filter(|line| line.contains("unit 1: second root")).count(), 88);
    let expected = [
        "covid19-dtb/dev/652a0d29d11f0cf636c350e3a1a8c82c0340bb09.dep: unit 16: second root, beside unit 1",
        "genia-dtb-examples/7518803.dep: unit 1: is the root but is labelled CONCLUSION",
        "genia-dtb-examples/8385916.dep: unit 15: is labelled ROOT but its head is unit 2",
        "scidtb/dev/gold/D14-1052.edu.txt.dep: unit 12: second root, beside unit 1",
        "scidtb/dev/gold/D14-1080.edu.txt.dep: unit 1: unattached",
        "scidtb/dev/gold/D14-1099.edu.txt.dep: unit 1: unattached",
        "scidtb/dev/gold/P14-1127.edu.txt.dep: unit 6: second root, beside unit 1",
        "scidtb/dev/second_annotate/P16-1163.edu.txt.dep: unit 7: unattached",
        "scidtb/train/P16-1006_anno2.edu.txt.dep: unit 9: same-unit joins it to unit 4, in another sentence",
        "scidtb/train/P16-1069_anno2.edu.txt.dep: unit 2: unattached",
    ];
    assert_eq!(others, expected);
}

#[test]
fn stacs_scattered_rows_make_six_graphs() {
    let Some(file) = data("discourse/disrpt2023/eng.sdrt.stac_dev.rels") else { return };
    let dialogues = documents(&[file]);
    assert_eq!((dialogues.len(), dialogues.iter().flat_map(Document::arcs).count()), (6, 1145));
    assert!(arcs(&dialogues[0]).starts_with("_; 1 Question_answer_pair"));
    assert!(dialogues[0].ids().any(|unit| dialogues[0].arcs_into(unit).len() > 1));
}

#[test]
fn corpus_statistics() {
    let means = [
        "edus_per_document",
        "mean_distance",
        "mean_distance_without_root",
        "mean_document_distance",
        "mean_root_position",
    ];
    let keys =
        [&[("documents", 0), ("edus", 0), ("documents_with_crossings", 0)][..], &means.map(|key| (key, 3))].concat();
    for (corpus, expected) in [
        ("scidtb/train", "743 10481 17 14.106 2.553 2.453 2.453 3.856"),
        ("scidtb/dev/gold", "154 2133 4 13.851 2.512 2.389 2.448 4.013"),
        ("genia-dtb-examples", "111 1418 0 12.775 2.709 2.690 2.466 2.928"),
    ] {
        let Some(folder) = data(&format!("discourse/{corpus}")) else { return };
        assert_eq!(rounded(&treeform(&["discourse", "stats", "--json", &folder], "").json(), &keys), expected);
    }
}

#[test]
fn agreement_and_baselines() {
    let Some(folder) = data("discourse") else { return };
    let keys = [("documents", 0), ("uas", 2), ("las", 2), ("kappa", 4), ("kappa_all_units", 4)];
    for (gold, test, expected) in [
        ("scidtb/dev/gold", &format!("{folder}/scidtb/dev/second_annotate")[..], "154 80.64 62.73 0.7442 0.6283"),
        ("scidtb/train", "--versions=_anno", "302 79.94 62.54 0.7524 0.6354"),
        ("scidtb/dev/gold", "--baseline=previous", "154 47.59 23.16"),
        ("covid19-dtb/dev", "--baseline=previous", "150 47.79 29.12"),
    ] {
        let report = treeform(&["eval", "discourse", "--json", &format!("{folder}/{gold}"), test], "").json();
        assert_eq!(rounded(&report, &keys[..expected.split(' ').count()]), expected);
    }
}

#[test]
fn gums_six_formats_are_counted_once() {
    let Some(dev) = data("gum/dev") else { return };
    let stats = |path: &str| crate::common::treeform(&["discourse", "stats", "--json", path], "").json();
    assert_eq!(stats(&dev), stats(&format!("{dev}/rsd")));
}
