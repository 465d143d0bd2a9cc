//! Three analyses of one text, lined up in rows.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Serialize;

use crate::corpus::Error;
use crate::discourse::scheme::label_key;
use crate::discourse::score::Comparison;
use crate::discourse::{Arc, Document, ROOT, Unit};

/// A way in which two analyses of a row differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Difference {
    #[serde(rename = "wording")]
    Wording,
    #[serde(rename = "units")]
    Units,
    #[serde(rename = "head or relation")]
    Arcs,
    #[serde(rename = "secondary edges")]
    SecondaryEdges,
    #[serde(rename = "sentence end")]
    SentenceEnd,
    #[serde(rename = "paragraph end")]
    ParagraphEnd,
}

pub(super) struct Table<'a> {
    pub sides: [&'a Document; 3],
    /// Each side's first unit in each row, and in the row after the last.
    starts: Vec<[usize; 3]>,
    /// What each side marks anywhere. A format that has no place for a thing does not disagree about it.
    marks: [Marks; 3],
}

struct Marks {
    sentences: bool,
    paragraphs: bool,
    nuclearity: bool,
}

impl<'a> Table<'a> {
    pub fn new(sides: [&'a Document; 3]) -> Result<Self, Error> {
        let with_second = Comparison::new(sides[0], sides[1])?.shared_ends();
        let with_third = Comparison::new(sides[0], sides[2])?.shared_ends();
        let next_start = |[first, second]: [usize; 2]| {
            let at = with_third.binary_search_by_key(&first, |ends| ends[0]).ok()?;
            Some([first, second, with_third[at][1]].map(|last| last + 1))
        };
        let starts = [[1; 3]].into_iter().chain(with_second.into_iter().filter_map(next_start)).collect();
        let marks = sides.map(|side| Marks {
            sentences: side.has_sentences(),
            paragraphs: side.units().any(|unit| unit.ends_paragraph),
            nuclearity: side.arcs().any(|arc| arc.nuclearity.is_some()),
        });
        Ok(Self { sides, starts, marks })
    }

    pub fn n_rows(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn units(&self, row: usize) -> [Range<usize>; 3] {
        [0, 1, 2].map(|side| self.starts[row][side]..self.starts[row + 1][side])
    }

    pub fn row_of(&self, side: usize, id: usize) -> usize {
        self.starts.partition_point(|starts| starts[side] <= id) - 1
    }

    /// A side's units in a row, each with its place among the row's letters.
    fn extents(&self, row: usize, side: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.units(row)[side].clone().scan(0, move |end, id| {
            let start = std::mem::replace(end, *end + self.sides[side].unit(id).letters().count());
            Some((id, start..*end))
        })
    }

    /// The unit of side `to` that stands for a unit of side `from`: of those that share its text, the one that governs.
    pub fn counterpart(&self, from: usize, id: usize, to: usize) -> usize {
        if id == ROOT || from == to {
            return id;
        }
        let row = self.row_of(from, id);
        let own = self.extents(row, from).find(|(other, _)| *other == id).unwrap_or_default().1;
        let overlaps = |(_, other): &(usize, Range<usize>)| other.start < own.end && own.start < other.end;
        let parts: Vec<usize> = self.extents(row, to).filter(overlaps).map(|(part, _)| part).collect();
        let lowliness = |&part: &usize| match self.sides[to].head(part) {
            Some(head) if !parts.contains(&head) => 0,
            None => 1,
            Some(_) => 2,
        };
        parts.iter().copied().min_by_key(lowliness).unwrap_or(self.units(row)[to].end - 1)
    }

    pub fn differences(&self, row: usize, pair: [usize; 2]) -> Vec<Difference> {
        let units = pair.map(|side| Vec::from_iter(self.units(row)[side].clone().map(|id| self.sides[side].unit(id))));
        let [first, second] = units.each_ref().map(|units| Vec::from_iter(units.iter().map(|unit| spelling(unit))));
        let is_reworded = first.concat() != second.concat();
        let is_recut = first.len() != second.len() || first != second && !is_reworded;
        let is_same_format = self.sides[pair[0]].format() == self.sides[pair[1]].format();
        let both_can = |mark: fn(&Marks) -> bool| is_same_format || pair.iter().all(|&side| mark(&self.marks[side]));
        let ends_differ =
            |is_end: fn(&Unit) -> bool| units[0].iter().zip(&units[1]).any(|(a, b)| is_end(a) != is_end(b));
        let arcs_differ = |is_secondary: bool| {
            // Each side's heads must give the other's, or the choice of a finer head would be lost.
            pair.iter().any(|&numbering| {
                let [first, second] = pair.map(|side| {
                    let describe = |(place, arc): (usize, &Arc)| {
                        let is_multinuclear = arc.is_multinuclear() && both_can(|marks| marks.nuclearity);
                        (place, self.counterpart(side, arc.head, numbering), label_key(&arc.relation), is_multinuclear)
                    };
                    let arcs = self.arcs(row, side).filter(|(_, arc)| arc.is_secondary == is_secondary);
                    BTreeSet::from_iter(arcs.map(describe))
                });
                first != second
            })
        };
        let ends_sentence = both_can(|marks| marks.sentences) && ends_differ(|unit| unit.ends_sentence);
        let ends_paragraph = both_can(|marks| marks.paragraphs) && ends_differ(|unit| unit.ends_paragraph);
        let found = [
            (Difference::Wording, is_reworded),
            (Difference::Units, is_recut),
            (Difference::Arcs, !is_recut && arcs_differ(false)),
            (Difference::SecondaryEdges, !is_recut && arcs_differ(true)),
            (Difference::SentenceEnd, !is_recut && ends_sentence),
            (Difference::ParagraphEnd, !is_recut && ends_paragraph),
        ];
        found.into_iter().filter_map(|(difference, is_there)| is_there.then_some(difference)).collect()
    }

    /// The arcs into a side's units of a row, each with its dependent's place in the row.
    pub fn arcs(&self, row: usize, side: usize) -> impl Iterator<Item = (usize, &'a Arc)> + use<'a> {
        let document = self.sides[side];
        let arcs_of = move |(place, id)| document.arcs_into(id).into_iter().map(move |arc| (place, arc));
        self.units(row)[side].clone().enumerate().flat_map(arcs_of)
    }
}

/// Tokenised and raw text are the same wording.
fn spelling(unit: &Unit) -> String {
    unit.letters().collect()
}
