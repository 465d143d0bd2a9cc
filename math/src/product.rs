//! Products of matrices as small as one sentence or as thin as an adapter.

use std::array::from_fn;

use crate::Instructions;
use crate::simd::{LANES, opaque};

const ROWS: usize = 8;

#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    n_rows: usize,
    n_columns: usize,
    row_step: usize,
    column_step: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(values: &'a [f32], n_rows: usize, n_columns: usize, row_step: usize) -> Self {
        // Checked, because the unchecked reads below rely on it.
        let n_needed = n_rows.checked_sub(1).and_then(|n_steps| n_steps.checked_mul(row_step)?.checked_add(n_columns));
        assert!(n_columns > 0 && n_needed.is_some_and(|n_needed| n_needed <= values.len()));
        Self { values, n_rows, n_columns, row_step, column_step: 1 }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        let Self { values, n_rows, n_columns, row_step, column_step } = self;
        Self { values, n_rows: n_columns, n_columns: n_rows, row_step: column_step, column_step: row_step }
    }

    #[inline(always)]
    fn rows(self, start: usize, n_rows: usize) -> Self {
        assert!(n_rows > 0 && start + n_rows <= self.n_rows);
        Self { values: &self.values[start * self.row_step..], n_rows, ..self }
    }

    /// Copies one vector's worth of columns. Past the last column, that one is repeated.
    #[inline(always)]
    fn copy_strip(self, first: usize, strip: &mut [[f32; LANES]]) {
        assert_eq!(strip.len(), self.n_rows);
        if self.column_step == 1 && first + LANES <= self.n_columns {
            for (row, lanes) in strip.iter_mut().enumerate() {
                lanes.copy_from_slice(&self.values[row * self.row_step + first..][..LANES]);
            }
        } else {
            let offsets: [usize; LANES] = from_fn(|lane| (first + lane).min(self.n_columns - 1) * self.column_step);
            for (row, lanes) in strip.iter_mut().enumerate() {
                // SAFETY: the row and column lie within the view, whose size `View::new` checked.
                *lanes =
                    opaque(from_fn(|lane| unsafe { *self.values.get_unchecked(row * self.row_step + offsets[lane]) }));
            }
        }
    }

    /// The products of the rows from `top` on with a strip. Past the last row, that one is repeated.
    #[inline(always)]
    fn times_strip(self, top: usize, strip: &[[f32; LANES]]) -> [[f32; LANES]; ROWS] {
        assert_eq!(strip.len(), self.n_columns);
        let rows = from_fn(|row| self.values.as_ptr().wrapping_add((top + row).min(self.n_rows - 1) * self.row_step));
        // SAFETY: the rows lie within the view, and are as long as the strip.
        unsafe { tile(rows, self.column_step, strip) }
    }
}

/// A product whose rows are padded to whole vectors. It keeps its memory for the next one.
#[derive(Default)]
pub struct Product {
    values: Vec<[f32; LANES]>,
    right: Vec<[f32; LANES]>,
    n_rows: usize,
    n_columns: usize,
}

impl Product {
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View::new(self.values.as_flattened(), self.n_rows, self.n_columns, self.n_columns.next_multiple_of(LANES))
    }

    #[inline(always)]
    pub fn n_vectors(&self) -> usize {
        self.n_columns.div_ceil(LANES)
    }

    /// The vector with this index in each row.
    #[inline(always)]
    pub fn column(&mut self, index: usize) -> impl Iterator<Item = &mut [f32; LANES]> {
        let step = self.n_vectors();
        self.values[index..].iter_mut().step_by(step)
    }

    pub fn write(&self, out: &mut [f32], row_step: usize, scale: f32) {
        for (out, row) in out.chunks_mut(row_step).zip(self.values.chunks_exact(self.n_vectors())) {
            out[..self.n_columns].iter_mut().zip(row.as_flattened()).for_each(|(out, value)| *out = value * scale);
        }
    }
}

vectorized! {
    pub fn multiply(left: View, right: View, out: &mut Product) {
        assert_eq!(left.n_columns, right.n_rows);
        (out.n_rows, out.n_columns) = (left.n_rows, right.n_columns);
        let n_vectors = out.n_vectors();
        out.values.resize(left.n_rows * n_vectors, [0.0; LANES]);
        out.right.resize(right.n_rows, [0.0; LANES]);
        for vector in 0..n_vectors {
            right.copy_strip(vector * LANES, &mut out.right);
            for top in (0..left.n_rows).step_by(ROWS) {
                for (row, sum) in (top..left.n_rows).zip(left.times_strip(top, &out.right)) {
                    out.values[row * n_vectors + vector] = sum;
                }
            }
        }
    }
}

vectorized! {
    /// Adds a product in which one size is small, as with an adapter. A library would spend most of its time on
    /// copying the large factor.
    pub fn add_thin_product(out: &mut [f32], left: View, right: View) {
        const BLOCK_COLUMNS: usize = 512;
        assert!(left.n_columns == right.n_rows && out.len() == left.n_rows * right.n_columns);
        // Few rows of the large factor at a time, so that the processor can fetch ahead in each.
        let block_depth = if left.column_step == 1 && right.n_columns <= 4 * LANES { 1024 } else { 32 };
        let mut strips = Vec::new();
        for start in (0..right.n_rows).step_by(block_depth) {
            let depth = block_depth.min(right.n_rows - start);
            let (left, right) = (left.transposed().rows(start, depth).transposed(), right.rows(start, depth));
            for block in (0..right.n_columns).step_by(BLOCK_COLUMNS) {
                let firsts = (block..right.n_columns.min(block + BLOCK_COLUMNS)).step_by(LANES);
                strips.resize(firsts.len() * depth, [0.0; LANES]);
                for (strip, first) in strips.chunks_exact_mut(depth).zip(firsts.clone()) {
                    right.copy_strip(first, strip);
                }
                for top in (0..left.n_rows).step_by(ROWS) {
                    for (strip, first) in strips.chunks_exact(depth).zip(firsts.clone()) {
                        for (row, sums) in (top..left.n_rows).zip(&left.times_strip(top, strip)) {
                            let out = &mut out[row * right.n_columns..][first..right.n_columns];
                            match out.first_chunk_mut::<LANES>() {
                                Some(out) => *out = from_fn(|lane| out[lane] + sums[lane]),
                                None => out.iter_mut().zip(sums).for_each(|(out, sum)| *out += sum),
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The products of some rows with one vector's worth of columns, in vectors of the given type.
macro_rules! tile {
    ($(#[$features:meta])* $name:ident, $vector:ty, $splat:expr, $multiply_add:expr) => {
        $(#[$features])*
        #[inline]
        unsafe fn $name(rows: [*const f32; ROWS], step: usize, right: &[[f32; LANES]]) -> [[f32; LANES]; ROWS] {
            let mut out = [[0.0; LANES]; ROWS];
            for first in (0..LANES).step_by(size_of::<$vector>() / 4) {
                let mut sums = [$splat(0.0); ROWS];
                // SAFETY: the caller vouches for the rows, and a vector from `first` on lies within the lanes.
                unsafe {
                    for (column, lanes) in right.iter().enumerate() {
                        let lanes = lanes.as_ptr().add(first).cast::<$vector>().read_unaligned();
                        for (sum, row) in sums.iter_mut().zip(rows) {
                            *sum = $multiply_add($splat(*row.add(column * step)), lanes, *sum);
                        }
                    }
                    for (out, sum) in out.iter_mut().zip(sums) {
                        out.as_mut_ptr().add(first).cast::<$vector>().write_unaligned(sum);
                    }
                }
            }
            out
        }
    };
}

/// # Safety
///
/// Each row must have a number at every `step`, one for each row of `right`.
#[inline(always)]
unsafe fn tile(rows: [*const f32; ROWS], step: usize, right: &[[f32; LANES]]) -> [[f32; LANES]; ROWS] {
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;
    #[cfg(target_arch = "x86_64")]
    tile!(
        #[target_feature(enable = "avx512f")]
        avx512,
        __m512,
        _mm512_set1_ps,
        _mm512_fmadd_ps
    );
    #[cfg(target_arch = "x86_64")]
    tile!(
        #[target_feature(enable = "avx2,fma")]
        avx2,
        __m256,
        _mm256_set1_ps,
        _mm256_fmadd_ps
    );
    tile!(portable, [f32; 4], |value| [value; 4], |a: [f32; 4], b: [f32; 4], c: [f32; 4]| {
        from_fn(|lane| a[lane].mul_add(b[lane], c[lane]))
    });
    // SAFETY: the processor has the instructions that `best` names.
    unsafe {
        match Instructions::best() {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => avx512(rows, step, right),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => avx2(rows, step, right),
            _ => portable(rows, step, right),
        }
    }
}
