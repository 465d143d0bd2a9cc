//! Where two trees differ.

use super::{NodeId, Tree};

impl Tree {
    /// The smallest phrases that hold the differences, from left to right, each with its counterpart in the other tree.
    pub fn differences(&self, other: &Self) -> Vec<(NodeId, NodeId)> {
        let is_alike = |own, theirs| {
            self.label(own) == other.label(theirs) && self.children(own).count() == other.children(theirs).count()
        };
        let (mut differences, mut waiting) = (Vec::new(), vec![(self.root(), other.root())]);
        while let Some((own, theirs)) = waiting.pop() {
            if is_alike(own, theirs) {
                waiting.extend(Vec::from_iter(self.children(own).zip(other.children(theirs))).into_iter().rev());
            } else {
                differences.push((own, theirs));
            }
        }
        differences
    }
}
