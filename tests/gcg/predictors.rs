//! Predictors of reading time, and their alignment with an experiment's tokens.

use treeform::predictors::{COLUMNS, Tokens, align};

use crate::common::{Scratch, data, treeform};

const SAMPLE: &str = "corpora/sample/modelblocks.senttrees";

fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let index = table.lines().next().unwrap().split('\t').position(|column| column == name).expect(name);
    table.lines().skip(1).map(|row| row.split('\t').nth(index).unwrap()).collect()
}

/// Each token's leaves, run together, and how often the texts part.
fn aligned(tokens: &str, leaves: &str) -> (String, usize) {
    let [tokens, leaves] = [tokens, leaves].map(|text| Vec::from_iter(text.split(' ')));
    let alignment = align(&tokens, &leaves);
    let spelt = alignment.leaves.iter().map(|owned| Vec::from_iter(owned.iter().map(|&leaf| leaves[leaf])).join("+"));
    (Vec::from_iter(spelt).join("|"), alignment.partings.len())
}

#[test]
fn an_object_relative_has_the_costs_of_modelblocks_in_either_dialect() {
    let ours = treeform(&["convert", SAMPLE], "").ok();
    for table in [treeform(&["predictors", SAMPLE], "").ok(), treeform(&["predictors"], ours).ok()] {
        let first_sentence = |name| column(&table, name)[..7].join(" ");
        assert_eq!(first_sentence("word"), "The pilot who Ana met left .");
        assert_eq!(first_sentence("dlt"), "0 1 0 1 3 3 0");
        assert_eq!(first_sentence("dltv"), "0 1 0 1 5 5 0");
        assert_eq!(first_sentence("dlts"), "2 1 3 3 1 0 0");
        assert_eq!(first_sentence("noFlen"), "0 2 0 0 3 1 0");
        assert_eq!(first_sentence("deplen"), "0 1 0 0 4 4 0");
    }
}

#[test]
fn a_filler_is_paid_for_at_its_gap() {
    let tree =
        "(S (NP-SBJ (NP (NNS Maps)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (NNP Ana)) (VP (VBD said) (SBAR (-NONE- 0)
        (S (NP-SBJ (NNP Bo)) (VP (VBD drew) (NP (-NONE- *T*-1))))))))) (VP (VBD sold)))";
    let table = treeform(&["predictors"], tree).ok();
    assert_eq!(column(&table, "dlt").join(" "), "1 1 3 1 2 5");
    assert_eq!(column(&table, "dltgap").join(" "), "1 1 2 1 5 5");
    assert_eq!(column(&table, "opengaps").join(" "), "0 1 1 1 0 0");
    assert_eq!(column(&table, "fillerdist").join(" "), "0 0 0 0 4 0");
}

#[test]
fn fragments_and_bare_punctuation_get_rows() {
    let table = treeform(&["predictors"], "(FRAGMENTS (N it) (N-aD \"map) (V-aN sank))\n(FRAGMENTS (. !))\n").ok();
    assert_eq!(column(&table, "word"), ["it", "\"\"\"map\"", "sank", "!"]);
    assert_eq!(column(&table, "quality"), ["fragmented"; 4]);
}

#[test]
fn punctuation_and_clitics_go_to_the_token_that_shows_them() {
    let leaves = "`` Bo 's crew ca n't , '' she said -- -LRB- twice -RRB- .";
    let all = "``+Bo+'s|crew|ca+n't+,+''|she|said|--|-LRB-+twice+-RRB-+.";
    assert_eq!(aligned("“Bo’s crew can't,” she said — (twice).", leaves), (all.into(), 0));
    assert_eq!(aligned("bos crew cant she said twice", leaves), ("Bo+'s|crew|ca+n't|she|said|twice".into(), 0));
    assert_eq!(
        aligned("an ice- cold well-known one", "an ice-cold well - known one").0,
        "an||ice-cold|well+-+known|one"
    );
}

#[test]
fn the_alignment_goes_on_where_the_texts_part() {
    let leaves = "the pilot peeked at the harbour and then drew another chart of it .";
    let rest = "the|harbour|and|then|drew|another|chart|of|it+.";
    let with_start = |start| aligned(&format!("{start} the harbour and then drew another chart of it."), leaves);
    assert_eq!(with_start("the pilot peaked at"), (format!("the|pilot|peeked|at|{rest}"), 1));
    assert_eq!(with_start("the old pilot peeked at"), (format!("the||pilot|peeked|at|{rest}"), 1));
    assert_eq!(with_start("the pilot at"), (format!("the|pilot|at|{rest}"), 1));
    let twice = "drew another chart of it and then the pilot peeked at the harbour and then";
    assert!(aligned(twice, leaves).0.ends_with("the|pilot|peeked|at|the|harbour|and|then"));
    assert_eq!(aligned("no word of the one text is in that other", leaves).0, "|".repeat(9));
}

#[test]
fn a_table_of_tokens_reads_the_same_however_it_is_saved() {
    let tables = [
        "n\tword\n1\t\"Go,\n2\tBo\"\n",
        "n\tWord\r\n1\t\"\"\"Go,\"\r\n\r\n2\t\"Bo\"\"\"\r\n",
        "n,token\n1,\"\"\"Go,\"\n2,\"Bo\"\"\"\n,\n",
        "word;n\n\"\"\"Go,\";1\n\"Bo\"\"\";2",
        "n  word\n1  \"Go,\n2  Bo\"\n",
        "\"Go,\nBo\"\n",
    ];
    for table in tables {
        assert_eq!(Tokens::parse("t", table, None).unwrap().words(), ["\"Go,", "Bo\""], "{table:?}");
    }
    let error = |table| Tokens::parse("t", table, None).unwrap_err().to_string();
    assert_eq!(error("n,form\n1,Go\n"), "t:1: expected a header with a column named `word` or `token`");
    assert_eq!(error("n,word\n1,Go,on\n"), "t:2: this row has 3 cells, but the header names 2 columns");
}

#[test]
fn tokens_keep_their_columns_and_their_rows() {
    let scratch = Scratch::default();
    let tokens = scratch.file("times.csv", "word,dlt\nThe,a\npilot,b\nuh,c\nwho,d\nAna,e\nmet,f\nleft.,g\n");
    let run = treeform(&["predictors", SAMPLE, "--tokens", &tokens], "");
    assert_eq!(column(&run.stdout, "dlt").concat(), "abcdefg");
    assert_eq!(column(&run.stdout, "dlt_treeform"), ["0", "1", "NA", "0", "1", "3", "3"]);
    assert_eq!(column(&run.stdout, "rolled"), ["0", "0", "NA", "0", "0", "0", "1"]);
    assert!(run.stderr.contains("times.csv:4: \"uh\" is not in the text"), "{}", run.stderr);
}

#[test]
fn the_natural_stories_get_the_values_of_modelblocks() {
    let Some(folder) = data("naturalstories") else { return };
    let [trees, tokens] = ["trees.gcg", "tokens.tsv"].map(|name| format!("{folder}/{name}"));
    for (reference, flags) in [("predictors.tsv", &[][..]), ("predictors-by-token.tsv", &["--tokens", &tokens])] {
        let ours = treeform(&[&["predictors", &trees], flags].concat(), "").ok();
        let theirs = std::fs::read_to_string(format!("{folder}/{reference}")).unwrap();
        for name in COLUMNS.iter().map(|column| column.name).take_while(|&name| name != "dltgap") {
            let [ours, theirs] = [&ours, &theirs].map(|table| column(table, name));
            let is_equal = |(ours, theirs): &(&&str, &&str)| ours.parse::<f64>() == theirs.parse();
            let n_equal = ours.iter().zip(&theirs).filter(is_equal).count();
            assert!(ours.len() == theirs.len() && 1000 * n_equal >= 995 * ours.len(), "{name}: {n_equal}");
        }
    }
}

#[test]
fn items_that_start_alike_are_found_whole_in_any_order() {
    let start = "The experienced senator yesterday morning";
    let [first, second] =
        ["that attacked reporters left.", "that reporters attacked left."].map(|end| format!("{start} {end}"));
    let [tokens, leaves] = [format!("{second} {first}"), format!("{first} {second}")];
    let [tokens, leaves] = [&tokens, &leaves].map(|text| Vec::from_iter(text.split(' ')));
    assert!(align(&tokens, &leaves).leaves.iter().flatten().copied().eq((9..18).chain(0..9)));
}
