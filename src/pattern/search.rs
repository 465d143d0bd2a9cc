//! Running a pattern's program on a tree.

use std::ops::ControlFlow;

use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, Exhausted};
use super::compiled::Pattern;
use super::description::{Description, Test};
use super::program::{Instruction, Then};
use super::word::label_as_read;
use crate::tree::{HeadRules, NodeId, Tree};

/// One way in which a pattern matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    node: NodeId,
    named: SmallVec<[Option<NodeId>; 8]>,
    variables: SmallVec<[Option<Box<str>>; 2]>,
}

impl Match {
    /// The node that the pattern's first description stands for.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The node of one of [`Pattern::names`], unless the name is in a part that this match does without.
    pub fn named(&self, name_index: usize) -> Option<NodeId> {
        self.named[name_index]
    }

    /// The text of one of [`Pattern::variables`].
    pub fn variable(&self, variable_index: usize) -> Option<&str> {
        self.variables[variable_index].as_deref()
    }
}

/// `Ok` asks for the next choice.
pub(super) type Flow = Result<(), Stop>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// No more choices up to this `Unless`.
    Cut(u32),
    Done,
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

type Visit<'a> = dyn FnMut(&Match) -> ControlFlow<()> + 'a;

/// One pattern at work on one tree. It lends each match to a function, which says whether to go on.
pub struct Search<'a> {
    pub(super) tree: &'a Tree,
    pattern: &'a Pattern,
    budget: &'a mut Budget,
    slots: SmallVec<[Option<NodeId>; 32]>,
    found: Match,
    guessed_heads: Vec<NodeId>,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(pattern: &'a Pattern, tree: &'a Tree, budget: &'a mut Budget) -> Self {
        let program = &pattern.program;
        let (named, variables) = (unset(program.names.len()), unset(program.variables.len()));
        let (slots, found) = (unset(program.instructions.len()), Match { node: tree.root(), named, variables });
        Self { tree, pattern, budget, slots, found, guessed_heads: Vec::new() }
    }

    /// Visits the matches in the whole tree.
    pub fn everywhere(&mut self, mut visit: impl FnMut(&Match) -> ControlFlow<()>) -> Result<(), Exhausted> {
        outcome(self.for_each_root(|search, node| search.start(node, &mut visit)))
    }

    /// Visits the first match at each node of the tree.
    pub fn once_per_node(&mut self, mut visit: impl FnMut(&Match) -> ControlFlow<()>) -> Result<(), Exhausted> {
        outcome(self.for_each_root(|search, node| {
            let mut wish = ControlFlow::Continue(());
            search.at(node, |found| {
                wish = visit(found);
                ControlFlow::Break(())
            })?;
            wish.continue_value().ok_or(Stop::Done)
        }))
    }

    #[inline]
    fn for_each_root(&mut self, mut visit: impl FnMut(&mut Self, NodeId) -> Flow) -> Flow {
        let (tree, initials) = (self.tree, &self.pattern.program.root_initials);
        initials.try_each_under(tree, tree.root(), |node| visit(self, node))
    }

    /// Visits the matches that have their root at the node.
    pub fn at(&mut self, node: NodeId, mut visit: impl FnMut(&Match) -> ControlFlow<()>) -> Result<(), Exhausted> {
        outcome(self.start(node, &mut visit))
    }

    /// The nodes whose head was asked for although no rule covers their label.
    pub fn guessed_heads(&self) -> &[NodeId] {
        &self.guessed_heads
    }

    #[inline]
    fn start(&mut self, node: NodeId, visit: &mut Visit) -> Flow {
        self.found.node = node;
        self.slots[0] = Some(node);
        match &self.pattern.program.instructions[0] {
            Instruction::Find { description, .. } => self.try_node(0, description, node, visit),
            _ => self.run(0, visit),
        }
    }

    fn run(&mut self, at: usize, visit: &mut Visit) -> Flow {
        match &self.pattern.program.instructions[at] {
            Instruction::Find { from, relation, description } => {
                let node = self.slots[*from].expect("an earlier instruction filled the slot");
                self.related(relation, node, |search, candidate| {
                    search.budget.spend(1)?;
                    if !description.initials.admits(search.tree, candidate) {
                        return Ok(());
                    }
                    search.try_node(at, description, candidate, visit)
                })
            }
            &Instruction::Fork(other) => self.run(at + 1, visit).and_then(|()| self.run(other, visit)),
            &Instruction::Jump(target) => self.run(target, visit),
            &Instruction::Unless(other) => {
                self.budget.spend(1)?;
                self.slots[at] = None;
                match self.run(at + 1, visit) {
                    Ok(()) if self.slots[at].is_none() => self.run(other, visit),
                    Err(Stop::Cut(unless)) if unless as usize == at => Ok(()),
                    flow => flow,
                }
            }
            &Instruction::Reached { unless, then } => {
                self.slots[unless] = Some(self.found.node);
                if then != Then::Fail {
                    self.run(at + 1, visit)?;
                }
                if then == Then::GoOn { Ok(()) } else { Err(Stop::Cut(unless as u32)) }
            }
            Instruction::Accept => visit(&self.found).continue_value().ok_or(Stop::Done),
        }
    }

    /// Goes on with the node if it fits, and afterwards takes back what it bound.
    fn try_node(&mut self, at: usize, description: &Description, node: NodeId, visit: &mut Visit) -> Flow {
        if !description.groups.is_empty() {
            return self.try_node_with_variables(at, description, node, visit);
        }
        if self.test(description, node)? == description.is_negated {
            return Ok(());
        }
        self.go_on_with(at, description, node, visit)
    }

    #[inline]
    fn go_on_with(&mut self, at: usize, description: &Description, node: NodeId, visit: &mut Visit) -> Flow {
        self.slots[at] = Some(node);
        let Some(name) = description.name else { return self.run(at + 1, visit) };
        self.found.named[name] = Some(node);
        let flow = self.run(at + 1, visit);
        self.found.named[name] = None;
        flow
    }

    #[inline(never)]
    fn try_node_with_variables(
        &mut self,
        at: usize,
        description: &Description,
        node: NodeId,
        visit: &mut Visit,
    ) -> Flow {
        /// Finding groups takes about as long as trying this many nodes.
        const CAPTURE_STEPS: u64 = 10;
        let mut newly_set = SmallVec::<[usize; 4]>::new();
        let mut fits = self.test(description, node)?;
        if fits {
            self.budget.spend(CAPTURE_STEPS)?;
            let label = label_as_read(self.tree, node);
            let label = description.view(&label);
            for &(group, variable) in &description.groups {
                let text = match &description.test {
                    Test::Label(test) if test.n_groups > 0 => test.group(label, group)?.map(|range| &label[range]),
                    _ => Some(label),
                };
                match &mut self.found.variables[variable] {
                    Some(value) => fits &= text == Some(value),
                    unset if !description.is_negated => {
                        *unset = text.map(Into::into);
                        newly_set.push(variable);
                    }
                    None => {}
                }
            }
        }
        let flow = if fits == description.is_negated { Ok(()) } else { self.go_on_with(at, description, node, visit) };
        newly_set.into_iter().for_each(|variable| self.found.variables[variable] = None);
        flow
    }

    /// Whether a node fits a description that binds nothing.
    pub(super) fn fits(&mut self, description: &Description, node: NodeId) -> Result<bool, Exhausted> {
        self.budget.spend(1)?;
        Ok(description.initials.admits(self.tree, node) && self.test(description, node)? != description.is_negated)
    }

    #[inline(always)]
    fn test(&self, description: &Description, node: NodeId) -> Result<bool, Exhausted> {
        let label = |node| label_as_read(self.tree, node);
        match &description.test {
            Test::Label(test) => test.is_match(description.view(&label(node))),
            Test::Any => Ok(true),
            Test::Root => Ok(node == self.tree.root()),
            Test::Same(name) => Ok(self.found.named[*name] == Some(node)),
            Test::Like(name) => Ok(self.found.named[*name]
                .is_some_and(|other| description.view(&label(other)) == description.view(&label(node)))),
        }
    }

    pub(super) fn head_child(&mut self, node: NodeId) -> Option<NodeId> {
        let rules = self.pattern.heads.as_deref().unwrap_or_else(|| HeadRules::collins());
        let head = rules.find(self.tree, node)?;
        if head.is_guess && !self.guessed_heads.contains(&node) {
            self.guessed_heads.push(node);
        }
        Some(head.child)
    }
}

/// Faster than `smallvec![None; len]`, which matters because rewriting starts a search at nearly every node.
#[inline]
fn unset<T: Clone, const N: usize>(len: usize) -> SmallVec<[Option<T>; N]>
where
    [Option<T>; N]: smallvec::Array<Item = Option<T>>,
{
    if len <= N { SmallVec::from_buf_and_len([const { None }; N], len) } else { smallvec![None; len] }
}

fn outcome(flow: Flow) -> Result<(), Exhausted> {
    if flow == Err(Stop::Exhausted) { Err(Exhausted) } else { Ok(()) }
}
