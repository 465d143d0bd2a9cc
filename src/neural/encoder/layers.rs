//! Transformer layers by themselves, for a head that reads another model's vectors.

use candle_core::{Device, Tensor};

use super::build::{NORMS, layers};
use super::{Layer, Norm, Shape};
use crate::neural::ops::{self, Groups, Heads};
use crate::neural::{Linear, Pass, Result, Weights};

pub struct Layers {
    norm: Norm,
    layers: Vec<Layer>,
    heads: Heads,
    angles: Tensor,
}

impl Layers {
    /// For groups of at most `longest` rows.
    pub fn new(weights: &mut Weights, shape: Shape, longest: usize) -> Result<Self> {
        Self::with_norms(NORMS, weights, shape, longest)
    }

    /// As [`new`](Self::new), among weights that hold an encoder too.
    pub fn above_encoder(weights: &mut Weights, shape: Shape, longest: usize) -> Result<Self> {
        Self::with_norms("layers.norm", weights, shape, longest)
    }

    fn with_norms(norms: &str, weights: &mut Weights, shape: Shape, longest: usize) -> Result<Self> {
        let sizes = shape.linears().into_iter().cycle().take(4 * shape.n_layers).enumerate();
        let linears = sizes.map(|(index, [n_outputs, n_inputs])| {
            Linear::new(weights, &format!("layers.linear.{index}"), n_inputs, n_outputs)
        });
        let linears = linears.collect::<Result<_>>()?;
        let plain = Tensor::new(vec![vec![1f32; shape.width], vec![0.0; shape.width]], &Device::Cpu)?;
        let (norm, layers) = layers(norms, shape, linears, 1e-5, weights, |_| Ok(plain.clone()))?;
        let heads = shape.heads();
        Ok(Self { norm, layers, heads, angles: ops::angles(longest, heads.head_width, weights.device())? })
    }

    /// Runs the sum of two inputs through the layers.
    pub fn forward(&self, [first, second]: [Tensor; 2], groups: &Groups, pass: &Pass) -> Result<Tensor> {
        let rotate = |x: Tensor| Ok(ops::rotate(&x, &self.angles, groups, self.heads)?);
        let x = self.norm.of_sum(&first, &second)?;
        self.layers.iter().try_fold(x, |x, layer| layer.forward(&x, (groups, self.heads), rotate, pass))
    }
}
