//! Named weights: made for training, afresh or from an earlier model's, or taken from a model file.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use candle_core::{Device, Tensor, Var};
use serde::de::DeserializeOwned;

use super::{Error, Kind, ModelFile, Result};

/// How a weight starts out in training, unless an earlier model has it.
pub enum Init {
    Zeros,
    /// Uniform around zero, with this standard deviation.
    Random(f32),
    Copy(Tensor),
}

pub struct Weights {
    device: Device,
    source: Source,
    pub(super) variables: Vec<(String, Var)>,
    /// The parts of the encoder that training leaves as they are, and their weights.
    pub(super) frozen_parts: Vec<String>,
    pub(super) constants: Vec<(String, Tensor)>,
    /// The learning rate that suits the encoder, whose weights' names start with `encoder.`.
    pub(super) encoder_rate: f64,
    /// For each number of the encoder's vectors, whether it is an outlier.
    pub(super) outliers: Vec<bool>,
}

enum Source {
    Trained { random: fastrand::Rng, earlier: Option<Arc<ModelFile>>, inherited: HashMap<String, Tensor> },
    Stored { file_name: String, tensors: HashMap<String, Tensor>, is_packed: bool },
}

impl Weights {
    pub fn fresh(seed: u64, device: &Device) -> Self {
        Self::after(None, seed, device)
    }

    /// Weights that start as the earlier model's of the same name and shape.
    pub(super) fn after(earlier: Option<Arc<ModelFile>>, seed: u64, device: &Device) -> Self {
        let inherited = earlier.as_ref().map(|model| model.tensors.clone()).unwrap_or_default();
        Self::new(Source::Trained { random: fastrand::Rng::with_seed(seed), earlier, inherited }, device)
    }

    pub(super) fn stored(
        file_name: String,
        tensors: HashMap<String, Tensor>,
        is_packed: bool,
        device: &Device,
    ) -> Self {
        Self::new(Source::Stored { file_name, tensors, is_packed }, device)
    }

    fn new(source: Source, device: &Device) -> Self {
        let (variables, frozen_parts, constants, outliers) = Default::default();
        Self { device: device.clone(), source, variables, frozen_parts, constants, encoder_rate: 1e-3, outliers }
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The weights being trained.
    pub fn variables(&self) -> &[(String, Var)] {
        &self.variables
    }

    pub(super) fn to_store(&self) -> Vec<(String, Tensor)> {
        let trained = self.variables.iter().map(|(name, variable)| (name.clone(), variable.detach()));
        self.constants.iter().cloned().chain(trained).collect()
    }

    /// The settings of the model that training starts from, if there is one and it is of this kind.
    pub fn earlier_settings<T: DeserializeOwned>(&self, kind: Kind) -> Result<Option<T>> {
        match &self.source {
            Source::Trained { earlier: Some(model), .. } if model.is_of(kind) => model.settings().map(Some),
            _ => Ok(None),
        }
    }

    /// Says that the outputs of the earlier model's linear layer stood for the labels `old`, and will stand for `new`.
    /// A label in both keeps its weights, and any other starts at zero. Call it before the layer is built.
    pub fn carry_over<T: Eq + Hash>(&mut self, layer: &str, old: &[T], new: &[T]) -> Result<()> {
        let Source::Trained { inherited, .. } = &mut self.source else { return Ok(()) };
        let old_rows: HashMap<_, _> = old.iter().zip(0u32..).collect();
        let rows = new.iter().map(|label| old_rows.get(label).copied().unwrap_or(old.len() as u32));
        let rows = Tensor::from_iter(rows, &Device::Cpu)?;
        for part in ["weights", "biases"] {
            if let Some(tensor) = inherited.get_mut(&format!("{layer}.{part}")) {
                *tensor = tensor.narrow(0, 0, old.len())?.pad_with_zeros(0, 0, 1)?.index_select(&rows, 0)?;
            }
        }
        Ok(())
    }

    /// Whether the layer of this name only runs, and on the CPU.
    pub(super) fn is_packed(&self, layer: &str) -> bool {
        matches!(self.source, Source::Stored { is_packed: true, .. }) || self.is_frozen(layer) && self.device.is_cpu()
    }

    fn is_frozen(&self, name: &str) -> bool {
        let mut rests = self.frozen_parts.iter().filter_map(|part| name.strip_prefix(part));
        rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// The outliers of an input that may be one or more of the encoder's vectors.
    pub(super) fn outliers_among(&self, n_inputs: usize) -> Vec<usize> {
        let width = self.outliers.len();
        (0..n_inputs).filter(|input| n_inputs.is_multiple_of(width) && self.outliers[input % width]).collect()
    }

    /// The weight of this name, which must be asked for only once.
    pub fn get(&mut self, name: &str, shape: &[usize], init: Init) -> Result<Tensor> {
        let take = |tensors: &mut HashMap<_, Tensor>| tensors.remove(name).filter(|tensor| tensor.dims() == shape);
        let (random, init) = match &mut self.source {
            Source::Trained { random, inherited, .. } => (random, take(inherited).map_or(init, Init::Copy)),
            Source::Stored { file_name, tensors, .. } => {
                let missing = || Error::file(&file_name, format!("the model has no weights {name} of shape {shape:?}"));
                return Ok(take(tensors).ok_or_else(missing)?.to_device(&self.device)?);
            }
        };
        assert!(self.variables.iter().all(|(other, _)| other != name), "two weights are named {name}");
        let n_values = shape.iter().product();
        let values = match init {
            Init::Zeros => vec![0.0; n_values],
            Init::Random(deviation) => (0..n_values).map(|_| (random.f32() - 0.5) * 12f32.sqrt() * deviation).collect(),
            Init::Copy(tensor) => tensor.flatten_all()?.to_vec1()?,
        };
        if self.is_frozen(name) {
            let constant = Tensor::from_vec(values, shape, &self.device)?;
            self.constants.push((name.to_owned(), constant.clone()));
            return Ok(constant);
        }
        let variable = Var::from_vec(values, shape, &self.device)?;
        self.variables.push((name.to_owned(), variable.clone()));
        Ok(variable.into_inner())
    }
}
