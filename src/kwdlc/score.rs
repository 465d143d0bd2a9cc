//! A system's clauses and relations against a reference's.

use super::{Document, Relation};
use crate::score::{Counts, Measures};

/// Where each clause ends, counted in characters other than white space.
fn ends(document: &Document) -> Vec<usize> {
    let lengths = document.clauses.iter().map(|clause| clause.chars().filter(|letter| !letter.is_whitespace()).count());
    lengths.scan(0, |end, length| Some(*end + length).inspect(|&new| *end = new)).collect()
}

/// Each related pair by the ends of its clauses, so that the two sides may be divided differently.
fn related(document: &Document) -> Vec<([usize; 2], Relation)> {
    let ends = ends(document);
    document.pairs.iter().filter_map(|pair| Some((pair.clauses.map(|clause| ends[clause]), pair.relation()?))).collect()
}

/// The boundaries between clauses, in pairs of a reference and a system's document. The end of a text is none.
pub fn boundaries<'a>(pairs: impl IntoIterator<Item = [&'a Document; 2]>) -> Counts {
    let inner = |document| ends(document).into_iter().rev().skip(1).collect();
    pairs.into_iter().map(|[gold, test]| Counts::between(inner(gold), inner(test))).sum()
}

/// Pairs of clauses with their relation, whatever its direction: all together, and then each relation's.
pub fn relations<'a>(pairs: impl IntoIterator<Item = [&'a Document; 2]>) -> Measures {
    let sides: Vec<_> = pairs.into_iter().map(|pair| pair.map(related)).collect();
    let counts = |relation: Relation| {
        let own = |side: &[(_, Relation)]| side.iter().filter(|pair| pair.1 == relation).copied().collect();
        (relation.name(), sides.iter().map(|[gold, test]| Counts::between(own(gold), own(test))).sum::<Counts>())
    };
    let each = Relation::ALL.map(counts);
    [("relations", each.iter().map(|(_, counts)| *counts).sum())].into_iter().chain(each).collect()
}
