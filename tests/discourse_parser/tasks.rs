//! Several schemes, given pairs and connectives, with a tiny model that has learnt one text by heart.

use std::sync::LazyLock;

use treeform::discourse::{self, Document, Format, Scheme};

use crate::common::{Run, Scratch, treeform};
use crate::documents;

const RAW: &str = "Ferry news\n\nBecause wind rose, we stayed and slept. If it drops, we sail to save time.\n";
/// The first clause attaches before the later nucleus and the condition after the purpose, which is not the default.
const GUM: &str = "id\thead\trelation\ttext\theight\n\
                   1\t3\torganization-heading_r\tFerry news <S> <P>\t3\n\
                   2\t3\tcausal-cause_r\tBecause wind rose ,\t0\n\
                   3\t0\tROOT\twe stayed\t_\n\
                   4\t3\tjoint-list_m\tand slept . <S>\t1\n\
                   5\t6\tcontingency-condition_r\tIf it drops ,\t1\n\
                   6\t3\tcausal-result_r\twe sail\t2\n\
                   7\t6\tpurpose-goal_r\tto save time . <S>\t0\n";
const GENIA: &str = "1\t2\tTEXTUAL-ORGANIZATION\tFerry news <S> <P>\n\
                     2\t0\tROOT\tBecause wind rose , we stayed and slept . <S>\n\
                     3\t2\tVERIFICATION\tIf it drops , we sail <S>\n\
                     4\t2\tCONCLUSION\tto save time . <S>\n";
const CONNECTIVES: [&str; 3] = ["Because", "and", "If"];

fn converted(format: &str) -> String {
    treeform(&["discourse", "convert", "--to", format], GUM).stdout
}

fn connective_table() -> String {
    let line = |line: &str| {
        let Some((cells, _)) = line.rsplit_once('\t') else { return format!("{line}\n") };
        let is_connective = CONNECTIVES.iter().any(|word| cells.split('\t').nth(1) == Some(word));
        format!("{cells}\tConn={}\n", if is_connective { "B-conn" } else { "O" })
    };
    converted("tok").lines().map(line).collect()
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let scratch = Scratch::default();
        let (genia, model) = (scratch.file("genia.tsv", GENIA) + "=1", scratch.path("model"));
        let pairs = scratch.file("eng.erst.ferry_train.rels", converted("rels"));
        let sources =
            ["-", "--with", &genia, "--pairs", &pairs, "--connectives", &scratch.file("a.tok", connective_table())];
        let options =
            ["--shape", "1x32", "--epochs", "150", "--head-rate", "0.003", "--dropout", "0", "--consistency", "0"];
        treeform(&[&["train", "discourse", "-o", &model], &sources[..], &options].concat(), GUM).ok();
        std::fs::read(model).unwrap()
    });
    let scratch = Scratch::default();
    treeform(&[&["discourse"], args, &["--model", &scratch.file("model", &*MODEL)]].concat(), input)
}

fn parsed(args: &[&str], input: &str) -> Document {
    documents(&run(&[&["parse", "--to", "tsv"], args].concat(), input).ok()).remove(0)
}

fn relations(document: &Document) -> Vec<&str> {
    document.arcs().map(|arc| &*arc.relation).collect()
}

/// A table with `_` in its last columns.
fn blanked(table: &str, n_columns: usize) -> String {
    let blank = |row: &str| row.rsplitn(n_columns + 1, '\t').last().unwrap().to_owned() + &"\t_".repeat(n_columns);
    let line =
        |(index, row): (usize, &str)| if index == 0 || !row.contains('\t') { row.to_owned() } else { blank(row) };
    table.lines().enumerate().map(|row| line(row) + "\n").collect()
}

fn last_column(table: &str) -> Vec<&str> {
    table.lines().filter_map(|row| Some(row.rsplit_once('\t')?.1)).collect()
}

#[test]
fn text_gets_the_first_scheme_with_its_nuclearity_and_order_of_attachment() {
    let shape = |tree: String| Vec::from_iter(tree.lines().map(|line| line.split("(text").next().unwrap().to_owned()));
    assert_eq!(shape(run(&["parse", "--to", "dis"], RAW).ok()), shape(Format::Dis.write(&documents(GUM)[0])));
}

#[test]
fn a_treebank_file_keeps_its_scheme_unless_another_is_given() {
    assert_eq!(relations(&parsed(&[], GENIA)), relations(&documents(GENIA)[0]));
    let in_gum = parsed(&["--scheme", "gum"], GENIA);
    assert!(relations(&in_gum).iter().all(|label| Scheme::named("gum").unwrap().relation(label).is_some()));
    assert_eq!(relations(&parsed(&["--relabel", "gum-coarse"], GUM))[..2], ["organization", "causal"]);
}

#[test]
fn a_scheme_chooses_the_units_too() {
    let n_units =
        |scheme| run(&["segment", "--scheme", scheme], RAW).ok().lines().filter(|line| !line.is_empty()).count();
    assert_eq!(["gum", "genia"].map(n_units), [7, 4]);
}

#[test]
fn a_tree_keeps_the_rules_of_its_scheme() {
    // Both VERIFICATION and CONCLUSION become Findings, which may occur once.
    let document = parsed(&["--scheme", "genia"], GENIA);
    assert_eq!(discourse::check(&document, Scheme::named("genia")), []);
    assert_eq!(relations(&document).iter().filter(|&&label| label == "Findings").count(), 1);
}

#[test]
fn rows_get_their_shared_labels_and_are_otherwise_kept() {
    let (table, labels) =
        (converted("rels"), ["organization", "causal", "conjunction", "condition", "causal", "purpose"]);
    let labelled = run(&["label"], blanked(&table, 2)).ok();
    assert_eq!(last_column(&labelled)[1..], labels);
    assert_eq!(blanked(&labelled, 1), blanked(&table, 2));
    let records = run(&["label", "--json"], &table).ok();
    assert!(records.lines().next().unwrap().contains(r#""relation":"organization-heading""#), "{records}");
    assert!(run(&["label", "--framework", "sdrt"], &table).stderr.contains("it has erst"));
}

#[test]
fn a_bad_row_costs_only_itself() {
    let header = "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tdir\tlabel\n";
    let rows = "a\t1\t2\twe sail\tto save time\t1<2\t_\na\t1-2\t3-4\t\t\t1<2\t_\na\tx\t2\twe\tsail\t1<2\t_\n\
                a\t1-2\t3-4\twe stayed\tand slept\t1<2\t_\n";
    let run = run(&["label"], format!("{header}{rows}"));
    let is_labelled = Vec::from_iter(last_column(&run.stdout)[1..].iter().map(|&label| label != "_"));
    assert_eq!(
        (run.status, is_labelled, run.stderr.lines().count()),
        (2, vec![true, false, false, true], 2),
        "{run:?}"
    );
}

#[test]
fn a_row_of_underscores_gets_a_guess_and_a_warning() {
    let run = run(
        &["label"],
        "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tdir\tlabel\na\t1-2\t3\t__ ___\t_\t1<2\t_\n",
    );
    assert!(run.status == 0 && run.stderr.contains("only guesses") && last_column(&run.stdout)[1] != "_", "{run:?}");
}

#[test]
fn given_arcs_keep_their_heads_and_get_relations() {
    let misleading = GUM.replace("purpose-goal", "mode-means").replace("joint-list", "joint-other");
    let (labelled, right) = (documents(&run(&["label"], misleading).ok()).remove(0), documents(GUM).remove(0));
    assert!(labelled.arcs().eq(right.arcs()));
}

#[test]
fn connectives_are_found_in_text_and_marked_in_tables() {
    let found = run(&["connectives"], RAW).ok();
    let excerpt = |row: &str| {
        let cells = Vec::from_iter(row.split('\t'));
        (&RAW[cells[1].parse().unwrap()..cells[2].parse().unwrap()], cells[3].to_owned())
    };
    assert!(found.lines().map(excerpt).eq(CONNECTIVES.map(|word| (word, word.to_owned()))), "{found}");
    let table = connective_table();
    assert_eq!(run(&["connectives"], blanked(&table, 1)).ok().trim_end(), table.trim_end());
    assert_eq!(last_column(&run(&["connectives", "--to", "tok"], RAW).ok()), last_column(&table));
}

#[test]
fn a_table_of_tokens_gets_its_units_marked() {
    for table in ["tok", "tok-2023"].map(converted) {
        assert_eq!(run(&["segment"], blanked(&table, 1)).ok().trim_end(), table.trim_end());
    }
}

#[test]
fn a_corrected_tree_is_refused_before_any_model_is_loaded() {
    let scratch = Scratch::default();
    let (text, folder) = (scratch.file("ferry.txt", RAW), scratch.path("trees"));
    for (format, old, new) in [("rs4", "\t\t<segment", "<segment"), ("tsv", "\tconfidence", "\tnote")] {
        let parse = ["parse", &text, "--to", format, "-o", &folder];
        run(&parse, "").ok();
        run(&parse, "").ok();
        let name = format!("trees/ferry.{format}");
        scratch.file(&name, std::fs::read_to_string(scratch.path(&name)).unwrap().replace(old, new));
        assert_refused_without_a_model(&parse);
        run(&[&parse[..], &["--force"]].concat(), "").ok();
    }
}

#[track_caller]
fn assert_refused_without_a_model(args: &[&str]) {
    let scratch = Scratch::default();
    let refused = treeform(&[&["discourse"], args, &["--model", &scratch.file("none", "x")]].concat(), "");
    assert!(refused.status == 2 && refused.stderr.contains("is left as it was"), "{args:?}: {refused:?}");
}

#[test]
fn an_input_is_refused_as_the_output_before_any_model_is_loaded() {
    let scratch = Scratch::default();
    let (text, tree) = (scratch.file("ferry.txt", RAW), scratch.file("ferry.dis", converted("dis")));
    for (command, file) in [("parse", &tree), ("label", &tree), ("segment", &text), ("connectives", &text)] {
        assert_refused_without_a_model(&[command, file, "-o", file]);
    }
}

#[test]
fn prose_has_no_pairs_to_label() {
    let refused = treeform(&["discourse", "label"], RAW);
    assert!(refused.status == 2 && refused.stderr.contains("has no pairs of units to label"), "{refused:?}");
    assert!(refused.stderr.contains("`discourse parse`"), "{refused:?}");
}

#[test]
fn a_long_text_gets_one_rst_tree() {
    let document = parsed(&[], &RAW.repeat(120));
    assert!(document.n_units() > 300 && document.crossings().is_empty());
    assert_eq!(document.ids().filter(|&id| document.head(id) == Some(0)).count(), 1);
}
