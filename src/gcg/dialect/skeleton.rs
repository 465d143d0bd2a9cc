//! A marked tree as a strictly binary one, in which a unary chain is one phrase.

use std::ops::{Index, Range};

use super::spelling::category_of;
use crate::category::{Category, Marked, Role};
use crate::penn;
use crate::tree::{NodeId, Tree};

#[derive(Clone, Debug)]
pub struct Phrase {
    /// The category at the top of the chain, and the one at its foot.
    pub category: Category,
    pub lowest: Category,
    pub role: Option<Role>,
    /// Whether it is the part of a coordination that follows a comma.
    pub follows_comma: bool,
    pub words: Range<usize>,
    pub children: Option<[usize; 2]>,
    pub parent: Option<usize>,
}

/// Children come before their parent, so the root is the last phrase.
#[derive(Debug, Default)]
pub struct Skeleton<'a> {
    pub phrases: Vec<Phrase>,
    /// Each word, with its phrase.
    pub words: Vec<(&'a str, usize)>,
}

impl<'a> Skeleton<'a> {
    /// The phrases under `top` that hold a word to `keep`. Any tree has a skeleton: a row of more than two children
    /// branches to the right, and a label that is no category gives way to the one below it, or to `unknown`.
    pub fn new(tree: &'a Tree, top: NodeId, unknown: Category, keep: impl Fn(&str) -> bool) -> Self {
        let mut skeleton = Self::default();
        // For each finished node: its phrase if it has one, and whether a label has been read for that.
        let mut finished: Vec<Option<(usize, bool)>> = Vec::new();
        for node in tree.postorder(top) {
            let label = tree.label(node);
            if tree.is_word(node) {
                let is_kept = keep(label) && !penn::is_empty_element(tree, node);
                finished.push(is_kept.then(|| (skeleton.add_word(label, unknown), false)));
                continue;
            }
            let children = finished.drain(finished.len() - tree.children(node).count()..).flatten();
            let joined = children.rev().reduce(|(right, _), (left, _)| (skeleton.join(left, right), false));
            finished.push(joined.map(|(phrase, is_labelled)| {
                skeleton.phrases[phrase].take_label(&Marked::new(label), is_labelled);
                (phrase, true)
            }));
        }
        skeleton
    }

    fn add_word(&mut self, word: &'a str, category: Category) -> usize {
        let position = self.words.len();
        self.words.push((word, self.phrases.len()));
        self.add(category, position..position + 1, None)
    }

    fn join(&mut self, left: usize, right: usize) -> usize {
        let head = if self[right].role.is_some() { left } else { right };
        let parent = self.add(self[head].category, self[left].words.start..self[right].words.end, Some([left, right]));
        (self.phrases[left].parent, self.phrases[right].parent) = (Some(parent), Some(parent));
        parent
    }

    fn add(&mut self, category: Category, words: Range<usize>, children: Option<[usize; 2]>) -> usize {
        let (role, follows_comma, parent) = Default::default();
        self.phrases.push(Phrase { category, lowest: category, role, follows_comma, words, children, parent });
        self.phrases.len() - 1
    }

    /// The phrase and those above it.
    pub fn upwards(&self, phrase: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(phrase), |&phrase| self[phrase].parent)
    }

    /// The phrase's left sister, if it is a right child.
    pub fn left_sister(&self, phrase: usize) -> Option<usize> {
        let [left, right] = self[self[phrase].parent?].children?;
        (right == phrase).then_some(left)
    }
}

impl Index<usize> for Skeleton<'_> {
    type Output = Phrase;

    fn index(&self, phrase: usize) -> &Phrase {
        &self.phrases[phrase]
    }
}

impl Phrase {
    fn take_label(&mut self, label: &Marked, is_labelled: bool) {
        self.category = category_of(label).unwrap_or(self.category);
        if !is_labelled {
            self.lowest = self.category;
        }
        (self.role, self.follows_comma) = (label.role(), label.marks().contains(&"-pPc"));
    }
}
