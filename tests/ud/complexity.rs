use crate::common::{Scratch, treeform};

const ESSAY: &str = "(ROOT (S (S (NP-SBJ (PRP I)) (VP (VBP know) (SBAR (-NONE- 0) (S (NP-SBJ (JJ old) (NNS maps)) \
    (VP (VP (VBP fade)) (CC and) (VP (VBP tear))))))) (, ,) (CC but) (S (NP-SBJ-1 (PRP I)) (VP (VBP want) \
    (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB keep) (NP (PRP them))))))) (. .)))\n(ROOT (S (VP (VB Look)) (. !)))";

#[test]
fn each_file_gets_a_row_of_counts_and_ratios_with_or_without_traces() {
    let scratch = Scratch::default();
    scratch.file("trees/a.mrg", ESSAY);
    let bare = treeform(&["rewrite", "strip-function-tags"], treeform(&["rewrite", "strip-traces"], ESSAY).ok()).ok();
    scratch.file("trees/b.mrg", bare);
    scratch.file("trees/c.mrg", "(ROOT (NP (NN Rain)))");
    scratch.file("trees/d.mrg", "");
    let options = ["grep", "--table", "--json", "--patterns", "grammars/l2sca.patterns", &scratch.path("trees")];
    let rows = treeform(&options, "").json();
    for row in [&rows[0], &rows[1]] {
        let counts = ["W", "S", "VP", "C", "T", "DC", "CT", "CP", "CN"].map(|name| row[name].as_u64().unwrap());
        assert_eq!(counts, [14, 2, 5, 4, 3, 1, 1, 1, 2], "{row}");
        assert_eq!(row["MLT"], 4.6667);
    }
    assert!(rows[2]["MLC"].is_null(), "{}", rows[2]);
    assert_eq!(rows[3]["W"], 0);
}

#[test]
fn a_table_is_csv_whose_cells_are_no_formulas() {
    let table = treeform(&["grep", "--table", "-e", "@NP", "-e", "SBAR", "corpora/weather.mrg"], "").ok();
    assert_eq!(table, "file,'@NP,SBAR\ncorpora/weather.mrg,6,0\n");
}

#[test]
fn a_ratio_of_an_unknown_column_is_refused_with_its_line() {
    let scratch = Scratch::default();
    let patterns = scratch.file("own.patterns", "[N]\n@NP\n[R = N / V]\n");
    let run = treeform(&["grep", "--table", "--patterns", &patterns], "(NP (NN rain))");
    assert!(run.status == 2 && run.stderr.contains("own.patterns:3: no earlier column is `V`"), "{run:?}");
}
