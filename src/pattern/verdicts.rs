//! What each label test of a script says of each class of labels, worked out once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::label::LabelTest;
use crate::tree::{NodeId, Tree, basic_category};

/// A label test in its place in a pattern.
#[derive(Clone, Debug)]
pub struct Probe {
    pub test: Arc<LabelTest>,
    pub is_basic: bool,
    /// Once a [`Numbering`] has seen it.
    number: usize,
}

impl Probe {
    pub fn new(test: Arc<LabelTest>, is_basic: bool) -> Self {
        Self { test, is_basic, number: 0 }
    }

    #[cold]
    fn judge(&self, tree: &Tree, node: NodeId) -> Verdict {
        if tree.is_leaf(node) {
            let [initial] = tree.label_window(node);
            return if self.test.initials.admit_first(initial) { Verdict::Maybe } else { Verdict::No };
        }
        let view = if self.is_basic { basic_category(tree.label(node)) } else { tree.label(node) };
        match self.test.initials.admits(tree, node).then(|| self.test.is_match_once(view)) {
            None | Some(Ok(false)) => Verdict::No,
            Some(Ok(true)) => Verdict::Yes,
            Some(Err(_)) => Verdict::Maybe,
        }
    }
}

impl PartialEq for Probe {
    fn eq(&self, other: &Self) -> bool {
        (self.test.spelling(), self.is_basic) == (other.test.spelling(), other.is_basic)
    }
}

impl Eq for Probe {}

impl Hash for Probe {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.test.spelling().hash(state);
    }
}

/// Gives like probes one number.
#[derive(Default)]
pub struct Numbering(FxHashMap<Probe, usize>);

impl Numbering {
    pub fn add(&mut self, probe: &mut Probe) {
        let new = self.count();
        probe.number = *self.0.entry(probe.clone()).or_insert(new);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    No = 1,
    Yes = 2,
    /// The node's whole label decides.
    Maybe = 3,
}

pub struct Verdicts {
    classes: Classes,
    /// A row for each class, with two bits for each probe, so that the commonest rows stay in the nearest cache.
    table: Vec<u8>,
    row_bytes: usize,
}

impl Verdicts {
    pub fn new(n_probes: usize) -> Self {
        Self { classes: Classes::default(), table: Vec::new(), row_bytes: n_probes.div_ceil(4) }
    }

    #[inline(always)]
    pub fn classes(&self) -> &Classes {
        &self.classes
    }

    pub fn n_bytes(&self) -> usize {
        self.table.len()
    }

    /// To be called after each edit of the tree.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        self.classes.update(tree);
        self.table.resize(self.classes.count() * self.row_bytes, 0);
    }

    #[inline(always)]
    pub fn get(&mut self, probe: &Probe, tree: &Tree, node: NodeId) -> Verdict {
        let row = self.classes.of_nodes()[node.index()] as usize * self.row_bytes;
        let (byte, shift) = (&mut self.table[row + probe.number / 4], probe.number % 4 * 2);
        if *byte >> shift & 3 == 0 {
            *byte |= (probe.judge(tree, node) as u8) << shift;
        }
        match *byte >> shift & 3 {
            1 => Verdict::No,
            2 => Verdict::Yes,
            _ => Verdict::Maybe,
        }
    }
}
