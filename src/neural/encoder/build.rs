//! Putting an encoder together, to train it or from a model file.

use std::path::PathBuf;
use std::sync::Arc;

use candle_core::{Device, Tensor};
use serde::{Deserialize, Serialize};

use super::embedding::{Embedding, OWN_WINDOW_LEN};
use super::pretrained::Pretrained;
use super::{Encoder, Layer, Norm, Shape, adapter};
use crate::neural::pieces::Splitter;
use crate::neural::{Error, Hub, Init, Linear, Result, Weights};

/// What training starts from. An encoder is named as [`Hub::locate`] expects.
#[derive(Clone, Debug)]
pub enum Start {
    /// A frozen encoder with an adapter of this rank on each linear layer. At rank 0 the layers themselves are trained.
    Pretrained { encoder: PathBuf, rank: usize },
    /// Random layers. The model file will hold the whole encoder. The pieces and their first vectors are those of
    /// `lender`, or else are made from the training words.
    Small { shape: Shape, lender: Option<PathBuf> },
}

/// What a model file says of its encoder.
#[derive(Clone, Serialize, Deserialize)]
pub enum Recipe {
    Pretrained { name: PathBuf, fingerprint: String, rank: usize },
    Small { shape: Shape, n_ids: usize },
}

impl Encoder {
    /// An encoder to train, and its weights, to which the task adds its own. `words` are read only for a small encoder
    /// without a lender.
    pub fn start(
        start: &Start,
        words: impl IntoIterator<Item = impl AsRef<str>>,
        hub: &Hub,
        seed: u64,
        device: &Device,
    ) -> Result<(Self, Weights)> {
        let mut weights = Weights::fresh(seed, device);
        let encoder = match start {
            &Start::Pretrained { ref encoder, rank } => {
                let pretrained = Pretrained::open(hub.locate(encoder)?)?;
                weights.encoder_rate = if rank > 0 { 1e-3 } else { 0.05 / pretrained.shape.width as f64 };
                Self::pretrained(pretrained, rank, &mut weights, |pretrained, adapters| {
                    let adapt = |(index, adapter)| {
                        Linear::adapted(pretrained.linear(index)?, adapter, pretrained.layout(index).outliers)
                    };
                    adapters.into_iter().enumerate().map(adapt).collect()
                })?
            }
            Start::Small { shape, lender } => {
                let lender = lender.as_ref().map(|name| Pretrained::open(hub.locate(name)?)).transpose()?;
                let splitter = lender.as_ref().map_or_else(|| Splitter::learn(words), Pretrained::splitter)?;
                weights.encoder_rate = 1.5e-3;
                Self::small(*shape, splitter.n_ids(), splitter, lender.as_ref(), &mut weights)?
            }
        };
        Ok((encoder, weights))
    }

    /// The encoder of the model whose checksum is `key`.
    pub(in crate::neural) fn load(
        recipe: &Recipe,
        splitter: impl FnOnce() -> Result<Splitter>,
        key: &str,
        hub: &Hub,
        weights: &mut Weights,
    ) -> Result<Self> {
        match recipe {
            &Recipe::Small { shape, n_ids } => Self::small(shape, n_ids, splitter()?, None, weights),
            Recipe::Pretrained { name, fingerprint, rank } => {
                let pretrained = Pretrained::open(hub.locate(hub.folder.as_ref().unwrap_or(name))?)?;
                if pretrained.fingerprint()? != *fingerprint {
                    let problem =
                        format!("not the {} that the model was trained with; name that with --encoder", name.display());
                    return Err(Error::file(&pretrained.folder, problem));
                }
                let is_packed = weights.is_packed();
                Self::pretrained(pretrained, *rank, weights, |pretrained, adapters| {
                    if is_packed {
                        return adapter::packed(pretrained, &adapters, &hub.cache, key);
                    }
                    let merged = adapters.iter().enumerate().map(|(index, adapter)| pretrained.merged(index, adapter));
                    merged.map(|parts| parts.map(|[weights, biases]| Linear::plain(weights, biases))).collect()
                })
            }
        }
    }

    fn pretrained(
        pretrained: Pretrained,
        rank: usize,
        weights: &mut Weights,
        adapt: impl FnOnce(&Pretrained, Vec<[Tensor; 2]>) -> Result<Vec<Linear>>,
    ) -> Result<Self> {
        let (pretrained, mut linears, mut adapters) = (Arc::new(pretrained), Vec::new(), Vec::new());
        let Pretrained { shape, epsilon, window_len, .. } = *pretrained;
        weights.outliers = (0..shape.width).map(|input| pretrained.outliers.contains(&input)).collect();
        for (index, (name, sizes @ [n_outputs, n_inputs])) in linear_names(shape).enumerate() {
            if rank == 0 {
                linears.push(Linear::starting_as(weights, &name, sizes, pretrained.linear(index)?.map(Init::Copy))?);
            } else {
                let init = Init::Random((3.0 * n_inputs as f32).sqrt().recip());
                let down = weights.get(&format!("{name}.down"), &[rank, n_inputs], init)?;
                adapters.push([down, weights.get(&format!("{name}.up"), &[n_outputs, rank], Init::Zeros)?]);
            }
        }
        if rank > 0 {
            linears = adapt(&pretrained, adapters)?;
        }
        let (norm, layers) = layers(shape, linears, epsilon, weights, |index| pretrained.norm(index))?;
        let (name, device) = (pretrained.name.clone(), weights.device().clone());
        let recipe = Recipe::Pretrained { name, fingerprint: pretrained.fingerprint()?, rank };
        let embedding = Embedding::pretrained(&pretrained, norm, &device)?;
        Ok(Self { recipe, splitter: pretrained.splitter()?, shape, window_len, device, embedding, layers })
    }

    fn small(
        shape: Shape,
        n_ids: usize,
        splitter: Splitter,
        lender: Option<&Pretrained>,
        weights: &mut Weights,
    ) -> Result<Self> {
        let linears =
            linear_names(shape).map(|(name, [n_outputs, n_inputs])| Linear::new(weights, &name, n_inputs, n_outputs));
        let linears = linears.collect::<Result<_>>()?;
        let plain = Tensor::new(vec![vec![1f32; shape.width], vec![0.0; shape.width]], &Device::Cpu)?;
        let (norm, layers) = layers(shape, linears, 1e-5, weights, |_| Ok(plain.clone()))?;
        let embedding = Embedding::own(weights, shape, (n_ids, splitter.unknown), lender, norm)?;
        let (recipe, device) = (Recipe::Small { shape, n_ids }, weights.device().clone());
        Ok(Self { recipe, splitter, shape, window_len: OWN_WINDOW_LEN, device, embedding, layers })
    }
}

fn linear_names(shape: Shape) -> impl Iterator<Item = (String, [usize; 2])> {
    let sizes = shape.linears().into_iter().cycle().take(4 * shape.n_layers);
    sizes.enumerate().map(|(index, sizes)| (format!("encoder.linear.{index}"), sizes))
}

/// The embedding's norm, and the layers.
fn layers(
    shape: Shape,
    linears: Vec<Linear>,
    epsilon: f32,
    weights: &mut Weights,
    first_norm: impl Fn(usize) -> Result<Tensor>,
) -> Result<(Norm, Vec<Layer>)> {
    let mut norm = |index| -> Result<Norm> {
        let affine =
            weights.get(&format!("encoder.norm.{index}"), &[2, shape.width], Init::Copy(first_norm(index)?))?;
        Ok(Norm { affine, epsilon })
    };
    let (mut linears, mut layers) = (linears.into_iter(), Vec::new());
    for layer in 0..shape.n_layers {
        let linears = std::array::from_fn(|_| linears.next().expect("each layer has four linear parts"));
        layers.push(Layer { linears, norms: [norm(2 * layer + 1)?, norm(2 * layer + 2)?] });
    }
    Ok((norm(0)?, layers))
}
