//! A syntax tree to a backtracking program, with its names checked.

use super::description::{Description, Test};
use super::label::{Initials, LabelTest};
use super::relation::Relation;
use super::syntax::{self, Atom, Constraint, Fault, Node};
use super::verdicts::Probe;
use crate::tree::Side;

/// Instructions run in order until one fails; then the latest choice is made anew. Each keeps what it found in the
/// slot of its own index, and slot 0 holds the node at which the match is tried.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub names: Vec<String>,
    pub variables: Vec<String>,
    pub root_initials: Initials,
    pub is_label_only: bool,
    roots: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Instruction {
    /// Chooses a node that is so related to the one in a slot.
    Find {
        from: usize,
        relation: Relation,
        description: Description,
    },
    /// Goes on if no such node fits a description that binds nothing.
    Lack {
        from: usize,
        relation: Relation,
        description: Description,
    },
    /// Goes on, and after that tries the other place.
    Fork(usize),
    Jump(usize),
    /// Goes on, and tries the other place only if the matching `Reached` never was.
    Unless(usize),
    Reached {
        unless: usize,
        then: Then,
    },
    Accept,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Fail,
    GoOnOnce,
    GoOn,
}

/// How much a program binds.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    pub n_slots: usize,
    pub n_names: usize,
    pub n_variables: usize,
}

impl Sizes {
    pub fn max(self, other: Self) -> Self {
        Self {
            n_slots: self.n_slots.max(other.n_slots),
            n_names: self.n_names.max(other.n_names),
            n_variables: self.n_variables.max(other.n_variables),
        }
    }
}

impl Program {
    pub fn compile<'a>(roots: &[Node<'a>]) -> Result<Self, Fault<'a>> {
        let mut compiler = Compiler::default();
        compiler.alternatives(roots, |compiler, root| {
            compiler.program.roots.push(compiler.here());
            compiler.node(0, Relation::Itself, root)
        })?;
        compiler.emit(Instruction::Accept);
        let program = compiler.program;
        let root_initials = program
            .root_descriptions()
            .fold(Initials::default(), |all, root| all.union(*root.initials().unwrap_or(&Initials::ALL)));
        Ok(Self { root_initials, is_label_only: program.asks_only_for_label(), ..program })
    }

    pub fn sizes(&self) -> Sizes {
        Sizes { n_slots: self.instructions.len(), n_names: self.names.len(), n_variables: self.variables.len() }
    }

    pub fn probes(&mut self) -> impl Iterator<Item = &mut Probe> {
        let descriptions = self.instructions.iter_mut().flat_map(|instruction| match instruction {
            Instruction::Find { relation, description, .. } | Instruction::Lack { relation, description, .. } => {
                [relation.via(), Some(description)]
            }
            _ => [None, None],
        });
        descriptions.flatten().filter_map(|one| if let Test::Label(probe) = &mut one.test { Some(probe) } else { None })
    }

    fn asks_only_for_label(&self) -> bool {
        let [Instruction::Find { description, .. }, Instruction::Accept] = &self.instructions[..] else { return false };
        match description.test {
            Test::Label(_) => true,
            Test::Any => !description.is_negated,
            _ => false,
        }
    }

    fn root_descriptions(&self) -> impl Iterator<Item = &Description> {
        self.roots.iter().filter_map(|&root| match &self.instructions[root] {
            Instruction::Find { description, .. } => Some(description),
            _ => None,
        })
    }
}

#[derive(Default)]
struct Compiler<'a> {
    program: Program,
    /// The names that may have been given on the way here.
    known_names: Vec<&'a str>,
    is_under_negation: bool,
}

impl<'a> Compiler<'a> {
    fn here(&self) -> usize {
        self.program.instructions.len()
    }

    fn emit(&mut self, instruction: Instruction) -> usize {
        self.program.instructions.push(instruction);
        self.here() - 1
    }

    /// Points an earlier instruction at the next one to be emitted.
    fn land(&mut self, source: usize) {
        let here = self.here();
        if let Instruction::Fork(target) | Instruction::Jump(target) | Instruction::Unless(target) =
            &mut self.program.instructions[source]
        {
            *target = here;
        }
    }

    fn node(&mut self, from: usize, relation: Relation, node: &Node<'a>) -> Result<(), Fault<'a>> {
        let description = self.description(&node.description)?;
        let slot = self.emit(Instruction::Find { from, relation, description });
        node.constraints.iter().try_for_each(|constraint| self.constraint(slot, constraint))
    }

    fn constraint(&mut self, from: usize, constraint: &Constraint<'a>) -> Result<(), Fault<'a>> {
        match constraint {
            Constraint::Related { symbol, number, node } => self.node(from, Relation::parse(symbol, *number)?, node),
            Constraint::Chained { symbol, via, node } => {
                if let Some(name) = via.name.or(via.groups.first().map(|group| group.1)) {
                    return Err(Fault::new(name, "the nodes of a chain cannot set a name or a variable"));
                }
                let relation = Relation::chain(symbol, self.description(via)?.into());
                self.node(from, relation, node)
            }
            Constraint::Children(nodes) => {
                let nth = |index| Relation::Child(Side::Left, index);
                nodes.iter().enumerate().try_for_each(|(index, node)| self.node(from, nth(index), node))?;
                self.unless(Then::Fail, |compiler| {
                    compiler.emit(Instruction::Find {
                        from,
                        relation: nth(nodes.len()),
                        description: Description::ANY,
                    });
                    Ok(())
                })
            }
            Constraint::All(parts) => parts.iter().try_for_each(|part| self.constraint(from, part)),
            Constraint::Any(parts) => self.alternatives(parts, |compiler, part| compiler.constraint(from, part)),
            Constraint::Not(inner) => {
                if let Constraint::Optional(question, _) = **inner {
                    return Err(Fault::new(question, NEGATED_AND_OPTIONAL));
                }
                let was_under_negation = std::mem::replace(&mut self.is_under_negation, true);
                self.unless(Then::Fail, |compiler| compiler.constraint(from, inner))?;
                self.is_under_negation = was_under_negation;
                Ok(())
            }
            Constraint::Optional(question, inner) => {
                // Tregex takes the first way to satisfy one optional relation, but every way for a group.
                let then = match **inner {
                    Constraint::Not(_) => return Err(Fault::new(question, NEGATED_AND_OPTIONAL)),
                    Constraint::Related { .. } | Constraint::Chained { .. } => Then::GoOnOnce,
                    _ => Then::GoOn,
                };
                self.unless(then, |compiler| compiler.constraint(from, inner))
            }
        }
    }

    fn unless(&mut self, then: Then, body: impl FnOnce(&mut Self) -> Result<(), Fault<'a>>) -> Result<(), Fault<'a>> {
        let unless = self.emit(Instruction::Unless(0));
        body(self)?;
        // The commonest denial, such as `!< NP`, is one instruction.
        if let [Instruction::Find { from, relation, description }] = &self.program.instructions[unless + 1..]
            && then == Then::Fail
            && description.groups.is_empty()
        {
            let lack = Instruction::Lack { from: *from, relation: relation.clone(), description: description.clone() };
            self.program.instructions.splice(unless.., [lack]);
            return Ok(());
        }
        self.emit(Instruction::Reached { unless, then });
        self.land(unless);
        Ok(())
    }

    /// Each alternative may give the same name.
    fn alternatives<T>(
        &mut self,
        parts: &[T],
        compile: impl Fn(&mut Self, &T) -> Result<(), Fault<'a>>,
    ) -> Result<(), Fault<'a>> {
        let Some((last, others)) = parts.split_last() else { return Ok(()) };
        let n_known_before = self.known_names.len();
        let (mut jumps, mut given_names) = (Vec::new(), Vec::new());
        for part in others {
            let fork = self.emit(Instruction::Fork(0));
            compile(self, part)?;
            given_names.extend(self.known_names.drain(n_known_before..));
            jumps.push(self.emit(Instruction::Jump(0)));
            self.land(fork);
        }
        compile(self, last)?;
        self.known_names.extend(given_names);
        jumps.into_iter().for_each(|jump| self.land(jump));
        Ok(())
    }

    fn description(&mut self, written: &syntax::Description<'a>) -> Result<Description, Fault<'a>> {
        let label_test = |test| Test::Label(Probe::new(test, written.is_basic));
        let test = match written.atom {
            Atom::Names("__") => Test::Any,
            Atom::Names("_ROOT_") => Test::Root,
            Atom::Names(names) => label_test(LabelTest::names(names)),
            Atom::Regex(text) => {
                label_test(LabelTest::regex(&text[1..text.len() - 1]).map_err(|message| Fault::new(text, message))?)
            }
            Atom::Same(name) => Test::Same(self.refer_to(name)?),
            Atom::Like(name) => Test::Like(self.refer_to(name)?),
        };
        let n_groups = if let Test::Label(probe) = &test { probe.test.n_groups } else { 0 };
        let groups = written.groups.iter().map(|&(number, variable)| match number.parse() {
            Ok(group) if group < n_groups || n_groups == 0 => {
                Ok((group, index_of(&mut self.program.variables, variable)))
            }
            _ => Err(Fault::new(number, format!("the regular expression has no group {number}"))),
        });
        let groups = groups.collect::<Result<_, _>>()?;
        let name = written.name.map(|name| self.declare(name)).transpose()?;
        Ok(Description { is_negated: written.is_negated, is_basic: written.is_basic, test, groups, name })
    }

    fn refer_to(&mut self, name: &'a str) -> Result<usize, Fault<'a>> {
        if !self.known_names.contains(&name) {
            return Err(Fault::new(name, format!("no node before this one is named `{name}`")));
        }
        Ok(index_of(&mut self.program.names, name))
    }

    fn declare(&mut self, name: &'a str) -> Result<usize, Fault<'a>> {
        if self.is_under_negation {
            return Err(Fault::new(name, "a node under `!` is never found, so it cannot have a name"));
        }
        if self.known_names.contains(&name) {
            return Err(Fault::new(
                name,
                format!("`{name}` already names a node; write `={name}` alone to refer to it"),
            ));
        }
        self.known_names.push(name);
        Ok(index_of(&mut self.program.names, name))
    }
}

const NEGATED_AND_OPTIONAL: &str = "a relation cannot be both negated and optional";

fn index_of(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}
