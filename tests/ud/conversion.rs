use proptest::prelude::*;
use treeform::conllu::{Analysis, Joint, Word};
use treeform::penn;
use treeform::ud::Grammar;

use crate::common::{Scratch, data, seeded, treeform};
use crate::{arcs, is_well_formed, strategies};

fn convert(tree: &str) -> Analysis {
    Grammar::english().convert(&penn::parse(tree).unwrap()).unwrap()
}

#[test]
fn the_examples_of_the_scripts_pass() {
    for script in ["ud/convert.tf", "penn/prepare.tf", "penn/link.tf"] {
        treeform(&["rewrite", "--examples", &format!("grammars/{script}")], "").ok();
    }
}

#[test]
fn constructions_get_their_arcs() {
    let (trees, expected) = (include_str!("../../corpora/ud/constructions.mrg"), include_str!("constructions.txt"));
    assert_eq!(trees.lines().map(|tree| arcs(&convert(tree))).collect::<Vec<_>>(), Vec::from_iter(expected.lines()));
}

#[test]
fn lemmas_undo_inflection() {
    let words = "VBD:stopped:stop VBD:hoped:hope VBN:created:create VBG:making:make VBG:bringing:bring VBD:Went:go \
                 VBD:visited:visit VBZ:tries:try NNS:boxes:box NNS:children:child JJR:bigger:big NNPS:Kurds:Kurd PRP:me:I";
    for word in words.split_whitespace() {
        let [tag, form, lemma] = word.split(':').collect::<Vec<_>>()[..] else { unreachable!() };
        assert_eq!(convert(&format!("(X ({tag} {form}))")).words[0].lemma, lemma);
    }
}

#[test]
fn a_tree_with_no_words_or_a_fault_keeps_its_number() {
    let run =
        treeform(&["convert", "--to", "ud"], "(S (-NONE- *))\n(V-aN (V-aN-bN drew) (N maps))\n(NP (NN -LRB-x))\n");
    assert_eq!(run.status, 2);
    let placeholder = "# sent_id = 2\n# text = _\n1\t_\t_\tX\t_\t_\t0\troot\t0:root\tFailed=Yes\n\n";
    assert!(run.stdout.starts_with(&format!("{placeholder}# sent_id = 3\n# text = (x\n")), "{}", run.stdout);
    assert!(run.stderr.contains("this is a derivation"), "{}", run.stderr);
}

#[test]
fn a_copy_of_the_rules_can_be_changed_and_cannot_lose_a_word() {
    let scratch = Scratch::default();
    let folder = scratch.path("ud");
    treeform(&["grammar", "ud", "-o", &folder], "").ok();
    scratch.file("ud/features.tf", "pass own each\n\nrule drop\n  match @det=word\n  delete word\n");
    let output = treeform(&["convert", "--to", "ud", "--grammar", &folder], "(NP (DT a) (NN map))").ok();
    assert!(output.contains("\t2\tdep\t2:dep\t"), "{output}");
}

#[test]
fn tokens_and_spaces_are_written_as_the_format_asks() {
    let word = |form: &str, joint| Word { form: form.into(), joint, ..Word::default() };
    let words = vec![word("do", Joint::SameToken), word("n't", Joint::NoSpace), word("e\u{301}", Joint::NoSpace)];
    let text = Analysis { words }.to_conllu(7);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[..3], ["# sent_id = 7", "# text = don'té", "1-2\tdon't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No"]);
    assert_eq!(text.matches("SpaceAfter").count(), 1);
}

#[test]
fn the_web_treebank_is_converted_as_the_manual_says() {
    let (Some(trees), Some(gold)) = (data("ud/ewt-dev.mrg.gz"), data("ud/ewt-dev.conllu.gz")) else { return };
    let lacking = std::fs::read_to_string(data("ud/without-trees.txt").unwrap()).unwrap();
    let gold = treeform::corpus::read_text(gold.as_ref(), None).unwrap();
    let has_tree = |sentence: &&str| !lacking.lines().any(|id| sentence.contains(&format!("sent_id = {id}\n")));
    let scratch = Scratch::default();
    let gold = scratch.file("gold.conllu", gold.split_inclusive("\n\n").filter(has_tree).collect::<String>());
    treeform(&["convert", &trees, "-o", &scratch.path("test.conllu")], "").ok();
    let scores = treeform(&["eval", "ud", "--json", &gold, &scratch.path("test.conllu")], "").json();
    for (measure, least) in [("LAS-punct", 93.5), ("ELAS", 92.0), ("UPOS", 99.0), ("UFeats", 98.0), ("Lemmas", 98.5)] {
        assert!(scores[measure]["f1"].as_f64().unwrap() > least, "{measure}: {}", scores[measure]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_tree_gives_a_tree_of_its_words(tree in prop_oneof![strategies::tree(), strategies::penn_tree()]) {
        let analysis = Grammar::english().convert(&tree).unwrap();
        prop_assert_eq!(analysis.words.len(), penn::words(&tree).count());
        prop_assert!(analysis.words.is_empty() || is_well_formed(&analysis), "{}", arcs(&analysis));
    }
}
