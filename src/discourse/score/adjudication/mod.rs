//! A third analysis of a text, built from two annotators' and a record of the choices between them.
//!
//! The result depends on the inputs and the [`Decisions`] alone, so the order of the choices never matters. The third
//! document may also be edited by hand: whatever the record does not account for is the adjudicator's own.

mod build;
mod decisions;
mod table;

use std::ops::Range;

use serde::Serialize;

pub use decisions::Decisions;
pub use table::Difference;

use decisions::{Reading, readings};
use table::Table;

use crate::corpus::Error;
use crate::discourse::Document;

/// Where the adjudicated document stands among the sides, after the two annotators'.
pub const THIRD: usize = 2;

/// Where a row of the third document comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    /// Nobody has chosen. It has what the annotators agree on, or else no arcs.
    Inputs,
    Taken(usize),
    Own,
}

/// The text between two neighbouring boundaries that all three documents have.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// The first annotator's, the second's and the third document's.
    pub units: [Range<usize>; 3],
    /// Between the two annotators.
    pub differences: Vec<Difference>,
    /// Whether each annotator's analysis is the one that was settled on. A settled row may have neither.
    pub is_taken: [bool; 2],
    pub is_settled: bool,
    #[serde(skip)]
    source: Source,
}

pub struct Adjudication<'a> {
    table: Table<'a>,
    readings: [Vec<Reading>; 3],
    rows: Vec<Row>,
}

impl<'a> Adjudication<'a> {
    /// With no third document, nothing is decided yet.
    pub fn new(inputs: [&'a Document; 2], third: Option<(&'a Document, &Decisions)>) -> Result<Self, Error> {
        let sides = [inputs[0], inputs[1], third.map_or(inputs[0], |(document, _)| document)];
        let mut adjudication = Self { table: Table::new(sides)?, readings: sides.map(readings), rows: Vec::new() };
        let row = |index: usize| {
            let source = third.map_or(Source::Inputs, |(_, decisions)| adjudication.source_of(index, decisions));
            adjudication.row(index, source)
        };
        adjudication.rows = (0..adjudication.table.n_rows()).map(row).collect();
        Ok(adjudication)
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Chooses an annotator's analysis, 0 or 1, in each row that has one of these units of theirs.
    pub fn take(&mut self, side: usize, ids: &[usize]) {
        for index in 0..self.rows.len() {
            if ids.iter().any(|id| self.rows[index].units[side].contains(id)) {
                self.rows[index] = self.row(index, Source::Taken(side));
            }
        }
    }

    fn row(&self, index: usize, source: Source) -> Row {
        let (units, differences) = (self.table.units(index), self.table.differences(index, [0, 1]));
        let agrees = differences.is_empty();
        let (is_settled, is_taken) = match source {
            Source::Inputs => (agrees, [agrees; 2]),
            Source::Taken(taken) => (true, [0, 1].map(|side| agrees || side == taken)),
            Source::Own => {
                let is_same = [0, 1].map(|side| self.table.differences(index, [side, THIRD]).is_empty());
                let has_head = units[THIRD].clone().any(|id| self.table.sides[THIRD].head(id).is_some());
                let is_settled = has_head || agrees && is_same[0];
                (is_settled, is_same.map(|is_same| is_same && is_settled))
            }
        };
        Row { units, differences, is_taken, is_settled, source }
    }

    fn readings_in(&self, index: usize, side: usize) -> &[Reading] {
        let ids = &self.table.units(index)[side];
        &self.readings[side][ids.start - 1..ids.end - 1]
    }

    fn source_of(&self, index: usize, decisions: &Decisions) -> Source {
        let written = self.readings_in(index, THIRD);
        let is_taken = |&side: &usize| self.readings_in(index, side).iter().all(|one| decisions.taken.contains(one));
        if written.iter().all(|one| decisions.undecided.contains(one)) {
            Source::Inputs
        } else if written.iter().all(|one| decisions.decided.contains(one)) {
            // A choice outlives a change in the input that it was taken from.
            (0..THIRD).find(is_taken).map_or(Source::Own, Source::Taken)
        } else {
            Source::Own
        }
    }
}
