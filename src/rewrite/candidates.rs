//! Which of a pass's rules are worth trying, and where.

use super::block::{WIDTH, bit, members};
use super::memo::Memo;
use super::run::Run;
use crate::tree::NodeId;

impl Run<'_> {
    /// The sketches of a block that may match at a node.
    #[inline(always)]
    pub(super) fn candidates(&mut self, block: usize, node: NodeId) -> u64 {
        match self.memo.sieve.candidates(block, node) {
            Some(swept) => swept,
            None => self.memo.labels.block(&self.pass.sketches, block, self.tree, node).own,
        }
    }

    #[inline(always)]
    pub(super) fn has_candidates(&mut self, node: NodeId) -> bool {
        let mut candidates = 0;
        for &(block, own) in &self.pass.blocks {
            candidates |= self.candidates(block, node) & own;
        }
        candidates != 0
    }

    /// The first position, from `start` on, of a node in the memo's preorder where the rule being tried may match.
    pub(super) fn next_candidate(&mut self, start: usize) -> Option<usize> {
        let sketch = self.pass.run.start + self.rule;
        let (block, bit, Memo { sieve, labels, preorder, .. }) = (sketch / WIDTH, bit(sketch), &mut *self.memo);
        let mut nodes = preorder[start..].iter();
        let offset = match sieve.swept(block) {
            Some((_, union)) if union & bit == 0 => None,
            Some((candidates, _)) => nodes.position(|node| candidates[node.index()] & bit != 0),
            None => labels.position(&self.pass.sketches, sketch, self.tree, nodes.as_slice()),
        };
        Some(start + offset?)
    }

    /// Counts a try of the rule in hand.
    #[inline]
    pub(super) fn sweep_if_due(&mut self) {
        let block = (self.pass.run.start + self.rule) / WIDTH;
        if self.memo.sieve.is_sweep_due(block, self.tree) {
            self.sweep(block);
        }
    }

    fn sweep(&mut self, block: usize) -> u64 {
        self.memo.sieve.sweep(block, &self.pass.sketches, &mut self.memo.labels, self.tree)
    }

    /// Most passes do nothing to most trees, which is quickest to see in the order of the arena. The candidates that
    /// fail here are not tried again.
    pub(super) fn may_any_match(&mut self) -> bool {
        let mut budget = self.budget;
        for &(block, own) in &self.pass.blocks {
            if self.sweep(block) & own == 0 {
                continue;
            }
            let Memo { sieve, labels, .. } = &mut *self.memo;
            for (index, candidates) in sieve.candidates_mut(block).iter_mut().enumerate() {
                for sketch in members(block, *candidates & own) {
                    let pattern = &self.pass.patterns.list[sketch - self.pass.run.start];
                    if labels.matcher.is_match(pattern, self.tree, NodeId::from_index(index), &mut budget) != Ok(false)
                    {
                        return true;
                    }
                    *candidates &= !bit(sketch);
                }
            }
        }
        false
    }
}
