//! Dialogues, searching, the classic diagram, and mappings from classic RST.

use treeform::corpus::Chunk;
use treeform::discourse::{self, Document, Format, Scheme};

use crate::common::{Scratch, treeform};
use crate::{FERRY, arcs, table};

const PRINTER: &str = "corpora/discourse/printer.json";

fn dialogues(text: &str) -> Vec<Result<Document, String>> {
    discourse::read(&Chunk::new("chat.json", text)).into_iter().map(|read| read.map_err(|e| e.to_string())).collect()
}

#[test]
fn molweni_gives_a_graph_with_speakers_for_each_dialogue() {
    let documents = Vec::from_iter(dialogues(&std::fs::read_to_string(PRINTER).unwrap()).into_iter().flatten());
    assert_eq!(Vec::from_iter(documents.iter().map(|document| &*document.name)), ["printer", "2"]);
    assert_eq!(arcs(&documents[0]), "_; 1 Clarification_question; 2 QAP; 1 QAP");
    assert_eq!((documents[0].arcs_into(4).len(), &documents[0].unit(2).fields["speaker"]), (2, &"bo".into()));
    treeform(&["discourse", "check", PRINTER], "").ok();

    let changed = documents.iter().cloned().map(|mut document| {
        document.mark_changed();
        Format::Molweni.write(&document)
    });
    let joined = Format::Molweni.join(changed);
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&joined).unwrap().len(), 2);
    assert!(dialogues(&joined).iter().flatten().zip(&documents).all(|(copy, own)| own.losses_in(copy).is_empty()));
}

#[test]
fn a_faulty_dialogue_costs_only_itself() {
    let read = dialogues(&std::fs::read_to_string(PRINTER).unwrap().replace(r#""x": 2, "y": 3"#, r#""x": 2, "y": 4"#));
    assert!(
        read[0].as_ref().is_err_and(|error| error.starts_with("chat.json:2") && error.contains("below 4")),
        "{read:?}"
    );
    assert!(read[1].is_ok());
}

#[test]
fn every_classic_relation_maps_to_scidtb_and_to_gum_with_its_nuclearity() {
    let [rst, scidtb, gum] = ["rst", "scidtb", "gum"].map(|name| Scheme::named(name).unwrap());
    let [to_scidtb, to_gum] = [scidtb, gum].map(|target| rst.mapping_to(target).unwrap());
    for relation in &rst.relations {
        assert!(to_scidtb.get(&relation.name).is_some(), "{}", relation.name);
        assert_eq!(to_gum.get(&relation.name).map(|image| image.multinuclear), Some(relation.multinuclear));
    }
    assert_eq!(to_gum.get("Nonvolitional-Result").unwrap().name, "causal-result");
}

#[test]
fn each_relation_with_a_shared_label_has_one_of_the_seventeen() {
    let shared = Scheme::named("disrpt").unwrap();
    let mut labels = Scheme::built_in().iter().flat_map(|scheme| &scheme.relations).flat_map(|own| &own.disrpt);
    assert!(shared.relations.len() == 17 && labels.all(|label| shared.relation(label).is_some()));
    let mapping = Scheme::named("gum").unwrap().mapping_to(shared).unwrap();
    assert_eq!(mapping.get("joint-sequence").unwrap().name, "temporal");
}

#[test]
fn a_pattern_finds_a_concession_under_a_condition() {
    let tree =
        table("3 condition If it rains ,; 1 concession though (a) light one ,; 0 ROOT we stay; 3 concession sadly");
    let found = treeform(&["grep", "/concession/ >> /condition/"], &tree).ok();
    assert_eq!(found, "(concession (EDU though -LRB-a-RRB- light one ,))\n");
    assert_eq!(
        treeform(&["grep", "-t", "DOC"], &tree).ok(),
        "If it rains , though -LRB-a-RRB- light one , we stay sadly\n"
    );
}

#[test]
fn a_folder_is_searched_for_discourse_only_if_it_has_no_bracketed_trees_or_on_request() {
    let scratch = Scratch::default();
    scratch.file("in/a.tsv", table("0 ROOT we stay; 1 cause as it rains"));
    let count =
        |options: &[&str]| treeform(&[&["grep", "-c", "cause", &scratch.path("in")], options].concat(), "").stdout;
    assert_eq!(count(&[]), "1\n");
    scratch.file("in/a.mrg", "(S (NN cause) (NN cause))");
    assert_eq!([count(&[]), count(&["--from", "discourse"])], ["2\n", "1\n"]);
}

fn svg_texts(options: &[&str]) -> Vec<String> {
    let svg = treeform(&[&["draw", FERRY, "--to", "svg"], options].concat(), "").ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .flat_map(|node| node.text())
        .map(String::from)
        .collect()
}

#[test]
fn the_classic_diagram_numbers_each_span_and_names_each_relation_once() {
    let texts = svg_texts(&["--classic"]);
    let count = |text: &str| texts.iter().filter(|own| *own == text).count();
    assert_eq!(["1–6", "2–6", "2–3", "4–6", "5", "joint-sequence", "causal-cause"].map(count), [1, 1, 1, 1, 1, 1, 2]);
    let latex = treeform(&["draw", FERRY, "--classic", "--to", "latex"], "").ok();
    assert_eq!(latex.matches(".. controls").count(), 3);
    assert_eq!(
        treeform(&["draw", FERRY, "--classic", "--to", "svg"], "").ok(),
        std::fs::read_to_string("docs/ferry.svg").unwrap()
    );
}

#[test]
fn a_range_of_units_keeps_its_numbers_and_names_the_head_outside() {
    let texts = svg_texts(&["--units", "2-3"]);
    assert!(["2–3", "causal-cause (4)"].iter().all(|text| texts.iter().any(|own| own == text)), "{texts:?}");
    assert!(!texts.iter().any(|text| text.contains("quay")));
    assert!(treeform(&["draw", FERRY, "--units", "5-9", "--to", "svg"], "").stderr.contains("the document has 6"));
}
