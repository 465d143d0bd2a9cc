//! What a pattern says of one node by itself.

use super::label::Initials;
use super::verdicts::Probe;
use crate::tree::basic_category;

#[derive(Clone, Debug)]
pub struct Description {
    pub is_negated: bool,
    pub is_basic: bool,
    pub test: Test,
    /// Group numbers and their variables.
    pub groups: Vec<(usize, usize)>,
    pub name: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Test {
    Any,
    Root,
    Label(Probe),
    Same(usize),
    Like(usize),
}

impl Description {
    pub const ANY: Self = Self { is_negated: false, is_basic: false, test: Test::Any, groups: Vec::new(), name: None };

    /// Those of the labels that can fit, unless any can.
    #[inline]
    pub fn initials(&self) -> Option<&Initials> {
        match &self.test {
            Test::Label(probe) if !self.is_negated => Some(&probe.test.initials),
            _ => None,
        }
    }

    /// The part of a label that is tested.
    #[inline]
    pub fn view<'a>(&self, label: &'a str) -> &'a str {
        if self.is_basic { basic_category(label) } else { label }
    }
}
