//! Named weights: made afresh for training, or taken from a model file.

use std::collections::HashMap;

use candle_core::{Device, Tensor, Var};

use super::{Error, Result};

/// How a weight starts out in training.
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
    /// The learning rate that suits the encoder, whose weights' names start with `encoder.`.
    pub(super) encoder_rate: f64,
    /// For each number of the encoder's vectors, whether it is an outlier.
    pub(super) outliers: Vec<bool>,
}

enum Source {
    Fresh(fastrand::Rng),
    Stored { file_name: String, tensors: HashMap<String, Tensor>, is_packed: bool },
}

impl Weights {
    pub fn fresh(seed: u64, device: &Device) -> Self {
        Self::new(Source::Fresh(fastrand::Rng::with_seed(seed)), device)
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
        Self { device: device.clone(), source, variables: Vec::new(), encoder_rate: 1e-3, outliers: Vec::new() }
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The weights being trained.
    pub fn variables(&self) -> &[(String, Var)] {
        &self.variables
    }

    pub(super) fn is_packed(&self) -> bool {
        matches!(self.source, Source::Stored { is_packed: true, .. })
    }

    /// The outliers of an input that may be one or more of the encoder's vectors.
    pub(super) fn outliers_among(&self, n_inputs: usize) -> Vec<usize> {
        let width = self.outliers.len();
        (0..n_inputs).filter(|input| n_inputs.is_multiple_of(width) && self.outliers[input % width]).collect()
    }

    /// The weight of this name, which must be asked for only once.
    pub fn get(&mut self, name: &str, shape: &[usize], init: Init) -> Result<Tensor> {
        let random = match &mut self.source {
            Source::Fresh(random) => random,
            Source::Stored { file_name, tensors, .. } => {
                let missing = || Error::file(&file_name, format!("the model has no weights {name} of shape {shape:?}"));
                let tensor = tensors.remove(name).filter(|tensor| tensor.dims() == shape).ok_or_else(missing)?;
                return Ok(tensor.to_device(&self.device)?);
            }
        };
        assert!(self.variables.iter().all(|(other, _)| other != name), "two weights are named {name}");
        let n_values = shape.iter().product();
        let values = match init {
            Init::Zeros => vec![0.0; n_values],
            Init::Random(deviation) => (0..n_values).map(|_| (random.f32() - 0.5) * 12f32.sqrt() * deviation).collect(),
            Init::Copy(tensor) => tensor.flatten_all()?.to_vec1()?,
        };
        let variable = Var::from_vec(values, shape, &self.device)?;
        self.variables.push((name.to_owned(), variable.clone()));
        Ok(variable.into_inner())
    }
}
