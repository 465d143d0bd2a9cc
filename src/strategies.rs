//! [proptest] strategies for trees and categories, for testing your own transforms.
//!
//! ```
//! use proptest::prelude::*;
//! use treeform::{penn, rewrite::Script, strategies};
//!
//! let script = Script::parse("-NONE-=trace\n\nprune trace").unwrap();
//! proptest!(|(before in strategies::penn_tree())| {
//!     let mut after = before.clone();
//!     if !script.apply(&mut after).unwrap().deleted {
//!         prop_assert!(penn::words(&after).eq(penn::words(&before)));
//!     }
//! });
//! ```

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::category::{Category, Operator};
use crate::tree::{Builder, Tree};

const PHRASES: &[&str] = &[
    "S",
    "S",
    "S-TPC",
    "SBAR",
    "SBAR-ADV",
    "SBARQ",
    "SQ",
    "SINV",
    "NP",
    "NP",
    "NP-SBJ",
    "NP-SBJ",
    "NP-PRD",
    "NML",
    "VP",
    "VP",
    "VP",
    "PP",
    "PP-LOC-CLR",
    "ADJP",
    "ADVP-TMP",
    "WHNP",
    "WHADVP",
    "WHPP",
    "QP",
    "PRN",
    "PRT",
    "UCP",
    "FRAG",
];
const TAGGED_WORDS: &[(&str, &str)] = &[
    ("DT", "the"),
    ("NN", "map"),
    ("NNS", "kids"),
    ("NNP", "Ada"),
    ("PRP", "she"),
    ("POS", "'s"),
    ("JJ", "old"),
    ("CD", "7-11"),
    ("RB", "not"),
    ("RP", "up"),
    ("IN", "of"),
    ("IN", "that"),
    ("TO", "to"),
    ("MD", "can"),
    ("VB", "draw"),
    ("VBD", "drew"),
    ("VBZ", "is"),
    ("VBN", "drawn"),
    ("VBG", "drawing"),
    ("WP", "who"),
    ("WRB", "when"),
    ("CC", "and"),
    (",", ","),
    (".", "."),
    ("``", "``"),
    ("-LRB-", "-LRB-"),
    ("HYPH", "-"),
    ("-NONE-", "0"),
    ("-NONE-", "*PRO*"),
];
const TRACES: &[&str] = &["*T*", "*T*", "*", "*RNR*", "*ICH*", "*EXP*"];

#[derive(Clone, Debug)]
enum Shape {
    Word(String),
    Phrase(String, Vec<Shape>),
}

impl Shape {
    fn tree(&self) -> Tree {
        let mut builder = Builder::default();
        self.build(&mut builder);
        builder.finish()
    }

    fn build(&self, builder: &mut Builder) {
        match self {
            Self::Word(word) => builder.word(word),
            Self::Phrase(label, children) => {
                builder.open(label);
                children.iter().for_each(|child| child.build(builder));
                builder.close();
            }
        }
    }
}

/// Any shape that brackets can express, with words beside phrases, childless phrases and awkward characters.
pub fn tree() -> impl Strategy<Value = Tree> {
    let text = |characters: &'static str| {
        vec(select(characters.chars().collect::<Vec<_>>()), 1..4).prop_map(String::from_iter)
    };
    let phrase = move |child| (text("ABNPS$\\é"), vec(child, 0..5)).prop_map(|(label, row)| Shape::Phrase(label, row));
    let word = text("ab1-=+@*%$&<>[]{}\\/\"'#_é語").prop_map(Shape::Word);
    phrase(word.prop_recursive(5, 40, 4, phrase).boxed()).prop_map(|shape| shape.tree())
}

/// Trees with the Penn Treebank's labels, in which every word has a tag and every trace an antecedent. They need not
/// be grammatical.
pub fn penn_tree() -> impl Strategy<Value = Tree> {
    let tagged = |tag: &str, word: &str| Shape::Phrase(tag.into(), vec![Shape::Word(word.into())]);
    let leaf = prop_oneof![
        8 => select(TAGGED_WORDS).prop_map(move |(tag, word)| tagged(tag, word)),
        1 => select(TRACES).prop_map(move |trace| Shape::Phrase("NP".into(), vec![tagged("-NONE-", trace)])),
    ];
    let phrase = |child| (select(PHRASES), vec(child, 1..5)).prop_map(|(label, row)| Shape::Phrase(label.into(), row));
    let sentence = phrase(leaf.prop_recursive(6, 40, 3, phrase).boxed());
    (sentence, proptest::option::of(select(&["", "ROOT"][..])), any::<[Index; 4]>()).prop_map(
        |(top, wrapper, choices)| {
            let mut tree = wrapper.into_iter().fold(top, |top, label| Shape::Phrase(label.into(), vec![top])).tree();
            bind_traces(&mut tree, &choices);
            tree
        },
    )
}

fn bind_traces(tree: &mut Tree, choices: &[Index]) {
    let among = |labels: &[&str]| -> Vec<_> {
        tree.preorder(tree.root()).filter(|&node| labels.contains(&tree.label(node))).collect()
    };
    let (traces, phrases) = (among(TRACES), among(PHRASES));
    for (trace, choice) in traces.into_iter().zip(choices.iter().cycle()) {
        let (antecedent, suffix) = (*choice.get(&phrases), format!("-{}", choice.index(phrases.len()) + 1));
        for node in [trace, antecedent] {
            tree.set_label(node, &format!("{}{suffix}", tree.label(node).trim_end_matches(&suffix)));
        }
    }
}

/// Categories with every operator, nested up to three deep.
pub fn category() -> impl Strategy<Value = Category> {
    let primitive = || {
        select(&["N", "V", "S", "A", "R", "D", "I", "B", "C"][..]).prop_filter_map("a name", |name| name.parse().ok())
    };
    primitive().prop_recursive(3, 12, 3, move |operand| {
        (primitive(), vec((select(&Operator::ALL[..]), operand), 1..4)).prop_map(|(result, needs): (Category, _)| {
            needs.into_iter().fold(result, |result, (operator, operand)| result.needing(operator, operand))
        })
    })
}
