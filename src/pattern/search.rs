//! Searching one tree.

use std::ops::ControlFlow;

use super::budget::{Budget, Exhausted};
use super::compiled::Pattern;
use super::found::Match;
use super::machine::{Flow, Machine, Registers, Stop, outcome};
use crate::tree::{NodeId, Tree};

/// One pattern at work on one tree. It lends each match to a function, which says whether to go on.
pub struct Search<'a> {
    tree: &'a Tree,
    pattern: &'a Pattern,
    budget: &'a mut Budget,
    registers: Registers,
}

impl<'a> Search<'a> {
    #[inline(always)]
    pub fn new(pattern: &'a Pattern, tree: &'a Tree, budget: &'a mut Budget) -> Self {
        Self { tree, pattern, budget, registers: Registers::new(pattern.program.sizes()) }
    }

    /// Visits the matches in the whole tree.
    pub fn everywhere(&mut self, mut visit: impl FnMut(&Match) -> ControlFlow<()>) -> Result<(), Exhausted> {
        self.for_each_root(|machine, node| machine.start(node, &mut visit))
    }

    /// Visits the first match at each node of the tree.
    pub fn once_per_node(&mut self, mut visit: impl FnMut(&Match) -> ControlFlow<()>) -> Result<(), Exhausted> {
        self.for_each_root(|machine, node| {
            let Some(wish) = machine.first(node)?.map(&mut visit) else { return Ok(()) };
            machine.unbind();
            wish.continue_value().ok_or(Stop::Done)
        })
    }

    /// Visits the matches that have their root at the node.
    pub fn at(&mut self, node: NodeId, mut visit: impl FnMut(&Match) -> ControlFlow<()>) -> Result<(), Exhausted> {
        self.run(|machine| machine.start(node, &mut visit))
    }

    /// The nodes whose head was asked for although no rule covers their label.
    pub fn guessed_heads(&self) -> &[NodeId] {
        &self.registers.guessed_heads
    }

    #[inline]
    fn for_each_root(&mut self, mut visit: impl FnMut(&mut Machine, NodeId) -> Flow) -> Result<(), Exhausted> {
        let (tree, initials) = (self.tree, &self.pattern.program.root_initials);
        self.run(|machine| match tree.preorder_range(tree.root()) {
            Some(range) => initials.try_each_in(tree, range, |node| visit(machine, node)),
            None => tree.preorder(tree.root()).try_for_each(|node| visit(machine, node)),
        })
    }

    #[inline]
    fn run(&mut self, work: impl FnOnce(&mut Machine) -> Flow) -> Result<(), Exhausted> {
        let mut machine = Machine::new(self.pattern, self.tree, self.budget, &mut self.registers, None);
        outcome(work(&mut machine).inspect_err(|_| machine.unbind()))
    }
}
