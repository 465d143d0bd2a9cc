//! The partial-tree kernel's sum over subsequences of children (Moschitti 2006), for a whole class at once.

use super::Kernel;
use super::index::Edge;
use super::number::Number;

/// The weights of common subsequences, by [`Edge::slot`].
#[derive(Clone)]
struct Subsequences<N> {
    /// Those that end in the slot and in the current child of the row's node.
    ending: Vec<N>,
    /// Those that end before both, decayed by the children skipped since.
    earlier: Vec<N>,
}

impl<N: Number> Subsequences<N> {
    /// Moves on to the next child of the row's node.
    fn advance(&mut self, lambda: N, widths: &[usize]) {
        let zero = N::from(0.0);
        let mut carried = vec![zero; widths.get(1).copied().unwrap_or(0)];
        let mut start = 0;
        for &[width, next_width] in widths.array_windows() {
            let ending = &mut self.ending[start..][..next_width];
            start += width;
            for ((carried, ending), earlier) in carried.iter_mut().zip(ending).zip(&mut self.earlier[start..]) {
                *carried = *carried * lambda + std::mem::replace(ending, zero);
                *earlier = *earlier * lambda + *carried;
            }
        }
    }
}

/// D(a, b) = mu (lambda² + S) for each member b of a class, given the matches and D of each child of a.
pub(super) fn values<'a, N: Number + 'a>(
    kernel: &Kernel,
    n_members: usize,
    widths: &[usize],
    children: impl ExactSizeIterator<Item = (&'a [Edge], &'a [N])>,
) -> Vec<N> {
    let (lambda, mu, n_children) = (N::from(kernel.lambda), N::from(kernel.mu), children.len());
    let mut values = vec![mu * lambda * lambda; n_members];
    let longest = n_children.min(widths.len());
    let limit = if longest <= 1 { Some(1) } else { kernel.max_length.filter(|&limit| limit < longest) };
    // Without a limit one table holds every length. With one, each length that can still grow has its own.
    let zeros = || vec![N::from(0.0); widths.iter().sum()];
    let n_tables = limit.map_or(1, |limit| limit - 1);
    let mut tables: Vec<_> = (0..n_tables).map(|_| Subsequences { ending: zeros(), earlier: zeros() }).collect();
    for (position, (edges, child_values)) in children.enumerate() {
        if position > 0 {
            tables.iter_mut().for_each(|table| table.advance(lambda, widths));
        }
        let matches =
            edges.iter().map(|edge| (edge.parent as usize, edge.slot as usize, child_values[edge.child as usize]));
        if let (None, [Subsequences { ending, earlier }]) = (limit, &mut tables[..]) {
            for (parent, slot, child) in matches {
                let weight = child * (N::from(1.0) + earlier[slot]);
                ending[slot] = weight;
                values[parent] = values[parent] + mu * weight;
            }
        } else {
            for (parent, slot, child) in matches {
                let (mut weight, mut sum) = (child, child);
                for table in &mut tables {
                    table.ending[slot] = weight;
                    weight = child * table.earlier[slot];
                    sum = sum + weight;
                }
                values[parent] = values[parent] + mu * sum;
            }
        }
    }
    values
}
