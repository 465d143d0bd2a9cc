//! Operations on the pairs of rows within each group, such as the pieces of a sentence.

use std::array::from_fn;

use crate::product::{Product, View, multiply};
use crate::simd::{LANES, exp, larger, opaque};
use crate::threads::for_groups;

/// The score of a column past the end of a row's group.
pub const MASKED: f32 = -1e9;

/// The sizes of an attention layer. A row of its input is the queries, keys and values of all heads, in that order.
#[derive(Clone, Copy)]
pub struct Heads {
    pub n_heads: usize,
    pub head_width: usize,
}

impl Heads {
    pub fn width(self) -> usize {
        self.n_heads * self.head_width
    }

    fn scale(self) -> f32 {
        (self.head_width as f32).sqrt().recip()
    }

    /// Where one head's queries, keys and values start in a row.
    fn offsets(self, head: usize) -> [usize; 3] {
        [0, 1, 2].map(|part| part * self.width() + head * self.head_width)
    }

    fn parts(self, rows: &[f32], length: usize, head: usize) -> [View<'_>; 3] {
        self.offsets(head).map(|offset| View::new(&rows[offset..], length, self.head_width, 3 * self.width()))
    }
}

vectorized! {
    /// Each query has a column, so that a vector holds several queries and nothing is added across its lanes.
    fn softmax(scores: &mut Product, scale: f32) {
        for column in 0..scores.n_vectors() {
            let (mut top, mut total) = ([f32::MIN; LANES], [0.0; LANES]);
            for lanes in scores.column(column) {
                top = opaque(from_fn(|lane| larger(top[lane], lanes[lane])));
            }
            for lanes in scores.column(column) {
                *lanes = opaque(from_fn(|lane| exp((lanes[lane] - top[lane]) * scale)));
                total = from_fn(|lane| total[lane] + lanes[lane]);
            }
            let shares = total.map(f32::recip);
            for lanes in scores.column(column) {
                *lanes = opaque(from_fn(|lane| lanes[lane] * shares[lane]));
            }
        }
    }
}

vectorized! {
    fn softmax_gradient(slopes: &mut Product, weights: &mut Product) {
        for column in 0..slopes.n_vectors() {
            let mut mean = [0.0; LANES];
            for (slopes, weights) in slopes.column(column).zip(weights.column(column)) {
                mean = opaque(from_fn(|lane| mean[lane] + slopes[lane] * weights[lane]));
            }
            for (slopes, weights) in slopes.column(column).zip(weights.column(column)) {
                *slopes = opaque(from_fn(|lane| (slopes[lane] - mean[lane]) * weights[lane]));
            }
        }
    }
}

pub fn attend(out: &mut [f32], input: &[f32], lengths: &[usize], heads: Heads) {
    let width = heads.width();
    for_groups(out, width, lengths, |start, out| {
        let length = out.len() / width;
        let (mut weights, mut mixed) = <(Product, Product)>::default();
        for head in 0..heads.n_heads {
            let [queries, keys, values] = heads.parts(&input[start * 3 * width..], length, head);
            multiply(keys, queries.transposed(), &mut weights);
            softmax(&mut weights, heads.scale());
            multiply(weights.view().transposed(), values, &mut mixed);
            mixed.write(&mut out[head * heads.head_width..], width, 1.0);
        }
    });
}

pub fn attend_gradient(out: &mut [f32], input: &[f32], gradient: &[f32], lengths: &[usize], heads: Heads) {
    let (width, step) = (heads.width(), 3 * heads.width());
    for_groups(out, step, lengths, |start, out| {
        let length = out.len() / step;
        let (mut weights, mut slopes, mut part) = <(Product, Product, Product)>::default();
        for head in 0..heads.n_heads {
            let [queries, keys, values] = heads.parts(&input[start * step..], length, head);
            let gradient = &gradient[start * width + head * heads.head_width..];
            let gradient = View::new(gradient, length, heads.head_width, width);
            multiply(keys, queries.transposed(), &mut weights);
            softmax(&mut weights, heads.scale());
            multiply(values, gradient.transposed(), &mut slopes);
            softmax_gradient(&mut slopes, &mut weights);
            let factors = [
                (slopes.view().transposed(), keys, heads.scale()),
                (slopes.view(), queries, heads.scale()),
                (weights.view(), gradient, 1.0),
            ];
            for ((left, right, scale), offset) in factors.into_iter().zip(heads.offsets(head)) {
                multiply(left, right, &mut part);
                part.write(&mut out[offset..], step, scale);
            }
        }
    });
}

vectorized! {
    /// Turns each query and key by its row's angles, given as one cosine and then one sine for each pair of a head's
    /// numbers (Su et al. 2021, RoFormer). A `direction` of -1 turns them back.
    pub fn rotate(out: &mut [f32], input: &[f32], angles: &[f32], lengths: &[usize], heads: Heads, direction: f32) {
        let (width, half) = (heads.width(), heads.head_width / 2);
        let angles = lengths.iter().flat_map(|&length| angles.chunks_exact(2 * half).take(length));
        for ((out, row), angles) in out.chunks_exact_mut(3 * width).zip(input.chunks_exact(3 * width)).zip(angles) {
            let (cosines, sines) = angles.split_at(half);
            for (out, head) in out.chunks_exact_mut(2 * half).zip(row[..2 * width].chunks_exact(2 * half)) {
                let ((out_x, out_y), (x, y)) = (out.split_at_mut(half), head.split_at(half));
                // Eight at a time, since a head is too short for the compiler's own vector loop.
                for first in (0..half).step_by(8) {
                    let eight = |values: &[f32]| <[f32; 8]>::try_from(&values[first..first + 8]).unwrap();
                    let (x, y, cosine, sine) = (eight(x), eight(y), eight(cosines), eight(sines));
                    let turned: [f32; 8] = from_fn(|i| x[i] * cosine[i] - y[i] * sine[i] * direction);
                    out_x[first..first + 8].copy_from_slice(&turned);
                    let turned: [f32; 8] = from_fn(|i| y[i] * cosine[i] + x[i] * sine[i] * direction);
                    out_y[first..first + 8].copy_from_slice(&turned);
                }
            }
            out[2 * width..].copy_from_slice(&row[2 * width..]);
        }
    }
}

/// The sizes of a table of dot products: each row has `n_channels` left vectors and one right vector.
#[derive(Clone, Copy)]
pub struct Pairs {
    pub n_channels: usize,
    pub width: usize,
    pub longest: usize,
}

impl Pairs {
    fn left(self, rows: &[f32], start: usize, length: usize) -> View<'_> {
        View::new(&rows[start * self.n_channels * self.width..], length * self.n_channels, self.width, self.width)
    }

    fn right(self, rows: &[f32], start: usize, length: usize) -> View<'_> {
        View::new(&rows[start * self.width..], length, self.width, self.width)
    }

    fn table(self, rows: &[f32], start: usize, length: usize) -> View<'_> {
        View::new(&rows[start * self.n_channels * self.longest..], length * self.n_channels, length, self.longest)
    }
}

fn write_product(left: View, right: View, out: &mut [f32], row_step: usize) {
    let mut product = Product::default();
    multiply(left, right, &mut product);
    product.write(out, row_step, 1.0);
}

pub fn pairs(out: &mut [f32], left: &[f32], right: &[f32], lengths: &[usize], sizes: Pairs) {
    let step = sizes.n_channels * sizes.longest;
    for_groups(out, step, lengths, |start, out| {
        let length = out.len() / step;
        out.fill(MASKED);
        write_product(
            sizes.left(left, start, length),
            sizes.right(right, start, length).transposed(),
            out,
            sizes.longest,
        );
    });
}

pub fn pairs_left_gradient(out: &mut [f32], right: &[f32], gradient: &[f32], lengths: &[usize], sizes: Pairs) {
    let step = sizes.n_channels * sizes.width;
    for_groups(out, step, lengths, |start, out| {
        let length = out.len() / step;
        write_product(sizes.table(gradient, start, length), sizes.right(right, start, length), out, sizes.width);
    });
}

pub fn pairs_right_gradient(out: &mut [f32], left: &[f32], gradient: &[f32], lengths: &[usize], sizes: Pairs) {
    for_groups(out, sizes.width, lengths, |start, out| {
        let length = out.len() / sizes.width;
        write_product(
            sizes.table(gradient, start, length).transposed(),
            sizes.left(left, start, length),
            out,
            sizes.width,
        );
    });
}
