//! A whole task in small: name each word's predecessor's kind, and point at that predecessor.

use std::collections::HashMap;

use serde_json::json;
use treeform::neural::{
    Biaffine, D, Device, Encoder, Hub, Init, Kind, Linear, ModelFile, Pass, Pieces, Result, Schedule, Scores, Start,
    Task, Tensor, Weights, cross_entropy,
};

use crate::common::Scratch;

pub const KIND: Kind = Kind { name: "tagger", version: 2 };
const WORDS: [&str; 6] = ["cat", "dog", "sees", "likes", "the", "a"];

pub struct Tagger {
    pub encoder: Encoder,
    kinds: Linear,
    heads: Biaffine,
}

pub struct Example {
    pub pieces: Pieces,
    kinds: Vec<Option<usize>>,
}

impl Tagger {
    pub fn new(encoder: Encoder, weights: &mut Weights) -> Result<Self> {
        let kinds = Linear::new(weights, "kinds", encoder.width(), 3)?;
        Ok(Self { kinds, heads: Biaffine::new(weights, "heads", encoder.width(), 24, 1)?, encoder })
    }

    pub fn start(start: &Start, device: &Device) -> (Self, Weights) {
        let (encoder, mut weights) = Encoder::start(start, WORDS.repeat(2), &Hub::default(), 1, device).unwrap();
        (Self::new(encoder, &mut weights).unwrap(), weights)
    }

    pub fn load(bytes: &[u8], hub: &Hub) -> Result<Self> {
        let (encoder, mut weights) = ModelFile::parse(bytes, "my.model", KIND)?.open(hub)?;
        Self::new(encoder, &mut weights)
    }

    pub fn save(&self, weights: &Weights) -> Vec<u8> {
        ModelFile::write(KIND, &WORDS, &self.encoder, weights).unwrap()
    }

    pub fn examples(&self, n_examples: usize, seed: u64) -> Vec<Example> {
        let mut random = fastrand::Rng::with_seed(seed);
        let example = |_| {
            let indices: Vec<_> = (0..random.usize(2..9)).map(|_| random.usize(..WORDS.len())).collect();
            let pieces = self.encoder.pieces(&indices.iter().map(|&index| WORDS[index]).collect::<Vec<_>>()).unwrap();
            let kinds = [None].into_iter().chain(indices.iter().map(|index| Some(index / 2)));
            Example { kinds: kinds.take(indices.len()).collect(), pieces }
        };
        (0..n_examples).map(example).collect()
    }

    pub fn scores(&self, batch: &[&Example], pass: &Pass) -> Result<[Tensor; 2]> {
        let words = self.encoder.encode(batch.iter().map(|example| &example.pieces), pass)?;
        Ok([self.kinds.forward(&words.vectors)?, self.heads.forward(&words.vectors, &words.groups, pass)?])
    }
}

impl Task for Tagger {
    type Example = Example;

    fn size(&self, example: &Example) -> usize {
        example.pieces.n_pieces()
    }

    fn loss(&self, batch: &[&Example], pass: &Pass) -> Result<Tensor> {
        let [kind_scores, head_scores] = self.scores(batch, pass)?;
        let kinds: Vec<_> = batch.iter().flat_map(|example| example.kinds.clone()).collect();
        let heads: Vec<_> = batch.iter().flat_map(|example| 0..example.kinds.len()).map(|i| i.checked_sub(1)).collect();
        Ok((cross_entropy(&kind_scores, &kinds)? + cross_entropy(&head_scores, &heads)?)?)
    }

    fn evaluate(&self) -> Result<Scores> {
        let examples = self.examples(30, 99);
        let [scores, _] = self.scores(&examples.iter().collect::<Vec<_>>(), &Pass::inference())?;
        let pairs = examples.iter().flat_map(|example| &example.kinds).zip(scores.argmax(D::Minus1)?.to_vec1::<u32>()?);
        let right: Vec<_> = pairs.filter_map(|(kind, guess)| Some((*kind)? == guess as usize)).collect();
        let n_right = right.iter().filter(|&&is_right| is_right).count();
        Ok(vec![("accuracy".to_owned(), 100.0 * n_right as f64 / right.len() as f64)])
    }
}

pub fn small() -> Start {
    Start::Small { shape: "2x32".parse().unwrap(), lender: None }
}

pub fn schedule(n_epochs: usize) -> Schedule {
    Schedule {
        n_epochs,
        batch_size: 100,
        encoder_rate: Some(6e-3),
        head_rate: 6e-3,
        dropout: 0.02,
        ..Schedule::default()
    }
}

/// Writes a random one-layer BERT with windows of 64 pieces, and returns its folder.
pub fn pretrained(scratch: &Scratch, width: usize, seed: u64) -> std::path::PathBuf {
    let pieces = ["[UNK]", "[CLS]", "[SEP]", "##s", "see", "like", "cat", "dog", "the", "a", "##a"];
    let vocabulary: HashMap<_, _> = pieces.into_iter().zip(0..).collect();
    let tokenizer = json!({
        "truncation": {"direction": "Right", "max_length": 4, "strategy": "LongestFirst", "stride": 0},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
            "vocab": vocabulary,
        },
    });
    let config = json!({
        "model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1, "hidden_size": width, "num_attention_heads": 4,
        "intermediate_size": 2 * width, "vocab_size": pieces.len(), "max_position_embeddings": 64,
    });
    scratch.file(&format!("bert{seed}/tokenizer.json"), tokenizer.to_string());
    scratch.file(&format!("bert{seed}/config.json"), config.to_string());

    let (mut weights, mut tensors) = (Weights::fresh(seed, &Device::Cpu), HashMap::new());
    let mut add = |name: String, shape: &[usize], mean: f64| {
        let tensor = weights.get(&name, shape, Init::Random(0.5 / (width as f32).sqrt())).unwrap();
        tensors.insert(format!("bert.{name}"), (tensor + mean).unwrap());
    };
    for (name, n_rows) in [("word", pieces.len()), ("position", 64), ("token_type", 2)] {
        add(format!("embeddings.{name}_embeddings.weight"), &[n_rows, width], 0.0);
    }
    for name in ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"] {
        add(format!("{name}.LayerNorm.gamma"), &[width], 1.0);
        add(format!("{name}.LayerNorm.beta"), &[width], 0.0);
    }
    let square =
        ["self.query", "self.key", "self.value", "output.dense"].map(|name| (format!("attention.{name}"), 1, 1));
    let oblong = [("intermediate.dense".to_owned(), 2, 1), ("output.dense".to_owned(), 1, 2)];
    for (name, outputs, inputs) in square.into_iter().chain(oblong) {
        add(format!("encoder.layer.0.{name}.weight"), &[outputs * width, inputs * width], 0.0);
        add(format!("encoder.layer.0.{name}.bias"), &[outputs * width], 0.0);
    }
    candle_core::safetensors::save(&tensors, scratch.path(&format!("bert{seed}/model.safetensors"))).unwrap();
    scratch.path(&format!("bert{seed}")).into()
}

/// A hub that keeps everything in the scratch folder.
pub fn hub(scratch: &Scratch) -> Hub {
    let (downloads, cache) = (scratch.path("downloads").into(), scratch.path("cache").into());
    Hub { downloads, cache, token: None, is_offline: false, first_wait: std::time::Duration::ZERO, ..Hub::default() }
}

pub fn values(tensor: &Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

/// The length of the difference, as a share of the length of `expected`.
pub fn error(found: &[f32], expected: &[f32]) -> f32 {
    assert_eq!(found.len(), expected.len());
    let difference: f32 = found.iter().zip(expected).map(|(a, b)| (a - b).powi(2)).sum();
    (difference / expected.iter().map(|value| value * value).sum::<f32>()).sqrt()
}
