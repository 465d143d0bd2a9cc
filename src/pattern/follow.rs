//! The order in which Tregex tries the nodes that each relation leads to.

use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::description::Description;
use super::label::Initials;
use super::machine::{Flow, Machine, Stop};
use super::relation::{Path, Reach, Relation};
use crate::tree::{NodeId, Side, Tree};

impl Machine<'_> {
    /// Offers `visit` each node that the relation leads to from `node`, except perhaps some that cannot fit.
    #[inline]
    pub(super) fn related(
        &mut self,
        relation: &Relation,
        description: &Description,
        node: NodeId,
        mut visit: impl FnMut(&mut Self, NodeId) -> Flow,
    ) -> Flow {
        let tree = self.tree;
        let mut visit_one = |candidate| visit(self, candidate);
        match *relation {
            Relation::Itself => visit_one(node),
            Relation::Children => {
                successors(tree.first_child(node), |&child| tree.next_sibling(child)).try_for_each(visit_one)
            }
            Relation::Parent => tree.parent(node).map_or(Ok(()), visit_one),
            Relation::Descendants => match description.initials().zip(tree.preorder_range(node)) {
                Some((initials, range)) => self.sift(initials, range.start + 1..range.end, visit),
                None => tree.preorder(node).skip(1).try_for_each(visit_one),
            },
            Relation::Ancestors => tree.ancestors(node).try_for_each(visit_one),
            Relation::Sisters => {
                let first = tree.parent(node).and_then(|parent| tree.first_child(parent));
                let row = successors(first, |&sister| tree.next_sibling(sister));
                row.filter(|&sister| sister != node).try_for_each(visit_one)
            }
            Relation::NextSister(side) => tree.sibling(node, side).map_or(Ok(()), visit_one),
            _ => self.related_rarely(relation, node, &mut visit),
        }
    }

    /// Offers `visit` the admitted nodes in a run of the arena. The others count against the budget too.
    #[inline]
    fn sift(
        &mut self,
        initials: &Initials,
        run: Range<usize>,
        mut visit: impl FnMut(&mut Self, NodeId) -> Flow,
    ) -> Flow {
        let mut n_passed = run.start;
        initials.try_each_in(self.tree, run.clone(), |node| {
            self.budget.spend((node.index() - std::mem::replace(&mut n_passed, node.index() + 1)) as u64)?;
            visit(self, node)
        })?;
        Ok(self.budget.spend((run.end - n_passed) as u64)?)
    }

    /// Kept apart so that the loops of the commonest relations stay small.
    fn related_rarely(
        &mut self,
        relation: &Relation,
        node: NodeId,
        visit: &mut dyn FnMut(&mut Self, NodeId) -> Flow,
    ) -> Flow {
        let tree = self.tree;
        let parent = tree.parent(node);
        let mut visit_all = |candidates: &mut dyn Iterator<Item = NodeId>| {
            for candidate in candidates {
                visit(self, candidate)?;
            }
            Ok(())
        };
        match *relation {
            Relation::Anywhere => visit_all(&mut tree.preorder(tree.root())),
            Relation::ItselfOrChildren => visit_all(&mut [node].into_iter().chain(tree.children(node))),
            Relation::Child(side, index) => visit_all(&mut tree.children_from(node, side).nth(index).into_iter()),
            Relation::ParentAt(side, index) => visit_all(
                &mut parent.into_iter().filter(|&parent| tree.children_from(parent, side).nth(index) == Some(node)),
            ),
            Relation::Leaves => visit_all(&mut tree.leaves(node).filter(|&leaf| leaf != node)),
            Relation::Leaf(side, index) => visit_all(&mut leaves_from(tree, node, side).nth(index).into_iter()),
            Relation::SistersOn(side) => {
                let row = parent.into_iter().flat_map(|parent| tree.children_from(parent, side));
                visit_all(&mut row.take_while(|&sister| sister != node))
            }
            Relation::Beyond(side) => {
                let line: SmallVec<[NodeId; 32]> = successors(Some(node), |&node| tree.parent(node)).collect();
                let sisters = |&node| successors(tree.sibling(node, side), move |&sister| tree.sibling(sister, side));
                visit_all(&mut line.iter().rev().flat_map(sisters).flat_map(|sister| tree.preorder(sister)))
            }
            Relation::Adjacent(side) => {
                visit_all(&mut successors(neighbour(tree, node, side), |&next| tree.end_child(next, side.opposite())))
            }
            _ => self.related_by_path(relation, node, visit),
        }
    }

    /// The relations whose steps consult the head rules or a description.
    fn related_by_path(
        &mut self,
        relation: &Relation,
        node: NodeId,
        visit: &mut dyn FnMut(&mut Self, NodeId) -> Flow,
    ) -> Flow {
        let tree = self.tree;
        match relation {
            Relation::Down(path, reach) | Relation::Up(path, reach) => {
                let step = |machine: &mut Self, node| match relation {
                    Relation::Down(..) => machine.child_on(*path, node),
                    _ => tree.parent(node).filter(|&parent| machine.child_on(*path, parent) == Some(node)),
                };
                let mut current = node;
                while let Some(next) = step(self, current) {
                    visit(self, next)?;
                    if *reach == Reach::One {
                        break;
                    }
                    current = next;
                }
            }
            Relation::ChainDown(via) => {
                let mut next = tree.first_child(node);
                while let Some(current) = next {
                    visit(self, current)?;
                    let child = if self.fits(via, current)? { tree.first_child(current) } else { None };
                    next = child.or_else(|| tree.after_subtree(current, node));
                }
            }
            Relation::ChainUp(via) => {
                for ancestor in tree.ancestors(node) {
                    visit(self, ancestor)?;
                    if !self.fits(via, ancestor)? {
                        break;
                    }
                }
            }
            Relation::ChainAcross(side, via) => {
                self.chained_across(node, *side, via)?.into_iter().rev().try_for_each(|found| visit(self, found))?
            }
            _ => unreachable!("the other relations are followed above"),
        }
        Ok(())
    }

    fn child_on(&mut self, path: Path, node: NodeId) -> Option<NodeId> {
        match path {
            Path::Edge(side) => self.tree.end_child(node, side),
            Path::Unary => self.tree.only_child(node),
            Path::Head => self.head_child(node),
        }
    }

    /// The nodes of `.+` or `,+`, each once, in the order of a depth-first search.
    fn chained_across(&mut self, node: NodeId, side: Side, via: &Description) -> Result<Vec<NodeId>, Stop> {
        let tree = self.tree;
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending: Vec<_> = neighbour(tree, node, side).into_iter().collect();
        while let Some(next) = pending.pop() {
            found.push(next);
            pending.extend(tree.end_child(next, side.opposite()));
            if self.fits(via, next)? {
                pending.extend(neighbour(tree, next, side).filter(|&further| seen.insert(further)));
            }
        }
        Ok(found)
    }
}

/// The highest node that touches this one on the given side.
fn neighbour(tree: &Tree, node: NodeId, side: Side) -> Option<NodeId> {
    successors(Some(node), |&node| tree.parent(node)).find_map(|node| tree.sibling(node, side))
}

/// The leaves strictly under a node, starting at the given side.
fn leaves_from(tree: &Tree, top: NodeId, side: Side) -> impl Iterator<Item = NodeId> {
    let end_leaf = move |node| successors(node, |&node| tree.end_child(node, side)).last();
    successors(end_leaf(tree.end_child(top, side)), move |&leaf| {
        let mut line = successors(Some(leaf), |&node| tree.parent(node)).take_while(|&node| node != top);
        end_leaf(line.find_map(|node| tree.sibling(node, side.opposite())))
    })
}
