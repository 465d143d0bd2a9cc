use proptest::prelude::*;
use treeform::penn;
use treeform::rewrite::{Property, STANDARD, Script, standard};
use treeform::tree::{Label, Tree};

use crate::common::seeded;
use crate::strategies;

fn script(name: &str) -> Script {
    Script::load(name, |name| standard(name).map(str::to_owned)).unwrap()
}

fn after(script: &Script, tree: &Tree) -> Option<Tree> {
    let mut tree = tree.clone();
    (!script.apply(&mut tree).unwrap().deleted).then_some(tree)
}

fn for_all_trees(test: impl Fn(Tree) -> Result<(), TestCaseError>) {
    let trees = prop_oneof![strategies::tree(), strategies::penn_tree()];
    proptest::test_runner::TestRunner::new(seeded(200)).run(&trees, test).unwrap();
}

#[test]
fn their_examples_pass() {
    for (name, _) in STANDARD {
        let results = script(name).run_examples();
        assert!(!results.is_empty(), "{name}");
        results.iter().for_each(|result| assert!(result.passed(), "{result}"));
    }
}

#[test]
fn binarising_is_undone() {
    let (binarise, undo) = (script("binarise"), script("unbinarize"));
    for_all_trees(|tree| {
        let binary = after(&binarise, &tree).unwrap();
        prop_assert!(binary.preorder(binary.root()).all(|node| binary.children(node).count() <= 2));
        prop_assert_eq!(after(&undo, &binary), Some(tree));
        Ok(())
    });
}

#[test]
fn collapsing_is_undone() {
    let (collapse, undo) = (script("collapse-unary"), script("expand-unary"));
    for_all_trees(|tree| {
        let short = after(&collapse, &tree).unwrap();
        let is_phrase =
            |node| !short.is_leaf(node) && !short.only_child(node).is_some_and(|child| short.is_leaf(child));
        prop_assert!(!short.preorder(short.root()).skip(1).any(|node| short.only_child(node).is_some_and(is_phrase)));
        prop_assert_eq!(after(&undo, &short), Some(tree));
        Ok(())
    });
}

#[test]
fn a_treebanks_own_marks_survive() {
    for text in ["(S (@X (A a) (B b)) (PP+LOC (P+D c) (N d)))", "(NP (A a) (+X+ (Y (Z z) w)) (@NP (@ @b) (C c) (D d)))"]
    {
        let tree = penn::parse(text).unwrap();
        let undone = |names: &[&str]| names.iter().try_fold(tree.clone(), |tree, name| after(&script(name), &tree));
        assert_eq!(undone(&["binarise", "unbinarise"]), Some(tree.clone()));
        assert_eq!(undone(&["collapse-unary", "binarise", "unbinarise", "expand-unary"]), Some(tree.clone()));
    }
}

#[test]
fn all_are_idempotent_and_keep_words_and_traces() {
    for (name, _) in STANDARD {
        let (script, all) = (script(name), [Property::Idempotence, Property::Traces, Property::Words]);
        let properties = match name {
            "remove-punctuation" => &all[..1],
            // It cannot tell the `+` of its own first run from a treebank's.
            "collapse-unary" => &all[1..],
            _ => &all,
        };
        for_all_trees(|tree| {
            prop_assert_eq!(script.verify(&tree, properties), [], "{}", name);
            Ok(())
        });
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn stripping_leaves_bare_categories(tree in strategies::penn_tree()) {
        if let Some(bare) = after(&script("strip-traces"), &tree) {
            let bare = after(&script("strip-function-tags"), &bare).unwrap();
            for label in bare.preorder(bare.root()).filter(|&node| !bare.is_word(node)).map(|node| bare.label(node)) {
                prop_assert!(label == Label::new(label).category() && label != "-NONE-", "{}", label);
            }
        }
    }

    #[test]
    fn generated_values_read_back(tree in strategies::tree(), category in strategies::category()) {
        prop_assert_eq!(penn::parse(&penn::to_string(&tree)).unwrap(), tree);
        prop_assert_eq!(category.as_str().parse(), Ok(category));
    }
}

#[test]
fn the_program_gives_a_copy_of_a_standard_transform() {
    let copy = crate::common::treeform(&["grammar", "transforms/binarise.tf"], "").ok();
    assert_eq!(copy, include_str!("../../grammars/transforms/binarise.tf"));
}
