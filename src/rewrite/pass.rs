//! A loaded script: passes of rules.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use super::block::{Sketches, blocks_of};
use super::edit::Edits;
use super::example::Example;
use super::guess::Mark;
use super::patterns::Patterns;
use super::production::Production;
use crate::category::Category;
use crate::pattern::{Repertoire, Sketch};

pub struct Pass {
    pub name: String,
    pub order: Order,
    pub rules: Vec<Rule>,
    pub patterns: Patterns,
    /// Those of the whole script, so that passes which change nothing share a sweep.
    pub sketches: Arc<Sketches>,
    /// This pass's among them: one for each rule.
    pub run: Range<usize>,
    /// The blocks that hold those, each with their bits in it.
    pub blocks: Vec<(usize, u64)>,
    /// In a pass of productions, where those of its patterns start.
    pub first_pattern: usize,
}

#[derive(Clone, Copy)]
pub enum Order {
    RuleByRule,
    EachMatch,
    TopDown,
    BottomUp,
    /// With the category of the root.
    Productions(Category),
}

impl Pass {
    pub fn new(name: &str, order: Order) -> Self {
        let (rules, patterns, sketches, blocks) = Default::default();
        Self { name: name.to_owned(), order, rules, patterns, sketches, run: 0..0, blocks, first_pattern: 0 }
    }

    fn add_sketches(&mut self, all: &mut Vec<Sketch>, repertoire: &mut Repertoire) {
        let start = all.len();
        let patterns = Vec::from_iter(self.patterns.list.iter_mut().map(|pattern| repertoire.add(pattern)));
        (self.run, self.first_pattern) = (start..start + self.rules.len(), start + self.rules.len());
        self.blocks = blocks_of(&self.run).collect();
        if matches!(self.order, Order::Productions(_)) {
            all.extend(self.rules.iter().filter_map(|rule| Some(rule.production()?.gate(&patterns))));
            // Productions ask only what a label allows by itself.
            all.extend(patterns.into_iter().map(|sketch| Sketch { own: sketch.own, ..Sketch::default() }));
        } else {
            all.extend(patterns);
        }
    }
}

/// To be called once the passes have all their rules.
pub fn sketch(passes: &mut [Pass]) {
    let (mut all, mut repertoire) = (Vec::new(), Repertoire::default());
    passes.iter_mut().for_each(|pass| pass.add_sketches(&mut all, &mut repertoire));
    let sketches = Arc::new(Sketches::new(&all, repertoire));
    passes.iter_mut().for_each(|pass| pass.sketches = sketches.clone());
}

pub struct Rule {
    pub name: Option<String>,
    /// The file and line.
    pub place: String,
    pub action: Action,
    pub mark: Option<Mark>,
    pub examples: Vec<Example>,
}

pub enum Action {
    Edits(Edits),
    Production(Production),
    /// The rule is there for its mark alone.
    Watch,
}

impl Rule {
    pub fn production(&self) -> Option<&Production> {
        if let Action::Production(production) = &self.action { Some(production) } else { None }
    }

    pub fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.place)
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "`{name}` ({})", self.place),
            None => write!(f, "at {}", self.place),
        }
    }
}
