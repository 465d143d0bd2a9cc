//! Building trees in preorder.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Node, NodeId, Tree};

/// Builds trees in preorder, one after another, in the same memory.
pub struct Builder {
    tree: Tree,
    /// The number of open phrases.
    depth: usize,
    /// After a place for the root's parent, the last node at each depth of the tree's right edge.
    edge: Vec<Option<NodeId>>,
}

impl Default for Builder {
    fn default() -> Self {
        Self { tree: Tree::without_nodes(), depth: 0, edge: Vec::new() }
    }
}

impl Builder {
    /// For a tree of about the size of another.
    pub(crate) fn with_room_for(other: &Tree) -> Self {
        let (nodes, labels) = (Vec::with_capacity(other.nodes.len() + 2), String::with_capacity(other.labels.len()));
        Self { tree: Tree { nodes, labels, ..Tree::without_nodes() }, ..Self::default() }
    }

    /// Opens a phrase. With none open, it is the root of a new tree.
    #[inline]
    pub fn open(&mut self, label: &str) {
        self.add(label, false);
        self.depth += 1;
    }

    #[inline]
    pub fn word(&mut self, label: &str) {
        self.add(label, true);
    }

    #[inline]
    fn add(&mut self, label: &str, is_word: bool) {
        if self.depth == 0 {
            self.restart();
        }
        let (n_nodes, label) = (self.tree.nodes.len(), self.tree.store_label(label));
        self.tree.nodes.push(Node::new(0..0, is_word));
        self.edge.resize(self.edge.len().max(self.depth + 3), None);
        Filler { arena: &mut self.tree.nodes, edge: &mut self.edge, n_nodes }.add(self.depth, label, is_word);
    }

    /// Builds a whole tree whose labels lie in a text, which is copied all at once. `add_nodes` says whether the text is
    /// just as the tree would be written.
    #[inline(always)]
    pub(crate) fn fill(&mut self, text: &str, max_nodes: usize, add_nodes: impl FnOnce(&mut Filler) -> bool) {
        self.tree.nodes.resize(max_nodes, Node::new(0..0, false));
        self.edge.resize(self.edge.len().max(max_nodes + 2), None);
        self.edge[1] = None;
        let mut filler = Filler { arena: &mut self.tree.nodes, edge: &mut self.edge, n_nodes: 0 };
        let (is_as_written, n_nodes) = (add_nodes(&mut filler), filler.n_nodes);
        self.tree.nodes.truncate(n_nodes);
        self.tree.labels.clear();
        // The padding keeps the windows of the last labels on their quick path.
        self.tree.labels.extend([text, "                "]);
        (self.tree.root, self.tree.is_in_preorder, self.tree.is_as_written) =
            (NodeId::from_index(0), true, is_as_written);
    }

    /// Gives up the tree under construction.
    pub fn restart(&mut self) {
        self.depth = 0;
        self.edge.iter_mut().take(2).for_each(|node| *node = None);
        self.tree.nodes.clear();
        self.tree.labels.clear();
        self.tree.is_as_written = false;
        (self.tree.root, self.tree.is_in_preorder) = (NodeId::from_index(0), true);
    }

    /// Closes the innermost open phrase.
    #[inline]
    pub fn close(&mut self) {
        self.close_many(1);
    }

    #[inline(always)]
    pub(crate) fn close_many(&mut self, n_phrases: usize) {
        self.depth = self.depth.saturating_sub(n_phrases);
    }

    /// Closes every open phrase and lends the tree, which the next [`open`](Self::open) overwrites.
    ///
    /// # Panics
    /// If nothing was added.
    pub fn tree(&mut self) -> &mut Tree {
        assert!(!self.tree.nodes.is_empty(), "a tree has a root");
        self.depth = 0;
        &mut self.tree
    }

    /// As [`tree`](Self::tree), for keeps.
    pub fn finish(mut self) -> Tree {
        self.tree();
        self.tree
    }
}

/// An arena that has room for the nodes to come.
pub(crate) struct Filler<'a> {
    arena: &'a mut [Node],
    edge: &'a mut [Option<NodeId>],
    n_nodes: usize,
}

impl Filler<'_> {
    /// Adds a node under so many phrases. A tree's shape cannot be predicted, so nothing here branches on it.
    #[inline(always)]
    pub fn add(&mut self, depth: usize, label: Range<usize>, is_word: bool) {
        let [parent, sister, child] = self.edge[depth..].first_chunk_mut().expect("the edge has room");
        let id = NodeId::from_index(self.n_nodes);
        let (parent, previous) = (*parent, sister.replace(id));
        *child = None;
        // A first child is made its own sister, which the next line undoes.
        self.arena[select_unpredictable(previous.is_some(), previous, Some(id)).unwrap_or(id).index()].next = Some(id);
        self.arena[self.n_nodes] = Node { parent, previous, ..Node::new(label, is_word) };
        self.n_nodes += 1;
        if let Some(parent) = parent {
            let above = &mut self.arena[parent.index()];
            (above.first_child, above.last_child) = (Some(NodeId::from_index(parent.index() + 1)), Some(id));
        }
    }
}
