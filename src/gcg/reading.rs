//! Reading the dependencies off a derivation.
//!
//! Filling a sign's slot gives the waiting words their arcs.

use super::flow::{Flow, Words};
use super::sign::{Origin, Sign, Slot};
use super::type_change::TypeChange;
use super::word::Word;
use super::{Construction, Graph, Rule, Rules, Side, Typing, needs};
use crate::category::{Category, Need, Operator};
use crate::tree::{NodeId, Tree};

/// The label of the arc from a clause to what it modifies. Its argument 1 is its subject.
const MODIFIED_BY_CLAUSE: usize = 0;

struct Reader<'a> {
    rules: &'a Rules,
    flow: Flow,
}

/// The graph of a derivation that has no faults.
pub fn read(rules: &Rules, derivation: &Tree, typing: &Typing) -> Graph {
    let (mut tokens, mut categories) = (Vec::new(), Vec::new());
    let flow = flow(rules, derivation, typing, |node, _| {
        if let Some(word) = derivation.last_child(node).filter(|_| typing.rule(node).is_none()) {
            tokens.push(derivation.label(word).to_owned());
            categories.extend(typing.category(node));
        }
    });
    Graph::new(tokens, flow.resolve()).with_categories(categories)
}

/// Reads a derivation from the words up, and shows `visit` the sign of each node.
pub fn flow(rules: &Rules, derivation: &Tree, typing: &Typing, mut visit: impl FnMut(NodeId, &Sign)) -> Flow {
    let mut reader = Reader { rules, flow: Flow::default() };
    let (mut n_words, mut signs) = (0, Vec::new());
    for node in typing.pieces.iter().flat_map(|&piece| derivation.postorder(piece)) {
        let (Some(category), Some(child)) = (typing.category(node), derivation.last_child(node)) else { continue };
        let mut pop = || signs.pop().expect("children are read before their parent");
        let sign = match (typing.rule(node), typing.category(child)) {
            (Some(rule), Some(from)) if derivation.only_child(node).is_some() => reader.unary(rule, pop(), from),
            (Some(rule), _) => {
                let right = pop();
                reader.binary(rule, pop(), right, category)
            }
            (None, _) => {
                let (text, itself) = (derivation.label(child), reader.flow.word(n_words));
                n_words += 1;
                Word { rules, text, category, itself }.sign(&mut reader.flow)
            }
        };
        visit(node, &sign);
        signs.push(sign);
    }
    reader.flow
}

impl Reader<'_> {
    fn unary(&mut self, rule: Rule, mut sign: Sign, from: Category) -> Sign {
        match rule {
            Rule::ArgumentGap(need) => {
                if let Some(slot) = self.next_argument(&mut sign) {
                    let place = if slot.origin == Origin::Subject { 0 } else { sign.non_local.len() };
                    sign.non_local.insert(place, Slot { need, ..slot });
                }
            }
            Rule::ModifierGap(need) => {
                let slot = Slot { origin: Origin::Modifier, ..Slot::new(&mut self.flow, need) };
                self.flow.include(slot.offer, sign.head, None);
                sign.non_local.push(slot);
            }
            Rule::TypeChange(index) => self.change_type(&self.rules.type_changes[index], &mut sign, from),
            _ => {}
        }
        sign
    }

    /// Takes the outermost local slot off a sign, which remembers its subjects and objects.
    fn next_argument(&self, sign: &mut Sign) -> Option<Slot> {
        let slot = sign.local.pop()?;
        if slot.need.operand == self.rules.noun {
            if slot.origin == Origin::Subject { &mut sign.subjects } else { &mut sign.objects }.push(slot.filler);
        }
        Some(slot)
    }

    fn change_type(&mut self, change: &TypeChange, sign: &mut Sign, from: Category) {
        let changed = change.apply(from).expect("the derivation has been checked");
        sign.is_clause |= from.primitive() != self.rules.noun;
        if changed.to == self.rules.noun {
            self.read_as_free_relative(sign);
        }
        sign.fronted.clear();
        let mut old = std::mem::take(&mut sign.local);
        old.extend(changed.from.non_local_needs().iter().filter_map(|&need| sign.take(need)));
        sign.understood.extend(old.first().filter(|_| change.is_controlled).map(|subject| subject.filler));
        for (position, &need) in changed.to.needs().iter().enumerate() {
            let kept = change.slots.get(position).and_then(|number| old.get(number.checked_sub(1)?));
            let mut slot = kept.map(|&slot| self.carry_on(slot, need)).unwrap_or_else(|| {
                let slot = Slot::new(&mut self.flow, need);
                self.flow.arc(sign.head, if sign.is_clause { MODIFIED_BY_CLAUSE } else { 1 }, slot.filler);
                slot
            });
            if need.operator == Operator::A {
                slot.origin = Origin::Subject;
            }
            let is_local = position < changed.to.local().needs().len();
            if is_local { &mut sign.local } else { &mut sign.non_local }.push(slot);
        }
    }

    /// A slot under the need that a change of type gives it. A gap that stops being one has no filler to name its
    /// construction: it is that of a relative clause with no pronoun, or of a reporting clause.
    fn carry_on(&mut self, slot: Slot, need: Need) -> Slot {
        if slot.need.operator != Operator::G || need.operator == Operator::G {
            return Slot { need, ..slot };
        }
        let construction = match need.operator {
            Operator::R => relative(slot, Construction::ReducedRelative),
            _ => Construction::Topicalization,
        };
        let filler = self.flow.unknown();
        self.flow.include(slot.filler, filler, Some(construction));
        Slot { need, filler, ..slot }
    }

    fn binary(&mut self, rule: Rule, left: Sign, right: Sign, result: Category) -> Sign {
        let (mut head, mut other) = if rule.head() == Side::Left { (left, right) } else { (right, left) };
        match rule {
            Rule::Argument(side) => self.take_argument(&mut head, &mut other, side, result),
            Rule::Modifier(_) => {
                other.local.iter().for_each(|slot| self.flow.include(slot.filler, head.head, None));
                self.pair_remnants(&head, &other.remnants);
            }
            Rule::Filler(side, need) => {
                if let Some(gap) = head.take(need) {
                    self.take_filler(&mut head, &mut other, side, gap);
                }
            }
            Rule::BareRelative(need) => {
                if let Some(gap) = other.take(need) {
                    self.fill_with_words(gap, head.head, Some(relative(gap, Construction::ReducedRelative)));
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
        self.control(&mut head, &other.understood, result);
        for slot in other.non_local {
            let n_alike = head.non_local.iter().filter(|twin| twin.need == slot.need).count();
            let is_shared = n_alike >= needs::count(result.non_local_needs(), slot.need);
            match is_shared.then(|| head.take(slot.need)).flatten() {
                Some(twin) => head.non_local.push(Slot::merge(&mut self.flow, slot, twin)),
                None if rule.head() == Side::Right => head.non_local.insert(0, slot),
                None => head.non_local.push(slot),
            }
        }
        head
    }

    fn take_argument(&mut self, head: &mut Sign, argument: &mut Sign, side: Side, result: Category) {
        let makes_clause = ![self.rules.noun, self.rules.determiner].contains(&result.primitive());
        let is_wh_subject =
            side == Side::Left && makes_clause && (argument.has(Operator::I) || argument.has(Operator::R));
        match self.next_argument(head) {
            // *who left* needs no rule for its gap, but is read as if it had one.
            Some(slot) if is_wh_subject && slot.need.operand == self.rules.noun => {
                self.take_filler(head, argument, side, slot)
            }
            Some(slot) => {
                let is_raised = slot.is_shared && side == Side::Right;
                self.fill(slot, argument, is_raised.then_some(Construction::RightNodeRaising));
            }
            None => {}
        }
        // The objects of *will draw maps* are those of *draw maps*.
        if head.objects.is_empty() && !argument.local.is_empty() {
            head.objects = std::mem::take(&mut argument.objects);
        }
        argument.non_local.iter_mut().for_each(|slot| slot.is_embedded = true);
    }

    fn take_filler(&mut self, head: &mut Sign, filler: &mut Sign, side: Side, gap: Slot) {
        let construction = match side {
            Side::Right if gap.is_shared => Construction::RightNodeRaising,
            Side::Right => Construction::Extraposition,
            Side::Left if filler.has(Operator::R) => relative(gap, Construction::ObjectRelative),
            Side::Left if filler.has(Operator::I) => Construction::Question,
            Side::Left => Construction::Topicalization,
        };
        self.fill(gap, filler, Some(construction));
        if filler.non_local.iter().any(|slot| slot.is_free) {
            head.fronted.push((filler.head, gap.filler));
        }
    }

    /// Gives an adverbial's understood subjects the subject of the phrase that it has joined. Where that is an adverbial
    /// too, they go on waiting.
    fn control(&mut self, host: &mut Sign, understood: &[Words], category: Category) {
        if self.rules.is_adverbial(category) {
            return host.understood.extend_from_slice(understood);
        }
        let is_subject = |slot: &&Slot| slot.origin == Origin::Subject && slot.need.operand == self.rules.noun;
        let awaited = host.local.iter().find(is_subject).map(|slot| slot.filler);
        for &subject in understood {
            let controllers = if awaited.is_some() { awaited.as_slice() } else { &host.subjects };
            controllers.iter().for_each(|&controller| self.flow.include(subject, controller, None));
        }
    }

    /// Puts each noun phrase that gapping left into the slot of its counterpart. After a whole clause the first is a
    /// subject.
    fn pair_remnants(&mut self, host: &Sign, remnants: &[Words]) {
        let objects = match remnants {
            [subject, objects @ ..] if host.local.is_empty() => {
                host.subjects.iter().for_each(|&slot| self.flow.include(slot, *subject, None));
                objects
            }
            objects => objects,
        };
        for (&slot, &object) in host.objects.iter().rev().zip(objects.iter().rev()) {
            self.flow.include(slot, object, None);
        }
    }

    fn fill(&mut self, slot: Slot, filler: &mut Sign, through: Option<Construction>) {
        self.read_as_free_relative(filler);
        self.flow.include(slot.filler, filler.head, through);
        let brought = if slot.need.operand == self.rules.other_modifier { &filler.objects } else { &filler.subjects };
        brought.iter().for_each(|&words| self.flow.include(slot.brought, words, through));
        let asked = slot.need.operand.non_local_needs();
        if let ([], Some(subject)) = (asked, filler.local.first()) {
            // In *the pilot that he was* the predicate has moved, and its subject has not.
            self.flow.include(subject.filler, slot.offer, through.filter(|&way| way != Construction::ObjectRelative));
        }
        for inner in asked.iter().filter_map(|&need| filler.take(need)) {
            if matches!(inner.need.operator, Operator::G | Operator::R) {
                self.fill_with_words(inner, slot.offer, None);
            }
        }
    }

    /// Makes the fronted phrase the head, if the sign can be a free relative: *whatever book she reads* is a book.
    fn read_as_free_relative(&mut self, sign: &mut Sign) {
        if !sign.fronted.is_empty() {
            (sign.head, sign.is_clause) = (self.flow.unknown(), false);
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
        let pairs = conjunct.local.iter().zip(&rest.local);
        rest.local = pairs.map(|(&left, &right)| Slot::merge(&mut self.flow, left, right)).collect();
        if let Some((_, conjuncts)) = &mut rest.coordination {
            conjuncts.push(conjunct.head);
        }
        if let Some((conjunction, conjuncts)) = rest.coordination.take_if(|_| is_first) {
            conjuncts.iter().rev().enumerate().for_each(|(index, &words)| self.flow.arc(conjunction, index + 1, words));
        }
    }
}

/// The kind of a relative clause with this gap.
fn relative(gap: Slot, of_complement: Construction) -> Construction {
    match gap.origin {
        Origin::Subject if gap.is_embedded => Construction::EmbeddedSubject,
        Origin::Subject => Construction::SubjectRelative,
        Origin::Complement => of_complement,
        Origin::Modifier => Construction::AdjunctRelative,
    }
}
