//! From a marked tree to a derivation in which every step is a node and follows from a rule.
//!
//! Each phrase is fitted to the category that its parent asks of it. Where its children cannot make that, their marks
//! say what they must be instead. So a slip costs a few categories, and the rest of the tree keeps its dependencies.

use smallvec::smallvec;

use super::skeleton::{Phrase, Skeleton};
use super::steps::{Chain, chain, joins, marked_child, with_modifier};
use crate::category::{Category, Need, Operator, Role};
use crate::gcg::{Rules, Side};
use crate::tree::Builder;

enum Task {
    Fit(usize, Category),
    Close(usize),
}

/// Adds the derivation of a whole skeleton as `goal`.
pub fn restore(rules: &Rules, skeleton: &Skeleton, goal: Category, builder: &mut Builder) {
    let mut tasks = Vec::from_iter(skeleton.phrases.len().checked_sub(1).map(|root| Task::Fit(root, goal)));
    while let Some(task) = tasks.pop() {
        let (phrase, goal) = match task {
            Task::Fit(phrase, goal) => (phrase, goal),
            Task::Close(n_nodes) => {
                builder.close_many(n_nodes);
                continue;
            }
        };
        let Phrase { lowest, children, ref words, .. } = skeleton[phrase];
        let (chain, goals) = match children {
            None => (fit_word(rules, lowest, goal), [goal; 2]),
            Some(children) => Pair::new(rules, children.map(|child| &skeleton[child])).fit(goal),
        };
        chain.iter().rev().for_each(|category| builder.open(category.as_str()));
        tasks.push(Task::Close(chain.len()));
        match children {
            None => builder.word(skeleton.words[words.start].0),
            Some([left, right]) => tasks.extend([Task::Fit(right, goals[1]), Task::Fit(left, goals[0])]),
        }
    }
}

fn fit_word(rules: &Rules, category: Category, goal: Category) -> Chain {
    let changed = || chain(rules, without_gap(rules, goal)?, goal);
    chain(rules, category, goal).or_else(changed).unwrap_or_else(|| smallvec![goal])
}

/// The category of a word that gets this one by a gap.
fn without_gap(rules: &Rules, goal: Category) -> Option<Category> {
    let (rest, Need { operator, operand }) = goal.split()?;
    let word = if operand == rules.other_modifier { rest } else { rest.needing(Operator::B, operand) };
    matches!(operator, Operator::G | Operator::H).then_some(word)
}

struct Pair<'a> {
    rules: &'a Rules,
    children: [Category; 2],
    /// The child that is not the head.
    side: Side,
    role: Option<Role>,
}

impl<'a> Pair<'a> {
    fn new(rules: &'a Rules, [left, right]: [&Phrase; 2]) -> Self {
        let side = if left.role.is_some() { Side::Left } else { Side::Right };
        Self { rules, children: [left.category, right.category], side, role: left.role.or(right.role) }
    }

    /// The steps at the phrase, and the goals of its children.
    fn fit(&self, goal: Category) -> (Chain, [Category; 2]) {
        let modifiers = with_modifier(self.rules, self.children, self.side);
        let modifiers = modifiers.into_iter().filter(|_| self.role == Some(Role::Modifier));
        let is_as_marked = |rule| self.role.is_some_and(|role| marked_child(rule) == (self.side, role));
        let as_marked = [self.children].into_iter().chain(modifiers).find_map(|pair| {
            let (_, chain) = joins(self.rules, pair, goal).find(|&(rule, _)| is_as_marked(rule))?;
            Some((chain, pair))
        });
        let in_any_way = |pair| Some((joins(self.rules, pair, goal).next()?.1, pair));
        as_marked
            .or_else(|| in_any_way(self.children))
            .or_else(|| self.repairs(goal).into_iter().find_map(in_any_way))
            // Only punctuation takes no modifier, and it takes more punctuation.
            .unwrap_or_else(|| (smallvec![goal], [goal; 2]))
    }

    /// Other categories for the children, the nearest to their marks first.
    fn repairs(&self, goal: Category) -> Vec<[Category; 2]> {
        let (other, head) = (self.children[self.side as usize], self.children[1 - self.side as usize]);
        let in_order = |other, head| if self.side == Side::Left { [other, head] } else { [head, other] };
        // Each non-local need of the goal comes from the other child if that has it, and else from the head.
        let needs = |is_others: bool| {
            goal.non_local_needs().iter().copied().filter(move |need| other.needs().contains(need) == is_others)
        };
        let with =
            |other: Category, head: Category| in_order(other.with_needs(needs(true)), head.with_needs(needs(false)));
        let local = goal.local();
        let (argument, filler) = match self.side {
            Side::Left => (Operator::A, Operator::G),
            Side::Right => (Operator::B, Operator::H),
        };
        let mut repairs = Vec::new();
        match self.role {
            _ if other.is_punctuation() => repairs.push(in_order(other, goal)),
            Some(Role::Argument) | None => {
                let asked = head.local().split().map(|(_, need)| need.operand);
                // An argument of the wrong primitive is more likely the slip than its head is.
                let asked = asked.filter(|asked| asked.needs() == other.local().needs());
                repairs.extend(asked.map(|asked| in_order(asked.with_needs(needs(true)), head)));
                repairs.push(with(other.local(), local.needing(argument, other.local())));
            }
            Some(Role::Conjunct) => {
                let open = local.split().filter(|(_, need)| need.operator == Operator::C);
                let conjunct = open.map_or(local, |(conjunct, _)| conjunct);
                let shared = |category: Category| category.with_needs(goal.non_local_needs().iter().copied());
                let rest = shared(conjunct.needing(Operator::C, conjunct));
                repairs.push(in_order(
                    shared(conjunct),
                    if self.side == Side::Left { rest } else { self.rules.conjunction },
                ));
            }
            // A relative clause, and not a filler.
            Some(Role::NonLocal) if self.side == Side::Right && !other.non_local_needs().is_empty() => {
                repairs.push(in_order(other, goal));
            }
            Some(Role::NonLocal) => {
                let gapped = local.with_needs(needs(false)).needing(filler, other.local());
                repairs.push(in_order(other.local().with_needs(needs(true)), gapped));
            }
            Some(Role::Modifier) => {}
        }
        repairs.extend([self.rules.other_modifier, self.rules.noun_modifier].map(|modifier| with(modifier, local)));
        repairs
    }
}
