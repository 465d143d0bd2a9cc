//! AdamW (Loshchilov and Hutter 2019) on all the weights as one long vector, in one pass.

use candle_core::backprop::GradStore;
use candle_core::{Result, Tensor, Var};
use treeform_math::elements;

use super::ops::{self, Launch, Value};

const MEMORIES: [f32; 2] = [0.9, 0.98];
const WEIGHT_DECAY: f32 = 0.01;
const LONGEST_GRADIENT: f32 = 1.0;

pub struct Optimizer {
    variables: Vec<Var>,
    rates: Tensor,
    /// Three rows: the weights and the two moments of their gradients.
    pub state: Tensor,
}

impl Optimizer {
    /// Takes each variable with its learning rate.
    pub fn new(variables: impl Iterator<Item = (Var, f64)>) -> Result<Self> {
        let (variables, rates): (Vec<_>, Vec<_>) = variables.unzip();
        let weights = joined(variables.iter().map(|variable| Ok(variable.detach())))?;
        let rates = joined(variables.iter().zip(rates).map(|(variable, rate)| variable.ones_like()? * rate))?;
        let zeros = weights.zeros_like()?;
        Ok(Self { variables, rates, state: Tensor::stack(&[&weights, &zeros, &zeros], 0)? })
    }

    /// Takes step number `step`, counted from 1, at a share `pace` of the rates. A gradient that is not finite changes
    /// nothing, and gives `false`.
    pub fn step(&mut self, gradients: &GradStore, step: usize, pace: f32) -> Result<bool> {
        let gradient =
            |variable: &Var| gradients.get(variable).map_or_else(|| variable.zeros_like(), |g| Ok(g.detach()));
        let gradient = joined(self.variables.iter().map(gradient))?;
        let length = ops::sum_of_squares(&gradient)?.sqrt();
        if !length.is_finite() {
            return Ok(false);
        }
        let scale = LONGEST_GRADIENT / length.max(LONGEST_GRADIENT);
        let corrections = MEMORIES.map(|memory| 1.0 - memory.powf(step as f32));
        let settings = [scale, pace, WEIGHT_DECAY, MEMORIES[0], MEMORIES[1], corrections[0], corrections[1]];
        let numbers = settings.map(f32::to_bits);
        let on_gpu = Launch { name: "adam", n_threads: gradient.elem_count(), numbers: &numbers, ..Launch::default() };
        let state =
            Value::compute(self.state.shape(), [&self.state, &gradient, &self.rates], on_gpu, |out, [s, g, r]| {
                elements::adam(out, s, g, r, settings);
            })?;
        self.state = state.constant();
        self.set_weights(&self.state.get(0)?)?;
        Ok(true)
    }

    pub fn set_weights(&self, weights: &Tensor) -> Result<()> {
        let mut start = 0;
        self.variables.iter().try_for_each(|variable| {
            let part = weights.narrow(0, start, variable.elem_count())?;
            start += variable.elem_count();
            variable.set(&part.reshape(variable.shape())?)
        })
    }
}

fn joined(parts: impl Iterator<Item = Result<Tensor>>) -> Result<Tensor> {
    Tensor::cat(&parts.map(|part| part?.flatten_all()).collect::<Result<Vec<_>>>()?, 0)
}
