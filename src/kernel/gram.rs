//! Gram matrices, with their rows computed in parallel.

use std::ops::Range;

use super::engine::{Columns, Engine};
use super::explain::{Fragment, explain};
use super::number::Number;
use super::scales::{Scales, forest_row};
use super::{Collection, Error, Kernel};
use crate::corpus::map_in_order;

/// A Gram matrix whose rows are computed when they are asked for.
pub struct Gram {
    engine: Engine,
    rows: Range<usize>,
    columns: Stripe,
    scales: Scales,
}

/// A run of examples, made ready to be compared with.
struct Stripe {
    examples: Range<usize>,
    index: Columns,
}

impl Stripe {
    fn new(engine: &Engine, examples: Range<usize>) -> Self {
        Self { index: engine.columns(engine.collection.trees_of(examples.clone())), examples }
    }

    fn column_of(&self, example: usize) -> Option<usize> {
        self.examples.contains(&example).then(|| example - self.examples.start)
    }
}

/// Rows are handed to threads in blocks of about this many values.
const BLOCK_VALUES: usize = 1 << 14;

/// The rows that are filled or mirrored together.
const TILE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub column: usize,
    pub value: f64,
}

impl Gram {
    /// Every example against every example.
    pub fn square(kernel: &Kernel, collection: Collection) -> Result<Self, Error> {
        let all = 0..collection.len();
        Self::new(kernel, collection, all.clone(), all)
    }

    /// One run of the collection's examples against another.
    pub fn new(
        kernel: &Kernel,
        collection: Collection,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Result<Self, Error> {
        kernel.check()?;
        if let Some(example) = rows.end.max(columns.end).checked_sub(1) {
            nth(&(0..collection.len()), example)?;
        }
        let engine = Engine::new(kernel, collection)?;
        let (columns, scales) = rayon::join(|| Stripe::new(&engine, columns), || Scales::new(&engine));
        Ok(Self { engine, rows, columns, scales: scales? })
    }

    pub fn n_rows(&self) -> usize {
        self.rows.len()
    }

    pub fn n_columns(&self) -> usize {
        self.columns.examples.len()
    }

    pub fn row(&self, row: usize) -> Result<Vec<f64>, Error> {
        let mut values = vec![0.0; self.n_columns()];
        self.fill_row(nth(&self.rows, row)?, &self.columns, &mut values).map(|()| values)
    }

    fn fill_row(&self, example: usize, columns: &Stripe, values: &mut [f64]) -> Result<(), Error> {
        match &self.scales {
            Scales::Plain(scales) => self.scaled_row(example, scales, columns, values),
            Scales::Wide(scales) => self.scaled_row(example, scales, columns, values),
        }?;
        if let Some(own) = columns.column_of(example).filter(|&own| self.engine.kernel.normalise && values[own] > 0.0) {
            values[own] = 1.0;
        }
        Ok(())
    }

    fn scaled_row<N: Number>(
        &self,
        example: usize,
        scales: &[N],
        columns: &Stripe,
        values: &mut [f64],
    ) -> Result<(), Error> {
        let collection = &self.engine.collection;
        let column_trees = collection.trees_of(columns.examples.clone());
        let by_tree = forest_row(&self.engine, example, scales, &columns.index, column_trees.len())?;
        let mut scaled = by_tree.into_iter().zip(&scales[column_trees]).map(|(value, &scale)| (value * scale).to_f64());
        // Rounding must not take a cosine above 1.
        let most = if self.engine.kernel.normalise { 1.0 } else { f64::INFINITY };
        let capped = |value| if value < most { value } else { most };
        if collection.has_forests {
            for (value, column) in values.iter_mut().zip(columns.examples.clone()) {
                let n_trees = collection.trees_of(column..column + 1).len();
                *value = capped(scaled.by_ref().take(n_trees).fold(0.0, |a, b| a + b));
            }
        } else {
            values.iter_mut().zip(scaled).for_each(|(value, scaled)| *value = capped(scaled));
        }
        Ok(())
    }

    /// The whole matrix, row after row. A square one is symmetric to the last bit.
    pub fn to_vec(&self) -> Result<Vec<f64>, Error> {
        let mut matrix = vec![0.0; self.n_rows() * self.n_columns()];
        self.fill::<Error>(&mut matrix, || Ok(())).map(|()| matrix)
    }

    /// As [`to_vec`](Self::to_vec), into the caller's memory. `proceed` is asked between blocks, and may stop the work.
    pub fn fill<E: From<Error>>(
        &self,
        matrix: &mut [f64],
        mut proceed: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        /// Fewer rows than this do not repay an index of their own.
        const MIN_BAND_ROWS: usize = 500;
        let (width, is_square) = (self.n_columns().max(1), self.rows == self.columns.examples);
        // Each band of a square matrix starts at the diagonal, which saves up to half the work.
        let band_rows = if is_square { MIN_BAND_ROWS.max(width.div_ceil(8)) } else { self.n_rows().max(1) };
        for (band, skipped) in matrix.chunks_mut(band_rows * width).zip((0..).step_by(band_rows)) {
            let first = self.rows.start + skipped;
            let own = (skipped > 0).then(|| Stripe::new(&self.engine, first..self.rows.end));
            let columns = own.as_ref().unwrap_or(&self.columns);
            let work = |(block, first): (&mut [f64], usize)| {
                let mut rows = block.chunks_mut(width).zip(first..);
                rows.try_for_each(|(values, example)| self.fill_row(example, columns, &mut values[skipped..]))
            };
            let mut blocks = band.chunks_mut(TILE * width).zip((first..).step_by(TILE));
            map_in_order(|send| blocks.try_for_each(send), work, |done| proceed().and_then(|()| Ok(done?)))?;
        }
        if is_square { mirror(matrix, self.n_rows(), proceed) } else { Ok(()) }
    }

    /// Computes blocks of rows in parallel, in bounded memory. `work` gets a block's rows with their numbers, and
    /// `sink` gets its results in order, each with the number of rows done so far.
    pub fn map_rows<T: Send, E: From<Error>>(
        &self,
        work: impl Fn(&[(usize, &[f64])]) -> T + Sync,
        mut sink: impl FnMut(T, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let block_rows = (BLOCK_VALUES / self.n_columns().max(1)).clamp(4, 16);
        let work = |start: usize| {
            let rows = start..self.n_rows().min(start + block_rows);
            let values: Vec<_> = rows.clone().map(|row| self.row(row)).collect::<Result<_, _>>()?;
            Ok((work(&Vec::from_iter(rows.clone().zip(values.iter().map(Vec::as_slice)))), rows.end))
        };
        let deliver = |result: Result<_, Error>| result.map_err(E::from).and_then(|(block, end)| sink(block, end));
        map_in_order(|send| (0..self.n_rows()).step_by(block_rows).try_for_each(send), work, deliver)
    }

    /// The `count` largest of a row's values, leaving out the example itself. Of equal ones the earlier comes first.
    pub fn nearest(&self, row: usize, values: &[f64], count: usize) -> Vec<Neighbour> {
        let own_column = self.columns.column_of(self.rows.start + row);
        let (mut best, mut threshold) = (Vec::new(), f64::NEG_INFINITY);
        let keep_best = |best: &mut Vec<Neighbour>| {
            best.sort_by(|a, b| b.value.total_cmp(&a.value));
            best.truncate(count);
            best.last().map_or(f64::INFINITY, |last| last.value)
        };
        for (column, &value) in values.iter().enumerate() {
            if value > threshold && Some(column) != own_column {
                best.push(Neighbour { column, value });
                if best.len() / 2 > count {
                    threshold = keep_best(&mut best);
                }
            }
        }
        keep_best(&mut best);
        best
    }

    /// The shared fragments that add most to one value of the matrix.
    pub fn explain(&self, row: usize, column: usize, limit: usize) -> Result<Vec<Fragment>, Error> {
        let scale = |tree: usize| match &self.scales {
            Scales::Plain(scales) => scales[tree],
            Scales::Wide(scales) => scales[tree].to_f64(),
        };
        let examples = [nth(&self.rows, row)?, nth(&self.columns.examples, column)?];
        let trees = examples.map(|example| self.engine.collection.trees_of(example..example + 1));
        Ok(explain(&self.engine, trees, &scale, limit))
    }
}

/// Copies the upper triangle into the lower, a few rows at a time, so that each cache line of the columns is read once.
fn mirror<E>(matrix: &mut [f64], width: usize, mut proceed: impl FnMut() -> Result<(), E>) -> Result<(), E> {
    for first in (0..width).step_by(TILE) {
        let end = width.min(first + TILE);
        for column in 0..end {
            for row in first.max(column + 1)..end {
                matrix[row * width + column] = matrix[column * width + row];
            }
        }
        proceed()?;
    }
    Ok(())
}

fn nth(examples: &Range<usize>, example: usize) -> Result<usize, Error> {
    examples.clone().nth(example).ok_or(Error::NoSuchExample { example, n_examples: examples.len() })
}
