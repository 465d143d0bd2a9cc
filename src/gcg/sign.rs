//! What is known of a phrase while dependencies are read: its head, and a slot for each of its needs.

use smallvec::SmallVec;

use super::flow::{Flow, Words};
use crate::category::{Need, Operator};

/// Where a slot's filler would stand if nothing had moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Subject,
    Complement,
    Modifier,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub need: Need,
    /// The heads of the phrase that fills the slot.
    pub filler: Words,
    /// What that phrase gets for its own subject, gap or antecedent.
    pub offer: Words,
    /// What that phrase brings with it: a small clause its subject, and a preposition its object.
    pub brought: Words,
    pub origin: Origin,
    /// Whether the slot has left its clause, and whether conjuncts share it.
    pub is_embedded: bool,
    pub is_shared: bool,
    /// Whether it asks for an answer, and its word can also open a free relative.
    pub is_free: bool,
}

impl Slot {
    pub fn new(flow: &mut Flow, need: Need) -> Self {
        let [filler, offer, brought] = [(); 3].map(|()| flow.unknown());
        let origin = if need.operator == Operator::A { Origin::Subject } else { Origin::Complement };
        Self { need, filler, offer, brought, origin, is_embedded: false, is_shared: false, is_free: false }
    }

    /// One slot that fills two.
    pub fn merge(flow: &mut Flow, left: Self, right: Self) -> Self {
        let Self { filler, offer, brought, .. } = Self::new(flow, left.need);
        for slot in [left, right] {
            flow.include(slot.filler, filler, None);
            flow.include(offer, slot.offer, None);
            flow.include(slot.brought, brought, None);
        }
        Self { filler, offer, brought, is_shared: true, ..left }
    }
}

pub type Phrases = SmallVec<[Words; 2]>;

pub struct Sign {
    pub head: Words,
    pub local: Vec<Slot>,
    pub non_local: Vec<Slot>,
    /// The subjects and the objects that it has taken or made gaps of, from left to right.
    pub subjects: Phrases,
    pub objects: Phrases,
    /// If it is an adverbial: the subjects that it leaves to the clause that it modifies.
    pub understood: Phrases,
    /// If it is what gapping leaves of a conjunct: its noun phrases, from left to right.
    pub remnants: Phrases,
    /// Whether it is a clause at heart, whatever its category, so that its head's argument 1 is taken.
    pub is_clause: bool,
    /// While a coordination is being built: its conjunction, and its conjuncts from the right.
    pub coordination: Option<(Words, Vec<Words>)>,
    /// If it is a question that could be a free relative: the heads of each fronted phrase, and the gap that they fill.
    pub fronted: Vec<(Words, Words)>,
}

impl Sign {
    pub fn new(head: Words, local: Vec<Slot>, non_local: Vec<Slot>) -> Self {
        let (subjects, objects, understood, remnants, fronted) = Default::default();
        Self {
            head,
            local,
            non_local,
            subjects,
            objects,
            understood,
            remnants,
            is_clause: false,
            coordination: None,
            fronted,
        }
    }

    /// Of two like gaps this takes the left one, because the nearer filler has it.
    pub fn take(&mut self, need: Need) -> Option<Slot> {
        let index = self.non_local.iter().position(|slot| slot.need == need)?;
        Some(self.non_local.remove(index))
    }

    pub fn has(&self, operator: Operator) -> bool {
        self.non_local.iter().any(|slot| slot.need.operator == operator)
    }
}
