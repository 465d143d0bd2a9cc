//! DISRPT's `.rels`: rows come back one for one, and are scored as the shared task scores them.

use treeform::corpus::Chunk;
use treeform::discourse::{rels_rows, with_rels_labels};

use crate::common::{Run, Scratch, data, treeform};

/// Two rows join the same arguments, and one argument is in two parts.
fn rels(labels: [&str; 4]) -> String {
    let header = "doc unit1_toks unit2_toks unit1_txt unit2_txt u1_raw u2_raw s1_toks s2_toks unit1_sent unit2_sent dir \
                  rel_type orig_label label";
    let rows = [
        ("2,4", "3", "b <*> d", "c", "explicit", "cause"),
        ("1", "2,4", "a", "b <*> d", "implicit", "temporal"),
        ("1", "2,4", "a", "b <*> d", "implicit", "contrast"),
        ("1", "5", "a", "e", "implicit", "joint"),
    ];
    let row = |((toks1, toks2, text1, text2, kind, own), label)| {
        let around = "1-5\t1-5\ta b c d e\ta b c d e";
        format!("x\t{toks1}\t{toks2}\t{text1}\t{text2}\t{text1}.\t{text2}.\t{around}\t1<2\t{kind}\t{own}\t{label}\n")
    };
    header.replace(' ', "\t") + "\n" + &rows.into_iter().zip(labels).map(row).collect::<String>()
}

const GOLD: [&str; 4] = ["causal", "temporal", "contrast", "conjunction"];
const GUESSED: [&str; 4] = ["causal", "contrast", "temporal", "frame"];

fn eval(test: &str, flags: &[&str]) -> Run {
    let scratch = Scratch::default();
    let (gold, test) = (scratch.file("gold.rels", rels(GOLD)), scratch.file("test.rels", test));
    treeform(&[&["eval", "discourse", "--json", &gold, &test], flags].concat(), "")
}

#[test]
fn the_score_is_the_accuracy_of_the_label_column() {
    let report = eval(&rels(GUESSED), &[]).json();
    assert_eq!((&report["las"], &report["labelled"]["gold"]), (&25.0.into(), &4.into()));
    assert_eq!(eval(&rels(GOLD).replace("\tjoint\t", "\t_\t"), &[]).json()["las"], 100.0);
    let run = eval(&rels(GUESSED), &["--coarse"]);
    assert!(run.status == 2 && run.stderr.contains("only `orig_label` can be mapped"), "{}", run.stderr);
}

#[test]
fn tidying_or_mapping_keeps_every_row() {
    let convert =
        |flags: &[&str]| treeform(&[&["discourse", "convert", "--to", "rels"], flags].concat(), rels(GUESSED));
    assert_eq!(convert(&["--tidy"]), Run { status: 0, stdout: rels(GUESSED), stderr: String::new() });
    let mapped = rels(GUESSED).replace("explicit\tcause", "explicit\tcause-effect");
    assert_eq!(convert(&["--relabel", "scidtb-coarse"]).ok(), mapped);
}

#[test]
fn the_rows_of_alternating_documents_keep_their_order() {
    let text = rels(GOLD).replacen("\nx\t1\t2,4", "\ny\t1\t2,4", 1);
    for flags in [&[][..], &["--tidy"]] {
        assert_eq!(treeform(&[&["discourse", "convert", "--to", "rels"], flags].concat(), &text).ok(), text);
    }
}

#[test]
fn the_shared_tasks_files_survive_tidying() {
    for name in ["disrpt-gum/eng.erst.gum_dev.rels", "disrpt-gum/eng.pdtb.gum_dev.rels"] {
        let Some(file) = data(name) else { return };
        let tidied = treeform(&["discourse", "convert", "--tidy", "--to", "rels", &file], "").ok();
        assert!(tidied.lines().eq(std::fs::read_to_string(&file).unwrap().lines()), "{name}");
    }
}

#[test]
fn labels_are_filled_in_and_nothing_else_changes() {
    let file = Chunk::new("a.rels", &rels([""; 4]).replace('\n', "\r\n"));
    let lines: Vec<usize> = rels_rows(&file).into_iter().map(|row| row.unwrap().line).collect();
    let filled = with_rels_labels(&file, |line| lines.iter().position(|&own| own == line).map(|at| GOLD[at]));
    assert_eq!(filled.unwrap(), rels(GOLD).replace('\n', "\r\n"));
}

#[test]
fn a_column_of_ones_own_is_passed_over_and_its_loss_is_named() {
    let noted: String = rels(GOLD).lines().map(|line| format!("note\t{line}\n")).collect();
    assert_eq!(eval(&noted, &[]).json()["las"], 100.0);
    let run = treeform(&["discourse", "convert", "--to", "rels"], &noted);
    assert!(run.stdout == rels(GOLD) && run.stderr.contains("loses the columns that DISRPT"), "{run:?}");
    let too_wide = eval(&noted.replace("\tcausal\n", "\tcausal\tstray\n"), &[]);
    assert!(too_wide.status == 2 && too_wide.stderr.contains("expected 15 columns"), "{too_wide:?}");
}
