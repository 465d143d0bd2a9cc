//! Products of matrices as small as one sentence.

use crate::Instructions;
use crate::simd::LANES;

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
        assert!(n_rows > 0 && n_columns > 0 && (n_rows - 1) * row_step + n_columns <= values.len());
        Self { values, n_rows, n_columns, row_step, column_step: 1 }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        let Self { values, n_rows, n_columns, row_step, column_step } = self;
        Self { values, n_rows: n_columns, n_columns: n_rows, row_step: column_step, column_step: row_step }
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
        let (depth, n_vectors) = (right.n_rows, right.n_columns.div_ceil(LANES));
        (out.n_rows, out.n_columns) = (left.n_rows, right.n_columns);
        out.values.resize(left.n_rows * n_vectors, [0.0; LANES]);
        out.right.resize(depth, [0.0; LANES]);
        for vector in 0..n_vectors {
            let first = vector * LANES;
            if right.column_step == 1 && first + LANES <= right.n_columns {
                for (lanes, row) in out.right.iter_mut().zip(right.values[first..].chunks(right.row_step)) {
                    lanes.copy_from_slice(&row[..LANES]);
                }
            } else {
                let offsets: [usize; LANES] =
                    std::array::from_fn(|lane| (first + lane).min(right.n_columns - 1) * right.column_step);
                for (row, lanes) in out.right.iter_mut().enumerate() {
                    for lane in 0..LANES {
                        // SAFETY: the row and column lie within the view, whose size `View::new` checked.
                        lanes[lane] = unsafe { *right.values.get_unchecked(row * right.row_step + offsets[lane]) };
                    }
                }
            }
            for top in (0..left.n_rows).step_by(ROWS) {
                let offsets: [usize; ROWS] = std::array::from_fn(|row| (top + row).min(left.n_rows - 1) * left.row_step);
                // SAFETY: as above.
                let sums = unsafe { tile(offsets.map(|offset| left.values.as_ptr().add(offset)), left.column_step, &out.right) };
                for (row, sum) in (top..left.n_rows).zip(sums) {
                    out.values[row * n_vectors + vector] = sum;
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
        std::array::from_fn(|lane| a[lane].mul_add(b[lane], c[lane]))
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
