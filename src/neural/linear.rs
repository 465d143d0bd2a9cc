//! The linear layer in its three states: being trained, frozen under a low-rank adapter, and packed to run.

use std::sync::Arc;

use candle_core::{D, Tensor, bail};
use memmap2::{Mmap, MmapMut};
use treeform_math::int8::{self, Layout};

use super::ops::{self, Launch, Value};
use super::{Init, Result, Weights};

pub struct Linear(State);

enum State {
    Plain { weights: Tensor, biases: Tensor },
    Adapted { frozen: Arc<Frozen>, down: Tensor, up: Tensor },
    Packed(Packed),
}

enum Frozen {
    Plain { weights: Tensor, biases: Tensor },
    Packed { forward: Packed, backward: Packed },
}

impl Linear {
    pub fn new(weights: &mut Weights, name: &str, n_inputs: usize, n_outputs: usize) -> Result<Self> {
        let init = [Init::Random((3.0 * n_inputs as f32).sqrt().recip()), Init::Zeros];
        Self::starting_as(weights, name, [n_outputs, n_inputs], init)
    }

    pub(super) fn starting_as(weights: &mut Weights, name: &str, shape: [usize; 2], init: [Init; 2]) -> Result<Self> {
        let [matrix, biases] = init;
        let matrix = weights.get(&format!("{name}.weights"), &shape, matrix)?;
        let biases = weights.get(&format!("{name}.biases"), &shape[..1], biases)?;
        Ok(match weights.is_packed(name) {
            true => Packed::new(&matrix, &biases, weights.outliers_among(shape[1]))?.into(),
            false => Self::plain(matrix, biases),
        })
    }

    pub(super) fn plain(weights: Tensor, biases: Tensor) -> Self {
        Self(State::Plain { weights, biases })
    }

    /// A frozen layer plus the product of `up` and `down` (Hu et al. 2022, LoRA).
    pub(super) fn adapted(
        [weights, biases]: [Tensor; 2],
        [down, up]: [Tensor; 2],
        outliers: Vec<usize>,
    ) -> Result<Self> {
        const SMALLEST_WORTH_PACKING: usize = 1 << 16;
        let frozen = if down.device().is_cpu() && weights.elem_count() >= SMALLEST_WORTH_PACKING {
            let no_biases = Value::zeros(weights.dim(1)?, down.device())?.constant();
            Frozen::Packed {
                forward: Packed::new(&weights, &biases, outliers)?,
                backward: Packed::new(&weights.t()?, &no_biases, Vec::new())?,
            }
        } else {
            Frozen::Plain { weights: weights.to_device(down.device())?, biases: biases.to_device(down.device())? }
        };
        Ok(Self(State::Adapted { frozen: Arc::new(frozen), down, up }))
    }

    /// Applies the layer to the last dimension of `x`.
    pub fn forward(&self, x: &Tensor) -> Result<Tensor> {
        if x.rank() > 2 {
            let rows = self.forward(&x.flatten_to(D::Minus2)?)?;
            return Ok(rows.reshape([&x.dims()[..x.rank() - 1], &rows.dims()[1..]].concat())?);
        }
        Ok(match &self.0 {
            State::Plain { weights, biases } => ops::affine(x, weights, biases)?,
            State::Adapted { frozen, down, up } => adapt(&x.contiguous()?, frozen.clone(), down, up)?,
            State::Packed(packed) => packed.multiply(x)?.constant(),
        })
    }
}

fn adapt(x: &Tensor, frozen: Arc<Frozen>, down: &Tensor, up: &Tensor) -> candle_core::Result<Tensor> {
    let narrow = ops::product(x, &down.t()?)?.constant();
    let base = match &*frozen {
        Frozen::Plain { weights, biases } => ops::repeat_row(biases, x.dim(0)?)?.plus_product(x, &weights.t()?)?,
        Frozen::Packed { forward, .. } => forward.multiply(x)?,
    };
    base.plus_product(&narrow, &up.t()?)?.function_of([x, down, up], move |[x, down, up], _, gradient| {
        let of_narrow = ops::product(gradient, up)?.constant();
        let of_base = match &*frozen {
            Frozen::Plain { weights, .. } => ops::product(gradient, weights)?,
            Frozen::Packed { backward, .. } => backward.multiply(gradient)?,
        };
        let of_x = of_base.plus_product(&of_narrow, down)?;
        Ok([of_x, ops::product(&of_narrow.t()?, x)?, ops::product(&gradient.t()?, &narrow)?].map(Value::constant))
    })
}

/// A layer in eight-bit integers, in memory of its own or in a part of a mapped file.
pub(super) struct Packed {
    memory: Arc<Mmap>,
    start: usize,
    layout: Layout,
}

impl Packed {
    pub fn new(weights: &Tensor, biases: &Tensor, outliers: Vec<usize>) -> candle_core::Result<Self> {
        let layout = Layout { n_outputs: weights.dim(0)?, n_inputs: weights.dim(1)?, outliers };
        let mut memory = MmapMut::map_anon(layout.n_bytes())?;
        int8::pack(&mut memory, &weights.flatten_all()?.to_vec1()?, &biases.to_vec1()?, &layout);
        Ok(Self { memory: Arc::new(memory.make_read_only()?), start: 0, layout })
    }

    /// The layer that starts at `offset`, which is moved past it.
    pub fn within(memory: &Arc<Mmap>, offset: &mut usize, layout: Layout) -> Self {
        Self { memory: memory.clone(), start: std::mem::replace(offset, *offset + layout.n_bytes()), layout }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.memory[self.start..][..self.layout.n_bytes()]
    }

    fn multiply(&self, x: &Tensor) -> candle_core::Result<Value> {
        let (n_rows, n_inputs) = x.dims2()?;
        if n_inputs != self.layout.n_inputs || !x.device().is_cpu() {
            bail!("expected rows of {} on the CPU, not {:?}", self.layout.n_inputs, x.shape());
        }
        Value::compute((n_rows, self.layout.n_outputs), [x], Launch::default(), |out, [x]| {
            int8::multiply(out, x, self.bytes(), &self.layout);
        })
    }
}

impl From<Packed> for Linear {
    fn from(packed: Packed) -> Self {
        Self(State::Packed(packed))
    }
}
