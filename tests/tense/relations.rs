use std::ops::Range;

use serde_json::json;
use treeform::conllu;
use treeform::corpus::Chunk;

use crate::common::{self, Run, Scratch, treeform};
use crate::{STUDY, read};

fn sample(name: &str) -> String {
    read(&format!("{STUDY}/{name}"))
}

fn csv(paths: &[&str]) -> Run {
    treeform(&[&["tense", "shifts", "--type", "all", "--to", "csv"], paths].concat(), "")
}

/// Each relation's sense, transition, and whether Arg1 is reported speech.
fn features(run: Run) -> Vec<String> {
    let rows = run.ok();
    rows.lines().skip(1).map(|row| [2, 5, 10].map(|at| row.split(',').nth(at).unwrap()).join(" ")).collect()
}

const EXPECTED: [&str; 5] = [
    "Expansion.Instantiation present>past 0",
    "Temporal.Asynchronous past>past perfect 0",
    "Comparison.Concession future>future 1",
    "Contingency.Cause future>present 0",
    "Contingency.Cause  0",
];

/// The sample's arguments as words of the document.
const WORDS: [[Range<usize>; 2]; 5] =
    [[0..4, 5..9], [5..9, 10..14], [17..21, 22..26], [22..26, 27..30], [27..30, 31..33]];

/// The type, the sense, and the offsets and text of each argument.
type Fields = (String, String, [(String, String); 2]);

fn relations() -> Vec<Fields> {
    let raw = sample("raw/harbour");
    let relation = |line: &str| {
        let fields: Vec<&str> = line.split('|').collect();
        let argument = |offsets: &str| {
            let (start, end) = offsets.split_once("..").unwrap();
            (offsets.to_owned(), raw[start.parse().unwrap()..end.parse().unwrap()].to_owned())
        };
        (fields[0].to_owned(), fields[8].to_owned(), [argument(fields[14]), argument(fields[20])])
    };
    sample("gold/harbour").lines().map(relation).collect()
}

#[test]
fn pdtb_3_is_read_however_its_raw_text_was_saved() {
    assert_eq!(features(csv(&[STUDY])), EXPECTED);
    let scratch = Scratch::default();
    let syntax = scratch.file("harbour.conllu", sample("harbour.conllu"));
    let shifted = |by: usize| {
        let add = |found: &regex::Captures| (found[0].parse::<usize>().unwrap() + by).to_string();
        regex::Regex::new(r"\b\d+\b").unwrap().replace_all(&sample("gold/harbour"), add).replace('\n', "\r\n")
    };
    for (header, n_counted) in
        [("\u{feff}", 0), ("\u{feff}", 1), (".START\n\n", 8), (".START\r\n\r\n", 10), (".START\r\n\r\n", 8)]
    {
        let raw = scratch.file("raw/harbour.txt", header.to_owned() + &sample("raw/harbour"));
        let rejected = format!("Explicit{}Rejected||||||\n", "|".repeat(27));
        let gold = scratch.file("ann/harbour.txt", shifted(n_counted) + &rejected);
        assert_eq!(features(csv(&[&gold, &raw, &syntax])), EXPECTED, "{header:?} {n_counted}");
    }
}

#[test]
fn pdtb_2_needs_no_raw_text() {
    let scratch = Scratch::default();
    let mut pipes = Vec::new();
    for (kind, sense, [first, second]) in relations() {
        let mut fields = vec![""; 48];
        let values = [&kind[..], "01", "07", &sense, &first.0, &first.1, &second.0, &second.1];
        [0, 1, 2, 11, 22, 24, 32, 34].into_iter().zip(values).for_each(|(at, value)| fields[at] = value);
        if first.1 == "One sank a ferry" {
            (fields[22], fields[24]) = ("23..31;34..39", "One sank ferry");
        }
        pipes.extend(fields.join("|").bytes().chain(*b"caf\xe9\n"));
    }
    let files = [scratch.file("all.pipe", pipes), scratch.file("wsj_0107.conllu", sample("harbour.conllu"))];
    let run = csv(&[&files[0], &files[1]]);
    assert!(run.stdout.contains("One sank … ferry"), "{run:?}");
    assert_eq!(features(run), EXPECTED);
}

#[test]
fn conll_2015_json_is_read_with_its_own_parses() {
    let chunk = Chunk::new("", &sample("harbour.conllu"));
    let (mut sentences, mut tokens) = (Vec::new(), Vec::new());
    for (index, sentence) in conllu::Reader::new(&chunk).map(Result::unwrap).enumerate() {
        let words: Vec<_> = sentence.words().map(|word| json!([word.form, {"PartOfSpeech": word.xpos}])).collect();
        let attached = sentence.words().filter(|word| word.deprel != "punct");
        let arcs: Vec<_> = attached
            .map(|word| json!([word.deprel, format!("a-b-{}", word.head.unwrap()), format!("c-{}", word.id)]))
            .collect();
        tokens.extend((0..words.len()).map(|word| [0, 0, 0, index, word]));
        sentences.push(json!({"words": words, "dependencies": arcs}));
    }
    let line = |((kind, sense, texts), words): (Fields, [Range<usize>; 2])| {
        let [first, second] = [0, 1].map(|at| json!({"RawText": texts[at].1, "TokenList": tokens[words[at].clone()]}));
        json!({"Arg1": first, "Arg2": second, "DocID": "harbour", "Sense": [sense], "Type": kind}).to_string() + "\n"
    };
    let scratch = Scratch::default();
    scratch.file("set/relations.json", relations().into_iter().zip(WORDS).map(line).collect::<String>());
    scratch.file("set/parses.json", json!({"harbour": {"sentences": sentences}}).to_string());
    assert_eq!(features(csv(&[&scratch.path("set")])), EXPECTED);
}

/// A table with its columns in an order of its own, and every other row's units swapped.
fn rels(document: &str, offset: usize) -> String {
    let mut table = "doc\tdir\tunit1_toks\tunit2_toks\torig_label\tunit1_txt\tunit2_txt\n".to_owned();
    for (index, ((_, sense, texts), words)) in relations().into_iter().zip(WORDS).enumerate() {
        let (first, second, arrow) = if index % 2 == 0 { (0, 1, "1<2") } else { (1, 0, "1>2") };
        let tokens = |at: usize| format!("{}-{}", words[at].start + 1 + offset, words[at].end + offset);
        table +=
            &[document, arrow, &tokens(first), &tokens(second), &sense, &texts[first].1, &texts[second].1].join("\t");
        table += "\n";
    }
    table
}

#[test]
fn rels_columns_are_found_by_name() {
    let scratch = Scratch::default();
    let syntax = scratch.file("all.conllu", "# newdoc id = port\n".to_owned() + &sample("harbour.conllu"));
    assert_eq!(features(csv(&[&scratch.file("all.rels", rels("port", 0)), &syntax])), EXPECTED);
}

#[test]
fn a_document_that_is_annotated_twice_counts_once() {
    let scratch = Scratch::default();
    let run = csv(&[STUDY, &scratch.file("second/harbour", sample("gold/harbour"))]);
    assert!(run.stderr.contains("each document counts once"), "{run:?}");
    assert_eq!(features(run), EXPECTED);
}

#[test]
fn a_discourse_graph_is_joined_to_penn_trees() {
    let scratch = Scratch::default();
    let graph = "1\t0\tROOT\tAna says\n2\t1\tattribution\tit rained (hard).\n3\t2\tcause-result\tWe're leaving.\n";
    let trees = "(S (NP (NNP Ana)) (VP (VBZ says) (SBAR (S (NP (PRP it)) (VP (VBD rained) (-LRB- -LRB-) (RB hard) (-RRB- -RRB-))))) (. .))\
                 (S (NP (PRP We)) (VP (VBP 're) (VP (VBG leaving))) (. .))";
    let files = [scratch.file("rain.tsv", graph), scratch.file("rain.mrg", trees)];
    assert_eq!(
        features(csv(&[&files[0], &files[1]])),
        ["attribution present>past 0", "cause-result past>present progressive 1"]
    );
    let by_sentence = csv(&[&files[0], &files[1], "--tense-of", "sentence", "--level", "1", "--between-sentences"]);
    assert_eq!(features(by_sentence), ["cause present>present progressive 1"]);
}

#[test]
fn what_does_not_fit_is_reported_with_both_files() {
    let scratch = Scratch::default();
    let (syntax, raw, gold) =
        (format!("{STUDY}/harbour.conllu"), format!("{STUDY}/raw/harbour"), format!("{STUDY}/gold/harbour"));
    let too_far = scratch.file("far/harbour", sample("gold/harbour").replacen("0..21", "0..2100", 1));
    let edited = scratch.file("edited/harbour", "So. ".to_owned() + &sample("raw/harbour"));
    let other = scratch.file("other/harbour.conllu", read(crate::GRID));
    let (absent, shifted) =
        (scratch.file("absent.rels", rels("lost", 0)), scratch.file("shifted.rels", rels("harbour", 2)));
    for (files, named, n_left) in [
        (vec![&too_far, &raw, &syntax], [&too_far, &raw], 4),
        (vec![&gold, &edited, &syntax], [&gold, &edited], 0),
        (vec![&gold, &raw, &other], [&raw, &other], 0),
        (vec![&gold, &syntax], [&gold, &syntax], 0),
        (vec![&absent, &syntax], [&absent, &syntax], 0),
        (vec![&shifted, &syntax], [&shifted, &syntax], 0),
    ] {
        let run = csv(&files.iter().map(|file| file.as_str()).collect::<Vec<_>>());
        let message = run.stderr.lines().next().unwrap_or_default();
        assert!(run.status == 2 && named.iter().all(|&file| message.contains(file)), "{run:?}");
        assert_eq!(run.stdout.lines().skip(1).count(), n_left, "{run:?}");
    }
}

/// The two do not always agree on which argument is Arg1, which a count of shifts does not depend on.
#[test]
fn gums_pipe_files_and_rels_tables_give_the_same_shifts() {
    let Some(dev) = common::data("gum/dev") else { return };
    let shifts = |source| {
        let report = treeform(&["tense", "shifts", &dev, "--from", source, "--type", "explicit", "--json"], "").json();
        ["relations", "of", "count"].map(|key| report["shifts"]["rows"][0][key].as_u64().unwrap())
    };
    assert_eq!(shifts("pdtb"), shifts("rels"));
}

/// The derivations are converted from the trees, so that no model is needed.
#[test]
fn a_subordinate_clause_has_its_own_tense_in_trees_and_derivations() {
    let trees = "(S (NP-SBJ (PRP We)) (VP (MD will) (VP (VB stay) (SBAR-ADV (IN if) (S (NP-SBJ (PRP it)) (VP (VBZ rains)))))))
        (S (NP-SBJ (PRP He)) (VP (VBD left) (SBAR-PRP (IN because) (S (NP-SBJ (PRP it)) (VP (VBD had) (VP (VBN rained)))))))";
    let graph = "1\t0\tROOT\tWe will stay\n2\t1\tcondition\tif it rains\n3\t1\tjoint\tHe left\n4\t3\tcause\tbecause it had rained\n";
    for syntax in [trees.to_owned(), treeform(&["convert"], trees).ok()] {
        let scratch = Scratch::default();
        let files = [scratch.file("a.tsv", graph), scratch.file("a.mrg", syntax)];
        let table = treeform(&["tense", "shifts", "--to", "csv", &files[0], &files[1]], "").ok();
        assert!(table.contains(",future>present,") && table.contains(",past>past perfect,"), "{table}");
    }
}

#[test]
#[cfg(feature = "neural")]
fn gums_arguments_have_the_same_class_from_every_source_of_syntax() {
    let Some(gum) = crate::common::data("gum/dev").filter(|_| crate::common::may_download()) else { return };
    let classes = |syntax: &[&str]| -> Vec<String> {
        let table = treeform(&[&["tense", "shifts", "--to", "csv", &format!("{gum}/rsd")], syntax].concat(), "").ok();
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        reader.records().flatten().flat_map(|row| [row[6].to_owned(), row[14].to_owned()]).collect()
    };
    let [conllu, trees, text] = [classes(&[&format!("{gum}/dep")]), classes(&[&format!("{gum}/const")]), classes(&[])];
    let n_agreed = (0..conllu.len()).filter(|&at| conllu[at] == trees[at] && conllu[at] == text[at]).count();
    eprintln!("{n_agreed} of {}", conllu.len());
    assert!(conllu.len() > 6000 && 100 * n_agreed >= 95 * conllu.len(), "{n_agreed} of {}", conllu.len());
}
