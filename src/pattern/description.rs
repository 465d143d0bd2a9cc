//! What a pattern says of one node by itself.

use std::sync::Arc;

use super::label::{Initials, LabelTest};
use crate::tree::basic_category;

#[derive(Clone, Debug)]
pub struct Description {
    pub initials: Initials,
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
    Label(Arc<LabelTest>),
    Same(usize),
    Like(usize),
}

impl Description {
    pub const ANY: Self = Self {
        initials: Initials::ALL,
        is_negated: false,
        is_basic: false,
        test: Test::Any,
        groups: Vec::new(),
        name: None,
    };

    /// The part of a label that is tested.
    #[inline]
    pub fn view<'a>(&self, label: &'a str) -> &'a str {
        if self.is_basic { basic_category(label) } else { label }
    }
}
