use treeform::conllu::{Analysis, Reader};
use treeform::corpus::{Chunk, Corpus};
use treeform::neural::ModelFile;
use treeform::parser::Model;
use treeform::parser::heads::{Head, Penn, Ud, spans};
use treeform::penn;
use treeform::traces::Style;

use crate::common::{Scratch, treeform};
use crate::{arcs, is_well_formed};

fn parse(options: &[&str], text: &str) -> String {
    treeform(&[&["parse", "--model", "fast"], options].concat(), text).ok()
}

fn sentences(conllu: &str) -> Vec<Analysis> {
    Reader::new(&Chunk::new("x", conllu)).map(|sentence| Analysis::of(&sentence.unwrap())).collect()
}

#[test]
fn the_built_in_heads_belong_to_the_built_in_parsers() {
    for (name, head) in Ud::BUILT_IN.iter().chain(Penn::BUILT_IN) {
        let (_, parser) = Model::BUILT_IN.iter().find(|(own, _)| own == name).unwrap();
        let head = ModelFile::parse_any(head, name).unwrap();
        assert_eq!(Some(&*head.host().unwrap().checksum), ModelFile::stated_checksum(parser), "{name}");
    }
}

#[test]
fn spans_give_their_tree_back() {
    for tree in penn::read_all(&Corpus::new(["corpora/sample/trees.mrg", "corpora/constructions.mrg"])) {
        let mut tree = Style::english().prepare(tree.unwrap()).unwrap().unwrap();
        tree.set_label(tree.root(), "ROOT");
        let [words, phrases] = spans::fold(&tree);
        assert_eq!(spans::unfold(&penn::words(&tree).collect::<Vec<_>>(), &words, &phrases), tree);
    }
}

#[test]
fn a_penn_tree_has_tags_and_bound_traces() {
    let tree = parse(&["--to", "penn"], "I like the book that she wrote.");
    let expected = "(ROOT (S (NP-SBJ (PRP I)) (VP (VBP like) (NP (NP (DT the) (NN book)) (SBAR (WHNP-1 (WDT that)) \
                    (S (NP-SBJ (PRP she)) (VP (VBD wrote) (NP (-NONE- *T*-1))))))) (. .)))\n";
    assert_eq!(tree, expected);
}

#[test]
fn ud_keeps_the_text_as_it_was_typed() {
    let output = parse(&["--to", "ud"], "“She didn’t go (yet),”\nhe said. Rain fell.");
    assert!(output.starts_with("# sent_id = 1\n# text = “She didn’t go (yet),” he said.\n1\t“\t"), "{output}");
    assert!(output.contains("\n3-4\tdidn’t\t") && output.contains("\n3\tdid\tdo\tAUX\tVBD\t"), "{output}");
    assert!(output.contains("# sent_id = 2\n# text = Rain fell.\n"), "{output}");
}

#[test]
fn the_lemma_of_a_new_word_follows_its_ending_and_that_of_a_clitic_its_sentence() {
    let found = sentences(&parse(&["--to", "ud"], "She's been mopping. She's violating uncertainties."));
    let lemmas: Vec<_> = found.iter().flat_map(|sentence| &sentence.words).map(|word| &*word.lemma).collect();
    assert_eq!(lemmas.join(" "), "she have be mop . she be violate uncertainty .");
}

#[test]
fn a_question_word_is_the_object_of_the_lowest_verb() {
    let found = sentences(&parse(&["--to", "ud"], "What did you say that Bo bought?"));
    let [what, that] = [0, 4].map(|index| &found[0].words[index]);
    assert_eq!([(what.head, &*what.deprel), (that.head, &*that.deprel)], [(7, "obj"), (7, "mark")]);
}

#[test]
fn a_noun_gets_its_role_in_a_clause_with_no_relative_word() {
    let output = parse(&["--to", "ud"], "This is the book I think you should read.");
    assert!(arcs(&sentences(&output)[0]).contains("book/0:root|9:obj"), "{output}");
}

#[test]
fn a_filler_gets_an_arc_from_each_verb_whose_object_it_is() {
    for (text, expected) in [
        ("Which paper did you file without reading?", "paper/5:obj|7:obj"),
        ("Which house did Ana buy and then sell?", "house/5:obj|8:obj"),
        ("The book is easy to read.", "book/4:nsubj|6:obj"),
        ("Ana is easy to talk to.", "Ana/3:nsubj|5:obl"),
        ("Ana is eager to read.", "Ana/3:nsubj|5:nsubj:xsubj "),
    ] {
        let found = arcs(&sentences(&parse(&["--to", "ud"], text))[0]);
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn quotation_marks_have_the_penn_tags() {
    let tree = parse(&["--to", "penn"], "She said, \"Go home,\" and left.");
    assert!(tree.contains("(`` ``)") && tree.contains("('' '')"), "{tree}");
}

#[test]
fn given_tokens_are_kept_whatever_their_number() {
    let long = "the cat saw a dog and ".repeat(50) + "left";
    let text = format!("a ( b\n\n{long}\n");
    let trees = parse(&["--tokenized", "--to", "penn"], &text);
    let words = |line: &str| penn::parse(line).map(|tree| penn::words(&tree).collect::<Vec<_>>().join(" "));
    let lines: Vec<_> = trees.lines().map(|line| words(line).unwrap_or_default()).collect();
    assert_eq!(lines, ["a -LRB- b", "", &long]);
    for format in ["ud", "conllu"] {
        let sentences = sentences(&parse(&["--tokenized", "--to", format], &text));
        assert_eq!(sentences.iter().map(Analysis::text).collect::<Vec<_>>(), ["a ( b", &long]);
        assert!(sentences.iter().all(is_well_formed));
    }
}

#[test]
fn a_sentence_that_fails_keeps_its_place() {
    for format in ["ud", "conllu"] {
        let run = treeform(&["parse", "--model", "fast", "--lines", "--to", format], b"Go.\nCaf\xe9s open.\nStop.\n");
        assert_eq!(Vec::from_iter(sentences(&run.stdout).iter().map(Analysis::text)), ["Go.", "_", "Stop."]);
        assert!(run.status == 2 && run.stdout.contains("# sent_id = 2\n# text = _\n"), "{run:?}");
    }
}

#[test]
fn shards_number_their_sentences_as_one_run_does() {
    let (trees, text) = (["corpora/weather.mrg", "corpora/sample/trees.mrg"], "corpora/workbench/moths.txt");
    let commands = [
        [&["convert", "--to", "ud"][..], &trees].concat(),
        [&["deps", "--to", "conllu"][..], &trees].concat(),
        vec!["parse", "--model", "fast", "--to", "ud", "corpora/ud/typed.txt", text],
    ];
    for command in commands {
        let parts = ["1/2", "2/2"].map(|shard| treeform(&[&command[..], &["--shard", shard]].concat(), "").ok());
        assert!(parts.iter().all(|part| !part.is_empty()), "{command:?}");
        assert_eq!(parts.concat(), treeform(&command, "").ok());
    }
}

#[test]
fn conllu_has_the_gcg_arcs_over_a_ud_tree() {
    let output = parse(&["--to", "conllu"], "She drew maps.");
    assert_eq!(
        arcs(&sentences(&output)[0]),
        "She/2:dep:arg_one|2:nsubj drew/0:root maps/2:dep:arg_two|2:obj ./2:punct"
    );
}

#[test]
fn a_head_learns_a_treebank_and_runs_as_a_model() {
    let scratch = Scratch::default();
    let trees = "corpora/ud/map.mrg";
    let treebank = treeform(&["convert", "--to", "ud", trees], "").ok().replace("\tobj\t", "\tobj:own\t");
    let (treebank, words) = (scratch.file("own.conllu", &treebank), treeform(&["cat", "--words", trees], "").ok());
    for (task, source, mark) in [("ud", &*treebank, "\tobj:own\t"), ("penn", trees, "(NP (-NONE- *T*-")] {
        let model = scratch.path(&format!("{task}.model"));
        let options = ["--parser", "fast", "--shape", "1x64", "--epochs", "80", "--head-rate", "0.005", "-o", &model];
        treeform(&[&["train", task, source], &options[..]].concat(), "").ok();
        let output = treeform(&["parse", "--tokenized", "--model", &model, "--to", task], &words).ok();
        assert!(output.contains(mark), "{output}");
    }
}

#[test]
fn a_head_is_refused_without_its_own_parser() {
    let scratch = Scratch::default();
    let (parser, head) = (scratch.path("own.model"), scratch.path("penn.model"));
    let train_parser = |seed| {
        let options = ["--as-is", "--shape", "1x32", "--epochs", "1", "--seed", seed, "-o", &parser];
        treeform(&[&["train", "parser", "corpora/weather.mrg"], &options[..]].concat(), "").ok()
    };
    let parse = |model| treeform(&["parse", "--model", model, "--to", "penn"], "Rain fell.");
    train_parser("1");
    assert!(parse(&parser).stderr.contains("this parser has no penn head"));
    treeform(&["train", "penn", "corpora/weather.mrg", "--parser", &parser, "--epochs", "1", "-o", &head], "").ok();
    assert!(parse(&head).ok().starts_with("(ROOT "));
    train_parser("2");
    let run = parse(&head);
    assert!(run.status == 2 && run.stderr.contains("as it was when the head was trained"), "{run:?}");
}
