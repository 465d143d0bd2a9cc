use treeform::corpus::Chunk;
use treeform::discourse::{self, Conversion, Document, Format, Heads, Scheme};

use crate::{BEES, FERRY, arcs, sample, table, typed};

fn rs3(relations: &str, body: &str) -> Document {
    let text = format!("<rst><header><relations>{relations}</relations></header><body>{body}</body></rst>");
    discourse::parse("a.rs3", &text).unwrap()
}

fn afresh(mut document: Document, format: Format) -> String {
    document.mark_changed();
    format.write(&document)
}

fn losses(document: &Document, format: Format) -> Vec<String> {
    format.convert(document).1.iter().map(ToString::to_string).collect()
}

const CAUSE: &str = r#"<rel name="cause" type="rst"/>"#;
const TWO_SEGMENTS: &str =
    r#"<segment id="1">We left</segment><segment id="2" parent="1" relname="cause">as it rained</segment>"#;

/// rstWeb issue 94.
#[test]
fn a_header_without_multinuclear_relations_gets_defaults_for_editing() {
    let document = rs3(CAUSE, TWO_SEGMENTS);
    assert_eq!(arcs(&document), "0 ROOT; 1 cause");
    let scheme = Scheme::for_editing(&document);
    assert!(scheme.relation("joint").unwrap().multinuclear && scheme.relation("cause").is_some());
    assert!(scheme.relation("purpose").is_none());
}

/// discoursegraphs issue 162.
#[test]
fn a_nucleus_may_have_two_satellites_and_takes_the_right_one_first() {
    let text = "( Root (span 1 3) \n  ( Satellite (leaf 1) (rel2par condition) (text _!If (so)_!) )\n  \
                ( Nucleus (leaf 2) (rel2par span) (text _!go_!) )\n  \
                ( Satellite (leaf 3) (rel2par purpose) (text _!to see_!) )\n)\n";
    let document = discourse::parse("a.dis", text).unwrap();
    assert_eq!(arcs(&document), "2 condition; 0 ROOT; 2 purpose");
    assert!(Format::DisBinary.write(&document).contains("( Nucleus (span 2 3) (rel2par span)"));
    assert_eq!(afresh(document, Format::Dis), text);
}

/// discoursegraphs issue 161.
#[test]
fn missing_spans_are_inferred() {
    let document =
        rs3(CAUSE, &format!(r#"{TWO_SEGMENTS}<segment id="3" parent="2" relname="cause">all day</segment>"#));
    assert_eq!(arcs(&document), "0 ROOT; 1 cause; 2 cause");
    assert!(Format::Dis.write(&document).contains("( Satellite (span 2 3) (rel2par cause)"));
    assert_eq!(afresh(document, Format::Rs3).matches("<group").count(), 2);
}

/// discoursegraphs issue 159.
#[test]
fn a_header_keeps_unused_relations_and_a_new_one_lists_the_whole_scheme() {
    let document = rs3(&format!(r#"{CAUSE}<rel name="unused" type="multinuc"/><rel name="schema"/>"#), TWO_SEGMENTS);
    let text = afresh(document, Format::Rs3);
    assert!(text.contains(r#"<rel name="unused" type="multinuc"/>"#) && text.contains(r#"<rel name="schema"/>"#));
    assert_eq!(Format::Rs3.write(&typed("0 ROOT a; 1 causal-cause b")).matches("<rel ").count(), 32);
}

/// rstWeb issue 37.
#[test]
fn signals_and_secondary_edges_survive_a_trip_through_rsd() {
    let document = sample(FERRY);
    let rsd = Format::Rsd.write(&document);
    assert!(rsd.contains("\t2\tcausal-cause_r\t_\tdm-because-9-_\n"), "{rsd}");
    assert!(rsd.contains("\t2:causal-result:0:0:orphan-so-14-_\t"));
    let xml = Format::Rs4.write(&discourse::parse("a.rsd", &rsd).unwrap());
    assert!(xml.contains(r#"<signal source="3" type="dm" subtype="dm" tokens="9"/>"#));
    assert!(xml.contains(r#"<secedge id="4-2" source="4" target="2" relname="causal-result"/>"#));
}

#[test]
fn a_conversion_says_what_it_loses() {
    let expected = [
        "nuclearity (unit 1 and 4 more)",
        "secondary edges and further heads (unit 4)",
        "signals (unit 3 and 2 more)",
        "the header",
    ];
    assert_eq!(losses(&sample(FERRY), Format::Scidtb), expected);
    assert_eq!(losses(&sample(BEES), Format::Rs3), ["sentence ends (unit 2 and 3 more)"]);
    assert_eq!(losses(&sample(BEES), Format::Rsd), [""; 0]);
    assert_eq!(losses(&typed("0 ROOT a; 1 x b; 1 x c; 2 x d"), Format::Dis), ["heads (unit 4)"]);
    assert_eq!(
        losses(&typed("0 ROOT a; 1 x b; 1 x c; 2 x d"), Format::Rs3),
        ["unbroken constituents, since arcs cross (unit 4)"]
    );
}

#[test]
fn nuclei_attach_in_three_ways() {
    let convert = |document, heads| {
        let text = Conversion { heads, ..Conversion::to(Format::Rsd) }.apply(document).unwrap().0;
        discourse::parse("a.rsd", &text).unwrap()
    };
    let star = typed("0 ROOT a; 1 cause_r b; 2 joint_m c; 2 joint_m d");
    let star = discourse::parse("a.rs3", &Format::Rs3.write(&star)).unwrap();
    for (heads, expected) in [(Heads::Chain, "2 joint; 3 joint"), (Heads::Hirao, "1 cause; 1 cause")] {
        let converted = convert(star.clone(), (Heads::Star, heads));
        assert_eq!(arcs(&converted), format!("0 ROOT; 1 cause; {expected}"));
        assert_eq!(arcs(&convert(converted, (heads, Heads::Star))), arcs(&star));
    }
}

#[test]
fn scidtb_keeps_marks_spelling_and_extra_fields_through_an_edit() {
    let text = r#"{"root": [{"id": 0, "parent": -1, "text": "ROOT", "relation": "null", "tag": "null"},
        {"id": 1, "parent": 0, "text": "Rain  fell . <S> <P>\r", "relation": "ROOT", "tag": [1]}], "by": "x"}"#;
    let document = discourse::parse("a.json", text).unwrap();
    let unit = document.unit(1);
    assert_eq!((&unit.text[..], unit.ends_sentence, unit.ends_paragraph), ("Rain fell .", true, true));
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&afresh(document, Format::Scidtb)), json(text));
}

#[test]
fn every_format_is_recognised_without_its_extension() {
    let document = sample(BEES);
    for format in Format::all().filter(|format| ![Format::Rs4, Format::DisBinary, Format::Edus].contains(format)) {
        assert_eq!(Format::detect("file", &format.write(&document)), Some(format));
        assert_eq!(format.name().parse(), Ok(format));
    }
    for other in ["( (S (NN rain)))", "(Root (NN rain))", "It rained.", r#"{"tokens": []}"#] {
        assert_eq!(Format::detect("file", other), None);
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let document = sample(BEES);
    for format in Format::all() {
        let (name, clean) = (format!("A.{}", format.extension().to_uppercase()), format.write(&document));
        let messy = format!("\u{feff}\r\n{}\r\n\r\n", clean.replace('\n', " \r\n"));
        let [clean, messy] = [clean, messy].map(|text| Format::Tsv.write(&discourse::parse(&name, &text).unwrap()));
        assert_eq!(clean.trim_end().replace(" \n", "\n"), messy.trim_end().replace(" \n", "\n"), "{format}");
    }
    let spaced = discourse::parse("a.tsv", "1  0  ROOT  We left\n2  1  cause  as it rained").unwrap();
    assert_eq!((&arcs(&spaced)[..], &spaced.unit(2).text[..]), ("0 ROOT; 1 cause", "as it rained"));
}

#[test]
fn documents_that_share_a_file_are_read_apart() {
    for format in Format::all() {
        let text = format.write(&sample(BEES)) + &format.continuation(&format.write(&sample(FERRY)));
        let documents = discourse::read(&Chunk::new(&format!("a.{}", format.extension()), &text));
        assert_eq!(
            documents.into_iter().map(|document| document.unwrap().n_units()).collect::<Vec<_>>(),
            [11, 6],
            "{format}"
        );
    }
}

#[test]
fn a_table_is_safe_in_a_spreadsheet() {
    assert!(Format::Tsv.write(&rs3("", r#"<segment id="1">=1+1</segment>"#)).ends_with("\t'=1+1\n"));
}

#[test]
fn rels_marks_discontinuous_units_and_the_direction() {
    let rels = Format::Rels.write(&sample(BEES));
    assert!(rels.contains("\t29-31,41-42\t32-40\tThe tag , <*> saves power\t"), "{rels}");
    assert!(rels.contains("\t1>2\tnone\tbg-general\tframe\n"));
    let dialogue = Format::Rels2023.write(&typed("0 ROOT ready ?; 1 Question_answer_pair yes; 2 Acknowledgement good"));
    assert!(dialogue.contains("\t1>2\tQuestion_answer_pair\t"), "{dialogue}");
}

#[test]
fn faults_are_reported_with_their_place() {
    let rels = Format::Rels2023.write(&typed("0 ROOT a; 1 x b; 1 x c")).replacen("typed\t1\t3", "typed\t1\tz", 1);
    for (name, text, expected) in [
        ("a.dep", "{\"root\": [\n{\"id\": 1,}]}", "a.dep:2:10: trailing comma"),
        ("a.dep", "{\"root\": [\n{\"id\": 1}]}", "a.dep:2:2: the entry after unit 0 has no usable \"text\""),
        (
            "a.rs3",
            "<rst>\n<segment id=\"1\" parent=\"7\"/></rst>",
            "a.rs3:2:1: segment 1: its parent `7` does not exist",
        ),
        ("a.rs3", "<rst>\n<segment id=\"1\">R&D</segment></rst>", "a.rs3:2:18: malformed XML"),
        ("a.dis", "( Root (span 1 2)\n ( Nucleus (leaf 1) (text _!a_!)", "a.dis:2:2: this bracket is never closed"),
        (
            "a.rsd",
            "1\ta\t0\t_\t_\t_\t0\tROOT\t_\t_\n3\tb\t0\t_\t_\t_\t1\tx\t_\t_",
            "a.rsd:2:1: expected unit 2, but found unit 3",
        ),
        ("a.tsv", &table("0 ROOT a; 9 x b"), "a.tsv:2:3: cannot attach unit 2: there is no unit 9"),
        ("a.rels", &rels, "a.rels:3:9: expected tokens"),
        ("a.txt", "It rained.", "a.txt: this is in no known discourse format"),
    ] {
        let error = discourse::parse(name, text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_tree_ten_thousand_deep_needs_no_deep_stack() {
    let rows: Vec<String> =
        (0..10_000).map(|head| format!("{head} {} word", if head == 0 { "ROOT" } else { "cause" })).collect();
    let document = typed(&rows.join(";"));
    for format in [Format::Rs3, Format::DisBinary, Format::Rsd, Format::Scidtb] {
        assert_eq!(losses(&document, format), [""; 0]);
    }
    assert_eq!(discourse::check(&document, None), []);
}

#[test]
fn rsd_keeps_a_repeated_feature_and_refuses_an_eleventh_column() {
    let text = "1\tA map\t0\t_\t_\tsid=1|caption=caption|caption|date\t0\tROOT\t_\t_\n";
    assert_eq!(afresh(discourse::parse("a.rsd", text).unwrap(), Format::Rsd), text);
    let error = discourse::parse("a.rsd", &text.replace('\n', "\tnote")).unwrap_err();
    assert!(error.to_string().starts_with("a.rsd:1:1: expected 10 columns"), "{error}");
}

#[test]
fn a_tables_columns_are_found_by_name_in_any_order_case_or_quoting() {
    let document = typed("0 ROOT We said \"go\"; 1 cause as it rained; 1 joint and left");
    for format in [Format::Tsv, Format::Rels, Format::Rels13, Format::Rels2023] {
        let clean = afresh(document.clone(), format).replace("# document = typed\n", "");
        let saved = |cell: fn(&str) -> String| -> String {
            clean.lines().map(|line| line.rsplit('\t').map(cell).collect::<Vec<_>>().join("\t") + "\n").collect()
        };
        let read = |text: &str| afresh(discourse::parse("typed", text).unwrap(), Format::Tsv);
        let capitals = clean.replacen("text", "Text", 1).replacen("doc\t", "Doc \t", 1);
        for text in [saved(str::to_owned), saved(|cell| format!("\"{}\"", cell.replace('"', "\"\""))), capitals] {
            assert_eq!(read(&text), read(&clean), "{text}");
        }
    }
}

#[test]
fn a_table_loses_no_number() {
    let json = r#"{"root": [{"id": 1, "parent": 0, "text": "a", "relation": "ROOT", "start": 0, "confidence": 0.5}]}"#;
    assert_eq!(Format::Tsv.convert(&discourse::parse("a.dep", json).unwrap()).1, []);
}

#[test]
fn a_group_of_nuclei_is_multinuclear_whatever_its_type() {
    for (relation, group) in [("multinuc", "span"), ("rst", "multinuc")] {
        let xml = format!(
            r#"<rst><header><relations><rel name="joint" type="{relation}"/><rel name="reason" type="rst"/></relations>
            </header><body><segment id="1">We stayed in</segment>
            <segment id="2" parent="5" relname="joint">as it rained</segment>
            <segment id="3" parent="5" relname="joint">and blew.</segment>
            <group id="5" type="{group}" parent="1" relname="reason"/></body></rst>"#
        );
        let document = discourse::parse("a.rs3", &xml).unwrap();
        assert_eq!(arcs(&document), "0 ROOT; 1 reason; 2 joint");
        let problems = discourse::check(&document, None);
        assert!(matches!(&problems[..], [one] if one.unit == 2 && one.message.starts_with("group 5 ")), "{problems:?}");
    }
}

#[test]
fn quotation_marks_are_text_unless_a_spreadsheet_added_them() {
    let texts = |rows: &str| typed(rows).units().map(|unit| unit.marked()).collect::<Vec<_>>().join("|");
    assert_eq!(texts(r#"0 ROOT "Bees, ants . <S>"; 1 joint They feed"#), "Bees, ants . <S>|They feed");
    assert_eq!(texts(r#"0 ROOT "Bees, ants"; 1 joint """Go, now""""#), r#"Bees, ants|"Go, now""#);
    assert_eq!(texts(r#"0 ROOT "Go, now"; 1 joint he said, smiling"#), r#""Go, now"|he said, smiling"#);
    assert_eq!(texts(r#"0 ROOT "Go"; 1 joint he said"#), r#""Go"|he said"#);
}

#[test]
fn a_tables_whole_numbers_may_have_a_point() {
    let document = discourse::parse("a.tsv", "1.0\t0.0\tROOT\ta\n2.0\t1.0\tcause\tb\n3.0\t\t\tc").unwrap();
    assert_eq!(arcs(&document), "0 ROOT; 1 cause; _");
}

#[test]
fn a_no_break_space_parts_words_but_not_the_tokens_that_signals_count() {
    let ferry = std::fs::read_to_string("corpora/discourse/ferry.rs4").unwrap();
    let convert = |text: &str, format| crate::common::treeform(&["discourse", "convert", "--to", format], text).stdout;
    for format in ["rs4", "rsd", "dis"] {
        let plain = convert(&ferry, format);
        assert_eq!(convert(&plain.replace("the wind", "the\u{a0}wind"), "tok"), convert(&plain, "tok"), "{format}");
    }
    assert!(convert(&ferry.replace("A late", "A very\u{a0}late"), "rsd").contains("dm-because-"));
}
