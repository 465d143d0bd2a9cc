//! The built-in models, and the user's own.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::confidence::Calibration;
use super::network::Network;
use super::{Labels, Parser};
use crate::gcg::Grammar;
use crate::neural::{Error, Hub, Kind, ModelFile, Result};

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
            Self::File(path) => ModelFile::read(path, KIND),
        }
    }
}

impl Parser {
    pub fn load(model: &Model, grammar: &Grammar, hub: &Hub) -> Result<Self> {
        let file = model.read()?;
        let Settings { labels, calibration } = file.settings()?;
        let (encoder, mut weights) = file.open(hub)?;
        Ok(Self::new(grammar, Network::new(encoder, labels, &mut weights)?, calibration))
    }
}
