//! Lists of non-local needs. A need stands in a list once, except that two gaps of one category may stand apart.

use crate::category::{Category, Need, Needs, Operator};

/// How many gaps of one category a phrase can have.
const MAX_LIKE_GAPS: usize = 2;

/// If `actual` can stand where `wanted` is asked for, the non-local needs that it has besides.
pub fn surplus(actual: Category, wanted: Category) -> Option<Needs> {
    if actual == wanted {
        return Some(Needs::new());
    }
    if actual.local() != wanted.local() {
        return None;
    }
    let (has, asked) = (actual.non_local_needs(), wanted.non_local_needs());
    Some(without(has, asked)).filter(|rest| rest.len() + asked.len() == has.len())
}

/// Whether two lists differ only in their order.
pub fn same(first: &[Need], second: &[Need]) -> bool {
    first.len() == second.len() && without(first, second).is_empty()
}

/// The needs that are left when each of the `unwanted` has taken out one of its like.
pub fn without(needs: &[Need], unwanted: &[Need]) -> Needs {
    let mut rest = Needs::from_slice(needs);
    for need in unwanted {
        if let Some(index) = rest.iter().position(|other| other == need) {
            rest.remove(index);
        }
    }
    rest
}

pub fn count(needs: &[Need], need: Need) -> usize {
    needs.iter().filter(|&&other| other == need).count()
}

/// Whether a phrase with these needs can have one more.
pub fn has_room(needs: &[Need], need: Need) -> bool {
    count(needs, need) < if need.operator == Operator::G { MAX_LIKE_GAPS } else { 1 }
}

/// The needs of two neighbours, where those that both have are one.
pub fn shared(left: &[Need], right: &[Need]) -> Needs {
    let mut needs = Needs::from_slice(left);
    needs.extend_from_slice(&without(right, left));
    needs
}

/// The needs of two neighbours, where like gaps have different fillers.
pub fn apart(left: &[Need], right: &[Need]) -> Needs {
    let mut needs = Needs::from_slice(left);
    for &need in right {
        if has_room(&needs, need) {
            needs.push(need);
        }
    }
    needs
}
