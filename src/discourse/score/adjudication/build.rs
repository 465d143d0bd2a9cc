//! The third document and its record, from the rows' sources.

use std::collections::BTreeMap;
use std::ops::Range;

use super::decisions::{Decisions, readings};
use super::{Adjudication, Row, Source, THIRD};
use crate::discourse::{Arc, Document, ROOT};

impl Row {
    /// The side whose units and arcs it has.
    fn side(&self) -> usize {
        match self.source {
            Source::Inputs => 0,
            Source::Taken(side) => side,
            Source::Own => THIRD,
        }
    }
}

impl Adjudication<'_> {
    /// The third document as the decisions have it.
    pub fn build(&self) -> Document {
        let (sides, places) = (self.table.sides, self.places());
        let built_id = |side: usize, id: usize| {
            if id == ROOT {
                return ROOT;
            }
            let index = self.table.row_of(side, id);
            let row = &self.rows[index];
            places[index].start + self.table.counterpart(side, id, row.side()) - row.units[row.side()].start
        };
        let renumbered = |side, arc: &Arc| {
            let [head, dependent] = [arc.head, arc.dependent].map(|id| built_id(side, id));
            Arc { head, dependent, ..arc.clone() }
        };
        let (mut units, mut arcs) = (Vec::new(), Vec::new());
        for (index, row) in self.rows.iter().enumerate() {
            let side = row.side();
            units.extend(row.units[side].clone().map(|id| sides[side].unit(id).clone()));
            if row.is_settled || row.source == Source::Own {
                arcs.extend(self.table.arcs(index, side).map(|(_, arc)| renumbered(side, arc)));
            }
        }
        // An order of attachment holds only for the dependents that it was given for.
        let orders = [0, 1, THIRD].map(|side| {
            let own: Vec<Arc> = sides[side].primary_arcs().map(|arc| renumbered(side, arc)).collect();
            heights_by_head(&own)
        });
        for (head, built) in heights_by_head(&arcs) {
            let side_of = |&id: &usize| self.rows[places.partition_point(|place| place.end <= id)].side();
            let likeliest = built.keys().map(side_of).max().unwrap_or(0);
            let mut candidates = [likeliest, 0, 1].into_iter().filter_map(|side| orders[side].get(&head));
            let order = candidates.find(|order| order.keys().eq(built.keys()));
            for arc in arcs.iter_mut().filter(|arc| arc.head == head && !arc.is_secondary) {
                arc.height = order.and_then(|order| order[&arc.dependent]);
            }
        }
        let mut document = sides[THIRD].clone();
        document.set_units(units);
        document.set_arcs(arcs).expect("the arcs were renumbered to these units");
        document
    }

    /// The record to keep with the [built](Self::build) document, given as its file has it.
    pub fn decisions(&self, saved: &Document) -> Decisions {
        let (mut decisions, mut written) = (Decisions::default(), readings(saved).into_iter());
        for (index, place) in self.places().into_iter().enumerate() {
            let own: Vec<_> = written.by_ref().take(place.len()).collect();
            match self.rows[index].source {
                Source::Inputs => decisions.undecided.extend(own),
                Source::Taken(side) => {
                    decisions.decided.extend(own);
                    decisions.taken.extend(self.readings_in(index, side).iter().cloned());
                }
                Source::Own => {}
            }
        }
        decisions
    }

    /// For each row, whether the third document has something other than the [built](Self::build) one would, because
    /// an input has changed.
    pub fn outdated(&self, saved: &Document) -> Vec<bool> {
        let mut built = readings(saved).into_iter();
        let is_outdated = |(index, place): (usize, Range<usize>)| {
            Vec::from_iter(built.by_ref().take(place.len())) != self.readings_in(index, THIRD)
        };
        self.places().into_iter().enumerate().map(is_outdated).collect()
    }

    /// The units of each row in the built document.
    fn places(&self) -> Vec<Range<usize>> {
        let place = |end: &mut usize, row: &Row| Some(std::mem::replace(end, *end + row.units[row.side()].len())..*end);
        self.rows.iter().scan(1, place).collect()
    }
}

fn heights_by_head(arcs: &[Arc]) -> BTreeMap<usize, BTreeMap<usize, Option<u32>>> {
    let mut heights: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for arc in arcs.iter().filter(|arc| !arc.is_secondary && arc.head != arc.dependent) {
        heights.entry(arc.head).or_default().insert(arc.dependent, arc.height);
    }
    heights
}
