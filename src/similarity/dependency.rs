//! A dependency parse as a tree that kernels can read (Croce, Moschitti and Basili 2011).

use crate::conllu::Sentence;
use crate::tree::{Place, Tree};

/// Which node of a word its dependents hang from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Encoding {
    /// Relation-centred: (root (nsubj (NOUN dog)) (VERB bark))
    #[default]
    Grct,
    /// Lexical-centred: (bark (dog NOUN nsubj) VERB root)
    Lct,
    /// Lexical only: (bark dog)
    Loct,
}

impl Encoding {
    /// A word stands for its lemma and its universal tag, or where those are missing, its form and its other tag.
    /// Several roots hang from a node with no label.
    pub fn to_tree(self, sentence: &Sentence) -> Result<Tree, &'static str> {
        let or = |value, other| if value == "_" { other } else { value };
        let mut tree = Tree::new("");
        let mut nodes = vec![tree.root()];
        for word in sentence.words() {
            nodes.push(tree.new_word(if self == Self::Grct { word.deprel } else { or(word.lemma, word.form) }));
        }
        for (word, &node) in sentence.words().zip(&nodes[1..]) {
            let head = word.head.and_then(|head| nodes.get(head as usize));
            let head =
                *head.filter(|&&head| head != node).ok_or("a word of this sentence has no other word as its head")?;
            tree.attach(node, Place::LastChildOf(head));
            if self == Self::Grct {
                let lemma = tree.new_word(or(word.lemma, word.form));
                tree.attach(lemma, Place::LastChildOf(node));
                tree.wrap(lemma, lemma, or(word.upos, word.xpos));
            }
        }
        if self == Self::Lct {
            for (word, &node) in sentence.words().zip(&nodes[1..]) {
                for label in [or(word.upos, word.xpos), word.deprel] {
                    let leaf = tree.new_word(label);
                    tree.attach(leaf, Place::LastChildOf(node));
                }
            }
        }
        if tree.preorder(tree.root()).count() < tree.arena_len() {
            return Err("the heads of this sentence form a cycle");
        }
        Ok(tree.subtree(tree.only_child(tree.root()).unwrap_or(tree.root())))
    }
}
