//! Which patterns each label allows, worked out once.

use rustc_hash::FxHashMap;

use super::patterns::Patterns;
use crate::pattern::label_as_read;
use crate::tree::{NodeId, Tree};

/// For each label and pass, a row of bits. The first says that the row has been worked out, and the others which of
/// the pass's patterns may have their root at that label.
#[derive(Default)]
pub struct LabelTable {
    /// Where in `words` a label's rows start: on a phrase, and on a leaf, where few patterns need to be tried.
    starts: [FxHashMap<Box<str>, u32>; 2],
    /// The same for the nodes of the tree in hand, so that all passes together look a label up once.
    node_starts: Vec<Option<Start>>,
    words: Vec<u64>,
    n_words: usize,
}

#[derive(Clone, Copy)]
struct Start {
    word: u32,
    is_leaf: bool,
}

/// A set of a pass's patterns.
#[derive(Clone, Copy)]
pub struct Row<'a>(pub &'a [u64]);

impl LabelTable {
    pub fn n_labels(&self) -> usize {
        self.starts.iter().map(FxHashMap::len).sum()
    }

    pub fn clear(&mut self) {
        self.starts.iter_mut().for_each(FxHashMap::clear);
        self.words.clear();
    }

    /// Turns to a new tree, for a script whose rows take so many words in all.
    pub fn start_tree(&mut self, n_words: usize) {
        self.node_starts.clear();
        self.n_words = n_words;
    }

    #[inline(always)]
    pub fn row(&mut self, patterns: &Patterns, tree: &Tree, node: NodeId) -> Row<'_> {
        let start = match self.node_starts.get(node.index()) {
            Some(&Some(start)) => start,
            _ => self.look_up(tree, node),
        };
        let row = &mut self.words[start.word as usize + patterns.first_word..][..patterns.n_words()];
        if row[0] == 0 {
            fill(row, patterns, &label_as_read(tree, node), start.is_leaf);
        }
        Row(row)
    }

    fn look_up(&mut self, tree: &Tree, node: NodeId) -> Start {
        let (label, is_leaf) = (tree.label(node), tree.is_leaf(node));
        let starts = &mut self.starts[usize::from(is_leaf)];
        let word = starts.get(label).copied().unwrap_or_else(|| {
            let start = self.words.len();
            self.words.resize(start + self.n_words, 0);
            starts.insert(label.into(), start as u32);
            start as u32
        });
        if node.index() >= self.node_starts.len() {
            self.node_starts.resize(2 * tree.arena_len(), None);
        }
        *self.node_starts[node.index()].insert(Start { word, is_leaf })
    }

    pub fn forget_all(&mut self) {
        self.node_starts.clear();
    }

    /// To be called when the node's label may have changed, or it may have gained its first child.
    pub fn forget(&mut self, node: NodeId) {
        if let Some(start) = self.node_starts.get_mut(node.index()) {
            *start = None;
        }
    }
}

#[cold]
fn fill(row: &mut [u64], patterns: &Patterns, label: &str, is_leaf: bool) {
    row[0] = 1;
    for (pattern, bit) in patterns.list.iter().zip(1..) {
        row[bit / 64] |=
            u64::from((!is_leaf || pattern.may_match_leaf()) && pattern.may_match_label(label)) << (bit % 64);
    }
}

impl Row<'_> {
    #[inline]
    pub fn bit(pattern: usize) -> usize {
        pattern + 1
    }

    #[inline]
    pub fn has(self, pattern: usize) -> bool {
        self.0[Self::bit(pattern) / 64] >> (Self::bit(pattern) % 64) & 1 == 1
    }

    /// The first pattern of the set that is not before this one.
    #[inline]
    pub fn first_from(self, pattern: usize) -> Option<usize> {
        let mut bit = Self::bit(pattern);
        loop {
            match self.0.get(bit / 64)? >> (bit % 64) {
                0 => bit = (bit + 1).next_multiple_of(64),
                later => return Some(bit + later.trailing_zeros() as usize - 1),
            }
        }
    }
}
