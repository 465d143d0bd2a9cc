//! Operations on each row by itself.

use crate::simd::{exp, max, reduce, sum};

/// Writes `x + residual` with mean 0 and variance 1, and returns the factor that scaled it.
#[inline(always)]
fn standardize(out: &mut [f32], x: &[f32], residual: &[f32], epsilon: f32) -> f32 {
    out.iter_mut().zip(x).zip(residual).for_each(|((out, x), residual)| *out = x + residual);
    let mean = sum(out) / out.len() as f32;
    let variance = reduce(out, 0.0, |value| (value - mean) * (value - mean), |a, b| a + b) / out.len() as f32;
    let scale = (variance + epsilon).sqrt().recip();
    out.iter_mut().for_each(|value| *value = (*value - mean) * scale);
    scale
}

vectorized! {
    /// Layer normalisation of `x + residual`. `affine` is a row of gains and a row of shifts.
    pub fn norm(out: &mut [f32], x: &[f32], residual: &[f32], affine: &[f32], epsilon: f32) {
        let width = affine.len() / 2;
        let (gains, shifts) = affine.split_at(width);
        for ((out, x), residual) in out.chunks_exact_mut(width).zip(x.chunks(width)).zip(residual.chunks(width)) {
            standardize(out, x, residual, epsilon);
            out.iter_mut().zip(gains).zip(shifts).for_each(|((out, gain), shift)| *out = out.mul_add(*gain, *shift));
        }
    }
}

vectorized! {
    pub fn norm_gradient(out: &mut [f32], x: &[f32], residual: &[f32], affine: &[f32], gradient: &[f32], epsilon: f32) {
        let width = affine.len() / 2;
        let (mut slopes, mut moments) = (vec![0.0; width], vec![0.0; width]);
        for (row, out) in out.chunks_exact_mut(width).enumerate() {
            let scale = standardize(out, &x[row * width..], &residual[row * width..], epsilon);
            slopes.iter_mut().zip(&gradient[row * width..]).zip(affine).for_each(|((out, a), b)| *out = a * b);
            moments.iter_mut().zip(&slopes).zip(&*out).for_each(|((out, a), b)| *out = a * b);
            let (mean, moment) = (sum(&slopes) / width as f32, sum(&moments) / width as f32);
            out.iter_mut().zip(&slopes).for_each(|(out, slope)| *out = (slope - mean - *out * moment) * scale);
        }
    }
}

vectorized! {
    pub fn log_softmax(out: &mut [f32], scores: &[f32], width: usize) {
        for (out, scores) in out.chunks_exact_mut(width).zip(scores.chunks(width)) {
            let max = max(scores);
            out.iter_mut().zip(scores).for_each(|(out, score)| *out = exp(score - max));
            // In double precision, where masked columns, however many, cannot change the rounding.
            let total = out.iter().map(|&share| f64::from(share)).sum::<f64>().ln() as f32;
            out.iter_mut().zip(scores).for_each(|(out, score)| *out = score - max - total);
        }
    }
}

vectorized! {
    pub fn log_softmax_gradient(out: &mut [f32], result: &[f32], gradient: &[f32], width: usize) {
        for ((out, result), gradient) in out.chunks_exact_mut(width).zip(result.chunks(width)).zip(gradient.chunks(width)) {
            let total = sum(gradient);
            out.iter_mut().zip(result).zip(gradient).for_each(|((out, log), slope)| *out = slope - exp(*log) * total);
        }
    }
}

/// Adds the mean of each range of rows, given as a start and an end, to a row of `out`.
pub fn means(out: &mut [f32], rows: &[f32], ranges: &[[u32; 2]], width: usize) {
    for (out, &[start, end]) in out.chunks_exact_mut(width).zip(ranges) {
        for row in rows[start as usize * width..end as usize * width].chunks_exact(width) {
            add_scaled(out, row, ((end - start) as f32).recip());
        }
    }
}

pub fn means_gradient(out: &mut [f32], gradient: &[f32], ranges: &[[u32; 2]], width: usize) {
    for (gradient, &[start, end]) in gradient.chunks_exact(width).zip(ranges) {
        for out in out[start as usize * width..end as usize * width].chunks_exact_mut(width) {
            add_scaled(out, gradient, ((end - start) as f32).recip());
        }
    }
}

fn add_scaled(out: &mut [f32], row: &[f32], scale: f32) {
    out.iter_mut().zip(row).for_each(|(out, value)| *out += value * scale);
}

pub fn column_sums(out: &mut [f32], rows: &[f32]) {
    rows.chunks_exact(out.len()).for_each(|row| add_scaled(out, row, 1.0));
}

vectorized! {
    pub fn sum_of_squares(out: &mut [f32], values: &[f32]) {
        out[0] = reduce(values, 0.0, |value| value * value, |a, b| a + b);
    }
}
