//! Fused operations on matrices of `f32`, each with its gradient, for the CPU and for CUDA.
//!
//! Sentences are never padded: a batch is one matrix with a row for each piece or word, divided by [`Groups`].

#[cfg(feature = "cuda")]
pub(super) mod cuda;
mod grouped;
mod value;

use std::ops::Range;

use candle_core::{D, Result, Tensor, bail};
use treeform_math::{elements, rows};

pub use grouped::{Groups, Heads, MASKED, angles, attend, pairs, rotate};
pub(super) use value::{Launch, Value};

const WARP: usize = 32;

fn launch<'a>(name: &'static str, n_threads: usize, numbers: &'a [u32]) -> Launch<'a> {
    Launch { name, n_threads, numbers, ..Launch::default() }
}

pub(super) fn product(left: &Tensor, right: &Tensor) -> Result<Value> {
    Value::zeros((left.dim(0)?, right.dim(1)?), left.device())?.plus_product(left, right)
}

pub(super) fn repeat_row(row: &Tensor, n_rows: usize) -> Result<Value> {
    let width = row.elem_count();
    Value::compute((n_rows, width), [row], launch("repeat_row", n_rows * width, &[width as u32]), |out, [row]| {
        out.chunks_exact_mut(width).for_each(|out| out.copy_from_slice(row));
    })
}

pub(super) fn column_sums(x: &Tensor) -> Result<Tensor> {
    let (n_rows, width) = x.dims2()?;
    let numbers = [width as u32, n_rows as u32];
    let on_gpu = launch("column_sums", width * n_rows.div_ceil(WARP), &numbers);
    Ok(Value::compute(width, [x], on_gpu, |out, [x]| rows::column_sums(out, x))?.constant())
}

/// `x` times the transpose of `weights`, plus `biases`.
pub fn affine(x: &Tensor, weights: &Tensor, biases: &Tensor) -> Result<Tensor> {
    let x = x.contiguous()?;
    let value = repeat_row(biases, x.dim(0)?)?.plus_product(&x, &weights.t()?)?;
    value.function_of([&x, weights, biases], |[x, weights, _], _, gradient| {
        Ok([product(gradient, weights)?.constant(), product(&gradient.t()?, x)?.constant(), column_sums(gradient)?])
    })
}

pub fn gelu(x: &Tensor) -> Result<Tensor> {
    let value = Value::compute(x.shape(), [x], launch("gelu", x.elem_count(), &[]), |out, [x]| elements::gelu(out, x))?;
    value.function_of([x], |[x], _, gradient| {
        let on_gpu = launch("gelu_gradient", x.elem_count(), &[]);
        let on_cpu = |out: &mut [f32], [x, gradient]: [&[f32]; 2]| elements::gelu_gradient(out, x, gradient);
        Ok([Value::compute(x.shape(), [x, gradient], on_gpu, on_cpu)?.constant()])
    })
}

pub fn dropout(x: &Tensor, rate: f32, seed: u32) -> Result<Tensor> {
    let drop = move |x: &Tensor| {
        Value::compute(x.shape(), [x], launch("dropout", x.elem_count(), &[seed, rate.to_bits()]), |out, [x]| {
            elements::dropout(out, x, seed, rate);
        })
    };
    drop(x)?.function_of([x], move |_, _, gradient| Ok([drop(gradient)?.constant()]))
}

/// Layer normalisation of `x + residual`. `affine` is a row of gains and a row of shifts.
pub fn layer_norm(x: &Tensor, residual: &Tensor, affine: &Tensor, epsilon: f32) -> Result<Tensor> {
    let (n_rows, width) = x.dims2()?;
    if residual.dims() != x.dims() || affine.dims() != [2, width] {
        bail!("cannot normalise {:?} and {:?} by {:?}", x.shape(), residual.shape(), affine.shape());
    }
    let numbers = [width as u32, epsilon.to_bits()];
    let normalize = move |inputs: [&Tensor; 3]| {
        let on_gpu = launch("layer_norm", n_rows * WARP, &numbers);
        Value::compute((n_rows, width), inputs, on_gpu, |out, [x, residual, affine]| {
            rows::norm(out, x, residual, affine, epsilon);
        })
    };
    normalize([x, residual, affine])?.function_of([x, residual, affine], move |[x, residual, affine], _, gradient| {
        let on_gpu = launch("layer_norm_gradient", n_rows * WARP, &numbers);
        let slopes = Value::compute(x.shape(), [x, residual, affine, gradient], on_gpu, |out, [x, r, a, g]| {
            rows::norm_gradient(out, x, r, a, g, epsilon);
        })?;
        let gains = Tensor::ones(width, x.dtype(), x.device())?;
        let standard = normalize([x, residual, &Tensor::stack(&[&gains, &gains.zeros_like()?], 0)?])?.constant();
        let of_affine = Tensor::stack(&[column_sums(&(standard * gradient)?)?, column_sums(gradient)?], 0)?;
        let slopes = slopes.constant();
        Ok([slopes.clone(), slopes, of_affine])
    })
}

/// The logarithm of the softmax over the last dimension.
pub fn log_softmax(scores: &Tensor) -> Result<Tensor> {
    let width = scores.dim(D::Minus1)?;
    let (n_threads, numbers) = (scores.elem_count() / width.max(1) * WARP, [width as u32]);
    let value = Value::compute(scores.shape(), [scores], launch("log_softmax", n_threads, &numbers), |out, [x]| {
        rows::log_softmax(out, x, width);
    })?;
    value.function_of([scores], move |_, result, gradient| {
        let on_gpu = launch("log_softmax_gradient", n_threads, &numbers);
        let slopes = Value::compute(result.shape(), [result, gradient], on_gpu, |out, [result, gradient]| {
            rows::log_softmax_gradient(out, result, gradient, width);
        })?;
        Ok([slopes.constant()])
    })
}

/// The mean of each range of rows. An empty range gives zeros.
pub fn means(x: &Tensor, ranges: impl IntoIterator<Item = Range<usize>>) -> Result<Tensor> {
    let (n_rows, width) = x.dims2()?;
    let ranges: Vec<[u32; 2]> = ranges.into_iter().map(|range| [range.start as u32, range.end as u32]).collect();
    if let Some([start, end]) = ranges.iter().find(|[start, end]| start > end || *end as usize > n_rows) {
        bail!("rows {start}..{end} are not among {n_rows} rows");
    }
    let indices = Tensor::from_slice(ranges.as_flattened(), (ranges.len(), 2), x.device())?;
    let (n_threads, numbers) = (ranges.len() * width, [width as u32]);
    let on_gpu = Launch { indices: Some(&indices), ..launch("means", n_threads, &numbers) };
    let value = Value::compute((ranges.len(), width), [x], on_gpu, |out, [x]| rows::means(out, x, &ranges, width))?;
    value.function_of([x], move |[x], _, gradient| {
        let on_gpu = Launch { indices: Some(&indices), ..launch("means_gradient", n_threads, &numbers) };
        let on_cpu = |out: &mut [f32], [gradient]: [&[f32]; 1]| rows::means_gradient(out, gradient, &ranges, width);
        Ok([Value::compute(x.shape(), [gradient], on_gpu, on_cpu)?.constant()])
    })
}

/// The rows with these indices. Its gradient is much quicker than that of `index_select`.
pub fn select(x: &Tensor, indices: impl IntoIterator<Item = usize>) -> Result<Tensor> {
    means(x, indices.into_iter().map(|index| index..index + 1))
}

pub(super) fn sum_of_squares(x: &Tensor) -> Result<f32> {
    let numbers = [x.elem_count() as u32];
    let on_gpu = launch("sum_of_squares", 1 << 16, &numbers);
    Value::compute((), [x], on_gpu, |out, [x]| rows::sum_of_squares(out, x))?.constant().to_scalar()
}
