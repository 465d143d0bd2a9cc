//! The steps of derivations that a thread has met. A treebank has few distinct ones.

use std::cell::{RefCell, RefMut};

use rustc_hash::FxHashMap;
use thread_local::ThreadLocal;

use super::needs;
use crate::category::{Category, Need, Needs};

const MAX_KNOWN: usize = 100_000;

/// Whether like gaps of two neighbours have one filler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gaps {
    Shared,
    Apart,
}

impl Gaps {
    /// Makes one list of the needs of two neighbours.
    pub fn join(self, left: &[Need], right: &[Need]) -> Needs {
        if self == Self::Shared { needs::shared(left, right) } else { needs::apart(left, right) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Child {
    pub full: Category,
    pub goal: Category,
}

/// A node's goal, and its one or two children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Premises {
    pub goal: Category,
    pub first: Child,
    pub second: Option<Child>,
    pub gaps: Gaps,
}

/// The node's full category, if a rule makes it.
pub type Known = FxHashMap<Premises, Option<Category>>;

#[derive(Debug, Default)]
pub struct Steps(ThreadLocal<RefCell<Known>>);

impl Steps {
    pub fn known(&self) -> RefMut<'_, Known> {
        let mut known = self.0.get_or_default().borrow_mut();
        if known.len() > MAX_KNOWN {
            known.clear();
        }
        known
    }
}
