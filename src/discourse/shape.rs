//! The shape of a document's tree: cycles, depths, crossing arcs, and the nearest tree without them.

use std::cmp::Reverse;

use super::{Arc, Document, ROOT};

impl Document {
    /// The head of each unit, by its number, such that all hang from the root: so do unattached units, and so does
    /// the first unit of each cycle.
    pub fn tree_heads(&self) -> Vec<usize> {
        let mut heads: Vec<usize> = (0..=self.n_units()).map(|id| self.head(id).unwrap_or(ROOT)).collect();
        let mut visited_from = vec![0; heads.len()];
        for start in self.ids() {
            let mut unit = start;
            while unit != ROOT && visited_from[unit] == 0 {
                visited_from[unit] = start;
                unit = heads[unit];
            }
            if unit != ROOT && visited_from[unit] == start {
                let cycle = std::iter::successors(Some(heads[unit]), |&other| (other != unit).then(|| heads[other]));
                let first = cycle.fold(unit, usize::min);
                heads[first] = ROOT;
            }
        }
        heads
    }

    /// The number of arcs from the root down to each unit.
    pub fn depths(&self) -> Vec<usize> {
        let heads = self.tree_heads();
        let mut depths = vec![0; heads.len()];
        preorder(&heads).into_iter().skip(1).for_each(|unit| depths[unit] = depths[heads[unit]] + 1);
        depths
    }

    /// Each primary arc that crosses arcs starting further left, with their number. Arcs from the root do not count.
    pub fn crossings(&self) -> Vec<(&Arc, usize)> {
        let ends = |arc: &Arc| (arc.head.min(arc.dependent), Reverse(arc.head.max(arc.dependent)));
        let mut arcs: Vec<&Arc> = self.primary_arcs().filter(|arc| arc.head != ROOT).collect();
        arcs.sort_by_key(|arc| ends(arc));
        // Right ends of the arcs that pass over the current unit, furthest first.
        let mut open: Vec<usize> = Vec::new();
        let count = |arc| {
            let (left, Reverse(right)) = ends(arc);
            while open.pop_if(|end| *end <= left).is_some() {}
            let n_around = open.partition_point(|&end| end >= right);
            open.insert(n_around, right);
            (arc, open.len() - 1 - n_around)
        };
        arcs.into_iter().map(count).filter(|&(_, n_crossed)| n_crossed > 0).collect()
    }
}

/// The dependents of each unit, in text order.
pub(super) fn dependents(heads: &[usize]) -> Vec<Vec<usize>> {
    let mut dependents = vec![Vec::new(); heads.len()];
    (1..heads.len()).for_each(|unit| dependents[heads[unit]].push(unit));
    dependents
}

/// The root, then every unit after its head.
pub(super) fn preorder(heads: &[usize]) -> Vec<usize> {
    let dependents = dependents(heads);
    let mut stack = vec![ROOT];
    std::iter::from_fn(|| stack.pop().inspect(|&unit| stack.extend(dependents[unit].iter().rev()))).collect()
}

/// Lifts units until each governs an unbroken stretch of text. A unit's block is the longest run of its descendants
/// around it; blocks nest, and the new head of a unit is the owner of the smallest block around its own.
pub(super) fn projective(heads: &[usize]) -> Vec<usize> {
    let (order, n) = (preorder(heads), heads.len());
    let (mut rank, mut size) = (vec![0; n], vec![1; n]);
    for (position, &unit) in order.iter().enumerate().skip(1).rev() {
        rank[unit] = position;
        size[heads[unit]] += size[unit];
    }
    let governs = |unit: usize, other: usize| (rank[unit]..rank[unit] + size[unit]).contains(&rank[other]);
    let (mut first, mut last): (Vec<usize>, Vec<usize>) = (0..n).map(|unit| (unit, unit)).unzip();
    for unit in 1..n {
        while governs(unit, first[unit] - 1) {
            first[unit] = first[first[unit] - 1];
        }
    }
    for unit in (1..n).rev() {
        while last[unit] + 1 < n && governs(unit, last[unit] + 1) {
            last[unit] = last[last[unit] + 1];
        }
    }
    let mut units: Vec<usize> = (1..n).collect();
    units.sort_by_key(|&unit| (first[unit], Reverse(last[unit])));
    let (mut lifted, mut open) = (vec![ROOT; n], Vec::new());
    for unit in units {
        while open.pop_if(|outer: &mut usize| last[*outer] < unit).is_some() {}
        lifted[unit] = open.last().copied().unwrap_or(ROOT);
        open.push(unit);
    }
    lifted
}
