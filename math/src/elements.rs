//! Operations on each number by itself.

use crate::simd::{ROUNDER, exp, larger, polynomial, smaller};

/// The normal distribution function, by a least-squares fit that is right to 5e-5.
#[inline(always)]
fn normal_share(x: f32) -> f32 {
    const FIT: [f32; 8] =
        [0.3988182, -0.06610254, 0.009612743, -0.0010318109, 7.802916e-5, -3.8741036e-6, 1.11809136e-7, -1.4082062e-9];
    let near = smaller(larger(x, -4.0), 4.0);
    if x > -4.0 { polynomial(near * near, FIT).mul_add(near, 0.5) } else { 0.0 }
}

vectorized! {
    pub fn gelu(out: &mut [f32], x: &[f32]) {
        out.iter_mut().zip(x).for_each(|(out, &x)| *out = x * normal_share(x));
    }
}

vectorized! {
    pub fn gelu_gradient(out: &mut [f32], x: &[f32], gradient: &[f32]) {
        const PEAK: f32 = 0.3989423;
        for ((out, &x), slope) in out.iter_mut().zip(x).zip(gradient) {
            *out = slope * (normal_share(x) + x * PEAK * exp(-0.5 * x * x));
        }
    }
}

vectorized! {
    /// Drops a share `rate` of the numbers, chosen by a hash of `seed` and their place, and scales up the others.
    pub fn dropout(out: &mut [f32], x: &[f32], seed: u32, rate: f32) {
        let (threshold, scale) = ((rate * (1 << 24) as f32) as u32, (1.0 - rate).recip());
        for (index, (out, x)) in out.iter_mut().zip(x).enumerate() {
            let mut hash = (index as u32).wrapping_mul(0x9e37_79b1).wrapping_add(seed);
            hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
            hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
            *out = if hash >> 8 < threshold { 0.0 } else { x * scale };
        }
    }
}

vectorized! {
    /// One step of AdamW. `state` and `out` hold the weights, their gradients' running means and their running mean
    /// squares. `settings` is the gradient's scale, the share of the rates that applies, the weight decay, the two
    /// moments' memories and their two corrections.
    pub fn adam(out: &mut [f32], state: &[f32], gradient: &[f32], rates: &[f32], settings: [f32; 7]) {
        let [scale, pace, decay, mean_memory, square_memory, mean_correction, square_correction] = settings;
        let n = gradient.len();
        let (weights, moments) = out.split_at_mut(n);
        let (means, squares) = moments.split_at_mut(n);
        let (old_weights, old_means, old_squares) = (&state[..n], &state[n..2 * n], &state[2 * n..3 * n]);
        let (squares, rates) = (&mut squares[..n], &rates[..n]);
        for i in 0..n {
            // The tiny term keeps the moments of unused weights from becoming subnormal, which is slow.
            let slope = gradient[i] * scale + 1e-15;
            means[i] = mean_memory * old_means[i] + (1.0 - mean_memory) * slope;
            squares[i] = square_memory * old_squares[i] + (1.0 - square_memory) * slope * slope;
            let step = means[i] / mean_correction / ((squares[i] / square_correction).sqrt() + 1e-8);
            weights[i] = old_weights[i] - rates[i] * pace * (step + decay * old_weights[i]);
        }
    }
}

/// The number of values that share a scale in [`shrink`].
const BLOCK: usize = 64;

/// Stores numbers in a byte each, with a four-byte scale before each block.
pub fn shrink(values: &[f32]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(shrunk_len(values.len()));
    for block in values.chunks(BLOCK) {
        let scale = block.iter().fold(1e-20, |max, value| larger(max, value.abs())) / 127.0;
        bytes.extend(scale.to_le_bytes());
        bytes.extend(block.iter().map(|value| (value / scale + ROUNDER).to_bits() as u8));
    }
    bytes
}

pub fn shrunk_len(n_values: usize) -> usize {
    n_values + 4 * n_values.div_ceil(BLOCK)
}

pub fn expand(bytes: &[u8]) -> Vec<f32> {
    let mut values = Vec::with_capacity(bytes.len());
    for (scale, block) in bytes.chunks(4 + BLOCK).filter_map(<[u8]>::split_first_chunk) {
        values.extend(block.iter().map(|&byte| f32::from(byte as i8) * f32::from_le_bytes(*scale)));
    }
    values
}
