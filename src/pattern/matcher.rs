//! Many patterns tried on many trees, with what one search learns kept for the next.

use super::budget::{Budget, Exhausted};
use super::compiled::Pattern;
use super::found::Match;
use super::machine::{Machine, Registers};
use super::program::Sizes;
use super::sketch::Sketch;
use super::verdicts::{Numbering, Verdicts};
use crate::tree::{NodeId, Tree};

/// The patterns that one [`Matcher`] can run.
#[derive(Default)]
pub struct Repertoire {
    numbering: Numbering,
    /// The largest of any program.
    sizes: Sizes,
}

impl Repertoire {
    /// Takes a pattern in, and gives its sketch.
    pub fn add(&mut self, pattern: &mut Pattern) -> Sketch {
        let mut sketch = pattern.sketch();
        sketch.for_each_probe(&mut |probe| self.numbering.add(probe));
        pattern.program.probes().for_each(|probe| self.numbering.add(probe));
        self.sizes = self.sizes.max(pattern.program.sizes());
        sketch
    }
}

pub struct Matcher {
    pub verdicts: Verdicts,
    registers: Registers,
    has_match: bool,
}

impl Matcher {
    pub fn new(repertoire: &Repertoire) -> Self {
        let (verdicts, registers) = (Verdicts::new(repertoire.numbering.count()), Registers::new(repertoire.sizes));
        Self { verdicts, registers, has_match: false }
    }

    /// Whether some match has its root at the node.
    #[inline]
    pub fn is_match(
        &mut self,
        pattern: &Pattern,
        tree: &Tree,
        node: NodeId,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.registers.guessed_heads.clear();
        let mut machine = Machine::new(pattern, tree, budget, &mut self.registers, Some(&mut self.verdicts));
        if std::mem::take(&mut self.has_match) {
            machine.unbind();
        }
        self.has_match = machine.first(node)?.is_some();
        Ok(self.has_match)
    }

    /// The match that [`is_match`](Self::is_match) has just found.
    pub fn found(&self) -> &Match {
        &self.registers.found
    }
}
