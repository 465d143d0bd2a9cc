//! Products with a fixed matrix, in eight-bit integers.
//!
//! The matrix is packed once, in panels of 64 outputs with a scale for each output. Each row of the input gets a scale
//! and a zero point of its own, and the sums are exact.

mod tile;

use crate::simd::{ROUNDER, larger, reduce, smaller};
use crate::threads::for_chunks;
use tile::{COLUMNS, Quad, ROWS, Tile};

/// What follows a panel's weights: for each output its scale, the sum of its weights, and its bias.
type Footer = [[f32; COLUMNS]; 3];

fn panel_len(n_inputs: usize) -> usize {
    n_inputs.div_ceil(4) * size_of::<Quad>() + size_of::<Footer>()
}

pub fn packed_len(n_outputs: usize, n_inputs: usize) -> usize {
    n_outputs.div_ceil(COLUMNS) * panel_len(n_inputs)
}

/// Packs a matrix that has one row for each bias into zeroed bytes, which are best aligned to 64.
pub fn pack(out: &mut [u8], weights: &[f32], biases: &[f32]) {
    let n_inputs = weights.len() / biases.len();
    for (output, (row, bias)) in weights.chunks_exact(n_inputs).zip(biases).enumerate() {
        let panel = &mut out[output / COLUMNS * panel_len(n_inputs)..][..panel_len(n_inputs)];
        let (quads, footer) = panel.split_at_mut(panel.len() - size_of::<Footer>());
        // AVX2 adds the products of two neighbours in 16 bits, so their sum has to fit a byte as well.
        let reach = |pair: &[f32]| pair.iter().fold(pair.iter().sum::<f32>().abs(), |max, w| larger(max, w.abs()));
        let scale = row.chunks(2).map(reach).fold(1e-20, larger) / 127.0;
        let (column, mut total) = (output % COLUMNS, 0);
        for (quad, four) in quads.chunks_exact_mut(size_of::<Quad>()).zip(row.chunks(4)) {
            for (byte, weight) in quad[4 * column..].iter_mut().zip(four) {
                *byte = (weight / scale + ROUNDER).to_bits() as u8;
                total += i32::from(*byte as i8);
            }
        }
        let footer: &mut [f32] = bytemuck::cast_slice_mut(footer);
        (footer[column], footer[COLUMNS + column], footer[2 * COLUMNS + column]) = (scale, total as f32, *bias);
    }
}

/// Multiplies each row of `x` by a packed matrix and adds its biases.
pub fn multiply(out: &mut [f32], x: &[f32], packed: &[u8], n_outputs: usize, n_inputs: usize) {
    /// Enough rows to make up for fetching the matrix, and few enough to stay in the cache.
    const MOST_ROWS: usize = 288;
    assert_eq!(packed.len(), packed_len(n_outputs, n_inputs));
    let n_rows = out.len() / n_outputs;
    let block_rows = n_rows.div_ceil(n_rows.div_ceil(MOST_ROWS).max(1)).next_multiple_of(ROWS);
    for_chunks(out, block_rows * n_outputs, |start, out| {
        let x = &x[start / n_outputs * n_inputs..][..out.len() / n_outputs * n_inputs];
        multiply_block(out, x, packed, n_outputs, n_inputs);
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
    fn multiply_block(out: &mut [f32], x: &[f32], packed: &[u8], n_outputs: usize, n_inputs: usize) {
        let (n_rows, depth) = (x.len() / n_inputs, n_inputs.div_ceil(4));
        let mut bytes = vec![0u32; n_rows.next_multiple_of(ROWS) * depth];
        let mut levels = Vec::with_capacity(n_rows);
        for (bytes, row) in bytes.chunks_exact_mut(depth).zip(x.chunks_exact(n_inputs)) {
            levels.push(quantize(bytemuck::cast_slice_mut(bytes), row));
        }
        let (multiply_tile, mut tile) = (tile::best(), Tile([[0; COLUMNS]; ROWS]));
        for (panel, first) in packed.chunks_exact(panel_len(n_inputs)).zip((0..).step_by(COLUMNS)) {
            let (quads, footer) = panel.split_at(depth * size_of::<Quad>());
            let (footer, _) = bytemuck::cast_slice::<u8, f32>(footer).as_chunks::<COLUMNS>();
            let (scales, totals, biases) = (&footer[0], &footer[1], &footer[2]);
            for (bytes, top) in bytes.chunks_exact(ROWS * depth).zip((0..).step_by(ROWS)) {
                multiply_tile(&mut tile, bytes, quads.as_chunks().0);
                for (row, sums) in (top..n_rows).zip(&tile.0) {
                    let (scale, zero) = levels[row];
                    let mut values = [0.0; COLUMNS];
                    for i in 0..COLUMNS {
                        values[i] = totals[i].mul_add(-zero, sums[i] as f32).mul_add(scales[i] * scale, biases[i]);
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
