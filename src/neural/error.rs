use std::fmt::Display;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A model, a checkpoint or a file of an encoder that is missing, damaged, or not the one that is needed.
    #[error("{name}: {problem}")]
    File { name: String, problem: String },
    /// Usually there is no network, or the folder for downloads is full or read-only.
    #[error(
        "cannot download {url} into {}: {problem}\ntry again, set HF_HUB_CACHE to another folder, or save config.json, \
         tokenizer.json and model.safetensors of {repository} in a folder and name it with --encoder",
        .downloads.display()
    )]
    Download { url: String, downloads: PathBuf, repository: &'static str, problem: String },
    #[error("the encoder {} is neither a folder nor one of {known}", .name.display())]
    UnknownEncoder { name: PathBuf, known: String },
    #[error("there is nothing to train on")]
    NoExamples,
    /// Usually the learning rate is too high.
    #[error("the loss is no longer a number; try a lower --rate")]
    Diverged,
    #[error("cannot split words into pieces: {0}")]
    Pieces(tokenizers::Error),
    #[error(transparent)]
    Tensor(#[from] candle_core::Error),
}

impl Error {
    pub(super) fn file(path: impl AsRef<Path>, problem: impl Display) -> Self {
        Self::File { name: path.as_ref().display().to_string(), problem: problem.to_string() }
    }
}
