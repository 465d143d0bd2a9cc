//! Running a pattern's program on a tree.

use std::ops::ControlFlow;

use smallvec::{SmallVec, smallvec};

use super::budget::{Budget, Exhausted};
use super::compiled::Pattern;
use super::description::{Description, Test};
use super::found::Match;
use super::program::{Instruction, Sizes, Then};
use super::verdicts::{Verdict, Verdicts};
use super::word::label_as_read;
use crate::tree::{HeadRules, NodeId, Tree};

/// `Ok` asks for the next choice.
pub(super) type Flow = Result<(), Stop>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// No more choices up to this instruction.
    Cut(u32),
    Done,
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

pub(super) fn outcome(flow: Flow) -> Result<(), Exhausted> {
    if flow == Err(Stop::Exhausted) { Err(Exhausted) } else { Ok(()) }
}

type Visit<'a> = dyn FnMut(&Match) -> ControlFlow<()> + 'a;

/// What a program writes to. It takes back all that it binds unless it is stopped, so the next can start at once.
pub(super) struct Registers {
    slots: SmallVec<[Option<NodeId>; 32]>,
    pub found: Match,
    pub guessed_heads: Vec<NodeId>,
}

impl Registers {
    #[inline(always)]
    pub fn new(Sizes { n_slots, n_names, n_variables }: Sizes) -> Self {
        let (named, variables) = (unset(n_names), unset(n_variables));
        let found = Match { node: NodeId::from_index(0), named, variables, texts: String::new() };
        Self { slots: unset(n_slots), found, guessed_heads: Vec::new() }
    }
}

pub(super) struct Machine<'a> {
    pub tree: &'a Tree,
    pattern: &'a Pattern,
    pub budget: &'a mut Budget,
    slots: &'a mut [Option<NodeId>],
    found: &'a mut Match,
    guessed_heads: &'a mut Vec<NodeId>,
    verdicts: Option<&'a mut Verdicts>,
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        pattern: &'a Pattern,
        tree: &'a Tree,
        budget: &'a mut Budget,
        Registers { slots, found, guessed_heads }: &'a mut Registers,
        verdicts: Option<&'a mut Verdicts>,
    ) -> Self {
        Self { tree, pattern, budget, slots, found, guessed_heads, verdicts }
    }

    /// Visits the matches that have their root at the node.
    #[inline]
    pub fn start(&mut self, node: NodeId, visit: &mut Visit) -> Flow {
        self.found.node = node;
        self.slots[0] = Some(node);
        match &self.pattern.program.instructions[0] {
            Instruction::Find { description, .. } => self.try_node(0, description, node, visit),
            _ => self.run(0, visit),
        }
    }

    /// Stops at the first of those, which stays in the registers.
    #[inline]
    pub fn first(&mut self, node: NodeId) -> Result<Option<&Match>, Exhausted> {
        let flow = self.start(node, &mut |_| ControlFlow::Break(()));
        outcome(flow).map(|()| flow.is_err().then_some(&*self.found))
    }

    /// Takes back what a stopped program left bound.
    pub fn unbind(&mut self) {
        self.found.named.fill(None);
        self.found.variables.fill(None);
        self.found.texts.clear();
    }

    fn run(&mut self, at: usize, visit: &mut Visit) -> Flow {
        match &self.pattern.program.instructions[at] {
            Instruction::Find { from, relation, description } => {
                self.related(relation, description, self.slot(*from), |machine, candidate| {
                    machine.budget.spend(1)?;
                    machine.try_node(at, description, candidate, visit)
                })
            }
            Instruction::Lack { from, relation, description } => {
                let cut = Err(Stop::Cut(at as u32));
                let flow = self.related(relation, description, self.slot(*from), |machine, candidate| {
                    if machine.fits(description, candidate)? { cut } else { Ok(()) }
                });
                if flow == cut { Ok(()) } else { flow.and_then(|()| self.run(at + 1, visit)) }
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
            Instruction::Accept => visit(self.found).continue_value().ok_or(Stop::Done),
        }
    }

    #[inline]
    fn slot(&self, index: usize) -> NodeId {
        self.slots[index].expect("an earlier instruction filled the slot")
    }

    /// Goes on with the node if it fits, and afterwards takes back what it bound.
    #[inline(always)]
    fn try_node(&mut self, at: usize, description: &Description, node: NodeId, visit: &mut Visit) -> Flow {
        let passes = self.passes(description, node)?;
        if passes && !description.groups.is_empty() {
            return self.try_variables(at, description, node, visit);
        }
        if passes == description.is_negated { Ok(()) } else { self.go_on_with(at, description, node, visit) }
    }

    #[inline]
    fn go_on_with(&mut self, at: usize, description: &Description, node: NodeId, visit: &mut Visit) -> Flow {
        self.slots[at] = Some(node);
        let Some(name) = description.name else { return self.run(at + 1, visit) };
        self.found.named[name] = Some(node);
        let flow = self.run(at + 1, visit);
        if flow != Err(Stop::Done) {
            self.found.named[name] = None;
        }
        flow
    }

    /// For a node that has passed the description's test.
    #[inline(never)]
    fn try_variables(&mut self, at: usize, description: &Description, node: NodeId, visit: &mut Visit) -> Flow {
        let mut newly_set = SmallVec::<[usize; 4]>::new();
        let flow = match self.bind(description, node, &mut newly_set) {
            Ok(agrees) if agrees == description.is_negated => Ok(()),
            Ok(_) => self.go_on_with(at, description, node, visit),
            Err(exhausted) => Err(exhausted.into()),
        };
        if flow != Err(Stop::Done) {
            newly_set.iter().rev().for_each(|&variable| self.found.unset_variable(variable));
        }
        flow
    }

    /// Sets the variables that have no text yet, and says whether the others agree with the node's groups.
    fn bind(
        &mut self,
        description: &Description,
        node: NodeId,
        newly_set: &mut SmallVec<[usize; 4]>,
    ) -> Result<bool, Exhausted> {
        /// Finding groups takes about as long as trying this many nodes.
        const CAPTURE_STEPS: u64 = 10;
        self.budget.spend(CAPTURE_STEPS)?;
        let label = label_as_read(self.tree, node);
        let (label, mut agrees) = (description.view(&label), true);
        for &(group, variable) in &description.groups {
            let text = match &description.test {
                Test::Label(probe) if probe.test.n_groups > 0 => probe.test.group(label, group)?.map(|at| &label[at]),
                _ => Some(label),
            };
            match (self.found.variable(variable), text) {
                (Some(value), _) => agrees &= text == Some(value),
                (None, Some(text)) if !description.is_negated => {
                    self.found.set_variable(variable, text);
                    newly_set.push(variable);
                }
                _ => {}
            }
        }
        Ok(agrees)
    }

    /// Whether a node fits a description that binds nothing.
    #[inline(always)]
    pub fn fits(&mut self, description: &Description, node: NodeId) -> Result<bool, Exhausted> {
        self.budget.spend(1)?;
        Ok(self.passes(description, node)? != description.is_negated)
    }

    /// Whether a node passes a description's test, which the description may then negate.
    #[inline(always)]
    fn passes(&mut self, description: &Description, node: NodeId) -> Result<bool, Exhausted> {
        let Test::Label(probe) = &description.test else { return self.test(description, node) };
        match self.verdicts.as_mut().map_or(Verdict::Maybe, |verdicts| verdicts.get(probe, self.tree, node)) {
            Verdict::Maybe => Ok(probe.test.initials.admits(self.tree, node) && self.test(description, node)?),
            verdict => Ok(verdict == Verdict::Yes),
        }
    }

    fn test(&self, description: &Description, node: NodeId) -> Result<bool, Exhausted> {
        let label = |node| label_as_read(self.tree, node);
        match &description.test {
            Test::Label(probe) => probe.test.is_match(description.view(&label(node))),
            Test::Any => Ok(true),
            Test::Root => Ok(node == self.tree.root()),
            Test::Same(name) => Ok(self.found.named[*name] == Some(node)),
            Test::Like(name) => Ok(self.found.named[*name]
                .is_some_and(|other| description.view(&label(other)) == description.view(&label(node)))),
        }
    }

    pub fn head_child(&mut self, node: NodeId) -> Option<NodeId> {
        let rules = self.pattern.heads.as_deref().unwrap_or_else(|| HeadRules::collins());
        let head = rules.find(self.tree, node)?;
        if head.is_guess && !self.guessed_heads.contains(&node) {
            self.guessed_heads.push(node);
        }
        Some(head.child)
    }
}

/// Faster than `smallvec![None; len]`, which matters because a search starts at every tree.
#[inline(always)]
fn unset<T: Clone, const N: usize>(len: usize) -> SmallVec<[Option<T>; N]>
where
    [Option<T>; N]: smallvec::Array<Item = Option<T>>,
{
    if len <= N { SmallVec::from_buf_and_len([const { None }; N], len) } else { smallvec![None; len] }
}
