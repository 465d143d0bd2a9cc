//! Traversals. None recurses, so depth costs no stack.

use std::iter::successors;

use super::{NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Tree {
    /// The first or the last child.
    #[inline]
    pub fn end_child(&self, node: NodeId, side: Side) -> Option<NodeId> {
        if side == Side::Left { self.first_child(node) } else { self.last_child(node) }
    }

    /// The previous or the next sibling.
    #[inline]
    pub fn sibling(&self, node: NodeId, side: Side) -> Option<NodeId> {
        if side == Side::Left { self.previous_sibling(node) } else { self.next_sibling(node) }
    }

    /// The children, starting at the given side.
    #[inline]
    pub fn children_from(&self, node: NodeId, side: Side) -> impl Iterator<Item = NodeId> {
        successors(self.end_child(node, side), move |&child| self.sibling(child, side.opposite()))
    }

    #[inline]
    pub fn children(&self, node: NodeId) -> Children<'_> {
        Children { tree: self, front: self.first_child(node), back: self.last_child(node) }
    }

    /// The parent, its parent, and so on.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.parent(node), |&node| self.parent(node))
    }

    /// The node and everything under it, parents first.
    #[inline]
    pub fn preorder(&self, top: NodeId) -> Preorder<'_> {
        Preorder { tree: self, top, next: Some(top), end: self.preorder_range(top).map(|range| range.end) }
    }

    /// The indices of the node and everything under it, if they are in preorder, as they are until a tree is edited.
    #[inline]
    pub fn preorder_range(&self, top: NodeId) -> Option<std::ops::Range<usize>> {
        let end = || self.after_subtree(top, self.root).map_or(self.arena_len(), NodeId::index);
        self.is_in_preorder.then(|| top.index()..end())
    }

    /// The node and everything under it, children first.
    pub fn postorder(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.walk(top).filter_map(|step| match step {
            Step::Enter(_) => None,
            Step::Leave(node) => Some(node),
        })
    }

    /// Enters and leaves the node and everything under it.
    #[inline]
    pub fn walk(&self, top: NodeId) -> Walk<'_> {
        Walk { tree: self, top, next: Some(Step::Enter(top)) }
    }

    /// Words, empty elements and childless phrases, from left to right.
    pub fn leaves(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.preorder(top).filter(|&node| self.is_leaf(node))
    }

    /// The node after `node`'s subtree in a preorder walk of `top`.
    #[inline]
    pub fn after_subtree(&self, mut node: NodeId, top: NodeId) -> Option<NodeId> {
        while node != top {
            if let Some(next) = self.next_sibling(node) {
                return Some(next);
            }
            node = self.parent(node)?;
        }
        None
    }
}

#[derive(Clone)]
pub struct Children<'a> {
    tree: &'a Tree,
    front: Option<NodeId>,
    back: Option<NodeId>,
}

impl Iterator for Children<'_> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let node = self.front?;
        self.front = if self.front == self.back { None } else { self.tree.next_sibling(node) };
        Some(node)
    }
}

impl DoubleEndedIterator for Children<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<NodeId> {
        let node = self.front.and(self.back)?;
        if self.front == self.back {
            self.front = None;
        }
        self.back = self.tree.previous_sibling(node);
        Some(node)
    }
}

#[derive(Clone)]
pub struct Preorder<'a> {
    tree: &'a Tree,
    top: NodeId,
    next: Option<NodeId>,
    /// Where the walk ends in the arena, if it need not follow links.
    end: Option<usize>,
}

impl Iterator for Preorder<'_> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let node = self.next?;
        self.next = match self.end {
            Some(end) => (node.index() + 1 < end).then(|| NodeId::from_index(node.index() + 1)),
            None => self.tree.first_child(node).or_else(|| self.tree.after_subtree(node, self.top)),
        };
        Some(node)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Enter(NodeId),
    Leave(NodeId),
}

#[derive(Clone)]
pub struct Walk<'a> {
    tree: &'a Tree,
    top: NodeId,
    next: Option<Step>,
}

impl Iterator for Walk<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let step = self.next?;
        let tree = self.tree;
        self.next = match step {
            Step::Enter(node) => Some(tree.first_child(node).map_or(Step::Leave(node), Step::Enter)),
            Step::Leave(node) if node == self.top => None,
            Step::Leave(node) => tree.next_sibling(node).map(Step::Enter).or(tree.parent(node).map(Step::Leave)),
        };
        Some(step)
    }
}
