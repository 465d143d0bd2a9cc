//! A loaded script: passes of rules.

use std::fmt::{self, Display};

use super::edit::Edits;
use super::example::Example;
use super::guess::Mark;
use super::patterns::Patterns;
use super::production::Production;
use crate::category::Category;

pub struct Pass {
    pub name: String,
    pub order: Order,
    pub rules: Vec<Rule>,
    pub patterns: Patterns,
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
    pub fn new(name: &str, order: Order, earlier: &[Self]) -> Self {
        let patterns = Patterns::after(earlier.last().map(|pass| &pass.patterns));
        Self { name: name.to_owned(), order, rules: Vec::new(), patterns }
    }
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
