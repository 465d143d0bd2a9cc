//! Products of matrices as small as one sentence.

use crate::simd::LANES;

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
    pub fn padded_rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.as_flattened_mut().chunks_exact_mut(self.n_columns.next_multiple_of(LANES))
    }

    #[inline(always)]
    pub fn write(&mut self, out: &mut [f32], row_step: usize, scale: f32) {
        let n_columns = self.n_columns;
        for (out, row) in out.chunks_mut(row_step).zip(self.padded_rows()) {
            out[..n_columns].iter_mut().zip(row).for_each(|(out, value)| *out = *value * scale);
        }
    }
}

vectorized! {
    pub fn multiply(left: View, right: View, out: &mut Product) {
        const ROWS: usize = 8;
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
                let mut sums = [[0.0; LANES]; ROWS];
                for (column, lanes) in out.right.iter().enumerate() {
                    for row in 0..ROWS {
                        // SAFETY: as above.
                        let value = unsafe { *left.values.get_unchecked(offsets[row] + column * left.column_step) };
                        for lane in 0..LANES {
                            sums[row][lane] = value.mul_add(lanes[lane], sums[row][lane]);
                        }
                    }
                }
                for (row, sum) in (top..left.n_rows).zip(sums) {
                    out.values[row * n_vectors + vector] = sum;
                }
            }
        }
    }
}
