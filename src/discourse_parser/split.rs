//! A binary RST tree as the splits of its spans.

use super::passage::Passage;
use crate::discourse::{Document, Rst};

/// A span is split after one of its first so many sentences, or units within a sentence, which keeps the work linear.
const REACH: usize = 96;

/// The first and the last unit.
pub type Span = (usize, usize);

/// A span of units, and the last unit of its left part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Split {
    pub first: usize,
    pub cut: usize,
    pub last: usize,
}

impl Split {
    /// The splits of a document's tree, each with the unit whose arc joins the parts.
    pub fn all_in(document: &Document) -> Vec<(Self, usize)> {
        let rst = Rst::without_gaps(document).binarized();
        let splits = rst.nodes[document.n_units()..].iter().map(|node| {
            let [left, right] = [0, 1].map(|side| &rst.nodes[node.children[side]]);
            let dependent = if left.head == node.head { right.head } else { left.head };
            (Self { first: node.span.0, cut: left.span.1, last: node.span.1 }, dependent)
        });
        splits.collect()
    }

    /// The ways to split a span. One of several sentences is split between them.
    pub fn candidates(passage: &Passage, (first, last): Span) -> impl Iterator<Item = Self> {
        let sentence = |unit: usize| passage.units[unit].sentence;
        let is_in_one = sentence(first) == sentence(last);
        let cuts = (first..last).filter(move |&cut| is_in_one || sentence(cut) != sentence(cut + 1));
        cuts.take(REACH).map(move |cut| Self { first, cut, last })
    }

    pub fn span(self) -> Span {
        (self.first, self.last)
    }

    pub fn parts(self) -> [Span; 2] {
        [(self.first, self.cut), (self.cut + 1, self.last)]
    }
}

/// How the two parts of a span are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Join {
    /// A position among a scheme's labels.
    pub label: usize,
    pub is_headed_left: bool,
}

impl Join {
    /// Each label has two positions among a scheme's joins.
    pub fn position(self) -> usize {
        2 * self.label + usize::from(self.is_headed_left)
    }

    pub fn at(position: usize) -> Self {
        Self { label: position / 2, is_headed_left: position % 2 == 1 }
    }
}
