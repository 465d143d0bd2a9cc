//! `train parser`, with tiny encoders, and the scripts that make its sentences.

use treeform::gcg::{Construction, Grammar, Graph};
use treeform::penn;
use treeform::tree::Tree;

use crate::CONSTRUCTIONS;
use crate::common::{Scratch, treeform};

const TREES: &str = "
(S (NP-SBJ (NNP Ana)) (VP (VBD drew) (NP (NNS maps))) (. .))
(S (NP-SBJ (NP (DT The) (NN map)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (NNP Bo)) (VP (VBD sold) (NP (-NONE- *T*-1))))))
  (VP (VBD burned)) (. .))
(INTJ (UH Yes))
";

fn train(args: &[&str]) {
    let tiny =
        ["train", "parser", "--shape", "1x32", "--epochs", "120", "--dropout", "0", "--as-is", "--rate", "0.005"];
    treeform(&[&tiny, args].concat(), "").ok();
}

/// Report 32: one command, on any folder of trees.
#[test]
fn a_parser_learns_a_treebank_and_teaches_another() {
    let scratch = Scratch::default();
    let [teacher, student] = ["teacher", "student"].map(|name| scratch.path(name));
    let trees = scratch.file("bank/odd layout/a.mrg", TREES);
    let (text, derivations) = (treeform(&["cat", "--words", &trees], "").ok(), treeform(&["convert", &trees], "").ok());
    train(&[&scratch.path("bank"), "-o", &teacher]);
    assert_eq!(treeform(&["parse", "--tokenized", "--model", &teacher], &text).ok(), derivations);

    let first = scratch.file("first.gcg", derivations.lines().next().unwrap());
    let plain = scratch.file("text", text.replace('\n', "\n\n"));
    train(&[&first, "--teacher", &teacher, "--text", &plain, "-o", &student]);
    assert_eq!(treeform(&["parse", "--tokenized", "--model", &student], &text).ok(), derivations);
}

#[test]
fn training_goes_on_from_a_model_and_adds_new_labels() {
    let scratch = Scratch::default();
    let model = scratch.path("model");
    let new = "(S (V (N (N-aD Ana)) (V-aN (V-aN-bP (V-aN-bP-bP (V-aN-bP-bP-bN zorps) (N maps)) (P up)) (P out))))";
    let with = format!("{}=5", scratch.file("new.gcg", new));
    let data = ["train", "parser", "corpora/sample/trees.mrg", "--with", &with, "--as-is", "-o", &model];
    treeform(&[&data[..], &["--start", "fast", "--freeze", "4", "--epochs", "40", "--dropout", "0"]].concat(), "").ok();
    let parse = |model, text| treeform(&["parse", "--tokenized", "--model", model], text).ok();
    assert_eq!(parse(&model, "Ana zorps maps up out").trim(), new);
    assert_eq!(parse(&model, "The river was cold ."), parse("fast", "The river was cold ."));
}

#[test]
fn a_treebank_without_derivations_is_refused() {
    let run = treeform(&["train", "parser", "--as-is", "-o", &Scratch::default().path("model")], "(X (-NONE- *))");
    assert_eq!((run.status, run.stderr.contains("nothing to train on")), (2, true), "{}", run.stderr);
}

/// The graphs of the trees that are made from a treebank, of which few may fail to be converted without a guess.
fn made(treebanks: &[&str], amount: &str, input: &str) -> Vec<Graph> {
    let trees = treeform(&[&["train", "parser", "--show-made", "--made", amount], treebanks].concat(), input).ok();
    let trees: Vec<_> = trees.lines().map(|line| penn::parse(line).unwrap()).collect();
    let is_clean = |tree: &&Tree| Grammar::english().convert(tree).unwrap().is_some_and(|found| found.is_clean());
    let graphs: Vec<_> = trees.iter().filter(is_clean).map(|tree| Grammar::english().analyse(tree).unwrap()).collect();
    assert!(graphs.len() * 20 >= trees.len() * 19, "{} of {}", graphs.len(), trees.len());
    graphs
}

/// Checks that a sentence made from the tree ends in these words and has this unbounded arc.
#[track_caller]
fn check_made(tree: &str, ending: &str, head: &str, construction: Construction) {
    let graphs = made(&[], "1", tree);
    let is_found = graphs.iter().any(|graph| {
        graph.tokens().collect::<Vec<_>>().join(" ").ends_with(ending)
            && graph.arcs().any(|arc| graph.token(arc.head) == head && arc.construction == Some(construction))
    });
    assert!(is_found, "{:#?}", graphs.iter().map(|graph| graph.to_table()).collect::<Vec<_>>());
}

#[test]
fn templates_put_gaps_far_from_their_fillers_with_the_treebanks_verbs() {
    let graphs =
        made(&[CONSTRUCTIONS, "-"], "2", &"(S (NP-SBJ (PRP We)) (VP (VBD zorped) (NP (NNS maps))))".repeat(100));
    let unbounded = || {
        graphs
            .iter()
            .flat_map(|graph| graph.arcs().map(move |arc| (graph, arc)))
            .filter(|(_, arc)| arc.construction.is_some())
    };
    assert!(unbounded().any(|(_, arc)| arc.head > arc.dependent + 12));
    assert!(unbounded().any(|(graph, arc)| graph.token(arc.head) == "zorped" && arc.head > arc.dependent + 5));
    assert!(graphs.iter().all(|graph| graph.tokens().all(|token| !token.starts_with('~'))));
}

#[test]
fn scripts_make_rare_constructions() {
    let flood = "(S (NP-SBJ (DT The) (NN river)) (VP (VBZ floods) (NP (DT the) (NN valley))) (. .))";
    check_made(flood, "the river flood ?", "flood", Construction::Question);
    let place = "(S (NP-SBJ (NNP Lima)) (VP (VBZ is) (PP-LOC-PRD (IN in) (NP (NNP Peru)))) (. .))";
    check_made(place, "is Lima in ?", "in", Construction::Question);
    let pilot = "(NP (NP (NNS pilots)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left)))))";
    check_made(pilot, "left", "left", Construction::EmbeddedSubject);
    let two = "(S (NP-SBJ (PRP We)) (VP (VP (VBD looked) (PP (IN for) (NP (NNS rooms)))) (CC and)
        (VP (VBD found) (NP (NNS flats)))))";
    check_made(two, "looked for and found flats", "for", Construction::RightNodeRaising);
}

#[test]
fn scripts_that_restyle_trees_pass_their_examples() {
    for script in ["respell", "restyle", "flatten"] {
        let run = treeform(&["rewrite", "--examples", &format!("grammars/training/{script}.tf")], "");
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
}
