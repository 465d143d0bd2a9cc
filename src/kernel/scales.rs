//! Forests pooled and values normalised, by one factor for each tree.

use rayon::prelude::*;

use super::engine::{Columns, Engine};
use super::number::{Number, Wide};
use super::{Error, Pooling};

/// What each tree is multiplied by, for pooling and normalising.
pub(super) enum Scales {
    Plain(Vec<f64>),
    Wide(Vec<Wide>),
}

/// While no tree's kernel with itself is above this, no sum or product of two kernels overflows.
const MAX_PLAIN: f64 = 1e150;

impl Scales {
    pub fn new(engine: &Engine) -> Result<Self, Error> {
        let own = own_values::<f64>(engine)?;
        match own.iter().all(|&value| value <= MAX_PLAIN) {
            true => scales(engine, &own).map(Self::Plain),
            false => scales(engine, &own_values(engine)?).map(Self::Wide),
        }
    }
}

fn own_values<N: Number>(engine: &Engine) -> Result<Vec<N>, Error> {
    (0..engine.collection.trees.len()).into_par_iter().map(|tree| engine.own_value(tree)).collect()
}

/// The sum of the scaled rows of an example's trees.
pub(super) fn forest_row<N: Number>(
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
