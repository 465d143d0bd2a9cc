//! Products with a fixed matrix, in eight-bit integers.
//!
//! The matrix is packed once, in panels of 64 outputs with a scale for each output. Each row of the input gets a scale
//! and a zero point of its own, and the sums are exact.

mod tile;

use crate::simd::{ROUNDER, larger, reduce, smaller};
use crate::threads::for_chunks;
use tile::{COLUMNS, Quad, ROWS, Tile};

/// The sizes of a packed matrix. A panel is its weights in quads, and then rows of floats: the outputs' scales, the
/// sums of their weights, their biases, and their weights for each outlier.
#[derive(Clone)]
pub struct Layout {
    pub n_outputs: usize,
    pub n_inputs: usize,
    /// Inputs so large that they would leave the others few bits. They stay in floating point (Dettmers et al. 2022).
    pub outliers: Vec<usize>,
}

impl Layout {
    fn quads_len(&self) -> usize {
        self.n_inputs.div_ceil(4) * size_of::<Quad>()
    }

    fn panel_len(&self) -> usize {
        self.quads_len() + (3 + self.outliers.len()) * size_of::<[f32; COLUMNS]>()
    }

    pub fn n_bytes(&self) -> usize {
        self.n_outputs.div_ceil(COLUMNS) * self.panel_len()
    }

    #[inline(always)]
    fn without_outliers<'a>(&self, row: &'a [f32], copy: &'a mut Vec<f32>) -> &'a [f32] {
        if self.outliers.is_empty() {
            return row;
        }
        row.clone_into(copy);
        self.outliers.iter().for_each(|&input| copy[input] = 0.0);
        copy
    }
}

/// Packs a matrix that has a row for each output into zeroed bytes, which are best aligned to 64.
pub fn pack(out: &mut [u8], weights: &[f32], biases: &[f32], layout: &Layout) {
    let mut copy = Vec::new();
    for (output, (whole_row, &bias)) in weights.chunks_exact(layout.n_inputs).zip(biases).enumerate() {
        let panel = &mut out[output / COLUMNS * layout.panel_len()..][..layout.panel_len()];
        let (quads, floats) = panel.split_at_mut(layout.quads_len());
        let row = layout.without_outliers(whole_row, &mut copy);
        // AVX2 adds the products of two neighbours in 16 bits, so their sum has to fit a byte as well.
        let reach = |pair: &[f32]| pair.iter().fold(pair.iter().sum::<f32>().abs(), |max, w| larger(max, w.abs()));
        let scale = row.chunks(2).map(reach).fold(1e-20, larger) / 127.0;
        let (column, mut total) = (output % COLUMNS, 0);
        for (quad, four) in quads.chunks_exact_mut(size_of::<Quad>()).zip(row.chunks(4)) {
            for (byte, weight) in quad[4 * column..].iter_mut().zip(four) {
                *byte = (weight * scale.recip() + ROUNDER).to_bits() as u8;
                total += i32::from(*byte as i8);
            }
        }
        let values = [scale, total as f32, bias].into_iter().chain(layout.outliers.iter().map(|&i| whole_row[i]));
        for (floats, value) in bytemuck::cast_slice_mut(floats).chunks_exact_mut(COLUMNS).zip(values) {
            floats[column] = value;
        }
    }
}

/// Multiplies each row of `x` by a packed matrix and adds its biases.
pub fn multiply(out: &mut [f32], x: &[f32], packed: &[u8], layout: &Layout) {
    /// Enough rows to make up for fetching the matrix, and few enough to stay in the cache.
    const MOST_ROWS: usize = 360;
    let Layout { n_outputs, n_inputs, .. } = *layout;
    assert_eq!(packed.len(), layout.n_bytes());
    let n_rows = out.len() / n_outputs;
    let block_rows = n_rows.div_ceil(n_rows.div_ceil(MOST_ROWS).max(1)).next_multiple_of(ROWS);
    for_chunks(out, block_rows * n_outputs, |start, out| {
        multiply_block(out, &x[start / n_outputs * n_inputs..][..out.len() / n_outputs * n_inputs], packed, layout);
    });
}

/// Writes a row as bytes, and returns their scale and the byte that stands for zero.
#[inline(always)]
fn quantize(out: &mut [u8], row: &[f32]) -> (f32, f32) {
    let (low, high) = (reduce(row, 0.0, |value| value, smaller), reduce(row, 1e-20, |value| value, larger));
    let factor = 254.0 / (high - low);
    let zero = (-low * factor).ceil();
    out.iter_mut().zip(row).for_each(|(out, value)| *out = value.mul_add(factor, zero + ROUNDER).to_bits() as u8);
    (factor.recip(), zero)
}

vectorized! {
    fn multiply_block(out: &mut [f32], x: &[f32], packed: &[u8], layout: &Layout) {
        let (&Layout { n_outputs, n_inputs, .. }, n_outliers) = (layout, layout.outliers.len());
        let (n_rows, depth) = (x.len() / n_inputs, n_inputs.div_ceil(4));
        let mut bytes = vec![0u32; n_rows.next_multiple_of(ROWS) * depth];
        let (mut levels, mut outliers, mut copy) = (Vec::with_capacity(n_rows), Vec::new(), Vec::new());
        for (bytes, row) in bytes.chunks_exact_mut(depth).zip(x.chunks_exact(n_inputs)) {
            outliers.extend(layout.outliers.iter().map(|&input| row[input]));
            levels.push(quantize(bytemuck::cast_slice_mut(bytes), layout.without_outliers(row, &mut copy)));
        }
        let (multiply_tile, mut tile) = (tile::best(), Tile([[0; COLUMNS]; ROWS]));
        for (panel, first) in packed.chunks_exact(layout.panel_len()).zip((0..).step_by(COLUMNS)) {
            let (quads, floats) = panel.split_at(layout.quads_len());
            let (floats, _) = bytemuck::cast_slice::<u8, f32>(floats).as_chunks::<COLUMNS>();
            let (scales, totals, biases) = (&floats[0], &floats[1], &floats[2]);
            for (bytes, top) in bytes.chunks_exact(ROWS * depth).zip((0..).step_by(ROWS)) {
                multiply_tile(&mut tile, bytes, quads.as_chunks().0);
                for (row, sums) in (top..n_rows).zip(&tile.0) {
                    let (scale, zero) = levels[row];
                    let mut values = [0.0; COLUMNS];
                    for i in 0..COLUMNS {
                        values[i] = totals[i].mul_add(-zero, sums[i] as f32).mul_add(scales[i] * scale, biases[i]);
                    }
                    for (outlier, weights) in outliers[row * n_outliers..].iter().zip(&floats[3..]) {
                        for i in 0..COLUMNS {
                            values[i] = outlier.mul_add(weights[i], values[i]);
                        }
                    }
                    let out = &mut out[row * n_outputs..][first..n_outputs];
                    match out.first_chunk_mut() {
                        Some(out) => *out = values,
                        None => out.copy_from_slice(&values[..out.len()]),
                    }
                }
            }
        }
    }
}
