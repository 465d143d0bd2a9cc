//! Drawings as text, SVG and LaTeX.

mod common;
#[path = "../src/strategies.rs"]
#[allow(dead_code, reason = "categories are not drawn alone")]
mod strategies;

use common::{Scratch, seeded, treeform};
use proptest::prelude::*;
use treeform::draw::{Arc, Arcs, Drawing, Phrases};
use treeform::gcg::Grammar;
use treeform::{category, tree};
use unicode_width::UnicodeWidthStr;

const RELATIVE: &str =
    "(NP (NP (NNS maps)) (SBAR (WHNP-1 (WDT that)) (S (NP (PRP I)) (VP (VBD drew) (NP (-NONE- *T*-1))))))";
const DERIVATION: &str = "(V (N Ada) (V-aN (V-aN-bN drew) (N it)))";
const CONLLU: &str = "1\t雨\t_\tNOUN\t_\t_\t3\tnsubj\t3:nsubj\t_\n2\tが\t_\tADP\t_\t_\t1\tcase\t1:case|3:x\t_\n\
                      3\t降る\t_\tVERB\t_\t_\t0\troot\t0:root\t_\n\n";

fn svg_texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[test]
fn drawing_needs_no_display_and_no_other_program() {
    assert_eq!(treeform(&["draw"], "(NP (NN rain))").ok(), " NP\n  │\n NN\nrain\n");
    let scratch = Scratch::default();
    treeform(&["draw", "-o", &scratch.path("rain.SVG")], "(NP (NN rain))").ok();
    assert_eq!(svg_texts(&std::fs::read_to_string(scratch.path("rain.SVG")).unwrap()), ["NP", "NN", "rain"]);
}

#[test]
fn an_arrow_leads_from_a_trace_to_its_antecedent() {
    insta::assert_snapshot!(treeform(&["draw"], RELATIVE).ok(), @"
           NP
      ╭─────┴─────╮
     NP         SBAR
      │      ╭────┴────╮
      │   WHNP-1       S
      │      │     ╭───┴────╮
      │      │    NP       VP
      │      │     │     ╭──┴───╮
      │      │     │     │     NP
      │      │     │     │      │
     NNS    WDT   PRP   VBD  -NONE-
    maps   that    I   drew   *T*-1
           ────                 │
            ▲                   │
            ╰───────────────────╯
    ");
    insta::assert_snapshot!(treeform(&["draw", "--width", "20"], RELATIVE).ok(), @"
    NP
    ├─NP
    │ ╰─NNS  maps
    ╰─SBAR
      ├─WHNP-1 ◀──────────────╮
      │ ╰─WDT  that           │
      ╰─S                     │
        ├─NP                  │
        │ ╰─PRP  I            │
        ╰─VP                  │
          ├─VBD  drew         │
          ╰─NP                │
            ╰─-NONE-  *T*-1 ──╯
    ");
}

#[test]
fn a_derivation_shows_its_rules_and_its_graph() {
    insta::assert_snapshot!(treeform(&["draw"], DERIVATION).ok(), @"
       V (Aa)
     ╭────┴────╮
     │     V-aN (Ab)
     │      ╭──┴───╮
     N   V-aN-bN   N
    Ada   drew    it
    ");
    insta::assert_snapshot!(treeform(&["draw", "--deps"], DERIVATION).ok(), @"
     ╭──1──╮ ╭──2──╮
     ▼     │ │     ▼
    Ada   drew    it
     N   V-aN-bN   N
    ");
    assert!(treeform(&["draw"], DERIVATION.replacen('V', "A", 1)).ok().contains("A (?)"));
}

#[test]
fn wide_characters_keep_their_columns() {
    insta::assert_snapshot!(treeform(&["draw", "--from", "conllu"], CONLLU).ok(), @"
                        root
     ╭───────nsubj──────╮ │
     │ ╭─case──╮ ╭──x─╮ │ │
     ▼ │       ▼ ▽    │ │ ▼
     雨        が     降る
    NOUN       ADP    VERB
    ");
}

#[test]
fn words_stay_text() {
    let tree = "(S (X <script>&) (Y \\input{a}%]) (Z \u{1b}[2J))";
    assert!(svg_texts(&treeform(&["draw", "--to", "svg"], tree).ok()).contains(&"<script>&".to_owned()));
    assert!(treeform(&["draw", "--to", "latex"], tree).ok().contains(r"[{\textbackslash{}input\{a\}\%{]}}"));
    assert!(!treeform(&["draw"], tree).ok().contains('\u{1b}'));
    let document = format!("1\t0\tROOT\t]]> \u{1b}[2J\n2\t1\t\u{1b}{}\tb\n", "x".repeat(70_000));
    assert!(!treeform(&["draw", "--from", "discourse"], &document).ok().contains('\u{1b}'));
    let svg = treeform(&["draw", "--from", "discourse", "--to", "svg"], document).ok();
    assert!(svg_texts(&svg).iter().any(|text| text.starts_with("]]> ")), "{svg}");
}

#[test]
fn latex_loads_fonts_for_the_scripts_of_its_words() {
    for (word, packages) in [
        ("Łódź’s", &["fontenc"][..]),
        ("кошка", &["fontspec"]),
        ("ἄνθρωπος", &["fontspec"]),
        ("雨", &["luatexja"]),
        ("雨ʃ", &["fontspec", "luatexja"]),
    ] {
        let document = treeform(&["draw", "--to", "latex"], format!("(NN {word})")).ok();
        let loaded = ["fontenc", "fontspec", "luatexja"].into_iter().filter(|package| document.contains(package));
        assert_eq!(loaded.collect::<Vec<_>>(), packages);
    }
}

#[test]
fn sentences_are_chosen_by_number_and_documents_are_bounded() {
    let trees = "(A a)\n(B b)\n(C c)\n";
    assert_eq!(treeform(&["draw", "-n", "1,3"], trees).ok(), "A\na\n\nC\nc\n");
    for (args, input, message) in [
        (&["draw", "-n", "4"][..], trees.to_owned(), "the input has 3"),
        (&["draw", "--to", "svg"], trees.repeat(200), "at most 500"),
        (&["draw"], format!("(A{})", " a".repeat(6000)), "at most 5000"),
        (&["draw", "--deps"], format!("(NN {})", "a".repeat(200_000)), "at most 100000"),
    ] {
        let run = treeform(args, input);
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_label_of_a_tree_is_drawn(tree in prop_oneof![strategies::tree(), strategies::penn_tree()], width in 0..150_usize) {
        let drawing = Phrases::new(&tree, Grammar::english()).unwrap();
        let (text, svg) = (drawing.to_text(width), svg_texts(&drawing.to_svg().finish()));
        for label in tree.preorder(tree.root()).map(|node| tree.label(node)).filter(|label| !label.is_empty()) {
            prop_assert!(text.contains(label) && svg.iter().any(|text| text == label), "{}\n{}", label, text);
        }
        let latex = drawing.to_latex().replace(r"\{", "").replace(r"\}", "");
        prop_assert_eq!(latex.matches('{').count(), latex.matches('}').count());
    }

    #[test]
    fn every_arc_is_drawn_within_the_width(ends in prop::collection::vec((0..13_usize, 0..12_usize), 0..20)) {
        let arc = |(number, &(head, dependent)): (usize, &(usize, usize))| {
            Arc { head: Some(head).filter(|&head| head < 12), dependent, label: format!("<{number}>"), is_marked: false }
        };
        let arcs: Vec<_> = ends.iter().enumerate().map(arc).collect();
        let tokens = (0..12).map(|position| [format!("語{position}"), "tag".to_owned()]).collect();
        let text = Arcs::new(tokens, arcs.clone()).unwrap().to_text(50);
        prop_assert!(text.lines().all(|line| line.width() <= 50), "{}", text);
        prop_assert_eq!(text.matches('▼').count(), arcs.len());
        prop_assert!(arcs.iter().all(|arc| text.contains(&arc.label)), "{}", text);
    }
}

#[test]
fn a_brat_file_shows_its_nested_spans_and_its_links() {
    let scratch = Scratch::default();
    scratch.file("a.txt", "Nothing here.\nAda King never sailed.\n");
    let standoff =
        "T1\tPerson 14 22\tAda King\nT2\tName 18 22\tKing\nT3\tMove 29 35\tsailed\nE1\tMove:T3 Agent:T1\nA1\tNot E1\n";
    let drawing = treeform(&["draw", &scratch.file("a.ann", standoff)], "").ok();
    let rows = Vec::from_iter(drawing.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert!(rows[0].contains("Agent"), "{drawing}");
    assert_eq!(rows[2..], ["[Ada [King]] never [sailed] .", "Person Name Move+Not"]);
}

#[test]
fn the_form_of_a_folder_or_a_pipe_needs_no_flag() {
    let scratch = Scratch::default();
    let forms = [
        ("trees", "a.mrg", "(S (NN rain) (VBZ falls))\n"),
        ("conllu", "a.conllu", "1\train\train\tNOUN\tNN\t_\t0\troot\t_\t_\n\n"),
        ("discourse", "a.tsv", "1\t0\tROOT\tWe stayed in\n2\t1\tcause\tbecause it rained .\n"),
        ("discourse", "c.tsv", "ID\tText\tHead\tRelation\tstart\tend\n1\tWe stayed in\t0\tROOT\t0\t12\n"),
        ("discourse", "b.tsv", "id\thead\trelation\ttext\tstart\tend\n1\t0\tROOT\tWe stayed in\t0\t12\n"),
        ("discourse", "a.rs4", include_str!("../corpora/discourse/ferry.rs4")),
    ];
    for (form, name, text) in forms {
        scratch.file(&format!("mixed/{name}"), text);
        let expected = treeform(&["draw", "--from", form, &scratch.file(&format!("of-{name}/{name}"), text)], "").ok();
        assert_eq!(treeform(&["draw", &scratch.path(&format!("of-{name}"))], "").ok(), expected);
        assert_eq!(treeform(&["draw"], text).ok(), treeform(&["draw", "--from", form], text).ok());
    }
    assert_eq!(treeform(&["draw", &scratch.path("mixed")], "").ok(), treeform(&["draw"], forms[0].2).ok());

    scratch.file("brat/a.txt", "It rains.");
    let expected = treeform(&["draw", &scratch.file("brat/a.ann", "T1\tEvent 3 8\trains\n")], "").ok();
    assert_eq!(treeform(&["draw", &scratch.path("brat")], "").ok(), expected);
}
