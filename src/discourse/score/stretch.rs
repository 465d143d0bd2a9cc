//! Two analyses side by side, and taking one's analysis over into the other.

use std::ops::Range;

use super::Comparison;
use crate::corpus::Error;
use crate::discourse::{Arc, Document, ROOT};

/// The text between two neighbouring boundaries that both sides have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// The gold's units and the test's.
    pub units: [Range<usize>; 2],
    /// Whether it is one unit on both sides, with the same heads and labels.
    pub agrees: bool,
}

impl Comparison<'_> {
    /// The whole text, in order.
    pub fn stretches(&self) -> Vec<Stretch> {
        let Self { gold, test, .. } = self;
        let last = [gold, test].map(|side| side.document.n_units());
        let shared =
            gold.document.ids().filter_map(|id| Some([id, test.boundaries.binary_search(&gold.boundaries[id]).ok()?]));
        let mut starts = [1, 1];
        let stretch = |ends: [usize; 2]| {
            let units = [0, 1].map(|side| std::mem::replace(&mut starts[side], ends[side] + 1)..ends[side] + 1);
            let agrees = units.iter().all(|units| units.len() == 1) && {
                let span = gold.span(ends[0]);
                gold.links_of(span) == test.links_of(span)
            };
            Stretch { units, agrees }
        };
        shared.filter(|ends| ends[0] < last[0] && ends[1] < last[1]).chain([last]).map(stretch).collect()
    }
}

impl Document {
    /// Takes over the boundaries and the primary arcs of some units of another analysis of the same text.
    pub fn adopt(&mut self, source: &Document, ids: &[usize]) -> Result<(), Error> {
        let is_chosen = |stretch: &&Stretch| ids.iter().any(|id| stretch.units[0].contains(id));
        let stretches = Comparison::new(source, self)?.stretches();
        self.rearrange(|units, arcs| {
            for Stretch { units: [theirs, ours], .. } in stretches.iter().rev().filter(is_chosen) {
                if theirs.len() != 1 || ours.len() != 1 {
                    units.splice(ours.clone(), theirs.clone().map(|id| source.unit(id).clone()));
                    let new_id =
                        |id: usize| if id < ours.end { id.min(ours.start) } else { id + theirs.len() - ours.len() };
                    arcs.retain(|arc| !ours.contains(&arc.dependent));
                    arcs.iter_mut()
                        .for_each(|arc| (arc.head, arc.dependent) = (new_id(arc.head), new_id(arc.dependent)));
                }
            }
        });
        // Where a head is still divided differently, the first unit of its stretch stands for it.
        let stretches = Comparison::new(source, self)?.stretches();
        let own_id =
            |id| stretches.iter().find(|one| one.units[0].contains(&id)).map_or(ROOT, |one| one.units[1].start);
        self.rearrange(|_, arcs| {
            arcs.retain(|arc| arc.is_secondary || ids.iter().all(|&id| own_id(id) != arc.dependent));
            let taken = source.primary_arcs().filter(|arc| ids.contains(&arc.dependent));
            arcs.extend(taken.map(|arc| Arc {
                head: own_id(arc.head),
                dependent: own_id(arc.dependent),
                ..arc.clone()
            }));
        });
        Ok(())
    }
}
