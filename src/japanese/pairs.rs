//! The head that scores chosen pairs of rows.

use crate::neural::{Init, Linear, Mlp, Pass, Result, Tensor, Weights, ops};

const WIDTH: usize = 192;
const N_COUNTS: usize = 4;
const N_BUCKETS: usize = 12;

pub struct Pair {
    pub rows: [usize; 2],
    /// Such as the distance, and the commas between.
    pub counts: [usize; N_COUNTS],
}

pub struct Pairs {
    sides: [Linear; 2],
    counts: Tensor,
    scores: Mlp,
}

impl Pairs {
    pub fn new(weights: &mut Weights, name: &str, n_inputs: usize, n_outputs: usize) -> Result<Self> {
        let mut side = |side| Linear::new(weights, &format!("{name}.{side}"), n_inputs, WIDTH);
        Ok(Self {
            sides: [side("first")?, side("second")?],
            counts: weights.get(&format!("{name}.counts"), &[N_COUNTS * N_BUCKETS, WIDTH], Init::Random(0.5))?,
            scores: Mlp::new(weights, name, 2 * WIDTH, WIDTH, n_outputs)?,
        })
    }

    /// A row of scores for each of one or more pairs.
    pub fn forward(&self, x: &Tensor, pairs: &[Pair], pass: &Pass) -> Result<Tensor> {
        let side = |side: usize| -> Result<Tensor> {
            Ok(ops::select(&self.sides[side].forward(x)?, pairs.iter().map(|pair| pair.rows[side]))?)
        };
        let (first, second) = (side(0)?, side(1)?);
        let rows = |pair: &Pair| std::array::from_fn::<_, N_COUNTS, _>(|at| at * N_BUCKETS + bucket(pair.counts[at]));
        let sum = (&first + &second + mean_rows(&self.counts, pairs.iter().map(rows))?)?;
        self.scores.forward(&pass.dropout(&Tensor::cat(&[ops::gelu(&sum)?, (first * second)?], 1)?)?, pass)
    }
}

fn bucket(count: usize) -> usize {
    const STARTS: [usize; N_BUCKETS - 1] = [1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 45];
    STARTS.partition_point(|&start| start <= count)
}

/// The mean of each set of rows of a table.
pub fn mean_rows<const N: usize>(table: &Tensor, sets: impl Iterator<Item = [usize; N]>) -> Result<Tensor> {
    let rows = ops::select(table, sets.flatten())?;
    Ok(ops::means(&rows, (0..rows.dim(0)?).step_by(N).map(|start| start..start + N))?)
}
