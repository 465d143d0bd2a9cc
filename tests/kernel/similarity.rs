use treeform::similarity::{Document, GroupTest, whole_graph};
use treeform::{discourse, penn};

use crate::common::{self, Scratch};
use crate::{assert_close, matrix, numbers, run};

const ESSAYS: &str = "corpora/similarity/essays.tsv";

/// A document from each unit's head, relation and closing marks, with commas between units.
fn document(units: &str) -> String {
    let line = |(id, unit): (usize, &str)| {
        let cells: Vec<_> = unit.split_whitespace().collect();
        format!("{id}\t{}\t{}\ttext {}\n", cells[0], cells[1], cells[2..].join(" "))
    };
    (1..).zip(units.split(',')).map(line).collect()
}

fn paragraphs(units: &str, by_sentence: bool) -> Vec<String> {
    let document = Document::new(&discourse::parse("a.tsv", &document(units)).unwrap(), by_sentence).unwrap();
    document.paragraphs.iter().map(|(tree, _)| penn::to_string(tree)).collect()
}

#[test]
fn the_pieces_of_a_paragraph_hang_from_an_empty_root() {
    let units = "0 ROOT, 1 a <S> <P>, 1 b <S>, 5 c, 3 d <S>, 2 e <S> <P>";
    assert_eq!(paragraphs(units, false), ["(DOC (ROOT a))", "(DOC (ROOT (d c)) ROOT)"]);
    assert_eq!(paragraphs(units, true), ["(DOC ROOT)", "(DOC (ROOT d) ROOT)"]);
    assert_eq!(paragraphs("0 ROOT, 1 a, 1 b", false), ["(DOC (ROOT a b))"]);
}

#[test]
fn similarity_is_the_true_mean_over_pairs_of_paragraphs() {
    // The paper's recursion gives 4/9 here.
    let input = document("0 ROOT <P>, 1 a <P>").repeat(2);
    assert_eq!(numbers(&run("similarity", "--raw --lambda 1 --matrix relations", &input).ok()), [1.0; 4]);

    let input = document("0 ROOT, 1 a <P>, 1 b <P>") + &document("0 ROOT, 1 c <P>");
    let values = |options: &str| numbers(&run("similarity", &format!("--lambda 1 {options}"), &input).ok());
    assert_close(&values("--raw --matrix relations"), &[1.5, 1.0, 1.0, 3.0]);
    assert_close(&values("--raw --matrix shape"), &[1.5, 2.0, 2.0, 3.0]);
    assert_close(&values("--matrix shape")[..2], &[1.0, 1.0]);
}

#[test]
fn what_has_no_structure_is_not_shared() {
    let manual = document("0 ROOT <P>, 1 a <P>, 1 a <P>, 1 a, 4 c <P>");
    let paper = document("0 ROOT <P>, 1 a <P>, 1 a, 3 b <P>");
    let input = manual + &paper + &document("0 ROOT <P>, 1 a, 1 a <P>");
    let run = run("similarity", "--matrix relations", &input);
    assert!(run.stderr.contains("stdin-3 has no relation within a paragraph"), "{}", run.stderr);
    assert_close(&numbers(&run.ok()), &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn an_outlier_is_told_by_its_relations_or_its_shape() {
    let usual = document("0 ROOT, 1 a, 2 a, 3 a").repeat(10);
    let input = usual + &document("0 ROOT, 1 b, 2 b, 3 b") + &document("0 ROOT, 1 a, 1 a, 1 a");
    let study = run("similarity", "--json", &input).json();
    let verdicts: Vec<_> = study["documents"].as_array().unwrap().iter().map(|it| it["unusual_in"].as_str()).collect();
    assert_eq!(verdicts, [&[None; 10][..], &[Some("relations"), Some("shape")]].concat());
    assert_eq!(study["documents"][10]["relation_shares"]["b"], 100.0);
    assert_eq!(study["documents"][11]["branching"], 100.0);
    assert!(run("similarity", "", &input).ok().contains("stdin-11 is unusual in its relations"));
}

#[test]
fn the_permutation_test_finds_the_exact_share() {
    let alike = |a: usize| (0..6).map(|b| if a / 3 == b / 3 { 0.9 } else { 0.1 }).collect();
    let matrix: Vec<_> = (0..6).map(alike).collect();
    let test = GroupTest::new(&matrix, &["x", "x", "x", "y", "y", "y"].map(Some), 4999).unwrap();
    assert_close(&[test.within, test.between], &[0.9, 0.1]);
    // Two of the twenty ways to choose three documents do as well.
    assert!((test.p_value - 0.1).abs() < 0.015, "{}", test.p_value);
    assert_eq!(GroupTest::new(&matrix, &["x", "y", "x", "y", "x", "y"].map(Some), 99).unwrap().p_value, 1.0);
    assert!(GroupTest::new(&matrix, &[Some("x"); 6], 99).is_none());
}

#[test]
fn groups_come_from_a_table_or_a_pattern() {
    let scratch = Scratch::default();
    let table = scratch.file(
        "groups.csv",
        "\u{feff}chain_bread,chain,\r\nchain_tides\tchain \r\n\r\nlist_birds list\r\nlist_tools;list;a note",
    );
    let by_table = run("similarity", &format!("{ESSAYS} --json --groups {table}"), "").json();
    assert_eq!(by_table, run("similarity", &format!("{ESSAYS} --json --group-pattern ^([a-z]+)_"), "").json());
    assert_eq!(by_table["shape"]["group_test"]["groups"][1]["documents"], 2);
    assert_eq!(run("similarity", &format!("{ESSAYS} --group-pattern nothing"), "").status, 2);
}

#[test]
fn the_heat_map_puts_like_with_like_and_keeps_names_as_text() {
    let scratch = Scratch::default();
    let named = |(name, units)| format!("# document = {name}\n{}", document(units));
    let (chain, star) = ("0 ROOT, 1 a, 2 a", "0 ROOT, 1 b, 1 b");
    let input = [("<a1>", chain), ("b1&", star), ("<a2>", chain), ("b2&", star)].map(named).concat();
    run("similarity", &format!("--chart {}", scratch.path("map.svg")), &input).ok();
    let text = std::fs::read_to_string(scratch.path("map.svg")).unwrap();
    let svg = roxmltree::Document::parse(&text).unwrap();
    let rows = svg.descendants().filter(|node| node.attribute("text-anchor") == Some("end"));
    let initials: String = rows.map(|node| &node.text().unwrap()[..1]).take(4).collect();
    assert!(["<<bb", "bb<<"].contains(&&initials[..]), "{initials}");
}

#[test]
fn two_documents_fragments_sum_to_their_similarity() {
    let input = document("0 ROOT, 1 a, 2 b <P>, 1 c, 4 a <P>") + &document("0 ROOT, 1 a, 2 b, 3 a <P>, 1 c <P>");
    let fragments = run("similarity", "--explain --top 100 --json", &input).ok();
    let weights = fragments
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["weight"].as_f64().unwrap());
    assert_close(&[weights.sum()], &numbers(&run("similarity", "--matrix relations", &input).ok())[1..2]);
}

/// <https://github.com/SAG-KeLP/kelp-full/issues/1>
#[test]
fn discourse_graphs_are_a_kernels_examples() {
    let input = document("0 ROOT, 1 a") + &document("0 ROOT, 1 b");
    assert_eq!(matrix("--raw --lambda 1", &input), [3.0, 1.0, 1.0, 3.0]);
    assert_eq!(matrix("--raw --lambda 1 --shape", &input), [3.0; 4]);
}

#[test]
fn only_weisfeiler_lehman_sees_a_secondary_edge() {
    let tree = document("0 ROOT, 1 a, 1 b");
    let input = tree + &document("0 ROOT, 1 a, 1|2+ b|c");
    assert_eq!(matrix("--raw --lambda 1", &input), [3.0; 4]);
    // Four labels are shared, and the neighbours of DOC and of ROOT.
    assert_eq!(matrix("--raw --kind wl --iterations 1", &input), [8.0, 6.0, 6.0, 10.0]);
}

#[test]
fn a_gum_document_becomes_the_reference_tree() {
    let (Some(trees), Some(gum)) = (common::data("kernels/trees.txt"), common::data("gum/train/rsd")) else { return };
    let text = std::fs::read_to_string(format!("{gum}/GUM_academic_art.rsd")).unwrap();
    let (tree, _) = whole_graph(&discourse::parse("a.rsd", &text).unwrap()).unwrap();
    let reference =
        std::fs::read_to_string(trees).unwrap().lines().nth(44).unwrap().replace("_r", "").replace("_m", "");
    let both = format!("{}\n{reference}", penn::to_string(&tree));
    assert_close(&matrix("--kind st", &both), &[1.0; 4]);
}

#[test]
fn a_table_of_groups_may_be_spelt_loosely() {
    let grouping = treeform::similarity::Grouping::table("a.csv", "genre,file\nCafé,a\n,\ncafe\u{301}.,b\n").unwrap();
    let named = |name: &str| Document { name: name.into(), file: String::new(), paragraphs: Vec::new() };
    assert_eq!([grouping.group_of(&named("a")), grouping.group_of(&named("b"))], [Some("Café"); 2]);
}

#[test]
fn a_table_of_groups_is_read_as_spreadsheets_write_it() {
    for table in [
        "a,\"Smith, Ann\"\nb,\"Smith, Bo\"",
        "sep=;\na;Smith, Ann\nb;Smith, Bo",
        "a\t\tSmith, Ann\nb\t\tSmith, Bo",
        "year,doc,group\n1990,a,\"Smith, Ann\"\n1990,b,\"Smith, Bo\"",
        "\"\",\"text\",\"writer\"\n\"1\",\"a\",\"Smith, Ann\"\n\"2\",\"b\",\"Smith, Bo\"",
        "\ttext\twriter\n0\ta\tSmith, Ann\n1\tb\tSmith, Bo",
    ] {
        let grouping = treeform::similarity::Grouping::table("a.csv", table).unwrap();
        let documents =
            ["a", "b"].map(|name| Document { name: name.into(), file: String::new(), paragraphs: Vec::new() });
        assert_eq!(
            documents.each_ref().map(|it| grouping.group_of(it)),
            [Some("Smith, Ann"), Some("Smith, Bo")],
            "{table}"
        );
    }
}
