//! One pass over one tree: where its rules are tried, and in what order.

use smallvec::SmallVec;

use super::block::members;
use super::edit::Stop;
use super::memo::Memo;
use super::pass::{Action, Order, Pass};
use super::{Change, Error, Fault, Outcome};
use crate::category::Category;
use crate::pattern::Budget;
use crate::tree::{NodeId, Tree};

/// On a huge tree the limit on firings would be reached only after hours, so the nodes passed on the way count too.
const MAX_STEPS: usize = 200_000_000;

pub struct Run<'a> {
    pub pass: &'a Pass,
    pub tree: &'a mut Tree,
    pub memo: &'a mut Memo,
    pub outcome: &'a mut Outcome,
    pub explain: Option<&'a mut dyn FnMut(Change)>,
    /// The rule being tried, which takes the blame for a fault.
    pub rule: usize,
    pub budget: Budget,
    /// Whether the memo's preorder has the tree's nodes in their order, perhaps among some that were taken out.
    is_preorder_current: bool,
    n_steps: usize,
    n_firings: usize,
    max_firings: usize,
    max_nodes: usize,
}

impl Pass {
    /// `start` overrides the category that a pass of productions gives the root.
    pub fn run<'a>(
        &'a self,
        tree: &'a mut Tree,
        start: Option<Category>,
        memo: &'a mut Memo,
        outcome: &'a mut Outcome,
        explain: Option<&'a mut dyn FnMut(Change)>,
    ) -> Result<(), Error> {
        if self.rules.is_empty() {
            return Ok(());
        }
        let (max_firings, max_nodes) = (1000 + 20 * tree.arena_len(), 100_000 + 100 * tree.arena_len());
        let mut run = Run {
            pass: self,
            tree,
            memo,
            outcome,
            explain,
            rule: 0,
            budget: Budget::default(),
            is_preorder_current: false,
            n_steps: 0,
            n_firings: 0,
            max_firings,
            max_nodes,
        };
        let result = match self.order {
            Order::RuleByRule => (0..self.rules.len()).try_for_each(|rule| run.exhaust(rule)),
            Order::EachMatch => run.edit_each_match(),
            Order::TopDown | Order::BottomUp if run.may_any_match() => run.traverse(),
            Order::TopDown | Order::BottomUp => Ok(()),
            Order::Productions(default) => run.derive(start.unwrap_or(default)),
        };
        match result {
            Ok(()) => {}
            Err(Stop::Deleted) => run.outcome.deleted = true,
            Err(Stop::Fault(fault)) => return Err(Error { rule: self.rules[run.rule].to_string(), fault }),
        }
        Ok(())
    }
}

/// A node on the way from the root to the node being visited.
struct Visit {
    node: NodeId,
    /// The number of firings when the visit began.
    n_firings: usize,
}

impl Run<'_> {
    /// Tsurgeon's loop: edit at the first match, and search again from the root.
    fn exhaust(&mut self, rule: usize) -> Result<(), Stop> {
        (self.rule, self.n_steps, self.n_firings) = (rule, 0, 0);
        loop {
            self.update_preorder();
            let Some(position) = self.next_match(0)? else { return Ok(()) };
            self.n_steps += if self.keeps_order() { position } else { self.memo.preorder.len() };
            self.fire()?;
        }
    }

    /// Each rule in turn, once at each node where it matches. An edit therefore need not undo its own match.
    fn edit_each_match(&mut self) -> Result<(), Stop> {
        for rule in 0..self.pass.rules.len() {
            (self.rule, self.n_steps, self.n_firings, self.budget) = (rule, 0, 0, Budget::default());
            self.update_preorder();
            let mut start = 0;
            while let Some(position) = self.next_match(start)? {
                self.fire()?;
                start = position + 1;
            }
        }
        Ok(())
    }

    fn keeps_order(&self) -> bool {
        matches!(&self.pass.rules[self.rule].action, Action::Edits(edits) if edits.keep_order())
    }

    fn update_preorder(&mut self) {
        if !std::mem::replace(&mut self.is_preorder_current, true) {
            self.memo.preorder.clear();
            self.memo.preorder.extend(self.tree.preorder(self.tree.root()));
        }
    }

    /// The first position of the memo's preorder, from `start` on, where the rule being tried matches.
    fn next_match(&mut self, mut start: usize) -> Result<Option<usize>, Fault> {
        while let Some(position) = self.next_candidate(start) {
            let node = self.memo.preorder[position];
            if self.try_rule(node)? && self.is_in_tree(node) && self.note_match(node) {
                return Ok(Some(position));
            }
            start = position + 1;
        }
        Ok(None)
    }

    fn is_in_tree(&self, node: NodeId) -> bool {
        self.tree.ancestors(node).last().unwrap_or(node) == self.tree.root()
    }

    /// Visits every node once. An edit may change any part of the tree, so the path is checked after each.
    fn traverse(&mut self) -> Result<(), Stop> {
        let is_top_down = matches!(self.pass.order, Order::TopDown);
        let mut is_done = vec![false; self.tree.arena_len()];
        let mut path: Vec<Visit> = Vec::with_capacity(32);
        // The first of the children of the path's last node that may still need a visit.
        let mut next = Some(self.tree.root());
        loop {
            while let Some(node) = next
                && (is_done[node.index()] || self.passes_over(node, &mut is_done))
            {
                next = self.tree.next_sibling(node);
                self.n_steps += 1;
            }
            let is_entering = next.is_some();
            path.extend(next.map(|node| Visit { node, n_firings: self.n_firings }));
            let Some(&Visit { node, n_firings }) = path.last() else { return Ok(()) };
            if is_entering == is_top_down && self.has_candidates(node) && !self.settle(node, &mut path, &mut is_done)? {
                next = path.last().map_or(Some(self.tree.root()), |visit| self.tree.first_child(visit.node));
            } else if is_entering {
                next = self.tree.first_child(node);
            } else {
                is_done[node.index()] = true;
                path.pop();
                next = match path.last() {
                    Some(parent) if n_firings != self.n_firings => self.tree.first_child(parent.node),
                    _ => self.tree.next_sibling(node),
                };
            }
        }
    }

    /// Whether a node is a leaf, or a tag over one, where no rule can match. Most nodes are.
    #[inline(always)]
    fn passes_over(&mut self, node: NodeId, is_done: &mut [bool]) -> bool {
        let Some(child) = self.tree.first_child(node) else { return !self.has_candidates(node) };
        let is_tag = self.tree.is_leaf(child) & self.tree.next_sibling(child).is_none();
        is_done[node.index()] = is_tag && !(self.has_candidates(node) | self.has_candidates(child));
        is_done[node.index()]
    }

    /// Fires rules at the path's last node until none matches. If the node leaves its place, cuts the path back to
    /// what is left of it and returns false.
    fn settle(&mut self, node: NodeId, path: &mut Vec<Visit>, is_done: &mut Vec<bool>) -> Result<bool, Stop> {
        while self.find_any(node)? {
            let (parent, left, right) =
                (self.tree.parent(node), self.tree.previous_sibling(node), self.tree.next_sibling(node));
            self.fire()?;
            self.n_steps += path.len() + self.tree.children(node).count();
            is_done.resize(self.tree.arena_len(), false);
            let tree = &*self.tree;
            let is_linked = |&depth: &usize| match depth {
                0 => path[0].node == tree.root(),
                _ => tree.parent(path[depth].node) == Some(path[depth - 1].node),
            };
            let n_linked = (0..path.len()).take_while(is_linked).count();
            if n_linked == path.len() {
                continue;
            }
            path.truncate(n_linked);
            // Whatever stands in the node's place is tried, even if it was tried lower down.
            let first = match (parent, left) {
                (None, _) => Some(tree.root()),
                (Some(parent), None) => tree.first_child(parent),
                (_, Some(left)) => tree.next_sibling(left).filter(|_| tree.parent(left) == parent),
            };
            let in_place = std::iter::successors(first, |&node| tree.next_sibling(node));
            in_place.take_while(|&node| Some(node) != right).for_each(|node| is_done[node.index()] = false);
            if path.is_empty() {
                is_done[tree.root().index()] = false;
            }
            return Ok(false);
        }
        Ok(true)
    }

    fn find_any(&mut self, node: NodeId) -> Result<bool, Fault> {
        for &(block, own) in &self.pass.blocks {
            for sketch in members(block, self.candidates(block, node) & own) {
                self.rule = sketch - self.pass.run.start;
                if self.try_rule(node)? && self.note_match(node) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn try_rule(&mut self, node: NodeId) -> Result<bool, Fault> {
        self.sweep_if_due();
        Ok(self.memo.labels.matcher.is_match(&self.pass.patterns.list[self.rule], self.tree, node, &mut self.budget)?)
    }

    /// Notes the doubt of the rule being tried, and says whether the rule has edits.
    fn note_match(&mut self, node: NodeId) -> bool {
        let rule = &self.pass.rules[self.rule];
        self.outcome.doubts.note((rule.name(), rule.mark), self.tree, node);
        !matches!(rule.action, Action::Watch)
    }

    /// Edits at the match that was just found.
    fn fire(&mut self) -> Result<(), Stop> {
        let Action::Edits(edits) = &self.pass.rules[self.rule].action else { return Ok(()) };
        self.count_firing()?;
        let before = self.explain.is_some().then(|| self.tree.clone());
        let (found, n_matched) = (self.memo.labels.matcher.found(), self.pass.patterns.list[self.rule].names().len());
        let mut nodes = SmallVec::<[_; 8]>::new();
        (0..edits.names.len()).for_each(|slot| nodes.push(if slot < n_matched { found.named(slot) } else { None }));
        self.is_preorder_current &= edits.keep_order();
        let result = edits.apply(self.tree, found, &mut nodes, self.max_nodes, &mut self.memo.spellings);
        self.memo.update(self.tree);
        if let Some(before) = before.filter(|_| !matches!(result, Err(Stop::Fault(_)))) {
            let (before, after) = super::diff::narrow(&before, result.is_ok().then_some(self.tree));
            self.report(before, after);
        }
        result
    }

    pub fn count_firing(&mut self) -> Result<(), Fault> {
        self.n_firings += 1;
        match (self.n_firings > self.max_firings, self.n_steps > MAX_STEPS) {
            (true, _) => Err(Fault::Endless),
            (_, true) => Err(Fault::TooSlow(self.n_firings)),
            _ => Ok(()),
        }
    }

    pub fn report(&mut self, before: String, after: String) {
        let (pass, rule) = (self.pass.name.clone(), self.pass.rules[self.rule].name().to_owned());
        if let Some(explain) = &mut self.explain {
            explain(Change { pass, rule, before, after });
        }
    }
}
