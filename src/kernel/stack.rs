//! The vectors of D for the nodes whose parent is still to come, and their sums by class for the others.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::number::Number;

/// Above this height, as under a very flat phrase, equal subtrees share one vector.
const CROWDED: usize = 32;

/// A class, and a value for each of its members.
pub(super) type Values<N> = (u32, Vec<N>);

enum Slot<N> {
    /// None if no column has the subtree's class.
    Own(Option<Values<N>>),
    /// The place of an equal subtree, further down.
    Shared(usize),
}

pub(super) struct Stack<N> {
    slots: Vec<(u32, Slot<N>)>,
    /// Where each subtree was last given a vector of its own, among the crowded slots.
    places: FxHashMap<u32, usize>,
    totals: FxHashMap<u32, Vec<N>>,
}

impl<N: Number> Stack<N> {
    pub fn new(n_nodes: usize) -> Self {
        let totals = FxHashMap::with_capacity_and_hasher(n_nodes, Default::default());
        Self { slots: Vec::new(), places: FxHashMap::default(), totals }
    }

    /// The vectors of the last nodes, from left to right.
    pub fn top(&self, n_nodes: usize) -> impl ExactSizeIterator<Item = Option<&[N]>> {
        (self.slots.len() - n_nodes..self.slots.len()).map(|place| Some(&self.at(place)?.1[..]))
    }

    fn at(&self, place: usize) -> Option<&Values<N>> {
        match &self.slots[place].1 {
            Slot::Own(values) => values.as_ref(),
            &Slot::Shared(lower) => self.at(lower),
        }
    }

    /// Puts a subtree in the place of its children.
    #[inline]
    pub fn reduce(&mut self, subtree: u32, n_children: usize, values: impl FnOnce(&Self) -> Option<Values<N>>) {
        let height = self.slots.len() - n_children;
        let mut equal = None;
        if height >= CROWDED {
            let place = self.places.entry(subtree).or_insert(height);
            equal = Some(*place).filter(|&lower| lower < height && self.slots[lower].0 == subtree);
            *place = equal.unwrap_or(height);
        }
        let slot = equal.map_or_else(|| Slot::Own(values(self)), Slot::Shared);
        self.pop_to(height);
        self.slots.push((subtree, slot));
    }

    fn pop_to(&mut self, height: usize) {
        while self.slots.len() > height {
            let values = match self.slots.pop() {
                Some((_, Slot::Own(values))) => values,
                Some((_, Slot::Shared(lower))) => self.at(lower).cloned(),
                None => None,
            };
            let Some((class, values)) = values else { continue };
            match self.totals.entry(class) {
                Entry::Occupied(sums) => {
                    sums.into_mut().iter_mut().zip(values).for_each(|(sum, one)| *sum = *sum + one)
                }
                Entry::Vacant(sums) => drop(sums.insert(values)),
            }
        }
    }

    pub fn into_totals(mut self) -> FxHashMap<u32, Vec<N>> {
        self.pop_to(0);
        self.totals
    }
}
