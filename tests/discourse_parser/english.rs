//! The commands, with a tiny model that has learnt one document by heart.

use std::sync::LazyLock;

use treeform::discourse::{self, Document};
use treeform::discourse_parser::{MAX_WORDS, confidence};

use crate::common::{Run, Scratch, treeform};
use crate::{documents, is_tree};

const TREE: &str = "1\t2\tbg-goal\tBees are dying . <S>\n2\t0\tROOT\tWe count hives\n3\t2\tenablement\tto learn why . <S>\n\
                    4\t2\tevaluation\tLosses fall\n5\t4\tcondition\tif winters are mild . <S>\n";
const RAW: &str = "Bees are dying. We count hives to learn why. Losses fall if winters are mild.\n";

const OPTIONS: [&str; 10] =
    ["--shape", "1x32", "--epochs", "80", "--head-rate", "0.003", "--dropout", "0", "--consistency", "0"];

fn train(task: &str, treebank: &str) -> Vec<u8> {
    let scratch = Scratch::default();
    treeform(&[&["train", task, "-o", &scratch.path("model")], &OPTIONS[..]].concat(), treebank).ok();
    std::fs::read(scratch.path("model")).unwrap()
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| train("discourse", TREE));
    let scratch = Scratch::default();
    treeform(&[&["discourse"], args, &["--model", &scratch.file("model", &*MODEL)]].concat(), input)
}

fn arcs(document: &Document) -> Vec<(usize, &str)> {
    document.arcs().map(|arc| (arc.head, &*arc.relation)).collect()
}

#[test]
fn raw_text_gives_the_tree_that_was_learnt_with_offsets_and_confidences() {
    let parsed = &documents(&run(&["parse"], RAW).ok())[0];
    assert_eq!(arcs(parsed), arcs(&documents(TREE)[0]));
    for (id, unit) in parsed.ids().zip(parsed.units()) {
        let [start, end] = ["start", "end"].map(|key| unit.fields[key].as_u64().unwrap() as usize);
        assert_eq!(unit.text, RAW[start..end]);
        assert!(confidence(parsed, id).is_some_and(|share| share > 0.5 && share <= 1.0));
    }
    let mapped = &documents(&run(&["parse", "--relabel", "genia"], RAW).ok())[0];
    assert_eq!(arcs(mapped), [(2, "Background"), (0, "Root"), (2, "Enablement"), (2, "Findings"), (4, "Condition")]);
}

#[test]
fn tokenized_text_keeps_its_tokens_and_blank_lines() {
    let text = "Bees are dying .\nWe count hives to learn why .\nLosses fall if winters are mild .\n";
    let units = "Bees are dying .\nWe count hives\nto learn why .\nLosses fall\nif winters are mild .\n";
    let (input, expected) = (format!("\n{text}\n \n{text}\nBees\n"), format!("\n{units}\n\n{units}\nBees\n"));
    assert_eq!(run(&["segment", "--tokenized"], &input).ok(), expected);
    assert_eq!(run(&["segment", "--tokenized"], format!("\u{feff}{}", input.replace('\n', " \r\n"))).ok(), expected);
    assert_eq!(documents(&run(&["parse", "--tokenized"], &input).ok()).len(), 3);
}

#[test]
fn a_treebank_file_keeps_its_name_and_units_and_is_never_overwritten() {
    let (scratch, mut misleading) = (Scratch::default(), documents(TREE).remove(0));
    misleading.set_arcs((1..=5).map(|id| discourse::Arc::new(id - 1, id, "joint")).collect()).unwrap();
    let json = discourse::Format::Scidtb.write(&misleading);
    let (file, out) = (scratch.file("in/a.edu.txt.json", &json), scratch.path("out"));
    run(&["parse", &file, "-o", &out], "").ok();
    let parsed = documents(&std::fs::read_to_string(scratch.path("out/a.edu.txt.json")).unwrap()).remove(0);
    assert!(parsed.units().map(|unit| unit.marked()).eq(misleading.units().map(|unit| unit.marked())));
    assert_eq!(arcs(&parsed), arcs(&documents(TREE)[0]));

    assert_eq!(run(&["parse", &file, "-o", &scratch.path("in")], "").status, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), json);
}

#[test]
fn a_bad_file_costs_only_itself() {
    let scratch = Scratch::default();
    for (name, text) in [("a.txt", &b" \n"[..]), ("b.txt", b"caf\xe9"), ("c.dep", b"{\"root\": ["), ("d.TXT", b"Bees")]
    {
        scratch.file(&format!("in/{name}"), text);
    }
    let run = run(&["parse", &scratch.path("in"), "-o", &scratch.path("out")], "");
    assert_eq!((run.status, run.stderr.lines().count()), (2, 3), "{run:?}");
    assert!(is_tree(&documents(&std::fs::read_to_string(scratch.path("out/d.dep")).unwrap())[0]));
}

#[test]
fn a_long_document_is_one_tree_with_every_word_and_a_huge_one_is_refused() {
    let text = RAW.repeat(50);
    let parsed = &documents(&run(&["parse"], &text).ok())[0];
    assert!(is_tree(parsed));
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(parsed.units().map(|unit| letters(&unit.text)).collect::<String>(), letters(&text));

    let refused = run(&["parse", "--tokenized"], "a ".repeat(MAX_WORDS + 1));
    assert!(refused.status == 2 && refused.stderr.contains("the limit is"), "{refused:?}");
}

#[test]
fn a_segmenter_divides_for_a_parser_but_does_not_parse() {
    let scratch = Scratch::default();
    let segmenter = scratch.file("model", train("segmenter", &TREE.replace("Bees are dying . <S>", "Bees")));
    let refused = treeform(&["discourse", "parse", "--model", &segmenter], RAW);
    assert!(refused.status == 2 && refused.stderr.contains("only segments"), "{refused:?}");
    let text = "Bees We count hives to learn why .\nLosses fall if winters are mild .\n";
    let parsed = &documents(&run(&["parse", "--tokenized", "--segmenter", &segmenter], text).ok())[0];
    assert_eq!((&*parsed.unit(1).text, parsed.n_units()), ("Bees", 5));
}

#[test]
fn no_output_replaces_an_input() {
    let scratch = Scratch::default();
    let (text, tree) = (scratch.file("in/a.txt", RAW), scratch.file("in/a.tsv", TREE));
    for command in ["parse", "segment"] {
        assert_eq!(run(&[command, &text, "-o", &text], "").status, 2);
    }
    assert_eq!(run(&["parse", &scratch.path("in"), "--to", "tsv", "-o", &scratch.path("in")], "").status, 2);
    assert_eq!([text, tree].map(|file| std::fs::read_to_string(file).unwrap()), [RAW, TREE]);
}

#[test]
fn an_output_file_has_the_format_of_its_name() {
    let scratch = Scratch::default();
    for (name, format) in [("a.rsd", discourse::Format::Rsd), ("a.JSON", discourse::Format::Scidtb)] {
        run(&["parse", "-o", &scratch.path(name)], RAW).ok();
        assert_eq!(documents(&std::fs::read_to_string(scratch.path(name)).unwrap())[0].format(), Some(format));
    }
}

#[test]
fn only_plain_text_is_read_as_text() {
    let scratch = Scratch::default();
    let (tokens, tree) = (scratch.file("in/a.tok", "Bees are dying .\n"), scratch.file("in/a.tsv", TREE));
    scratch.file("in/a.mrg", "(S (NN rain))");
    assert_eq!(run(&["segment", "--tokenized", &scratch.path("in")], "").ok(), "Bees are dying .\n");
    assert_eq!(documents(&run(&["parse", "--tokenized", &tokens], "").ok())[0].n_units(), 1);
    let refused = run(&["segment", &tree], "");
    assert!(refused.status == 2 && refused.stderr.contains("has its units"), "{refused:?}");
}

#[test]
fn units_of_running_text_are_read_as_their_tokens() {
    let parse = |tree: &str| documents(&run(&["parse"], tree).ok()).remove(0);
    let confidences = |document: Document| Vec::from_iter(document.ids().map(|id| confidence(&document, id)));
    assert_eq!(confidences(parse(&TREE.replace(" .", "."))), confidences(parse(TREE)));
}

#[test]
fn training_scores_only_the_arcs_that_there_are() {
    let scratch = Scratch::default();
    scratch.file("dev/a.tsv", TREE);
    scratch.file("dev/b.edu", "Losses fall\nif winters are mild .\n");
    let (dev, model) = (scratch.path("dev"), scratch.path("model"));
    let training = treeform(&[&["train", "discourse", "-", "--dev", &dev, "-o", &model], &OPTIONS[..]].concat(), TREE);
    assert!(training.stderr.contains("LAS 100.0"), "{training:?}");
}

#[test]
fn one_paragraph_a_line_reads_like_paragraphs_between_blank_lines() {
    let lines = [
        "Ferry stays in port",
        "The ferry did not sail on Monday, because the wind had risen in the night. Nobody on the island was surprised.",
        "It will sail tomorrow if the wind drops. The harbour master will decide at dawn, when he has seen the sea.",
    ];
    let [close, apart] = ["\n", "\n\n"].map(|gap| lines.join(gap));
    assert_eq!(documents(&run(&["parse", "--paragraphs"], &close).ok()).len(), 3);
    assert_eq!(run(&["segment"], close).ok(), run(&["segment"], apart).ok());
}

#[test]
fn two_readings_of_an_rst_tree_make_the_same_choices() {
    let scratch = Scratch::default();
    let unit = |id: usize| {
        let relation = if id == 1 { "ROOT" } else { "elaboration-additional_r" };
        format!("{id}\tIt rained .\t0\t_\t_\t_\t{}\t{relation}\t_\t_\n", id - 1)
    };
    let tree = scratch.file("a.rsd", String::from_iter((1..=12).map(unit)));
    let options = ["--shape", "1x16", "--epochs", "5", "--consistency", "1", "-o", &scratch.path("a.model")];
    treeform(&[&["train", "discourse", &tree], &options[..]].concat(), "").ok();
}
