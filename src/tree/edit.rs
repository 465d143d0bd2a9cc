//! Building and editing trees.

use std::ops::Range;

use super::{Node, NodeId, Step, Tree};

/// Where a node is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    FirstChildOf(NodeId),
    LastChildOf(NodeId),
    Before(NodeId),
    After(NodeId),
}

impl Tree {
    #[inline]
    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }

    #[inline]
    pub(super) fn store_label(&mut self, label: &str) -> Range<usize> {
        let start = self.labels.len();
        self.labels.push_str(label);
        start..self.labels.len()
    }

    #[inline]
    fn new_node(&mut self, label: &str, is_word: bool) -> NodeId {
        let node = Node::new(self.store_label(label), is_word);
        self.nodes.push(node);
        self.is_in_preorder = false;
        NodeId::from_index(self.nodes.len() - 1)
    }

    /// Starts to watch the nodes that are not yet watched, and gives their indices.
    #[inline]
    pub(crate) fn watch_new(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.n_watched, self.nodes.len())..self.nodes.len()
    }

    /// A watched node that was relabelled, gained its first child or lost its last.
    #[inline]
    pub(crate) fn pop_changed(&mut self) -> Option<NodeId> {
        self.changed.pop()
    }

    pub(crate) fn stop_watching(&mut self) {
        self.n_watched = 0;
        self.changed.clear();
    }

    #[inline]
    fn note_change(&mut self, node: NodeId) {
        self.is_as_written = false;
        if node.index() < self.n_watched {
            self.changed.push(node);
        }
    }

    /// Saves a tree that is about to be converted from growing step by step.
    pub(crate) fn make_room(&mut self) {
        self.nodes.reserve(self.nodes.len());
        self.labels.reserve(3 * self.labels.len());
    }

    /// Makes a phrase that is not yet attached.
    pub fn new_phrase(&mut self, label: &str) -> NodeId {
        self.new_node(label, false)
    }

    /// Makes a word that is not yet attached.
    pub fn new_word(&mut self, label: &str) -> NodeId {
        self.new_node(label, true)
    }

    pub fn set_label(&mut self, node: NodeId, label: &str) {
        let range = self.store_label(label);
        self.note_change(node);
        let node = self.node_mut(node);
        (node.label_start, node.label_end) = (range.start as u32, range.end as u32);
    }

    /// Gives `to` the label of `from`, without storing it again.
    pub fn copy_label(&mut self, from: NodeId, to: NodeId) {
        let Node { label_start, label_end, .. } = *self.node(from);
        self.note_change(to);
        let node = self.node_mut(to);
        (node.label_start, node.label_end) = (label_start, label_end);
    }

    /// Turns a childless phrase into a bare token.
    pub fn make_word_if_leaf(&mut self, node: NodeId) {
        self.is_as_written = false;
        self.node_mut(node).is_word = self.is_leaf(node);
    }

    /// Makes the node the root, dropping everything outside it.
    pub fn set_root(&mut self, node: NodeId) {
        self.detach(node);
        self.root = node;
    }

    /// Takes the node and its subtree out of its parent.
    pub fn detach(&mut self, node: NodeId) {
        let node = self.node_mut(node);
        let (Some(parent), previous, next) = (node.parent.take(), node.previous.take(), node.next.take()) else {
            return;
        };
        self.link(parent, previous, next);
        if self.is_leaf(parent) {
            self.note_change(parent);
        }
    }

    /// Moves the node to a place outside its own subtree.
    ///
    /// # Panics
    /// If the place is beside a node that has no parent.
    pub fn attach(&mut self, node: NodeId, place: Place) {
        self.detach(node);
        let parent_of = |sibling| self.parent(sibling).expect("a sibling has a parent");
        let (parent, previous, next) = match place {
            Place::FirstChildOf(parent) => (parent, None, self.first_child(parent)),
            Place::LastChildOf(parent) => (parent, self.last_child(parent), None),
            Place::Before(next) => (parent_of(next), self.previous_sibling(next), Some(next)),
            Place::After(previous) => (parent_of(previous), Some(previous), self.next_sibling(previous)),
        };
        self.insert_between(node, parent, previous, next);
    }

    #[inline]
    fn insert_between(&mut self, node: NodeId, parent: NodeId, previous: Option<NodeId>, next: Option<NodeId>) {
        if self.is_leaf(parent) {
            self.note_change(parent);
        }
        self.node_mut(parent).is_word = false;
        self.node_mut(node).parent = Some(parent);
        self.link(parent, previous, Some(node));
        self.link(parent, Some(node), next);
    }

    /// Makes two children neighbours; `None` stands for an end of the row.
    #[inline]
    fn link(&mut self, parent: NodeId, left: Option<NodeId>, right: Option<NodeId>) {
        self.is_in_preorder = false;
        match left {
            Some(left) => self.node_mut(left).next = right,
            None => self.node_mut(parent).first_child = right,
        }
        match right {
            Some(right) => self.node_mut(right).previous = left,
            None => self.node_mut(parent).last_child = left,
        }
    }

    /// Puts `new` where `old` is, which may be the root. `new` may come from under `old`.
    pub fn replace(&mut self, old: NodeId, new: NodeId) {
        if old == self.root {
            self.set_root(new);
        } else if old != new && self.parent(old).is_some() {
            self.attach(new, Place::Before(old));
            self.detach(old);
        }
    }

    /// Puts the siblings from `first` to `last` under a new phrase, and returns it.
    pub fn wrap(&mut self, first: NodeId, last: NodeId, label: &str) -> NodeId {
        let phrase = self.new_phrase(label);
        let mut next = self.next_sibling(first).filter(|_| first != last);
        self.replace(first, phrase);
        self.attach(first, Place::LastChildOf(phrase));
        while let Some(node) = next {
            next = self.next_sibling(node).filter(|_| node != last);
            self.attach(node, Place::LastChildOf(phrase));
        }
        phrase
    }

    /// Copies a subtree of another tree into this arena, unattached.
    pub fn graft(&mut self, source: &Tree, top: NodeId) -> NodeId {
        let copy = self.new_node(source.label(top), source.is_word(top));
        let mut current = copy;
        for step in source.walk(top).skip(1) {
            current = match step {
                Step::Enter(node) => self.append(current, source.label(node), source.is_word(node)),
                Step::Leave(_) => self.parent(current).unwrap_or(copy),
            };
        }
        copy
    }

    /// A subtree as a tree of its own, numbered in preorder.
    pub fn subtree(&self, top: NodeId) -> Tree {
        let mut tree = Self::without_nodes();
        tree.graft(self, top);
        Self { is_in_preorder: true, ..tree }
    }

    #[inline]
    fn append(&mut self, parent: NodeId, label: &str, is_word: bool) -> NodeId {
        let node = self.new_node(label, is_word);
        self.insert_between(node, parent, self.last_child(parent), None);
        node
    }
}
