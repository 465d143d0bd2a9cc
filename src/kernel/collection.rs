//! The examples of a Gram matrix, with each distinct label and subtree stored once.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{Array, SmallVec};

use crate::tree::{Builder, NodeId, Tree};

/// Numbers sequences in the order in which they are first seen.
pub(super) struct Interner<A: Array> {
    ids: FxHashMap<SmallVec<A>, u32>,
    pub keys: Vec<SmallVec<A>>,
}

pub(super) type Sequences = Interner<[u32; 4]>;

impl<A: Array> Default for Interner<A> {
    fn default() -> Self {
        Self { ids: FxHashMap::default(), keys: Vec::new() }
    }
}

impl<A: Array<Item: Copy + Eq + Hash>> Interner<A> {
    pub fn id(&mut self, key: &[A::Item]) -> u32 {
        self.ids.get(key).copied().unwrap_or_else(|| {
            let id = self.keys.len() as u32;
            self.ids.insert(SmallVec::from_slice(key), id);
            self.keys.push(SmallVec::from_slice(key));
            id
        })
    }
}

/// An edge that a graph has besides those of its tree. Only the Weisfeiler-Lehman kernel sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub ends: [NodeId; 2],
    pub label: String,
}

pub(super) struct StoredTree {
    /// The subtree at each node, in postorder.
    pub nodes: Vec<u32>,
    /// Each link's label, and the positions of its ends in `nodes`.
    pub links: Vec<(u32, [usize; 2])>,
}

/// A list of examples, each a tree, a forest or a graph.
#[derive(Default)]
pub struct Collection {
    labels: Interner<[u8; 16]>,
    /// A label, then the children. A child's number is below its parent's.
    subtrees: Sequences,
    pub(super) trees: Vec<StoredTree>,
    /// Where each example's trees end.
    ends: Vec<usize>,
    /// Whether some example is not exactly one tree.
    pub(super) has_forests: bool,
}

impl Collection {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Adds one example, made of any number of trees.
    pub fn push_forest<'a>(&mut self, trees: impl IntoIterator<Item = &'a Tree>) {
        self.push_graphs(trees.into_iter().map(|tree| (tree, &[][..])));
    }

    /// Adds one example, made of trees that have further edges.
    pub fn push_graphs<'a>(&mut self, graphs: impl IntoIterator<Item = (&'a Tree, &'a [Link])>) {
        graphs.into_iter().for_each(|(tree, links)| self.store(tree, links));
        self.ends.push(self.trees.len());
        self.has_forests |= self.ends.len() != self.trees.len();
    }

    fn store(&mut self, tree: &Tree, links: &[Link]) {
        let mut nodes = Vec::with_capacity(tree.arena_len());
        let mut positions = vec![0; tree.arena_len()];
        let mut key = SmallVec::<[u32; 16]>::new();
        for node in tree.postorder(tree.root()) {
            key.clear();
            key.push(self.labels.id(tree.label(node).as_bytes()));
            key.extend(tree.children(node).map(|child| nodes[positions[child.index()]]));
            positions[node.index()] = nodes.len();
            nodes.push(self.subtrees.id(&key));
        }
        let store_link =
            |link: &Link| (self.labels.id(link.label.as_bytes()), link.ends.map(|end| positions[end.index()]));
        let links = links.iter().map(store_link).collect();
        self.trees.push(StoredTree { nodes, links });
    }

    /// The trees of a run of examples.
    pub(super) fn trees_of(&self, examples: Range<usize>) -> Range<usize> {
        let start_of = |example: usize| example.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start_of(examples.start)..start_of(examples.end)
    }

    pub(super) fn subtrees(&self) -> Range<u32> {
        0..self.subtrees.keys.len() as u32
    }

    #[inline]
    pub(super) fn label(&self, subtree: u32) -> u32 {
        self.subtrees.keys[subtree as usize][0]
    }

    #[inline]
    pub(super) fn children(&self, subtree: u32) -> &[u32] {
        &self.subtrees.keys[subtree as usize][1..]
    }

    pub(super) fn text(&self, label: u32) -> &str {
        str::from_utf8(&self.labels.keys[label as usize]).expect("labels are stored whole")
    }

    pub(super) fn to_tree(&self, subtree: u32) -> Tree {
        let mut builder = Builder::default();
        let mut pending = vec![Some(subtree)];
        while let Some(step) = pending.pop() {
            match step {
                Some(node) if self.children(node).is_empty() => builder.word(self.text(self.label(node))),
                Some(node) => {
                    builder.open(self.text(self.label(node)));
                    pending.push(None);
                    pending.extend(self.children(node).iter().rev().copied().map(Some));
                }
                None => builder.close(),
            }
        }
        builder.finish()
    }
}

/// Each tree is one example.
impl<'a> Extend<&'a Tree> for Collection {
    fn extend<I: IntoIterator<Item = &'a Tree>>(&mut self, trees: I) {
        trees.into_iter().for_each(|tree| self.push_forest([tree]));
    }
}

impl<'a> FromIterator<&'a Tree> for Collection {
    fn from_iter<I: IntoIterator<Item = &'a Tree>>(trees: I) -> Self {
        let mut collection = Self::default();
        collection.extend(trees);
        collection
    }
}
