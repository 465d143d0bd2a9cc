//! Reading the dependencies off a derivation.
//!
//! Filling a sign's slot gives the waiting words their arcs.

use super::flow::{Flow, Words};
use super::sign::{Sign, Slot};
use super::{Construction, Graph, Rule, Rules, Side, Typing};
use crate::category::{Category, Need, Operator};
use crate::tree::Tree;

struct Reader<'a> {
    rules: &'a Rules,
    flow: Flow,
}

/// The graph of a derivation that has no faults.
pub fn read(rules: &Rules, derivation: &Tree, typing: &Typing) -> Graph {
    let mut reader = Reader { rules, flow: Flow::default() };
    let (mut tokens, mut categories, mut signs) = (Vec::new(), Vec::new(), Vec::new());
    for node in typing.pieces.iter().flat_map(|&piece| derivation.postorder(piece)) {
        let (Some(category), Some(child)) = (typing.category(node), derivation.last_child(node)) else { continue };
        let mut pop = || signs.pop().expect("children are read before their parent");
        let sign = match (typing.rule(node), typing.category(child)) {
            (Some(rule), Some(from)) if derivation.only_child(node).is_some() => reader.unary(rule, pop(), from),
            (Some(rule), _) => {
                let right = pop();
                reader.binary(rule, pop(), right)
            }
            (None, _) => {
                tokens.push(derivation.label(child).to_owned());
                categories.push(category);
                reader.word(tokens.len() - 1, derivation.label(child), category)
            }
        };
        signs.push(sign);
    }
    Graph::new(tokens, reader.flow.resolve()).with_categories(categories)
}

impl Reader<'_> {
    fn slot(&mut self, need: Need) -> Slot {
        let (filler, offer) = (self.flow.unknown(), self.flow.unknown());
        Slot { need, filler, offer, is_subject: false, is_embedded: false, is_shared: false, is_free: false }
    }

    fn word(&mut self, position: usize, word: &str, category: Category) -> Sign {
        let itself = self.flow.word(position);
        let mut local: Vec<Slot> = category.needs().iter().map(|&need| self.slot(need)).collect();
        let non_local = local.split_off(category.local().needs().len());
        if let [shared @ .., first, last] = &local[..]
            && self.rules.uneven_conjunctions.contains(word, category)
        {
            return Sign::new(self.conjoin_arguments(itself, shared, [first, last]), local, non_local);
        }
        for (index, slot) in local.iter().enumerate() {
            match slot.need.operand == self.rules.determiner {
                true => self.flow.arc(slot.filler, 1, itself),
                false => self.flow.arc(itself, index + 1, slot.filler),
            }
            if let Some((offer, through)) = self.offer(&local, index, word, category, itself) {
                self.flow.include(slot.offer, offer, through);
            }
            if index > 0 && !self.is_adverbial(category) && self.rules.small_clauses.contains(&slot.need.operand) {
                self.flow.arc(itself, local.len() + 1, slot.offer);
            }
        }
        let mut head = itself;
        if let Some(last) = self.complement(&local).filter(|_| self.rules.function_words.contains(word, category)) {
            head = last.filler;
        }
        let mut sign = Sign::new(head, local, non_local);
        for slot in sign.non_local.iter_mut().filter(|slot| slot.need.operator == Operator::I) {
            slot.is_free = self.rules.free_relative_words.contains(word, category);
        }
        for slot in sign.non_local.iter_mut().filter(|slot| slot.need.operator == Operator::R) {
            match sign.local.len() {
                // A pronoun gives way to its antecedent; *where* is a preposition with the antecedent as its object.
                0 => slot.filler = itself,
                n_arguments => self.flow.arc(itself, n_arguments + 1, slot.filler),
            }
        }
        sign
    }

    fn is_adverbial(&self, category: Category) -> bool {
        category.primitive() == self.rules.other_modifier.primitive()
    }

    /// The argument that a function word stands for: the farthest after it, or else the one before.
    fn complement<'a>(&self, slots: &'a [Slot]) -> Option<&'a Slot> {
        slots.iter().find(|slot| slot.need.operator == Operator::B).or(slots.last())
    }

    /// What a word gives to its argument at `index` if that argument is incomplete: control, raising, free relatives.
    fn offer(
        &self,
        slots: &[Slot],
        index: usize,
        word: &str,
        category: Category,
        itself: Words,
    ) -> Option<(Words, Option<Construction>)> {
        let operand = slots[index].need.operand;
        if operand.needs().is_empty() {
            return None;
        }
        let is_noun = |slot: &&Slot| slot.need.operand == self.rules.noun;
        let is_adverbial = self.is_adverbial(category);
        let subject = slots.first().filter(is_noun).filter(|slot| slot.need.operator == Operator::A && !is_adverbial);
        let object =
            slots[index + 1..].iter().find(is_noun).filter(|_| !self.rules.subject_control.contains(word, category));
        match (operand.non_local_needs(), subject) {
            ([], _) => object.or(subject).map(|slot| (slot.filler, None)),
            (_, Some(subject)) => Some((subject.filler, Some(Construction::Tough))),
            (_, None) => Some((itself, Some(Construction::FreeRelative))),
        }
    }

    fn unary(&mut self, rule: Rule, mut sign: Sign, category: Category) -> Sign {
        match rule {
            Rule::ArgumentGap(need) => {
                let slot =
                    sign.local.pop().map(|slot| Slot { need, is_subject: slot.need.operator == Operator::A, ..slot });
                sign.subjects.extend(slot.filter(|slot| slot.is_subject).map(|slot| slot.filler));
                sign.non_local.extend(slot);
            }
            Rule::ModifierGap(need) => {
                let slot = self.slot(need);
                self.flow.include(slot.offer, sign.head, None);
                sign.non_local.push(slot);
            }
            Rule::TypeChange(index) => {
                let change = &self.rules.type_changes[index];
                let changed = change.apply(category).expect("the derivation has been checked");
                if changed.to == self.rules.noun {
                    self.read_as_free_relative(&mut sign);
                }
                sign.fronted.clear();
                let mut old = std::mem::take(&mut sign.local);
                old.extend(changed.from.non_local_needs().iter().filter_map(|&need| sign.take(need)));
                for (position, &need) in changed.to.needs().iter().enumerate() {
                    let kept = change.slots.get(position).and_then(|number| old.get(number.checked_sub(1)?));
                    let slot = kept.map(|&slot| Slot { need, ..slot }).unwrap_or_else(|| {
                        let slot = self.slot(need);
                        self.flow.arc(sign.head, 1, slot.filler);
                        slot
                    });
                    let is_local = position < changed.to.local().needs().len();
                    if is_local { &mut sign.local } else { &mut sign.non_local }.push(slot);
                }
            }
            _ => {}
        }
        sign
    }

    fn binary(&mut self, rule: Rule, left: Sign, right: Sign) -> Sign {
        let (mut head, mut other) = if rule.head() == Side::Left { (left, right) } else { (right, left) };
        match rule {
            Rule::Argument(side) => {
                if let Some(slot) = head.local.pop() {
                    head.subjects.extend((side == Side::Left).then_some(slot.filler));
                    let is_raised = slot.is_shared && side == Side::Right;
                    self.fill(slot, &mut other, is_raised.then_some(Construction::RightNodeRaising));
                }
                other.non_local.iter_mut().for_each(|slot| slot.is_embedded = true);
            }
            Rule::Modifier(_) => other.local.iter().for_each(|slot| self.flow.include(slot.filler, head.head, None)),
            Rule::Filler(side, need) => {
                if let Some(gap) = head.take(need) {
                    let construction = match side {
                        Side::Right if gap.is_shared => Construction::RightNodeRaising,
                        Side::Right => Construction::Extraposition,
                        Side::Left if other.has(Operator::R) => self.relative(gap, Construction::ObjectRelative),
                        Side::Left if other.has(Operator::I) => Construction::Question,
                        Side::Left => Construction::Topicalization,
                    };
                    self.fill(gap, &mut other, Some(construction));
                    if other.non_local.iter().any(|slot| slot.is_free) {
                        head.fronted.push((other.head, gap.filler));
                    }
                }
            }
            Rule::BareRelative(need) => {
                if let Some(gap) = other.take(need) {
                    self.fill_with_words(gap, head.head, Some(self.relative(gap, Construction::ReducedRelative)));
                }
            }
            Rule::Relative(need) => {
                if let Some(slot) = other.take(need) {
                    self.flow.include(slot.filler, head.head, None);
                }
            }
            Rule::LastConjunct => {
                let conjuncts = self.flow.unknown();
                self.flow.include(conjuncts, other.head, None);
                return Sign { head: conjuncts, coordination: Some((head.head, vec![other.head])), ..other };
            }
            Rule::MiddleConjunct | Rule::FirstConjunct => self.conjoin(&mut head, &other, rule == Rule::FirstConjunct),
            _ => {}
        }
        for slot in other.non_local {
            match head.take(slot.need) {
                Some(twin) => head.non_local.push(self.merge(slot, twin)),
                None => head.non_local.push(slot),
            }
        }
        head
    }

    fn relative(&self, gap: Slot, of_object: Construction) -> Construction {
        match gap {
            Slot { is_subject: true, is_embedded: true, .. } => Construction::EmbeddedSubject,
            Slot { is_subject: true, .. } => Construction::SubjectRelative,
            _ if gap.need.operand == self.rules.noun => of_object,
            _ => Construction::AdjunctRelative,
        }
    }

    fn fill(&mut self, slot: Slot, filler: &mut Sign, through: Option<Construction>) {
        self.read_as_free_relative(filler);
        self.flow.include(slot.filler, filler.head, through);
        if self.rules.small_clauses.contains(&slot.need.operand) {
            filler.subjects.iter().for_each(|&subject| self.flow.include(slot.offer, subject, through));
        }
        let asked = slot.need.operand.non_local_needs();
        if let ([], Some(subject)) = (asked, filler.local.first()) {
            self.flow.include(subject.filler, slot.offer, through);
        }
        for inner in asked.iter().filter_map(|&need| filler.take(need)).collect::<Vec<_>>() {
            if inner.need.operator == Operator::G {
                self.fill_with_words(inner, slot.offer, None);
            }
        }
    }

    /// Makes the fronted phrase the head, if the sign can be a free relative: *whatever book she reads* is a book.
    fn read_as_free_relative(&mut self, sign: &mut Sign) {
        if !sign.fronted.is_empty() {
            sign.head = self.flow.unknown();
        }
        for (heads, gap) in sign.fronted.drain(..) {
            self.flow.include(sign.head, heads, None);
            self.flow.rename(gap, Construction::FreeRelative);
        }
    }

    /// Fills a gap with a noun that stands outside its clause. Where a predicate is missing, the noun is that too.
    fn fill_with_words(&mut self, gap: Slot, words: Words, through: Option<Construction>) {
        self.flow.include(gap.filler, words, through);
        if !gap.need.operand.needs().is_empty() {
            self.flow.arc(gap.filler, 1, gap.offer);
        }
    }

    fn conjoin(&mut self, rest: &mut Sign, conjunct: &Sign, is_first: bool) {
        self.flow.include(rest.head, conjunct.head, None);
        rest.subjects.extend_from_slice(&conjunct.subjects);
        match rest.fronted.is_empty() || conjunct.fronted.is_empty() {
            true => rest.fronted.clear(),
            false => rest.fronted.extend_from_slice(&conjunct.fronted),
        }
        rest.local = conjunct.local.iter().zip(&rest.local).map(|(&left, &right)| self.merge(left, right)).collect();
        if let Some((_, conjuncts)) = &mut rest.coordination {
            conjuncts.push(conjunct.head);
        }
        if let Some((conjunction, conjuncts)) = rest.coordination.take_if(|_| is_first) {
            conjuncts.iter().rev().enumerate().for_each(|(index, &words)| self.flow.arc(conjunction, index + 1, words));
        }
    }

    /// The heads of a conjunction's two arguments, which share its subject.
    fn conjoin_arguments(&mut self, conjunction: Words, shared: &[Slot], conjuncts: [&Slot; 2]) -> Words {
        let heads = self.flow.unknown();
        for (conjunct, label) in conjuncts.into_iter().zip(1..) {
            self.flow.arc(conjunction, label, conjunct.filler);
            self.flow.include(heads, conjunct.filler, None);
            shared.first().inspect(|subject| self.flow.include(conjunct.offer, subject.filler, None));
        }
        heads
    }

    /// One slot that fills two.
    fn merge(&mut self, left: Slot, right: Slot) -> Slot {
        let Slot { filler, offer, .. } = self.slot(left.need);
        for slot in [left, right] {
            self.flow.include(slot.filler, filler, None);
            self.flow.include(offer, slot.offer, None);
        }
        Slot { filler, offer, is_shared: true, ..left }
    }
}
