//! Building trees in preorder.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Node, NodeId, Tree};

/// Builds trees in preorder, one after another, in the same memory.
pub struct Builder {
    tree: Tree,
    open: Vec<NodeId>,
}

impl Default for Builder {
    fn default() -> Self {
        Self { tree: Tree::without_nodes(), open: Vec::new() }
    }
}

impl Builder {
    /// Opens a phrase. With none open, it is the root of a new tree.
    #[inline]
    pub fn open(&mut self, label: &str) {
        let label = self.store(label);
        self.open_range(label, 0..0);
    }

    #[inline]
    pub fn word(&mut self, label: &str) {
        let label = self.store(label);
        self.word_range(label);
    }

    fn store(&mut self, label: &str) -> Range<usize> {
        if self.open.is_empty() {
            self.restart();
        }
        self.tree.store_label(label)
    }

    /// Opens a phrase, and puts a word in it unless that range is empty. The ranges are of the text that
    /// [`keep_text`](Self::keep_text) will be given, so that a reader copies a tree's labels all at once.
    ///
    /// A tree's shape cannot be predicted, so nothing here branches on it.
    #[inline(always)]
    pub(crate) fn open_range(&mut self, label: Range<usize>, word: Range<usize>) {
        let (index, has_word) = (self.tree.nodes.len(), !word.is_empty());
        let id = NodeId::from_index(index);
        let child = select_unpredictable(has_word, Some(NodeId::from_index(index + 1)), None);
        self.tree.nodes.extend([
            Node { first_child: child, last_child: child, ..Node::new(label, false) },
            Node { parent: Some(id), ..Node::new(word, true) },
        ]);
        self.tree.nodes.truncate(index + 1 + usize::from(has_word));
        self.link(id);
        self.open.push(id);
    }

    #[inline]
    pub(crate) fn word_range(&mut self, word: Range<usize>) {
        self.tree.nodes.push(Node::new(word, true));
        self.link(NodeId::from_index(self.tree.nodes.len() - 1));
    }

    pub(crate) fn keep_text(&mut self, text: &str) {
        // The padding keeps the windows of the last labels on their quick path.
        self.tree.labels.extend([text, "                "]);
    }

    #[inline(always)]
    fn link(&mut self, id: NodeId) {
        let Some(&parent_id) = self.open.last() else { return };
        let nodes = &mut self.tree.nodes[..];
        let parent = &mut nodes[parent_id.index()];
        let previous = parent.last_child.replace(id);
        parent.first_child = Some(NodeId::from_index(parent_id.index() + 1));
        // A first child is made its own sister, which the last line undoes.
        let sister = select_unpredictable(previous.is_some(), previous, Some(id));
        nodes[sister.unwrap_or(id).index()].next = Some(id);
        let node = &mut nodes[id.index()];
        (node.parent, node.previous, node.next) = (Some(parent_id), previous, None);
    }

    /// Gives up the tree under construction.
    pub fn restart(&mut self) {
        self.open.clear();
        self.tree.nodes.clear();
        self.tree.labels.clear();
        (self.tree.root, self.tree.is_in_preorder) = (NodeId::from_index(0), true);
    }

    /// Closes the innermost open phrase.
    #[inline]
    pub fn close(&mut self) {
        self.close_many(1);
    }

    #[inline(always)]
    pub(crate) fn close_many(&mut self, n_phrases: usize) {
        self.open.truncate(self.open.len().saturating_sub(n_phrases));
    }

    /// Closes every open phrase and lends the tree, which the next [`open`](Self::open) overwrites.
    ///
    /// # Panics
    /// If nothing was added.
    pub fn tree(&mut self) -> &mut Tree {
        assert!(!self.tree.nodes.is_empty(), "a tree has a root");
        self.open.clear();
        &mut self.tree
    }

    /// As [`tree`](Self::tree), for keeps.
    pub fn finish(mut self) -> Tree {
        self.tree();
        self.tree
    }
}
