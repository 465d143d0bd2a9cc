//! The built-in detectors, and the user's own.

use std::path::Path;

use super::{Error, Joint, Ranker, Tagger};
use crate::neural::Hub;

pub enum Model {
    /// The best for each language, chosen by each document's letters.
    BuiltIn,
    /// The same, but with nothing that needs a download.
    Fast,
    Joint(Box<Joint>),
    Ranker(Box<Ranker>),
    Tagger(Box<Tagger>),
}

impl Model {
    /// Takes `default`, `fast` or a file.
    pub fn named(name: &Path, hub: &Hub) -> Result<Self, Error> {
        match name.to_str() {
            Some("default") => Ok(Self::BuiltIn),
            Some("fast") => Ok(Self::Fast),
            _ => Self::read(name, hub),
        }
    }

    /// Reads a model of any method. A ranker does not use the hub.
    pub fn read(path: &Path, hub: &Hub) -> Result<Self, Error> {
        let in_file = |error: &dyn std::fmt::Display| Error::Model(format!("{}: {error}", path.display()));
        let bytes = std::fs::read(path).map_err(|error| in_file(&error))?;
        Self::from_bytes(&bytes, &path.to_string_lossy(), hub)
    }

    /// `name` is what messages call the model.
    pub fn from_bytes(bytes: &[u8], name: &str, hub: &Hub) -> Result<Self, Error> {
        Ok(if Ranker::is_in(bytes) {
            Self::Ranker(Ranker::from_bytes(bytes, name)?.into())
        } else if Joint::is_in(bytes) {
            Self::Joint(Joint::from_bytes(bytes, name, hub)?.into())
        } else {
            Self::Tagger(Tagger::from_bytes(bytes, name, hub)?.into())
        })
    }
}
