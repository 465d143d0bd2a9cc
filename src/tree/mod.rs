//! The ordered labelled tree that treebanks, derivations and kernels share.
//!
//! Nodes live in one arena and their labels in one string, so a tree costs two allocations. Words are nodes too.
//! Edits never invalidate a [`NodeId`]: a detached node keeps its subtree and can be attached again.

mod build;
mod difference;
mod edit;
mod heads;
mod label;
mod walk;

use std::num::NonZeroU32;
use std::ops::Range;

pub use build::Builder;
pub use edit::Place;
pub use heads::{Head, HeadRuleError, HeadRules};
pub use label::{Label, basic_category};
pub use walk::{Children, Preorder, Side, Step, Walk};

/// The most phrases that may nest in a tree in a file.
pub const MAX_DEPTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the result would be {0} levels deep and could not be read back; the limit is {MAX_DEPTH}")]
pub struct TooDeep(usize);

/// A node of one [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The position in the arena, for side tables. In a tree that was built and not edited it is the preorder number.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    label_start: u32,
    label_end: u32,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    is_word: bool,
}

impl Node {
    /// An unattached node.
    #[inline(always)]
    fn new(label: Range<usize>, is_word: bool) -> Self {
        let (label_start, label_end) = (label.start as u32, label.end as u32);
        let (parent, first_child, last_child, previous, next) = Default::default();
        Self { label_start, label_end, parent, first_child, last_child, previous, next, is_word }
    }

    #[inline(always)]
    fn window<const N: usize>(&self, labels: &[u8]) -> [u8; N] {
        let start = self.label_start as usize;
        match labels.get(start..start + N).and_then(<[u8]>::first_chunk) {
            Some(&window) => window,
            None => padded(&labels[start..]),
        }
    }
}

/// An ordered labelled tree with at least one node. It is parsed, printed and serialised as one line of brackets.
#[derive(Clone)]
pub struct Tree {
    nodes: Vec<Node>,
    labels: String,
    root: NodeId,
    /// Whether the arena holds just the tree, in preorder, so that a walk need not follow links.
    is_in_preorder: bool,
    /// Whether `labels` starts with the tree as it is written, unless it has left preorder since.
    is_as_written: bool,
    /// How many of the first nodes are watched, and which of those have changed.
    n_watched: usize,
    changed: Vec<NodeId>,
}

impl Tree {
    /// A tree of one childless phrase.
    pub fn new(label: &str) -> Self {
        let mut tree = Self::without_nodes();
        tree.new_phrase(label);
        tree
    }

    fn without_nodes() -> Self {
        let (nodes, labels, changed) = Default::default();
        Self {
            nodes,
            labels,
            root: NodeId::from_index(0),
            is_in_preorder: false,
            is_as_written: false,
            n_watched: 0,
            changed,
        }
    }

    #[inline]
    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    #[inline]
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// The size a side table needs: detached nodes count.
    #[inline]
    pub fn arena_len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn label(&self, node: NodeId) -> &str {
        let node = self.node(node);
        &self.labels[node.label_start as usize..node.label_end as usize]
    }

    /// Quicker than [`label`](Self::label), which checks that it cuts between characters.
    #[inline]
    pub fn label_bytes(&self, node: NodeId) -> &[u8] {
        let node = self.node(node);
        &self.labels.as_bytes()[node.label_start as usize..node.label_end as usize]
    }

    /// In bytes.
    #[inline]
    pub fn label_length(&self, node: NodeId) -> usize {
        let node = self.node(node);
        (node.label_end - node.label_start) as usize
    }

    /// A quick test that rules out most trees.
    pub(crate) fn may_have_label_with(&self, text: &str) -> bool {
        self.labels.contains(text)
    }

    /// A subtree in brackets, if the tree was read from just that and has not been edited.
    #[inline]
    pub(crate) fn as_written(&self, top: NodeId) -> Option<&str> {
        let right_edge = std::iter::successors(Some(top), |&node| self.last_child(node));
        let (n_phrases, last) =
            (self.is_as_written && self.is_in_preorder).then(|| right_edge.enumerate().last())??;
        let (first, last) = (self.node(top), self.node(last));
        Some(&self.labels[first.label_start as usize - n_phrases.min(1)..last.label_end as usize + n_phrases])
    }

    /// The first bytes of a label, got with no branch on its length. Those past its end mean nothing.
    #[inline(always)]
    pub(crate) fn label_window<const N: usize>(&self, node: NodeId) -> [u8; N] {
        self.node(node).window(self.labels.as_bytes())
    }

    /// The [`label_window`](Self::label_window) of each node in a run of the arena.
    #[inline(always)]
    pub(crate) fn label_windows<const N: usize>(&self, run: Range<usize>) -> impl DoubleEndedIterator<Item = [u8; N]> {
        let labels = self.labels.as_bytes();
        self.nodes[run].iter().map(move |node| node.window(labels))
    }

    /// Brings the tree into the processor's cache. Done for several trees in a row, their waits for memory overlap.
    #[inline]
    pub fn preload(&self) {
        const LINE_BYTES: usize = 64;
        let nodes = self.nodes.iter().step_by(LINE_BYTES / size_of::<Node>()).map(|node| node.label_start as u8);
        let labels = self.labels.as_bytes().iter().step_by(LINE_BYTES).copied();
        std::hint::black_box(nodes.chain(labels).fold(0, |all, byte| all | byte));
    }

    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    #[inline]
    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).first_child
    }

    #[inline]
    pub fn last_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).last_child
    }

    #[inline]
    pub fn only_child(&self, node: NodeId) -> Option<NodeId> {
        self.first_child(node).filter(|&child| self.next_sibling(child).is_none())
    }

    #[inline]
    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).previous
    }

    #[inline]
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next
    }

    /// Whether the node is a bare token. The childless phrase `(HYPH )` is a leaf but not a word.
    #[inline]
    pub fn is_word(&self, node: NodeId) -> bool {
        self.node(node).is_word
    }

    #[inline]
    pub fn is_leaf(&self, node: NodeId) -> bool {
        self.first_child(node).is_none()
    }

    /// Whether the node is a tag over one word.
    #[inline]
    pub fn is_preterminal(&self, node: NodeId) -> bool {
        self.only_child(node).is_some_and(|child| self.is_word(child))
    }

    /// For a tree that is about to be written. Binarising a flat phrase adds a level for each child.
    pub fn check_depth(&self) -> Result<(), TooDeep> {
        if self.arena_len() <= MAX_DEPTH {
            return Ok(());
        }
        let depths = self.walk(self.root).scan(0, |depth, step| {
            match step {
                Step::Enter(node) => *depth += usize::from(!self.is_word(node)),
                Step::Leave(node) => *depth -= usize::from(!self.is_word(node)),
            }
            Some(*depth)
        });
        depths.max().filter(|&depth| depth > MAX_DEPTH).map_or(Ok(()), |depth| Err(TooDeep(depth)))
    }

    /// The half-open range of counted leaves under each node, by [`NodeId::index`].
    pub fn spans(&self, mut counts: impl FnMut(NodeId) -> bool) -> Vec<(usize, usize)> {
        let mut spans = vec![(0, 0); self.arena_len()];
        let mut position = 0;
        for step in self.walk(self.root) {
            match step {
                Step::Enter(node) => {
                    spans[node.index()].0 = position;
                    position += usize::from(self.is_leaf(node) && counts(node));
                }
                Step::Leave(node) => spans[node.index()].1 = position,
            }
        }
        spans
    }
}

#[cold]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut window = [0; N];
    window[..bytes.len()].copy_from_slice(bytes);
    window
}

/// Trees are equal when they have the same shape and labels, however their arenas are laid out.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn shape(tree: &Tree) -> impl Iterator<Item = Option<(&str, bool)>> {
            tree.walk(tree.root).map(|step| match step {
                Step::Enter(node) => Some((tree.label(node), tree.is_word(node))),
                Step::Leave(_) => None,
            })
        }
        shape(self).eq(shape(other))
    }
}

impl Eq for Tree {}
