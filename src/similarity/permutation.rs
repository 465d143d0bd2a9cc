//! The sums within random groupings, on which the test of groups rests.

use std::convert::Infallible;
use std::ops::Range;

use crate::corpus::map_in_order;

/// So many groupings share one pass over the matrix, each row of which then stays in the nearest cache.
const BATCH: usize = 256;

/// For each of so many random groupings of the documents, with groups of these sizes, the sum of each matrix over the
/// pairs within a group. The same arguments give the same sums.
pub(super) fn sums_within<const N: usize>(
    matrices: [&[Vec<f64>]; N],
    documents: &[usize],
    sizes: &[usize],
    n_groupings: usize,
) -> Vec<[f64; N]> {
    let mut order = Vec::from_iter(documents.iter().map(|&document| document as u32));
    let (mut random, mut sums) = (fastrand::Rng::with_seed(0), Vec::new());
    let mut shuffled = |_| {
        random.shuffle(&mut order);
        order.clone()
    };
    let mut batches = (0..n_groupings)
        .step_by(BATCH)
        .map(|first| (first..n_groupings.min(first + BATCH)).map(&mut shuffled).collect());
    let keep = |batch: Vec<[f64; N]>| {
        sums.extend(batch);
        Ok::<_, Infallible>(())
    };
    let Ok(()) = map_in_order(
        |send| batches.try_for_each(send),
        |orders: Vec<Vec<u32>>| sum_batch(matrices, &orders, sizes),
        keep,
    );
    sums
}

/// An order is cut into groups of the sizes.
fn sum_batch<const N: usize>(matrices: [&[Vec<f64>]; N], orders: &[Vec<u32>], sizes: &[usize]) -> Vec<[f64; N]> {
    let n_documents = matrices[0].len();
    // By document and then by order: where the members of its group that come before it are.
    let mut earlier: Vec<Range<u32>> = vec![0..0; n_documents * orders.len()];
    for (index, order) in orders.iter().enumerate() {
        let mut start = 0;
        for &size in sizes {
            for position in start..start + size {
                earlier[order[position] as usize * orders.len() + index] = start as u32..position as u32;
            }
            start += size;
        }
    }
    let (mut sums, mut row) = (vec![[0.0; N]; orders.len()], Vec::new());
    for (document, earlier) in earlier.chunks(orders.len()).enumerate() {
        // Side by side, the matrices' values are fetched and added as one.
        let rows = matrices.map(|matrix| &matrix[document]);
        row.clear();
        row.extend((0..n_documents).map(|column| rows.map(|row| row[column])));
        for ((sum, order), members) in sums.iter_mut().zip(orders).zip(earlier) {
            *sum = add(*sum, sum_at(&row, &order[members.start as usize..members.end as usize]));
        }
    }
    sums
}

/// Four sums are kept, so that no addition waits for the one before.
fn sum_at<const N: usize>(row: &[[f64; N]], columns: &[u32]) -> [f64; N] {
    let (fours, rest) = columns.as_chunks::<4>();
    let mut sums = [[0.0; N]; 4];
    for four in fours {
        sums = std::array::from_fn(|lane| add(sums[lane], row[four[lane] as usize]));
    }
    sums.into_iter().chain(rest.iter().map(|&column| row[column as usize])).fold([0.0; N], add)
}

#[inline(always)]
fn add<const N: usize>(first: [f64; N], second: [f64; N]) -> [f64; N] {
    std::array::from_fn(|at| first[at] + second[at])
}
