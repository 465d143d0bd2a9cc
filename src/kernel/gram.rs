//! Gram matrices: forests pooled, values normalised, and rows computed in parallel.

use std::ops::Range;

use rayon::prelude::*;

use super::engine::{Columns, Engine};
use super::explain::{Fragment, explain};
use super::number::{Number, Wide};
use super::{Collection, Error, Kernel, Pooling};
use crate::corpus::map_in_order;

/// A Gram matrix whose rows are computed when they are asked for.
pub struct Gram {
    engine: Engine,
    rows: Range<usize>,
    columns: Range<usize>,
    index: Columns,
    scales: Scales,
}

/// What each tree is multiplied by, for pooling and normalising.
enum Scales {
    Plain(Vec<f64>),
    Wide(Vec<Wide>),
}

/// While no tree's kernel with itself is above this, no sum or product of two kernels overflows.
const MAX_PLAIN: f64 = 1e150;

/// Rows are handed to threads in blocks of about this many values.
const BLOCK_VALUES: usize = 1 << 14;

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
        let engine = Engine::new(kernel, collection);
        let (index, scales) = rayon::join(
            || engine.columns(engine.collection.trees_of(columns.clone())),
            || {
                let own = own_values::<f64>(&engine)?;
                match own.iter().all(|&value| value <= MAX_PLAIN) {
                    true => scales(&engine, &own).map(Scales::Plain),
                    false => scales(&engine, &own_values(&engine)?).map(Scales::Wide),
                }
            },
        );
        Ok(Self { engine, rows, columns, index, scales: scales? })
    }

    pub fn n_rows(&self) -> usize {
        self.rows.len()
    }

    pub fn n_columns(&self) -> usize {
        self.columns.len()
    }

    pub fn row(&self, row: usize) -> Result<Vec<f64>, Error> {
        let example = nth(&self.rows, row)?;
        let mut values = match &self.scales {
            Scales::Plain(scales) => self.scaled_row(example, scales)?,
            Scales::Wide(scales) => self.scaled_row(example, scales)?,
        };
        if let Some(column) =
            self.own_column(row).filter(|&column| self.engine.kernel.normalise && values[column] > 0.0)
        {
            values[column] = 1.0;
        }
        Ok(values)
    }

    fn own_column(&self, row: usize) -> Option<usize> {
        let example = self.rows.start + row;
        self.columns.contains(&example).then(|| example - self.columns.start)
    }

    fn scaled_row<N: Number>(&self, example: usize, scales: &[N]) -> Result<Vec<f64>, Error> {
        let collection = &self.engine.collection;
        let column_trees = collection.trees_of(self.columns.clone());
        let by_tree = forest_row(&self.engine, example, scales, &self.index, column_trees.len())?;
        let mut scaled = by_tree.into_iter().zip(&scales[column_trees]).map(|(value, &scale)| (value * scale).to_f64());
        // Rounding must not take a cosine above 1.
        let most = if self.engine.kernel.normalise { 1.0 } else { f64::INFINITY };
        let capped = |value| if value < most { value } else { most };
        if !collection.has_forests {
            return Ok(scaled.map(capped).collect());
        }
        let n_trees = self.columns.clone().map(|column| collection.trees_of(column..column + 1).len());
        Ok(n_trees.map(|n_trees| capped(scaled.by_ref().take(n_trees).fold(0.0, |a, b| a + b))).collect())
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
        const TILE: usize = 16;
        let width = self.n_columns().max(1);
        let work = |(block, values): (usize, &mut [f64])| {
            let mut rows = (block * TILE..).zip(values.chunks_mut(width));
            rows.try_for_each(|(row, values)| self.row(row).map(|row| values.copy_from_slice(&row)))
        };
        let blocks = matrix.chunks_mut(TILE * width).enumerate();
        map_in_order(|send| { blocks }.try_for_each(send), work, |done| proceed().and_then(|()| Ok(done?)))?;
        if self.rows == self.columns {
            // A few rows at a time, so that each cache line of the columns is read once.
            for first in (0..self.n_rows()).step_by(TILE) {
                let end = width.min(first + TILE);
                for column in 0..end {
                    for row in first.max(column + 1)..end {
                        matrix[row * width + column] = matrix[column * width + row];
                    }
                }
                proceed()?;
            }
        }
        Ok(())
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
        let own_column = self.own_column(row);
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
        let examples = [nth(&self.rows, row)?, nth(&self.columns, column)?];
        let trees = examples.map(|example| self.engine.collection.trees_of(example..example + 1));
        Ok(explain(&self.engine, trees, &scale, limit))
    }
}

fn nth(examples: &Range<usize>, example: usize) -> Result<usize, Error> {
    examples.clone().nth(example).ok_or(Error::NoSuchExample { example, n_examples: examples.len() })
}

fn own_values<N: Number>(engine: &Engine) -> Result<Vec<N>, Error> {
    (0..engine.collection.trees.len()).into_par_iter().map(|tree| engine.own_value(tree)).collect()
}

/// The sum of the scaled rows of an example's trees.
fn forest_row<N: Number>(
    engine: &Engine,
    example: usize,
    scales: &[N],
    columns: &Columns,
    n_columns: usize,
) -> Result<Vec<N>, Error> {
    let mut sums = vec![N::from(0.0); n_columns];
    for tree in engine.collection.trees_of(example..example + 1) {
        engine.add_row(tree, scales[tree], columns, &mut sums)?;
    }
    Ok(sums)
}

fn scales<N: Number>(engine: &Engine, own_values: &[N]) -> Result<Vec<N>, Error> {
    let trees_of = |example| engine.collection.trees_of(example..example + 1);
    let examples = 0..engine.collection.len();
    let pooled = examples.clone().flat_map(|example| {
        let share = N::from(1.0 / trees_of(example).len().max(1) as f64);
        trees_of(example).map(move |tree| match engine.kernel.pooling {
            Pooling::Sum => N::from(1.0),
            Pooling::Mean => share,
            Pooling::MeanOfNormalised => share * own_values[tree].inverse_root(),
        })
    });
    let mut scales: Vec<N> = pooled.collect();
    let own_value = |example| {
        let trees = trees_of(example);
        let row = match trees.len() {
            1 => vec![own_values[trees.start] * scales[trees.start]],
            n_trees => forest_row(engine, example, &scales, &engine.columns(trees.clone()), n_trees)?,
        };
        Ok(row.into_iter().zip(&scales[trees]).fold(N::from(0.0), |sum, (value, &scale)| sum + value * scale))
    };
    let own_values: Vec<N> = examples.into_par_iter().map(own_value).collect::<Result<_, Error>>()?;
    for (example, own_value) in own_values.into_iter().enumerate() {
        if engine.kernel.normalise {
            scales[trees_of(example)].iter_mut().for_each(|scale| *scale = *scale * own_value.inverse_root());
        } else if own_value.to_f64().is_infinite() {
            return Err(Error::Overflow(example));
        }
    }
    Ok(scales)
}
