//! The built-in models, and the user's own.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::confidence::Calibration;
use super::network::Network;
use super::{Labels, Parser};
use crate::gcg::Grammar;
use crate::neural::{Error, Host, Hub, Kind, ModelFile, Result};

pub(super) const KIND: Kind = Kind { name: "parser", version: 1 };

/// What a parser's file holds besides its weights.
#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    #[serde(flatten)]
    pub labels: Labels,
    #[serde(default)]
    pub calibration: Calibration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Model {
    /// An adapter for `roberta-base`, which is downloaded once.
    #[default]
    Default,
    /// A small encoder that needs no download.
    Fast,
    File(PathBuf),
}

impl FromStr for Model {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(match name {
            "default" => Self::Default,
            "fast" => Self::Fast,
            path => Self::File(path.into()),
        })
    }
}

impl Model {
    /// The names and the bytes of the built-in models.
    pub const BUILT_IN: [(&str, &[u8]); 2] =
        [("default", treeform_model_parser::MODEL), ("fast", treeform_model_fast::MODEL)];

    pub(super) fn read(&self) -> Result<ModelFile> {
        match self {
            Self::Default => ModelFile::parse(treeform_model_parser::MODEL, "the default model", KIND),
            Self::Fast => ModelFile::parse(treeform_model_fast::MODEL, "the fast model", KIND),
            Self::File(path) if !path.exists() => {
                let problem = "no such file; the built-in models are `default` and `fast`".to_owned();
                Err(Error::File { name: path.display().to_string(), problem })
            }
            Self::File(path) => {
                let file = ModelFile::read_any(path)?;
                match file.host() {
                    Some(host) => read_host(host, path),
                    None => file.of_kind(KIND),
                }
            }
        }
    }

    /// As `--model` takes it.
    pub fn name(&self) -> String {
        match self {
            Self::Default => "default".to_owned(),
            Self::Fast => "fast".to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// The name of the built-in model with this checksum.
    pub(super) fn built_in_name(checksum: &str) -> Option<&'static str> {
        let found = Self::BUILT_IN.iter().find(|(_, bytes)| ModelFile::stated_checksum(bytes) == Some(checksum));
        found.map(|(name, _)| *name)
    }
}

/// The parser that a head was trained for: one that is built in, beside the head, or where it was then.
fn read_host(Host { name, checksum }: &Host, head: &Path) -> Result<ModelFile> {
    let Ok(built_in) = Model::built_in_name(checksum).map(str::parse::<Model>).transpose();
    if let Some(model) = built_in {
        return model.read();
    }
    let places = [head.with_file_name(name.file_name().unwrap_or_default()), name.clone()];
    let mut found = places.iter().filter_map(|path| ModelFile::read(path, KIND).ok());
    found.find(|file| file.checksum() == checksum).ok_or_else(|| {
        let problem = format!(
            "this head needs the parser `{}` as it was when the head was trained; put that beside it, or train it again",
            name.display()
        );
        Error::File { name: head.display().to_string(), problem }
    })
}

impl Parser {
    pub fn load(model: &Model, grammar: &Grammar, hub: &Hub) -> Result<Self> {
        let file = model.read()?;
        let (Settings { labels, calibration }, checksum) = (file.settings()?, file.checksum().to_owned());
        let (encoder, mut weights) = file.open(hub)?;
        Ok(Self { checksum, ..Self::new(grammar, Network::new(encoder, labels, &mut weights)?, calibration) })
    }
}
