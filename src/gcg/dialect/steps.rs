//! Finding the steps that a stored tree leaves out.
//!
//! The authors keep only the top label of a unary chain, so a node may hide steps above the rule that joins its children.

use smallvec::{SmallVec, smallvec};

use crate::category::{Category, Operator, Role};
use crate::gcg::{Rule, Rules, Side};

/// Enough for a passive that modifies a verb: a gap, the passive, and the adjunct.
const MAX_HIDDEN_STEPS: usize = 3;

/// Categories of which each is made from the one before it by a unary rule.
pub type Chain = SmallVec<[Category; MAX_HIDDEN_STEPS + 1]>;

/// The shortest chain from one category to another.
pub fn chain(rules: &Rules, from: Category, to: Category) -> Option<Chain> {
    let mut chains: Vec<Chain> = vec![smallvec![from]];
    let mut n_tried = 0;
    while chains.last()?.last() != Some(&to) {
        let start = chains.get(n_tried).filter(|chain| chain.len() <= MAX_HIDDEN_STEPS)?.clone();
        n_tried += 1;
        for (rule, next) in rules.unary(*start.last()?) {
            if may_lead_to(rule, to) && chains.iter().all(|known| known.last() != Some(&next)) {
                chains.push(start.iter().copied().chain([next]).collect());
                if next == to {
                    break;
                }
            }
        }
    }
    chains.pop()
}

/// Nearly anything can get a gap, so only those are tried that stay in the result or that a type change may use up.
fn may_lead_to(rule: Rule, to: Category) -> bool {
    match rule {
        Rule::ArgumentGap(gap) => gap.operator != Operator::H || to.needs().contains(&gap),
        Rule::ModifierGap(gap) => to.needs().contains(&gap),
        _ => true,
    }
}

/// Each rule that joins two children, with the chain from its result to the parent.
pub fn joins(rules: &Rules, [left, right]: [Category; 2], parent: Category) -> impl Iterator<Item = (Rule, Chain)> {
    let mut inferences = rules.binary(left, right);
    inferences.sort_by_key(|&(_, result)| result != parent);
    inferences.into_iter().filter_map(move |(rule, result)| Some((rule, chain(rules, result, parent)?)))
}

/// The children, with the one on a side as each kind of modifier in turn.
pub fn with_modifier(rules: &Rules, children: [Category; 2], side: Side) -> [[Category; 2]; 2] {
    [rules.other_modifier, rules.noun_modifier].map(|modifier| {
        let mut changed = children;
        changed[side as usize] = modifier.with_needs(children[side as usize].non_local_needs().iter().copied());
        changed
    })
}

/// Which child of a binary step carries a mark, and what it says.
pub fn marked_child(rule: Rule) -> (Side, Role) {
    let role = match rule {
        Rule::Modifier(_) | Rule::Punctuation(_) => Role::Modifier,
        Rule::FirstConjunct | Rule::MiddleConjunct | Rule::LastConjunct => Role::Conjunct,
        Rule::Filler(..) | Rule::BareRelative(_) | Rule::Relative(_) => Role::NonLocal,
        _ => Role::Argument,
    };
    (if rule.head() == Side::Left { Side::Right } else { Side::Left }, role)
}
