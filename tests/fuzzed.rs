//! Small inputs that once broke a reader or a writer. The targets in `fuzz/` look for more.

mod common;

use common::{Scratch, treeform};
use treeform::corpus::Chunk;
use treeform::discourse::{self, Arc, Document, Format, Rule, Signal, Unit};
use treeform::rewrite::{Script, ScriptError};
use treeform::{brat, penn};

#[track_caller]
fn check_refused(name: &str, text: &str, expected: &str) {
    let error = discourse::parse(name, text).unwrap_err().to_string();
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_small_discourse_file_cannot_ask_for_much_memory() {
    let too_many = "a document's ranges may span at most 100 tokens for each of its bytes";
    check_refused("a.rs3", "<!DOCTYPE rst [<!ENTITY a 'b'>]><rst/>", "a.rs3:1:16: entities are not supported");
    check_refused(
        "a.rs3",
        "<rst><segment id='1'><segment id='2'/></segment></rst>",
        "a.rs3:1:22: segment 2: it stands",
    );
    let signal = "<rst><segment id='1'/><signal source='1' tokens='0-18446744073709551615'/></rst>";
    check_refused("a.rs3", signal, &format!("a.rs3:1:23: signal: {too_many}"));
    check_refused("a.rsd", "1\ta\t0\t_\t_\t_\t0\tROOT\t_\ta-b-1-99999-_", &format!("a.rsd:1:22: {too_many}"));
    let rels = Format::Rels2023.write(&pair("x", "b")).replace("pair\t1\t2", "pair\t1\t4999999");
    check_refused("a.rels", &rels, &format!("a.rels:2:8: {too_many}"));
}

#[test]
fn prose_is_not_an_empty_dis_tree() {
    check_refused("a.dis", "It rained.", "a.dis:1:1: expected `( Root`");
}

#[test]
fn each_of_many_faulty_documents_has_its_place() {
    let results = discourse::read(&Chunk::new("a.tsv", &"1\t9\tx\ty\n".repeat(20_000)));
    assert_eq!(results[19_999].as_ref().unwrap_err().location.to_string(), "a.tsv:20000:3");
}

#[test]
fn a_cycle_of_groups_is_a_cycle() {
    let node = |tag, id, parent, relation| format!("<{tag} id='{id}' parent='{parent}' relname='{relation}'/>");
    let units = node("segment", 1, 3, "span") + &node("segment", 2, 1, "cause");
    for groups in [node("group", 3, 3, "span"), node("group", 3, 4, "span") + &node("group", 4, 3, "span")] {
        let document = discourse::parse("a.rs3", &format!("<rst>{units}{groups}</rst>")).unwrap();
        let problems = discourse::check(&document, None).into_iter().filter(|problem| problem.rule < Rule::EmptyUnit);
        assert_eq!(Vec::from_iter(problems.map(|problem| (problem.unit, problem.rule))), [(1, Rule::Cycle)]);
    }
}

/// Two units, with the name as the second's relation, secondary relation, signal and field.
fn pair(name: &str, text: &str) -> Document {
    let mut document = Document::new("pair", ["a", text].map(Unit::new));
    let signal = Signal { kind: name.into(), subtype: name.into(), tokens: vec![1], status: Some(name.into()) };
    let arc = Arc { signals: vec![signal], ..Arc::new(1, 2, name) };
    document.set_arcs(vec![Arc::new(0, 1, "ROOT"), arc.clone(), Arc { is_secondary: true, ..arc }]).unwrap();
    document.unit_mut(2).fields.insert(name.into(), name.into());
    document
}

#[test]
fn a_formats_own_marks_in_a_name_or_a_text_cost_no_more_than_it() {
    for odd in ["", " ", "a\tb\nc", "cause(result)", "|a:b;c-1", "_!) (", "\u{1}\u{ffff}", "7"] {
        for format in Format::all() {
            let text = format.write(&pair(odd, &format!("b {odd}")));
            let copies = discourse::read_as(format, &Chunk::new("a", &text));
            assert_eq!(
                Vec::from_iter(copies.into_iter().map(|copy| copy.map(|copy| copy.n_units()))),
                [Ok(2)],
                "{text}"
            );
        }
    }
    assert_eq!(Format::Rels.write(&pair("x", "")).lines().count(), 1);
}

#[test]
fn an_empty_unit_does_not_cut_a_document_in_two() {
    let (text, losses) = Format::Edus.convert(&Document::new("a", ["It rained", "", "so we hid"].map(Unit::new)));
    assert_eq!(text, "It rained\nso we hid\n");
    assert!(losses[0].what.starts_with("the division into units"));
}

#[test]
fn an_indented_comment_starts_a_document_too() {
    let text = Format::Tok.write(&pair("x", "b"));
    assert_eq!(discourse::read_as(Format::Tok, &Chunk::new("a", &format!("{text} {text}"))).len(), 2);
}

#[test]
fn a_brat_span_is_refused_without_copying_all_that_it_covers() {
    let standoff = format!("T1\tName {}\tb\n", ["0 100000"; 100_000].join(";"));
    let (_, errors) = brat::Document::parse("a", "a".repeat(100_000), &standoff);
    assert!(errors[0].message.starts_with("the span says \"b\", but the text there is \"aaa"), "{}", errors[0]);
}

#[test]
fn a_new_brat_line_does_not_run_on_from_half_a_line_break() {
    let (mut document, _) = brat::Document::parse("a", "Bo ran", "\r\nT1\tName 0 2\tBo\r");
    document.add_span("Event", 3..6);
    assert_eq!(brat::Document::parse("a", "Bo ran", &document.to_standoff()).0.annotations().count(), 2);
}

#[test]
fn a_penn_file_is_not_cut_inside_its_banner() {
    assert_eq!(penn::cut(b"*x* Copyright (C) 1995 *x*\n"), None);
}

#[test]
fn a_file_that_is_no_script_gets_only_its_first_mistakes() {
    let Err(ScriptError::Mistakes(mistakes)) = Script::parse(&"A\n\nword\n\n".repeat(1000)) else { panic!() };
    assert_eq!(mistakes.len(), 50);
}

#[test]
fn a_script_cannot_put_a_nul_in_a_tree() {
    let Err(ScriptError::Mistakes(mistakes)) = Script::parse("NP=a\n\nrelabel a /N/\0/") else { panic!() };
    assert_eq!(mistakes[0].location().to_string(), "<script>:3:14");
}

#[test]
fn a_definition_cannot_be_copied_without_end() {
    let copies: String = (0..1000).map(|number| format!("define B{number} A\n")).collect();
    let Err(ScriptError::Mistakes(mistakes)) = Script::parse(&format!("define A {}\n{copies}", "x".repeat(500_000)))
    else {
        panic!()
    };
    assert_eq!(mistakes[0].location().to_string(), "<script>:35:12");
}

#[test]
fn conll_relations_may_be_indented_and_a_broken_one_costs_no_other() {
    let argument = |sentence, word| serde_json::json!({"TokenList": [[0, 0, 0, sentence, word]]});
    let record = serde_json::json!({
        "Arg1": argument(0, 1), "Arg2": argument(1, 1), "DocID": "harbour", "Sense": ["List"], "Type": "Implicit",
    });
    let scratch = Scratch::default();
    let relations = scratch.file("relations.json", format!("{record}\n\n{{\"Arg1\": {{\n{record:#}\n{record}"));
    let stray = scratch.file("stray.json", "// a remark");
    let args = ["tense", "shifts", "--to", "csv", &relations, "corpora/tense/study/harbour.conllu", &stray];
    let run = treeform(&args, "");
    assert_eq!(run.stdout.matches("present>past").count(), 3, "{run:?}");
    assert!(run.stderr.contains("relations.json:3: key must be a string\n"), "{run:?}");
    assert!(run.stderr.contains("stray.json: expected relations"), "{run:?}");
}

#[test]
#[cfg(feature = "neural")]
fn a_model_of_an_impossible_shape_is_refused_though_its_checksum_is_right() {
    use sha2::{Digest, Sha256};
    use treeform::neural::{Kind, ModelFile};

    let problem = |[n_layers, width, n_heads]: [u64; 3]| {
        let shape = serde_json::json!({
            "n_layers": n_layers, "width": width, "n_heads": n_heads, "inner_width": 32, "piece_width": 16,
        });
        let header = serde_json::json!({
            "kind": "a", "version": 1, "encoder": {"Small": {"shape": shape, "n_ids": 9}}, "tensors": [], "settings": 0,
        });
        let body = format!("{header}\n{:100}", "");
        let checksum: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
        let file = format!("treeform model 1\n{checksum}\n{body}");
        ModelFile::parse(file.as_bytes(), "a.model", Kind { name: "a", version: 1 })
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(problem([1, 16, 1]), None);
    for shape in [[1, 16, 0], [1, 16, 3], [1, 16, 16], [0, 1 << 40, 1], [1 << 62, 16, 1]] {
        assert_eq!(problem(shape).unwrap(), "a.model: the model is damaged or cut short");
    }
}
