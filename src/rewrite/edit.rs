//! Tsurgeon's edits, and what each does to a tree.

use std::borrow::Cow;

use super::fragment::Fragment;
use super::relabel::{Relabel, Spellings};
use super::{Fault, dependency, features};
use crate::pattern::{Match, label_as_read, spelt_like};
use crate::penn;
use crate::tree::{NodeId, Place, Tree};

/// The edits of one rule. They refer to nodes by slot: a position in `names`, where the pattern's own come first.
#[derive(Debug)]
pub struct Edits {
    pub edits: Vec<Edit>,
    pub names: Vec<String>,
}

#[derive(Debug)]
pub enum Edit {
    Delete(usize),
    Prune(usize),
    Excise { top: usize, bottom: usize },
    Relabel(usize, Relabel),
    Coindex(Vec<usize>),
    Insert(Piece, Position),
    Move { node: usize, to: Position, prunes: bool },
    Replace(usize, Vec<Piece>),
    CreateSubtree { fragment: Fragment, ends: [usize; 2] },
    Adjoin(Fragment, usize),
    AdjoinToHead(Fragment, usize),
    AdjoinToFoot(Fragment, usize),
    Set(usize, Relabel),
    Fold(usize),
    Link { relation: Relabel, head: usize, dependent: usize },
    If { node: usize, exists: bool, then: Vec<Edit> },
}

#[derive(Debug)]
pub enum Piece {
    CopyOf(usize),
    New(Fragment),
    /// Its names stay with a tree that is never attached, as in Tsurgeon's `replace`.
    CopyOfNew(Fragment),
}

#[derive(Clone, Copy, Debug)]
pub struct Position(pub Relation, pub usize);

#[derive(Clone, Copy, Debug)]
pub enum Relation {
    LeftSister,
    RightSister,
    Child(usize),
    ChildFromEnd(usize),
}

/// Why work on a tree ends early.
pub enum Stop {
    Deleted,
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Edit {
    /// Whether the nodes that it leaves in the tree stay in their order.
    fn keeps_order(&self) -> bool {
        match self {
            Self::Delete(_) | Self::Prune(_) | Self::Relabel(..) | Self::Coindex(_) | Self::Set(..) => true,
            Self::Excise { top, bottom } => top == bottom,
            Self::If { then, .. } => then.iter().all(Self::keeps_order),
            _ => false,
        }
    }
}

impl Edits {
    pub fn keep_order(&self) -> bool {
        self.edits.iter().all(Edit::keeps_order)
    }

    /// `nodes` has a place for each slot, and gains the nodes that the edits make.
    pub fn apply(
        &self,
        tree: &mut Tree,
        found: &Match,
        nodes: &mut [Option<NodeId>],
        max_nodes: usize,
        spellings: &mut Spellings,
    ) -> Result<(), Stop> {
        Editor { tree, found, nodes, names: &self.names, max_nodes, spellings }.apply_all(&self.edits)
    }
}

struct Editor<'a> {
    tree: &'a mut Tree,
    found: &'a Match,
    nodes: &'a mut [Option<NodeId>],
    names: &'a [String],
    max_nodes: usize,
    spellings: &'a mut Spellings,
}

impl Editor<'_> {
    fn apply_all(&mut self, edits: &[Edit]) -> Result<(), Stop> {
        edits.iter().try_for_each(|edit| {
            self.apply(edit)?;
            if self.tree.arena_len() > self.max_nodes { Err(Fault::Endless.into()) } else { Ok(()) }
        })
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), Stop> {
        match edit {
            Edit::Delete(node) => self.delete(self.node(*node)?).map(drop)?,
            Edit::Prune(node) => self.prune(self.node(*node)?)?,
            Edit::Excise { top, bottom } => self.excise(self.node(*top)?, self.node(*bottom)?)?,
            Edit::Relabel(node, relabel) => self.relabel(self.node(*node)?, relabel)?,
            Edit::Coindex(nodes) => {
                let index = self.highest_index().saturating_add(1);
                for &node in nodes {
                    let node = self.node(node)?;
                    self.tree.set_label(node, &format!("{}-{index}", self.tree.label(node)));
                }
            }
            Edit::Insert(piece, position) => {
                let node = self.build(piece)?;
                self.tree.attach(node, self.place(*position)?);
            }
            Edit::Move { node, to, prunes } => self.move_node(*node, *to, *prunes)?,
            Edit::Replace(old, pieces) => self.replace(self.node(*old)?, pieces)?,
            Edit::CreateSubtree { fragment, ends } => self.create_subtree(fragment, *ends)?,
            Edit::Adjoin(fragment, target) => {
                let (target, (top, foot)) = (self.node(*target)?, fragment.build(self.tree, self.nodes));
                self.move_children(target, foot);
                self.tree.replace(target, top);
            }
            Edit::AdjoinToHead(fragment, target) => {
                let (target, (top, foot)) = (self.node(*target)?, fragment.build(self.tree, self.nodes));
                self.move_children(target, foot);
                self.move_children(top, target);
            }
            Edit::AdjoinToFoot(fragment, target) => {
                let (target, (top, foot)) = (self.node(*target)?, fragment.build(self.tree, self.nodes));
                self.tree.replace(target, top);
                self.tree.replace(foot, target);
            }
            Edit::Set(node, feature) => {
                let (node, feature) = (self.node(*node)?, self.spell(feature, "")?);
                let (key, value) = feature.split_once('=').unwrap_or((&feature, ""));
                features::set(self.tree, node, key, value);
            }
            Edit::Fold(top) => dependency::fold(self.tree, self.node(*top)?),
            Edit::Link { relation, head, dependent } => {
                let (relation, head, dependent) =
                    (self.spell(relation, "")?, self.node(*head)?, self.node(*dependent)?);
                dependency::link(self.tree, &relation, head, dependent);
            }
            Edit::If { node, exists, then } if self.nodes[*node].is_some() == *exists => self.apply_all(then)?,
            Edit::If { .. } => {}
        }
        Ok(())
    }

    fn node(&self, slot: usize) -> Result<NodeId, Fault> {
        let name = &self.names[slot];
        let unmatched =
            || Fault::Impossible(format!("`{name}` matched no node; guard the edit with `if exists {name}`"));
        self.nodes[slot].ok_or_else(unmatched)
    }

    fn spell<'r>(&self, relabel: &'r Relabel, old: &str) -> Result<Cow<'r, str>, Fault> {
        relabel.apply(old, |slot| Ok(self.tree.label(self.node(slot)?)), self.found)
    }

    fn relabel(&mut self, node: NodeId, relabel: &Relabel) -> Result<(), Fault> {
        let label = match label_as_read(self.tree, node) {
            Cow::Borrowed(old) if let Some(new) = self.spellings.get(relabel, old) => new.into(),
            Cow::Borrowed(old) => {
                let new = self.spell(relabel, old)?;
                self.spellings.remember(relabel, old, &new);
                new
            }
            Cow::Owned(old) => spelt_like(&self.spell(relabel, &old)?, self.tree.label(node)).into(),
        };
        self.tree.set_label(node, &penn::escape(&label));
        Ok(())
    }

    /// Returns the former parent.
    fn delete(&mut self, node: NodeId) -> Result<Option<NodeId>, Stop> {
        if node == self.tree.root() {
            return Err(Stop::Deleted);
        }
        let parent = self.tree.parent(node);
        self.tree.detach(node);
        // Tsurgeon knows no childless phrases: one that loses its last child is a bare label.
        parent.inspect(|&parent| self.tree.make_word_if_leaf(parent));
        Ok(parent)
    }

    fn prune(&mut self, mut node: NodeId) -> Result<(), Stop> {
        while let Some(parent) = self.delete(node)?.filter(|&parent| self.tree.is_leaf(parent)) {
            node = parent;
        }
        Ok(())
    }

    fn excise(&mut self, top: NodeId, mut bottom: NodeId) -> Result<(), Stop> {
        if top == self.tree.root() {
            self.tree.set_root(self.tree.only_child(bottom).ok_or(Stop::Deleted)?);
        } else if self.tree.parent(top).is_some() {
            if !self.dominates(top, bottom) {
                bottom = self.copy(bottom);
            }
            while let Some(child) = self.tree.first_child(bottom) {
                self.tree.attach(child, Place::Before(top));
            }
            self.delete(top)?;
        }
        Ok(())
    }

    fn move_node(&mut self, slot: usize, to: Position, prunes: bool) -> Result<(), Stop> {
        let node = self.node(slot)?;
        if self.dominates(node, self.node(to.1)?) {
            return Err(Fault::Impossible(format!("it moves `{}` into itself", self.names[slot])).into());
        }
        let parent = self.tree.parent(node);
        // Positions count the children that are left once the node is gone.
        self.delete(node)?;
        self.tree.attach(node, self.place(to)?);
        parent.filter(|&parent| prunes && self.tree.is_leaf(parent)).map_or(Ok(()), |parent| self.prune(parent))
    }

    fn replace(&mut self, old: NodeId, pieces: &[Piece]) -> Result<(), Fault> {
        if old == self.tree.root() {
            let root = match pieces {
                [Piece::CopyOf(node)] => self.node(*node)?,
                [Piece::New(new) | Piece::CopyOfNew(new)] => new.build(self.tree, self.nodes).0,
                _ => return Err(Fault::impossible("it replaces the root with more than one node")),
            };
            self.tree.set_root(root);
        } else if let Some(parent) = self.tree.parent(old) {
            let place = self.tree.next_sibling(old).map_or(Place::LastChildOf(parent), Place::Before);
            self.tree.detach(old);
            for piece in pieces {
                let node = self.build(piece)?;
                self.tree.attach(node, place);
            }
        }
        Ok(())
    }

    fn create_subtree(&mut self, fragment: &Fragment, [first, last]: [usize; 2]) -> Result<(), Fault> {
        let ends = [self.node(first)?, self.node(last)?];
        if self.tree.parent(ends[0]) != self.tree.parent(ends[1]) {
            let (first, last) = (&self.names[first], &self.names[last]);
            return Err(Fault::Impossible(format!("`{first}` and `{last}` are not sisters")));
        }
        let mut rightwards = std::iter::successors(Some(ends[0]), |&node| self.tree.next_sibling(node));
        let [first, last] = if rightwards.any(|node| node == ends[1]) { ends } else { [ends[1], ends[0]] };
        let span = self.tree.wrap(first, last, "");
        let (top, foot) = fragment.build(self.tree, self.nodes);
        self.move_children(span, foot);
        self.tree.replace(span, top);
        Ok(())
    }

    fn place(&self, Position(relation, slot): Position) -> Result<Place, Fault> {
        let (anchor, name) = (self.node(slot)?, &self.names[slot]);
        let mut children = self.tree.children(anchor);
        match relation {
            Relation::LeftSister | Relation::RightSister if self.tree.parent(anchor).is_none() => {
                return Err(Fault::Impossible(format!("`{name}` has no parent, so it can have no sister")));
            }
            Relation::LeftSister => Some(Place::Before(anchor)),
            Relation::RightSister => Some(Place::After(anchor)),
            Relation::Child(0 | 1) => Some(Place::FirstChildOf(anchor)),
            Relation::Child(n) => children.nth(n - 2).map(Place::After),
            Relation::ChildFromEnd(0) => None,
            Relation::ChildFromEnd(n) => {
                Some(children.nth_back(n - 1).map_or(Place::FirstChildOf(anchor), Place::After))
            }
        }
        .ok_or_else(|| Fault::Impossible(format!("`{name}` has too few children for that position")))
    }

    fn build(&mut self, piece: &Piece) -> Result<NodeId, Fault> {
        Ok(match piece {
            Piece::CopyOf(node) => self.copy(self.node(*node)?),
            Piece::New(fragment) => fragment.build(self.tree, self.nodes).0,
            Piece::CopyOfNew(fragment) => {
                let (original, _) = fragment.build(self.tree, self.nodes);
                self.copy(original)
            }
        })
    }

    fn copy(&mut self, node: NodeId) -> NodeId {
        let copy = self.tree.subtree(node);
        self.tree.graft(&copy, copy.root())
    }

    fn move_children(&mut self, from: NodeId, to: NodeId) {
        while let Some(child) = self.tree.first_child(from).filter(|_| from != to) {
            self.tree.attach(child, Place::LastChildOf(to));
        }
    }

    fn dominates(&self, top: NodeId, node: NodeId) -> bool {
        node == top || self.tree.ancestors(node).any(|ancestor| ancestor == top)
    }

    /// As in Tsurgeon, any label or word that ends in a hyphen and digits counts.
    fn highest_index(&self) -> u64 {
        let index = |node| {
            let (stem, digits) = self.tree.label(node).rsplit_once('-')?;
            digits.parse().ok().filter(|_| !stem.is_empty() && !digits.starts_with('+'))
        };
        self.tree.preorder(self.tree.root()).filter_map(index).max().unwrap_or(0)
    }
}
