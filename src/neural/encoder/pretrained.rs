//! A pretrained encoder's folder, as Hugging Face's `transformers` saves it.

use std::fs;
use std::path::{Path, PathBuf};

use candle_core::{DType, Device, Tensor};
use memmap2::Mmap;
use safetensors::SafeTensors;
use safetensors::tensor::{Metadata, TensorInfo};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use treeform_math::int8::Layout;

use super::Shape;
use crate::neural::pieces::Splitter;
use crate::neural::{Error, Result, hub, ops};

#[derive(Deserialize)]
struct Config {
    model_type: String,
    hidden_act: String,
    position_embedding_type: Option<String>,
    num_hidden_layers: usize,
    hidden_size: usize,
    num_attention_heads: usize,
    intermediate_size: usize,
    vocab_size: usize,
    max_position_embeddings: usize,
    #[serde(default)]
    pad_token_id: usize,
    layer_norm_eps: Option<f32>,
}

const PIECES: &str = "embeddings.word_embeddings.weight";
const LINEARS: [&[&str]; 4] = [
    &["attention.self.query", "attention.self.key", "attention.self.value"],
    &["attention.output.dense"],
    &["intermediate.dense"],
    &["output.dense"],
];

pub struct Pretrained {
    pub folder: PathBuf,
    /// Its name on the hub, or else its full path.
    pub name: PathBuf,
    pub shape: Shape,
    pub epsilon: f32,
    pub window_len: usize,
    config: Config,
    file: Mmap,
    header_len: usize,
    tensors: Metadata,
    /// What comes before the tensors' names, such as `roberta.`.
    prefix: String,
    /// The few numbers of a vector that are far larger than the others.
    pub outliers: Vec<usize>,
}

impl Pretrained {
    pub fn open(folder: PathBuf) -> Result<Self> {
        let path = folder.join("config.json");
        let json = fs::read(&path).map_err(|error| Error::file(&path, error))?;
        let config: Config = serde_json::from_slice(&json)
            .map_err(|error| Error::file(&path, format!("not the settings of BERT, RoBERTa or XLM-R: {error}")))?;
        // RoBERTa counts positions from after its padding mark's number.
        let first_position = if config.model_type == "bert" { 0 } else { config.pad_token_id + 1 };
        let window_len = config.max_position_embeddings.saturating_sub(first_position);
        if !["bert", "roberta", "xlm-roberta", "camembert"].contains(&config.model_type.as_str())
            || config.hidden_act != "gelu"
            || config.position_embedding_type.as_ref().is_some_and(|kind| kind != "absolute")
            || config.num_hidden_layers == 0
            || config.hidden_size == 0
            || !config.hidden_size.is_multiple_of(4 * config.num_attention_heads)
            || window_len < 64
        {
            return Err(Error::file(
                path,
                "expected BERT, RoBERTa or XLM-R with GELU and 64 or more absolute positions",
            ));
        }
        let name = match hub::name_of(&json) {
            Some(name) => name.into(),
            None => folder.canonicalize().map_err(|error| Error::file(&folder, error))?,
        };

        let path = folder.join("model.safetensors");
        let file = map(&path).map_err(|error| Error::file(&path, error))?;
        let (header_len, tensors) = SafeTensors::read_metadata(&file)
            .map_err(|error| Error::file(&path, format!("damaged ({error}); delete it and fetch it again")))?;
        let prefix = tensors.offset_keys().iter().find_map(|name| Some(name.strip_suffix(PIECES)?.to_owned()));
        let shape = Shape {
            n_layers: config.num_hidden_layers,
            width: config.hidden_size,
            n_heads: config.num_attention_heads,
            inner_width: config.intermediate_size,
            piece_width: config.hidden_size,
        };
        let (epsilon, prefix) = (config.layer_norm_eps.unwrap_or(1e-12), prefix.unwrap_or_default());
        let (header_len, outliers) = (8 + header_len, Vec::new());
        let pretrained =
            Self { folder, name, shape, epsilon, window_len, config, file, header_len, tensors, prefix, outliers };
        Ok(Self { outliers: pretrained.find_outliers()?, ..pretrained })
    }

    /// They are the ones that the norms shift most.
    fn find_outliers(&self) -> Result<Vec<usize>> {
        const N_OUTLIERS: usize = 8;
        let norms = (0..=2 * self.shape.n_layers).map(|index| self.norm(index)).collect::<Result<Vec<_>>>()?;
        let shifts = Tensor::stack(&norms, 0)?.abs()?.sum(0)?.get(1)?.to_vec1::<f32>()?;
        let mut inputs: Vec<_> = (0..shifts.len()).collect();
        inputs.sort_by(|&a, &b| shifts[b].total_cmp(&shifts[a]));
        inputs.truncate(N_OUTLIERS);
        Ok(inputs)
    }

    /// How to pack a linear part. Only the first and third of a layer read the output of a norm.
    pub fn layout(&self, index: usize) -> Layout {
        let [n_outputs, n_inputs] = self.shape.linears()[index % 4];
        Layout {
            n_outputs,
            n_inputs,
            outliers: if index.is_multiple_of(2) { self.outliers.clone() } else { Vec::new() },
        }
    }

    pub fn splitter(&self) -> Result<Splitter> {
        let path = self.folder.join("tokenizer.json");
        let json = fs::read(&path).map_err(|error| Error::file(&path, error))?;
        Splitter::new(&json).map_err(|error| Error::file(path, error))
    }

    /// Tells encoders apart without reading them whole, and whether they are stored in 16 bits or in 32.
    pub fn fingerprint(&self) -> Result<String> {
        let (name, Shape { width, inner_width, n_layers, .. }) = ("output.dense.weight", self.shape);
        let sample = self.rows(&format!("encoder.layer.{}.{name}", n_layers - 1), &[width, inner_width], [0])?;
        let sample = sample.flatten_all()?.to_dtype(DType::F16)?.to_vec1::<half::f16>()?;
        Ok(hub::hex(&Sha256::digest(sample.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())[..8]))
    }

    /// The vectors of some pieces, read straight from the file.
    pub fn pieces(&self, ids: impl IntoIterator<Item = usize>) -> Result<Tensor> {
        self.rows(PIECES, &[self.config.vocab_size, self.shape.width], ids)
    }

    pub fn all_pieces(&self) -> Result<Tensor> {
        self.pieces(0..self.config.vocab_size)
    }

    /// What is added to the vector of a piece at each place in a window.
    pub fn positions(&self) -> Result<Tensor> {
        let (n_rows, width) = (self.config.max_position_embeddings, self.shape.width);
        let places = n_rows - self.window_len..n_rows;
        let positions = self.rows("embeddings.position_embeddings.weight", &[n_rows, width], places)?;
        let name = "embeddings.token_type_embeddings.weight";
        let n_types = self.info(name)?.shape.first().copied().unwrap_or(1);
        Ok(positions.broadcast_add(&self.rows(name, &[n_types, width], [0])?)?)
    }

    /// The gains and shifts of the embedding's norm, which is number 0, or of the layers' norms after it.
    pub fn norm(&self, index: usize) -> Result<Tensor> {
        let name = match index {
            0 => "embeddings.LayerNorm".to_owned(),
            _ => format!("encoder.layer.{}.{}output.LayerNorm", (index - 1) / 2, ["", "attention."][index % 2]),
        };
        let part = |new, old| {
            let read = |part| self.tensor(&format!("{name}.{part}"), &[self.shape.width]);
            read(new).or_else(|error| read(old).map_err(|_| error))
        };
        Ok(Tensor::stack(&[part("weight", "gamma")?, part("bias", "beta")?], 0)?)
    }

    /// The weights and biases of a linear part. Each layer has four.
    pub fn linear(&self, index: usize) -> Result<[Tensor; 2]> {
        let (names, [n_outputs, n_inputs]) = (LINEARS[index % 4], self.shape.linears()[index % 4]);
        let joined = |kind, shape: &[usize]| -> Result<Tensor> {
            let parts =
                names.iter().map(|name| self.tensor(&format!("encoder.layer.{}.{name}.{kind}", index / 4), shape));
            Ok(Tensor::cat(&parts.collect::<Result<Vec<_>>>()?, 0)?)
        };
        Ok([joined("weight", &[n_outputs / names.len(), n_inputs])?, joined("bias", &[n_outputs / names.len()])?])
    }

    /// A linear part with an adapter added to its weights.
    pub fn merged(&self, index: usize, [down, up]: &[Tensor; 2]) -> Result<[Tensor; 2]> {
        let [weights, biases] = self.linear(index)?;
        let weights = (ops::product(up, down)?.constant() + weights.to_device(up.device())?)?;
        Ok([weights, biases.to_device(up.device())?])
    }

    fn error(&self, problem: String) -> Error {
        Error::file(self.folder.join("model.safetensors"), problem)
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        self.tensors.info(&format!("{}{name}", self.prefix)).ok_or_else(|| self.error(format!("{name} is missing")))
    }

    fn tensor(&self, name: &str, shape: &[usize]) -> Result<Tensor> {
        Ok(self.rows(name, shape, 0..shape[0])?.reshape(shape)?)
    }

    fn rows(&self, name: &str, shape: &[usize], indices: impl IntoIterator<Item = usize>) -> Result<Tensor> {
        let info = self.info(name)?;
        if info.shape != shape {
            return Err(self.error(format!("{name} has the shape {:?}, but config.json implies {shape:?}", info.shape)));
        }
        let (dtype, width) = (DType::try_from(info.dtype)?, shape[1..].iter().product::<usize>());
        let all = &self.file[self.header_len..][info.data_offsets.0..info.data_offsets.1];
        let (mut bytes, mut n_rows) = (Vec::new(), 0);
        for index in indices {
            let row = all.chunks_exact((width * dtype.size_in_bytes()).max(1)).nth(index);
            bytes.extend_from_slice(row.ok_or_else(|| self.error(format!("{name} has no row {index}")))?);
            n_rows += 1;
        }
        Ok(Tensor::from_raw_buffer(&bytes, dtype, &[n_rows, width], &Device::Cpu)?.to_dtype(DType::F32)?)
    }
}

pub fn map(path: &Path) -> std::io::Result<Mmap> {
    // SAFETY: encoders and their packed forms are replaced whole, never changed in place.
    unsafe { Mmap::map(&fs::File::open(path)?) }
}
