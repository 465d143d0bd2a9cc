//! The storage cost of dependency locality theory, as modelblocks reads it off the tree.

use super::integration::heads;
use super::settings::{Settings, mentions};
use crate::category::{Operator, Role};
use crate::gcg::Skeleton;

/// A word ends at most one arc of each kind.
#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Displaced,
}

/// For each word, the number of arcs that have started by it and end after it.
pub fn storage(settings: &Settings, skeleton: &Skeleton) -> Vec<usize> {
    let heads = heads(skeleton, |_| false);
    let is_word = |position: usize| !settings.is_punctuation(skeleton.words[position].0);
    let mut starts = vec![[None; 2]; skeleton.words.len()];
    // Parents come later, so the highest arc is the one that stays.
    for phrase in 0..skeleton.phrases.len() {
        add_arcs(settings, skeleton, &heads, phrase, |start, end, kind| {
            if is_word(start) && is_word(end) {
                starts[end][kind as usize] = Some(start);
            }
        });
    }
    let arcs =
        starts.iter().enumerate().flat_map(|(end, starts)| starts.iter().flatten().map(move |&start| (start, end)));
    open_after_each(skeleton.words.len(), arcs)
}

/// For each position, how many of the half-open ranges hold it.
pub fn open_after_each(n_words: usize, ranges: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut counts = vec![0; n_words];
    ranges.for_each(|(start, end)| counts[start..end].iter_mut().for_each(|count| *count += 1));
    counts
}

fn add_arcs(
    settings: &Settings,
    skeleton: &Skeleton,
    heads: &[usize],
    phrase: usize,
    mut add: impl FnMut(usize, usize, Kind),
) {
    let Some([left, right]) = skeleton[phrase].children else { return };
    let has = |phrase: usize, operator| mentions(skeleton[phrase].category, &|need| need.operator == operator);
    // modelblocks looks for a gap down the left edge, so what it finds is often the subject.
    let gap = |mut phrase: usize, operator| {
        while let Some([left, _]) = skeleton[phrase].children.filter(|_| has(phrase, operator)) {
            phrase = left;
        }
        heads[phrase]
    };
    let (parent, first_word) = (&skeleton[phrase], skeleton[phrase].words.start);
    let is_local = matches!(skeleton[left].role, Some(Role::Argument | Role::Modifier))
        || matches!(skeleton[right].role, Some(Role::Argument | Role::Conjunct));
    let is_relative = parent.role == Some(Role::NonLocal)
        && settings.relative_clauses.contains(&parent.category.primitive())
        && settings.mentions_noun(parent.category, Operator::R);
    if is_local {
        let selected = skeleton[left].category.local().split().filter(|(_, need)| need.operator == Operator::B);
        let selects_gap = selected.is_some_and(|(_, need)| !need.operand.non_local_needs().is_empty());
        if !(selects_gap && skeleton[right].role == Some(Role::Argument)) {
            add(heads[left], heads[right], Kind::Plain);
        }
    } else if is_relative {
        add(first_word, gap(right, Operator::G), Kind::Plain);
        add(first_word, heads[right], Kind::Displaced);
    } else if settings.mentions_noun(skeleton[left].category, Operator::I) {
        add(first_word, gap(right, Operator::G), Kind::Displaced);
    } else if skeleton[right].role == Some(Role::NonLocal) && has(left, Operator::H) {
        add(gap(left, Operator::H), heads[right], Kind::Displaced);
    }
}
