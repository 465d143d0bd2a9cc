//! The sums within random groupings, on which the test of groups rests.

use std::convert::Infallible;
use std::ops::Range;

use crate::corpus::map_in_order;

/// So many groupings share one pass over the matrix, each row of which then stays in the nearest cache.
const BATCH: usize = 256;

/// For each of so many random groupings of the documents, with groups of these sizes, the sum of the matrix over the
/// pairs within a group. The same arguments give the same sums.
pub(super) fn sums_within(matrix: &[Vec<f64>], documents: &[usize], sizes: &[usize], n_groupings: usize) -> Vec<f64> {
    let mut order = Vec::from_iter(documents.iter().map(|&document| document as u32));
    let (mut random, mut sums) = (fastrand::Rng::with_seed(0), Vec::new());
    let mut shuffled = |_| {
        random.shuffle(&mut order);
        order.clone()
    };
    let mut batches = (0..n_groupings)
        .step_by(BATCH)
        .map(|first| (first..n_groupings.min(first + BATCH)).map(&mut shuffled).collect());
    let keep = |batch: Vec<f64>| {
        sums.extend(batch);
        Ok::<_, Infallible>(())
    };
    let Ok(()) = map_in_order(
        |send| batches.try_for_each(send),
        |orders: Vec<Vec<u32>>| sum_batch(matrix, &orders, sizes),
        keep,
    );
    sums
}

/// An order is cut into groups of the sizes.
fn sum_batch(matrix: &[Vec<f64>], orders: &[Vec<u32>], sizes: &[usize]) -> Vec<f64> {
    // By document and then by order: where the members of its group that come before it are.
    let mut earlier: Vec<Range<u32>> = vec![0..0; matrix.len() * orders.len()];
    for (index, order) in orders.iter().enumerate() {
        let mut start = 0;
        for &size in sizes {
            for position in start..start + size {
                earlier[order[position] as usize * orders.len() + index] = start as u32..position as u32;
            }
            start += size;
        }
    }
    let mut sums = vec![0.0; orders.len()];
    for (row, earlier) in matrix.iter().zip(earlier.chunks(orders.len())) {
        for ((sum, order), members) in sums.iter_mut().zip(orders).zip(earlier) {
            *sum += sum_at(row, &order[members.start as usize..members.end as usize]);
        }
    }
    sums
}

/// Four sums are kept, so that no addition waits for the one before.
fn sum_at(row: &[f64], columns: &[u32]) -> f64 {
    let (fours, rest) = columns.as_chunks::<4>();
    let add = |sums: [f64; 4], four: &[u32; 4]| std::array::from_fn(|lane| sums[lane] + row[four[lane] as usize]);
    fours.iter().fold([0.0; 4], add).into_iter().chain(rest.iter().map(|&column| row[column as usize])).sum()
}
