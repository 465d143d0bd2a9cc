use proptest::prelude::*;
use serde_json::{Value, json};
use treeform::chat::{Header, plain_text};
use treeform::gaps::{COLUMNS, Describer};
use treeform::gcg::Grammar;

use crate::common::{Scratch, seeded, treeform};
use crate::strategies;

const GAP: &str = "(NP (-NONE- *T*-1))";
const WHO_LEFT: &str = "(SBARQ (WHNP-1 (WP Who)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))) (. ?))";
const RAIN: &str = "(S (NP-SBJ (NN Rain))\n   (VP (VBD fell)))";

fn rows(flags: &[&str], input: &str) -> Vec<Value> {
    let lines = treeform(&[&["gaps", "--json"], flags].concat(), input).ok();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Some columns of each row.
fn columns(tree: &str, names: &[&str]) -> Value {
    rows(&[], tree).iter().map(|row| names.iter().map(|&name| row[name].clone()).collect::<Value>()).collect()
}

/// *What did you* and a verb phrase.
fn question(predicate: &str) -> String {
    format!("(SBARQ (WHNP-1 (WP What)) (SQ (VBD did) (NP-SBJ (PRP you)) {predicate}) (. ?))")
}

#[test]
fn each_gap_has_one_row_with_its_construction_and_function() {
    let clause = |predicate: &str| format!("(S (NP-SBJ (PRP we)) {predicate})");
    let drew = clause(&format!("(VP (VBD drew) {GAP})"));
    for (tree, expected) in [
        (WHO_LEFT.to_owned(), json!(["question", false, "subject", "Who", "left"])),
        ("(S (V-iN (N-iN Who) (V-aN left)))".to_owned(), json!(["question", false, "subject", "Who", "left"])),
        (
            question(&format!("(VP (VB sit) (PP (IN on) {GAP}))")),
            json!(["question", false, "preposition-object", "What", "on"]),
        ),
        (
            question("(VP (VB want) (S (NP-SBJ (-NONE- *T*-1)) (VP (TO to) (VP (VB be) (ADJP-PRD (JJ red))))))"),
            json!(["question", false, "subject", "What", "red"]),
        ),
        (
            "(SBARQ (WHNP-1 (WP What)) (SQ (VBZ is) (NP-SBJ (DT that)) (NP-PRD (-NONE- *T*-1))))".to_owned(),
            json!(["question", false, "predicate", "What", "is"]),
        ),
        (
            "(SBARQ (WHADVP-1 (WRB Why)) (SQ (VBD did) (NP-SBJ (PRP we)) (VP (VB go) (ADVP (-NONE- *T*-1)))))"
                .to_owned(),
            json!(["question", false, "adjunct", "Why", "go"]),
        ),
        (
            clause(&format!("(VP (VBP know) (SBAR (WHNP-1 (WP who)) {drew}))")),
            json!(["question", true, "object", "who", "drew"]),
        ),
        (
            format!("(NP (NP (NNS maps)) (SBAR (WHNP-1 (WDT that)) {drew}))"),
            json!(["relative", true, "object", "maps", "drew"]),
        ),
        (
            format!("(NP (NP (NNS maps)) (SBAR (WHNP-1 (-NONE- 0)) {drew}))"),
            json!(["relative", true, "object", "maps", "drew"]),
        ),
        (
            clause(&format!("(VP (VBD kept) (SBAR-NOM (WHNP-1 (WP what)) {drew}))")),
            json!(["free-relative", true, "object", "what", "drew"]),
        ),
        (
            format!("(S-CLF (NP-SBJ (PRP It)) (VP (VBD was) (NP-PRD (NNS maps)) (SBAR (WHNP-1 (WDT that)) {drew})))"),
            json!(["cleft", true, "object", "maps", "drew"]),
        ),
        (
            format!("(S (NP-TPC-1 (DT This)) (NP-SBJ (PRP we)) (VP (VBD drew) {GAP}))"),
            json!(["topicalization", false, "object", "This", "drew"]),
        ),
        (
            "(S (S-TPC-1 (VP (VB Go))) (NP-SBJ (PRP we)) (VP (VBD said) (S (-NONE- *T*-1))))".to_owned(),
            json!(["quotation", false, "complement", "Go", "said"]),
        ),
        (
            clause(&format!(
                "(VP (VBP are) (ADJP-PRD (JJ hard) (SBAR (WHNP-1 (-NONE- 0)) (S (VP (TO to) (VP (VB draw) {GAP}))))))"
            )),
            json!(["tough", true, "object", "we", "draw"]),
        ),
        (
            format!("(NP (NP (JJR more) (NNS maps)) (SBAR (IN than) {}))", clause("(VP (VBD sold) (NP (-NONE- *?*)))")),
            json!(["comparative", true, "object", "maps", "sold"]),
        ),
        (
            "(S (NP-SBJ (NP (NNS men)) (PP (-NONE- *ICH*-1))) (VP (VBD came) (PP-1 (IN from) (NP (NNP Rome)))))"
                .to_owned(),
            json!(["extraposition", false, "adjunct", "from", "men"]),
        ),
    ] {
        let found = columns(&tree, &["construction", "embedded", "function", "filler_word", "host_word"]);
        assert_eq!(found, json!([expected]), "{tree}");
        let depth = usize::from(tree.contains("want"));
        assert_eq!(columns(&tree, &["depth", "islands"]), json!([[depth, []]]), "{tree}");
    }
}

#[test]
fn a_path_has_its_clauses_verbs_and_islands() {
    let drew = format!("(S (NP-SBJ (PRP we)) (VP (VBD drew) {GAP}))");
    let who_drew = format!("(SBAR (WHNP-2 (WP who)) (S (NP-SBJ (-NONE- *T*-2)) (VP (VBD drew) {GAP})))");
    let to_say = format!("(S (VP (TO to) (VP (VB say) (SBAR (IN that) {drew}))))");
    for (predicate, expected) in [
        (format!("(VP (VB draw) (PP (IN with) {GAP}))"), json!([0, 0, [], []])),
        (format!("(VP (VB want) {to_say})"), json!([2, 1, ["want", "say"], []])),
        (format!("(VP (VB leave) (SBAR-TMP (IN after) {drew}))"), json!([1, 1, ["leave"], ["adjunct"]])),
        (format!("(VP (VB meet) (NP (NP (NNS men)) {who_drew}))"), json!([1, 1, ["meet"], ["complex-noun-phrase"]])),
        (format!("(VP (VB ask) (SBAR (IN whether) {drew}))"), json!([1, 1, ["ask"], ["wh-clause"]])),
        (format!("(VP (VP (VB go)) (CC and) (VP (VB buy) {GAP}))"), json!([0, 0, [], ["conjunct"]])),
        (
            format!("(VP (VB say) (SBAR (S (NP-SBJ (NP (NNS maps)) (PP (IN of) {GAP})) (VP (VBD fell)))))"),
            json!([1, 1, ["say"], ["subject"]]),
        ),
    ] {
        let rows = rows(&["--where", "construction=question"], &question(&predicate));
        let path = |row: &Value| json!([row["depth"], row["finite_depth"], row["verbs"], row["islands"]]);
        assert_eq!(rows.iter().map(path).collect::<Vec<_>>(), [expected], "{predicate}");
    }
}

#[test]
fn gaps_that_share_a_filler_say_how() {
    let names = ["host_word", "across_the_board", "parasitic"];
    let both = question(&format!("(VP (VP (VB draw) {GAP}) (CC and) (VP (VB sell) {GAP}))"));
    assert_eq!(columns(&both, &names), json!([["draw", true, false], ["sell", true, false]]));
    let parasitic = question(&format!("(VP (VB file) {GAP} (PP (IN without) (S-NOM (VP (VBG reading) {GAP}))))"));
    assert_eq!(columns(&parasitic, &names), json!([["file", false, false], ["reading", false, true]]));
}

#[test]
fn clauses_under_one_auxiliary_are_a_question() {
    for (auxiliary, tag) in [("(VBD did)", "VB"), ("(VBZ has)", "VBN"), ("(VBZ is)", "VBG")] {
        let [ana, bo] = [("Ana", "buy"), ("Bo", "sell")]
            .map(|(subject, verb)| format!("(NP-SBJ (NNP {subject})) (VP ({tag} {verb}) {GAP})"));
        for clauses in [
            format!("{auxiliary} (S (S {ana}) (CC and) (S {bo}))"),
            format!("{auxiliary} (S {ana}) (CC and) (S {bo})"),
            format!("(SQ {auxiliary} {ana}) (CC and) (SQ {bo})"),
        ] {
            let tree = format!("(SBARQ (WHNP-1 (WP What)) (SQ {clauses}) (. ?))");
            let found = columns(&tree, &["construction", "host_word", "depth", "across_the_board"]);
            assert_eq!(found, json!([["question", "buy", 0, true], ["question", "sell", 0, true]]), "{tree}");
        }
        let tree = format!("(SBARQ (WHNP-1 (WP What)) (SQ {auxiliary} (S {ana})) (. ?))");
        assert_eq!(columns(&tree, &["construction", "depth"]), json!([["question", 0]]), "{tree}");
    }
}

#[test]
fn the_keys_of_a_row_are_its_columns() {
    let row = &rows(&[], &format!("{RAIN}\n{WHO_LEFT}"))[0];
    assert!(row.as_object().unwrap().keys().all(|key| COLUMNS.iter().any(|column| column.name == key)));
    assert_eq!(json!([row["sentence"], row["filler"], row["host"], row["distance"]]), json!([2, 0, 1, 1]));
    let csv = treeform(&["gaps", "--to", "csv"], WHO_LEFT.replace("left", "=left")).ok();
    assert_eq!(
        csv.lines().nth(1).unwrap(),
        ".,<stdin>,1,,,,,question,false,subject,0,Who,1,'=left,1,0,0,,Who,,false,false,,,clean,Who =left ?"
    );
}

#[test]
fn tabs_can_stand_for_commas() {
    let [csv, tsv] = ["csv", "tsv"].map(|format| treeform(&["gaps", "--summary", "--to", format], WHO_LEFT).ok());
    assert_eq!(csv, "construction,gaps,sentences,per_1000,low,high\nquestion,1,1,1000.000,176.525,5664.934\n");
    assert_eq!(tsv, csv.replace(',', "\t"));
}

#[test]
fn conditions_select_rows_and_a_mistake_is_named() {
    let trees = format!("{WHO_LEFT}\n{}", question(&format!("(VP (VB see) {GAP})")));
    for (conditions, n_rows) in [
        ("function=subject|object", 2),
        ("function!=subject, distance>=3", 1),
        ("wh_word=who", 1),
        ("islands=none,depth=0,overt=none", 2),
        ("depth>0", 0),
    ] {
        assert_eq!(rows(&["--where", conditions], &trees).len(), n_rows, "{conditions}");
    }
    for (conditions, message) in [
        ("function=objekt", "one of subject, object"),
        ("dept=1", "no column `dept`"),
        ("function>1", "is no number"),
        ("depth=deep", "is a number"),
        ("depth", "expected a condition"),
    ] {
        let run = treeform(&["gaps", "--where", conditions], &trees);
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn a_summary_counts_each_group_against_its_own_sentences() {
    let scratch = Scratch::default();
    let files = [scratch.file("a.mrg", format!("{WHO_LEFT}\n{RAIN}\n{RAIN}\n{RAIN}")), scratch.file("b.mrg", RAIN)];
    let chart = scratch.path("chart.svg");
    let summary =
        treeform(&["gaps", "--by", "file,function", "--json", "--chart", &chart, &files[0], &files[1]], "").json();
    let counts = |row: &Value| json!([row["function"], row["gaps"], row["sentences"], row["per_1000"]]);
    let rows = summary["rows"].as_array().unwrap();
    assert_eq!(rows.iter().map(counts).collect::<Value>(), json!([["subject", 1, 4, 250.0], ["subject", 0, 1, 0.0]]));
    assert!((rows[0]["interval"]["low"].as_f64().unwrap() - 44.13).abs() < 0.01, "{summary}");
    assert!(std::fs::read_to_string(chart).unwrap().contains("250.0 (1 in 4)"));
}

#[test]
fn a_filter_prints_trees_as_they_were_written() {
    let trees = format!("{RAIN}\n\n{WHO_LEFT}\n");
    assert_eq!(treeform(&["gaps", "--keep"], &trees).ok(), format!("{WHO_LEFT}\n"));
    assert_eq!(treeform(&["gaps", "--drop"], &trees).ok(), format!("{RAIN}\n"));
}

#[test]
fn shards_make_the_whole() {
    let scratch = Scratch::default();
    let file = scratch.file("a.mrg", format!("{RAIN}\n{WHO_LEFT}\n").repeat(400));
    let parts = ["1/3", "2/3", "3/3"].map(|shard| treeform(&["gaps", "--json", "--shard", shard, &file], "").ok());
    assert_eq!(parts.concat(), treeform(&["gaps", "--json", &file], "").ok());
}

#[cfg(feature = "neural")]
#[test]
fn a_filter_prints_lines_as_they_were_written() {
    let text = "  The map that Ana drew   sold. \r\n\r\nIt’s raining. We left.";
    let filter =
        |flag| treeform(&["gaps", "--model", "fast", "--lines", "--where", "construction=relative", flag], text).ok();
    assert_eq!(
        [filter("--keep"), filter("--drop")],
        ["  The map that Ana drew   sold. \r\n", "\r\nIt’s raining. We left.\n"]
    );
}

#[cfg(feature = "neural")]
#[test]
fn a_transcript_gives_speakers_and_ages_and_keeps_its_headers() {
    let header =
        "@UTF8\n@Begin\n@ID:\teng|x|CHI|2;03.04|male|||Target_Child|||\n@ID:\teng|x|MOT|31;|female|||Mother|||\n";
    let (plain, relative) =
        ("*CHI:\tmore juice .\n%act:\tpoints\n", "*MOT:\there is the map that\n\t&-uh Ana drew .\n");
    let transcript = format!("{header}{}{relative}@End\n", plain.repeat(200));
    let row = &rows(&["--model", "fast"], &transcript)[0];
    let found = json!([row["sentence"], row["speaker"], row["role"], row["age"], row["age_months"], row["text"]]);
    assert_eq!(found, json!([201, "MOT", "Mother", "2;03.04", 27, "here is the map that Ana drew."]));
    assert!(row["confidence"].as_f64().is_some_and(|confidence| confidence > 0.0 && confidence <= 1.0));
    let kept = treeform(&["gaps", "--model", "fast", "--keep"], format!("{header}{plain}{relative}{plain}@End\n")).ok();
    assert_eq!(kept, format!("{header}{relative}@End\n"));
}

#[test]
fn transcription_codes_are_removed() {
    for (tier, text) in [
        ("<what is> [//] what's [/] what's dat [: that] [* p] ? [+ bch] \u{15}12_34\u{15}", "what's that?"),
        ("+< (be)cause (.) he 0is &=laughs ru:nning &-um fast [!] +...", "because he running fast..."),
        ("Mommy ‡ ice+cream for Rin_tin_tin and the doggie@f +/?", "Mommy, ice-cream for Rin tin tin and the doggie?"),
        ("<<you go> [/] you go> [>] ↫th-th↫there [= the park] „ right ?", "you go there, right?"),
        ("xxx [=! cries] .", ""),
    ] {
        assert_eq!(plain_text(tier), text);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_tree_has_gaps_within_its_words(tree in strategies::penn_tree()) {
        let grammar = Grammar::english();
        let Some(conversion) = grammar.convert(&tree).unwrap().filter(|it| !it.was_derivation) else { return Ok(()) };
        let graph = grammar.dependencies(&conversion.derivation).unwrap();
        for gap in Describer::english().gaps(grammar, &conversion.derivation).unwrap() {
            prop_assert_eq!(treeform::penn::unescape(graph.token(gap.host)), gap.host_word);
        }
    }

    #[test]
    fn a_transcript_is_its_utterances_and_headers(text in r"([*%@\t][a-z@:;<>\[\]/+&0(). é|]{0,12}\n){0,6}") {
        let utterances = Header::default().utterances(&text);
        let whole: String = utterances.iter().flat_map(|it| [&it.before, &text[it.bytes.clone()], &it.after]).collect();
        prop_assert!(utterances.is_empty() || whole == text);
    }
}

#[test]
fn a_quoted_subject_question_is_not_embedded() {
    let tree = format!("(S (NP-SBJ (PRP She)) (VP (VBD said) (, ,) (`` ``) {WHO_LEFT} ('' '')))");
    assert_eq!(columns(&tree, &["function", "embedded"]), json!([["subject", false]]));
}

#[test]
fn an_extracted_conjunct_is_not_passed_off_as_clean() {
    let tree = question(&format!("(VP (VB eat) (NP (NP (NN rice)) (CC and) {GAP}))"));
    assert_eq!(columns(&tree, &["quality"]), json!([["guessed"]]));
}

#[test]
fn an_interval_is_wider_when_the_gaps_come_from_few_of_the_files() {
    let width = |n_questions: [usize; 4]| {
        let scratch = Scratch::default();
        for (at, n_questions) in n_questions.into_iter().enumerate() {
            scratch.file(&format!("{at}.mrg"), WHO_LEFT.repeat(n_questions) + &RAIN.repeat(20 - n_questions));
        }
        let interval = &treeform(&["gaps", "--summary", "--json", &scratch.path("")], "").json()["rows"][0]["interval"];
        (interval["high"].as_f64().unwrap() - interval["low"].as_f64().unwrap()).round()
    };
    // The second has a design effect of 20, and Student's t of 3.18.
    assert_eq!([width([5, 5, 5, 5]), width([20, 0, 0, 0])], [224.0, 2984.0]);
}

#[test]
fn a_condition_that_no_sentence_meets_is_not_passed_off_as_a_finding() {
    assert!(treeform(&["gaps", "--where", "speaker=MOT"], WHO_LEFT).stderr.contains("no sentence meets"));
    assert!(!treeform(&["gaps", "--where", "function=object"], WHO_LEFT).stderr.contains("no sentence meets"));
    assert_eq!(["matrix", "embedded"].map(|it| rows(&["--where", &format!("clause={it}")], WHO_LEFT).len()), [1, 0]);
}
