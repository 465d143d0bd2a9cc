//! What is known of a phrase while dependencies are read: its head, and a slot for each of its needs.

use smallvec::SmallVec;

use super::flow::Words;
use crate::category::{Need, Operator};

#[derive(Clone, Copy)]
pub struct Slot {
    pub need: Need,
    /// The heads of the phrase that fills the slot.
    pub filler: Words,
    /// What that phrase gets for its own subject, gap or antecedent; or the subject that a small clause brings.
    pub offer: Words,
    /// Whether the slot began as a subject, whether it has since left its clause, and whether conjuncts share it.
    pub is_subject: bool,
    pub is_embedded: bool,
    pub is_shared: bool,
    /// Whether it asks for an answer, and its word can also open a free relative.
    pub is_free: bool,
}

pub struct Sign {
    pub head: Words,
    pub local: Vec<Slot>,
    pub non_local: Vec<Slot>,
    /// The heads of the subjects that it has taken or made gaps of.
    pub subjects: SmallVec<[Words; 2]>,
    /// While a coordination is being built: its conjunction, and its conjuncts from the right.
    pub coordination: Option<(Words, Vec<Words>)>,
    /// If it is a question that could be a free relative: the heads of each fronted phrase, and the gap that they fill.
    pub fronted: Vec<(Words, Words)>,
}

impl Sign {
    pub fn new(head: Words, local: Vec<Slot>, non_local: Vec<Slot>) -> Self {
        Self { head, local, non_local, subjects: SmallVec::new(), coordination: None, fronted: Vec::new() }
    }

    pub fn take(&mut self, need: Need) -> Option<Slot> {
        let index = self.non_local.iter().rposition(|slot| slot.need == need)?;
        Some(self.non_local.remove(index))
    }

    pub fn has(&self, operator: Operator) -> bool {
        self.non_local.iter().any(|slot| slot.need.operator == operator)
    }
}
