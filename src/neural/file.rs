//! The files of neural models: in a container, the weights and a small encoder's pieces.

use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use candle_core::{DType, Device, Tensor};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use treeform_math::elements::{expand, shrink, shrunk_len};

use super::container::{self, Container, Kind, take_line};
use super::encoder::Recipe;
use super::pieces::Splitter;
use super::{Encoder, Error, Host, Hub, Result, Shape, Weights};
use crate::corpus::MAX_ITEM_BYTES;

/// Tensors of this size or more are stored in a byte a number, and smaller ones in four.
const SMALLEST_SHRUNK: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Header {
    kind: String,
    version: u32,
    encoder: Recipe,
    tensors: Vec<(String, Vec<usize>)>,
    settings: serde_json::Value,
}

pub struct ModelFile {
    name: String,
    checksum: String,
    header: Header,
    pub(super) tensors: HashMap<String, Tensor>,
    deflated_pieces: Vec<u8>,
}

impl fmt::Debug for ModelFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl ModelFile {
    /// The bytes of a trained model. `settings` is whatever the task needs besides weights, such as its labels.
    pub fn write(kind: Kind, settings: &impl Serialize, encoder: &Encoder, weights: &Weights) -> Result<Vec<u8>> {
        let mut tensors = weights.to_store();
        encoder.finish(&mut tensors)?;
        let pieces = matches!(encoder.recipe, Recipe::Small { .. }).then(|| encoder.splitter.to_json()).transpose()?;
        Self::bytes(kind, settings, (encoder.recipe.clone(), pieces), tensors)
    }

    /// As [`write`](Self::write), for a head that reads its host's encoder through layers of this shape.
    pub fn write_head(
        kind: Kind,
        settings: &impl Serialize,
        (host, shape): (Host, Shape),
        weights: &Weights,
    ) -> Result<Vec<u8>> {
        Self::bytes(kind, settings, (Recipe::Hosted { host, shape }, None), weights.to_store())
    }

    fn bytes(
        kind: Kind,
        settings: &impl Serialize,
        (encoder, pieces): (Recipe, Option<String>),
        tensors: Vec<(String, Tensor)>,
    ) -> Result<Vec<u8>> {
        let header = Header {
            kind: kind.name.to_owned(),
            version: kind.version,
            encoder,
            tensors: tensors.iter().map(|(name, tensor)| (name.clone(), tensor.dims().to_vec())).collect(),
            settings: serde_json::to_value(settings).map_err(|error| Error::file(kind.name, error))?,
        };
        let mut body = Vec::new();
        for (_, tensor) in tensors {
            match tensor.flatten_all()?.to_vec1::<f32>()? {
                values if values.len() >= SMALLEST_SHRUNK => body.extend(shrink(&values)),
                values => body.extend(values.into_iter().flat_map(f32::to_le_bytes)),
            }
        }
        if let Some(pieces) = pieces {
            let deflated = DeflateEncoder::new(pieces.as_bytes(), Compression::best()).read_to_end(&mut body);
            deflated.map_err(|error| Error::file(kind.name, error))?;
        }
        Container::seal(&header, &body).map_err(|error| Error::file(kind.name, error))
    }

    pub fn read(path: &Path, kind: Kind) -> Result<Self> {
        Self::read_any(path)?.of_kind(kind)
    }

    /// Reads a model of any task.
    pub fn read_any(path: &Path) -> Result<Self> {
        Self::parse_any(&std::fs::read(path).map_err(|error| Error::file(path, error))?, &path.display().to_string())
    }

    /// Reads a model from memory. `name` is what messages call it.
    pub fn parse(bytes: &[u8], name: &str, kind: Kind) -> Result<Self> {
        Self::parse_any(bytes, name)?.of_kind(kind)
    }

    /// Reads a model of any task from memory.
    pub fn parse_any(bytes: &[u8], name: &str) -> Result<Self> {
        let (container, damaged) = (Container::open(bytes, name)?, || container::damaged(name));
        if !container.header::<HashMap<String, IgnoredAny>>()?.contains_key("encoder") {
            return Err(Error::file(name, format!("a {} model, where a neural one is needed", container.kind()?)));
        }
        let (header, checksum, mut bytes): (Header, _, _) = (container.header()?, container.checksum, container.data);
        if matches!(header.encoder, Recipe::Small { shape, .. } | Recipe::Hosted { shape, .. } if !is_possible(shape, bytes.len()))
        {
            return Err(damaged());
        }

        let mut tensors = HashMap::new();
        for (name, shape) in &header.tensors {
            let n_values = shape.iter().try_fold(1, |product: usize, &size| product.checked_mul(size));
            let n_values = n_values.filter(|&n_values| n_values <= bytes.len()).ok_or_else(damaged)?;
            let mut take = |len| bytes.split_off(..len).ok_or_else(damaged);
            let tensor = match n_values {
                SMALLEST_SHRUNK.. => Tensor::from_vec(expand(take(shrunk_len(n_values))?), &shape[..], &Device::Cpu)?,
                _ => Tensor::from_raw_buffer(take(4 * n_values)?, DType::F32, shape, &Device::Cpu)?,
            };
            tensors.insert(name.clone(), tensor);
        }
        Ok(Self {
            name: name.to_owned(),
            checksum: checksum.to_owned(),
            header,
            tensors,
            deflated_pieces: bytes.to_vec(),
        })
    }

    pub fn of_kind(self, kind: Kind) -> Result<Self> {
        self.check_kind(kind).map(|()| self)
    }

    fn check_kind(&self, kind: Kind) -> Result<()> {
        container::check_kind(&self.name, (&self.header.kind, self.header.version), kind)
    }

    pub fn is_of(&self, kind: Kind) -> bool {
        self.header.kind == kind.name && self.header.version == kind.version
    }

    pub fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.header.settings).map_err(|error| Error::file(&self.name, error))
    }

    /// The encoder, packed for the CPU, and the weights from which to build the heads.
    pub fn open(self, hub: &Hub) -> Result<(Encoder, Weights)> {
        self.open_as(hub, true, &Device::Cpu)
    }

    /// As [`open`](Self::open), but in floating point and on any device.
    pub fn open_unpacked(self, hub: &Hub, device: &Device) -> Result<(Encoder, Weights)> {
        self.open_as(hub, false, device)
    }

    fn open_as(mut self, hub: &Hub, is_packed: bool, device: &Device) -> Result<(Encoder, Weights)> {
        let mut weights = Weights::stored(self.name.clone(), std::mem::take(&mut self.tensors), is_packed, device);
        Ok((Encoder::load(&self, hub, &mut weights)?, weights))
    }

    /// The model that this one is a head of, if it is one.
    pub fn host(&self) -> Option<&Host> {
        self.hosted().ok().map(|(host, _)| host)
    }

    fn hosted(&self) -> Result<(&Host, Shape)> {
        match &self.header.encoder {
            Recipe::Hosted { host, shape } => Ok((host, *shape)),
            _ => Err(Error::file(&self.name, format!("a {} model, where a head is needed", self.header.kind))),
        }
    }

    /// The shape of a head's layers and its weights, packed for the CPU, if its host has this checksum.
    pub fn open_head(self, host_checksum: &str) -> Result<(Shape, Weights)> {
        let (host, shape) = self.hosted()?;
        if host.checksum != host_checksum {
            let problem = format!("made for other weights of the parser `{}`; train it again", host.name.display());
            return Err(Error::file(&self.name, problem));
        }
        Ok((shape, Weights::stored(self.name, self.tensors, true, &Device::Cpu)))
    }

    /// The shape of a head's layers, and weights that go on from its own.
    pub fn resume_head(self: &Arc<Self>, kind: Kind, seed: u64) -> Result<(Shape, Weights)> {
        self.check_kind(kind)?;
        Ok((self.hosted()?.1, Weights::after(Some(self.clone()), seed, &Device::Cpu)))
    }

    /// The checksum that a model's bytes give for themselves.
    pub fn stated_checksum(mut bytes: &[u8]) -> Option<&str> {
        take_line(&mut bytes).and_then(|_| take_line(&mut bytes))
    }

    pub(super) fn recipe(&self) -> &Recipe {
        &self.header.encoder
    }

    pub fn checksum(&self) -> &str {
        &self.checksum
    }

    /// The pieces of a small encoder.
    pub(super) fn splitter(&self) -> Result<Splitter> {
        let mut json = Vec::new();
        let inflated =
            DeflateDecoder::new(&self.deflated_pieces[..]).take(MAX_ITEM_BYTES as u64).read_to_end(&mut json);
        inflated.map_err(Into::into).and_then(|_| Splitter::new(&json)).map_err(|error| Error::file(&self.name, error))
    }
}

/// Whether so many bytes could hold an encoder of this shape. A head's numbers are rotated in pairs.
fn is_possible(Shape { n_layers, width, n_heads, inner_width, piece_width }: Shape, n_bytes: usize) -> bool {
    [n_layers, width, n_heads, inner_width, piece_width].iter().all(|size| (1..n_bytes).contains(size))
        && width.is_multiple_of(2 * n_heads)
}
