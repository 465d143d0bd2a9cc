//! Putting an encoder together, to train it or from a model file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use candle_core::{Device, Tensor};
use serde::{Deserialize, Serialize};

use super::embedding::{Embedding, OWN_WINDOW_LEN, PIECES, WIDEN};
use super::pretrained::Pretrained;
use super::{Encoder, Layer, Norm, Shape, adapter};
use crate::neural::linear::Packed;
use crate::neural::pieces::Splitter;
use crate::neural::{Error, Hub, Init, Linear, ModelFile, Result, Weights};

pub(super) const NORMS: &str = "encoder.norm";
const ADAPTER_RATE: f64 = 1e-3;
const SMALL_RATE: f64 = 1.5e-3;
/// The share of the usual rate at which a trained encoder goes on.
const RESUMED_PACE: f64 = 0.4;

/// What training starts from. An encoder is named as [`Hub::locate`] expects.
#[derive(Clone, Debug)]
pub enum Start {
    /// A frozen encoder with an adapter of this rank on each linear layer. At rank 0 the layers themselves are trained.
    Pretrained { encoder: PathBuf, rank: usize },
    /// Random layers. The model file will hold the whole encoder. The pieces and their first vectors are those of
    /// `lender`, or else are made from the training words.
    Small { shape: Shape, lender: Option<PathBuf> },
    /// The encoder of a trained model of any task, and those of its heads that the task builds in the same shape.
    /// With `n_frozen_layers`, the pieces' vectors and so many of the lowest layers stay as they are.
    Trained { model: Arc<ModelFile>, n_frozen_layers: Option<usize> },
}

/// What a model file says of its encoder.
#[derive(Clone, Serialize, Deserialize)]
pub enum Recipe {
    Pretrained {
        name: PathBuf,
        fingerprint: String,
        rank: usize,
    },
    Small {
        shape: Shape,
        n_ids: usize,
    },
    /// The file holds a head with some layers, which reads another model's encoder.
    Hosted {
        host: Host,
        shape: Shape,
    },
}

/// The model whose encoder a head reads.
#[derive(Clone, Serialize, Deserialize)]
pub struct Host {
    /// What it was called when the head was trained.
    pub name: PathBuf,
    pub checksum: String,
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
            &Start::Trained { ref model, n_frozen_layers } => {
                weights = Weights::after(Some(model.clone()), seed, device);
                Self::resumed(model, n_frozen_layers, hub, &mut weights)?
            }
            Start::Pretrained { encoder, rank } => {
                Self::adaptable(Pretrained::open(hub.locate(encoder)?)?, *rank, 0, &mut weights)?
            }
            Start::Small { shape, lender } => {
                let lender = lender.as_ref().map(|name| Pretrained::open(hub.locate(name)?)).transpose()?;
                let splitter = lender.as_ref().map_or_else(|| Splitter::learn(words), Pretrained::splitter)?;
                weights.encoder_rate = SMALL_RATE;
                Self::small(*shape, splitter.n_ids(), splitter, lender.as_ref(), &mut weights)?
            }
        };
        Ok((encoder, weights))
    }

    fn resumed(model: &ModelFile, n_frozen_layers: Option<usize>, hub: &Hub, weights: &mut Weights) -> Result<Self> {
        weights.frozen_parts = n_frozen_layers.into_iter().flat_map(lowest_parts).collect();
        let n_frozen_layers = n_frozen_layers.unwrap_or(0);
        let encoder = match model.recipe() {
            &Recipe::Small { shape, n_ids } => {
                weights.encoder_rate = SMALL_RATE;
                Self::small(shape, n_ids, model.splitter()?, None, weights)?
            }
            Recipe::Pretrained { name, fingerprint, rank } => {
                Self::adaptable(trained_with(name, fingerprint, hub)?, *rank, n_frozen_layers, weights)?
            }
            Recipe::Hosted { .. } => return Err(has_no_encoder(model)),
        };
        weights.encoder_rate *= RESUMED_PACE;
        Ok(Self { n_frozen_layers, ..encoder })
    }

    fn adaptable(pretrained: Pretrained, rank: usize, n_frozen_layers: usize, weights: &mut Weights) -> Result<Self> {
        weights.encoder_rate = if rank > 0 { ADAPTER_RATE } else { 0.05 / pretrained.shape.width as f64 };
        let n_packed_layers = if weights.device().is_cpu() { n_frozen_layers } else { 0 };
        Self::pretrained(pretrained, rank, weights, |pretrained, adapters| {
            let adapt = |(index, adapter): (usize, [Tensor; 2])| {
                let outliers = pretrained.layout(index).outliers;
                if index / 4 >= n_packed_layers {
                    return Linear::adapted(pretrained.linear(index)?, adapter, outliers);
                }
                let [weights, biases] = pretrained.merged(index, &adapter)?;
                Ok(Packed::new(&weights, &biases, outliers)?.into())
            };
            adapters.into_iter().enumerate().map(adapt).collect()
        })
    }

    pub(in crate::neural) fn load(model: &ModelFile, hub: &Hub, weights: &mut Weights) -> Result<Self> {
        match model.recipe() {
            &Recipe::Small { shape, n_ids } => Self::small(shape, n_ids, model.splitter()?, None, weights),
            Recipe::Hosted { .. } => Err(has_no_encoder(model)),
            Recipe::Pretrained { name, fingerprint, rank } => {
                let is_packed = weights.is_packed("encoder");
                Self::pretrained(trained_with(name, fingerprint, hub)?, *rank, weights, |pretrained, adapters| {
                    if is_packed {
                        return adapter::packed(pretrained, &adapters, &hub.cache, model.checksum());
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
        let (norm, layers) = layers(NORMS, shape, linears, epsilon, weights, |index| pretrained.norm(index))?;
        let (name, device) = (pretrained.name.clone(), weights.device().clone());
        let recipe = Recipe::Pretrained { name, fingerprint: pretrained.fingerprint()?, rank };
        let embedding = Embedding::pretrained(&pretrained, norm, &device)?;
        Ok(Self {
            recipe,
            splitter: pretrained.splitter()?,
            shape,
            window_len,
            device,
            embedding,
            layers,
            n_frozen_layers: 0,
        })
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
        let (norm, layers) = layers(NORMS, shape, linears, 1e-5, weights, |_| Ok(plain.clone()))?;
        let embedding = Embedding::own(weights, shape, (n_ids, splitter.unknown), lender, norm)?;
        let (recipe, device) = (Recipe::Small { shape, n_ids }, weights.device().clone());
        Ok(Self { recipe, splitter, shape, window_len: OWN_WINDOW_LEN, device, embedding, layers, n_frozen_layers: 0 })
    }
}

fn has_no_encoder(model: &ModelFile) -> Error {
    Error::file(format!("{model:?}"), "this is a head, which has no encoder of its own")
}

/// The pretrained encoder that a model names, unless what is found is another one.
fn trained_with(name: &Path, fingerprint: &str, hub: &Hub) -> Result<Pretrained> {
    let pretrained = Pretrained::open(hub.locate(hub.folder.as_deref().unwrap_or(name))?)?;
    if pretrained.fingerprint()? != fingerprint {
        let problem = format!("not the {} that the model was trained with; name that with --encoder", name.display());
        return Err(Error::file(&pretrained.folder, problem));
    }
    Ok(pretrained)
}

/// The names of the embedding's parts and of those of the lowest layers.
fn lowest_parts(n_layers: usize) -> impl Iterator<Item = String> {
    let linears = (0..4 * n_layers).map(|index| format!("encoder.linear.{index}"));
    let norms = (0..=2 * n_layers).map(|index| format!("{NORMS}.{index}"));
    [PIECES, WIDEN].map(str::to_owned).into_iter().chain(linears).chain(norms)
}

fn linear_names(shape: Shape) -> impl Iterator<Item = (String, [usize; 2])> {
    let sizes = shape.linears().into_iter().cycle().take(4 * shape.n_layers);
    sizes.enumerate().map(|(index, sizes)| (format!("encoder.linear.{index}"), sizes))
}

/// The embedding's norm, and the layers.
pub(super) fn layers(
    norms: &str,
    shape: Shape,
    linears: Vec<Linear>,
    epsilon: f32,
    weights: &mut Weights,
    first_norm: impl Fn(usize) -> Result<Tensor>,
) -> Result<(Norm, Vec<Layer>)> {
    let mut norm = |index| -> Result<Norm> {
        let affine = weights.get(&format!("{norms}.{index}"), &[2, shape.width], Init::Copy(first_norm(index)?))?;
        Ok(Norm { affine, epsilon })
    };
    let (mut linears, mut layers) = (linears.into_iter(), Vec::new());
    for layer in 0..shape.n_layers {
        let linears = std::array::from_fn(|_| linears.next().expect("each layer has four linear parts"));
        layers.push(Layer { linears, norms: [norm(2 * layer + 1)?, norm(2 * layer + 2)?] });
    }
    Ok((norm(0)?, layers))
}
