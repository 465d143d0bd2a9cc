//! The sign of a word: the arcs that its category promises, and what it gives to its incomplete arguments.

use super::flow::{Flow, Words};
use super::sign::{Sign, Slot};
use super::{Construction, Rules};
use crate::category::{Category, Operator};

pub struct Word<'a> {
    pub rules: &'a Rules,
    pub text: &'a str,
    pub category: Category,
    pub itself: Words,
}

impl Word<'_> {
    pub fn sign(&self, flow: &mut Flow) -> Sign {
        let &Self { rules, text, category, itself } = self;
        let mut local: Vec<Slot> = category.needs().iter().map(|&need| Slot::new(flow, need)).collect();
        let non_local = local.split_off(category.local().needs().len());
        if let [shared @ .., first, last] = &local[..]
            && rules.uneven_conjunctions.contains(text, category)
        {
            return Sign::new(self.conjoin_arguments(flow, shared, [first, last]), local, non_local);
        }
        let complement = complement(&local).filter(|_| rules.function_words.contains(text, category));
        let mut sign = Sign::new(complement.map_or(itself, |slot| slot.filler), local, non_local);
        for index in 0..sign.local.len() {
            self.link_argument(flow, &mut sign, index);
        }
        for slot in &mut sign.non_local {
            match (slot.need.operator, sign.local.len()) {
                (Operator::I, _) => slot.is_free = rules.free_relative_words.contains(text, category),
                // A pronoun gives way to its antecedent; *where* is a preposition with the antecedent as its object.
                (Operator::R, 0) => slot.filler = itself,
                (Operator::R, n_arguments) => flow.arc(itself, n_arguments + 1, slot.filler),
                _ => {}
            }
        }
        sign
    }

    fn link_argument(&self, flow: &mut Flow, sign: &mut Sign, index: usize) {
        let (rules, slot) = (self.rules, sign.local[index]);
        let (operand, is_adverbial) = (slot.need.operand, rules.is_adverbial(self.category));
        match operand == rules.determiner {
            true => flow.arc(slot.filler, 1, sign.head),
            false => flow.arc(self.itself, index + 1, slot.filler),
        }
        match self.offer(&sign.local, index) {
            Some((offer, through)) => flow.include(slot.offer, offer, through),
            None if is_adverbial && rules.controlled_clauses.contains(&operand) => sign.understood.push(slot.offer),
            None => {}
        }
        if index > 0 && !is_adverbial && rules.small_clauses.contains(&operand) {
            flow.arc(self.itself, sign.local.len() + 1, slot.brought);
        }
        if slot.need.operator == Operator::D && operand == rules.noun {
            sign.remnants.insert(0, slot.filler);
        }
    }

    /// What the word gives to its argument at `index` if that argument is incomplete.
    fn offer(&self, slots: &[Slot], index: usize) -> Option<(Words, Option<Construction>)> {
        let operand = slots[index].need.operand;
        if !operand.non_local_needs().is_empty() {
            return self.filler(slots, index).map(|(words, through)| (words, Some(through)));
        }
        let words = match operand.needs() {
            [] => None,
            _ if operand == self.rules.other_modifier => self.modified(slots, index),
            _ => self.controller(slots, index),
        };
        words.map(|words| (words, None))
    }

    /// The filler of an argument's gap, or the antecedent of its relative word.
    fn filler(&self, slots: &[Slot], index: usize) -> Option<(Words, Construction)> {
        let asked = slots[index].need.operand.non_local_needs().first()?;
        if let Some(focus) = slots[index + 1..].iter().find(|slot| slot.need.operand == asked.operand) {
            return Some((focus.filler, Construction::Cleft));
        }
        let is_comparative = self.rules.comparative_words.contains(self.text, self.category);
        Some(match self.first_argument(slots) {
            Some(compared) if is_comparative => (compared, Construction::Comparative),
            Some(subject) if !self.rules.is_adverbial(self.category) => (subject, Construction::Tough),
            _ => (self.itself, Construction::FreeRelative),
        })
    }

    /// What an adverbial argument modifies: a remnant of gapping the verb that is missing, and a phrase that brings a
    /// controller the word itself.
    fn modified(&self, slots: &[Slot], index: usize) -> Option<Words> {
        if slots[index].need.operator == Operator::D {
            return self.first_argument(slots);
        }
        let takes_gap = slots.iter().any(|slot| !slot.need.operand.non_local_needs().is_empty());
        (index > 1 && !takes_gap).then_some(self.itself)
    }

    /// The subject of an argument that lacks one: the nearest object, be it a preposition's, or else the word's subject.
    fn controller(&self, slots: &[Slot], index: usize) -> Option<Words> {
        let object = slots[index + 1..].iter().find_map(|slot| match slot.need.operand {
            operand if operand == self.rules.noun => Some(slot.filler),
            operand => (operand == self.rules.other_modifier).then_some(slot.brought),
        });
        let subject = self.first_argument(slots).filter(|_| !self.rules.is_adverbial(self.category));
        object.filter(|_| !self.rules.subject_control.contains(self.text, self.category)).or(subject)
    }

    /// The word's subject, or what it modifies.
    fn first_argument(&self, slots: &[Slot]) -> Option<Words> {
        slots.first().filter(|slot| slot.need == self.rules.subject()).map(|slot| slot.filler)
    }

    /// The heads of a conjunction's two arguments, which share its subject.
    fn conjoin_arguments(&self, flow: &mut Flow, shared: &[Slot], conjuncts: [&Slot; 2]) -> Words {
        let heads = flow.unknown();
        for (conjunct, label) in conjuncts.into_iter().zip(1..) {
            flow.arc(self.itself, label, conjunct.filler);
            flow.include(heads, conjunct.filler, None);
            shared.first().inspect(|subject| flow.include(conjunct.offer, subject.filler, None));
        }
        heads
    }
}

/// The argument that a function word stands for: the farthest after it, or else the one before.
fn complement(slots: &[Slot]) -> Option<&Slot> {
    slots.iter().find(|slot| slot.need.operator == Operator::B).or(slots.last())
}
