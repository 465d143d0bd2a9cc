//! A text with its brat annotations: reading them, and saving them so that brat itself shows them.

use anyhow::ensure;

use super::folder::{beside, subfolder};
use super::stored::{Stored, unwritten};
use super::{Folder, Workbench};
use crate::brat::{self, Config};
use crate::condition::Document;
use crate::corpus::Error;

pub struct Pair {
    pub text: Stored,
    pub standoff: Stored,
}

/// The names that a text's annotations may have. A new file gets the first.
pub fn names(path: &str) -> [String; 3] {
    ["ann", "ANN", "ann.gz"].map(|extension| beside(path, extension))
}

impl Folder {
    /// Neither file need exist.
    pub(super) fn pair(&self, path: &str) -> anyhow::Result<Pair> {
        let names = names(path);
        let name = names.iter().find(|name| self.has(name)).unwrap_or(&names[0]);
        Ok(Pair { text: self.load(path)?, standoff: self.load(name)? })
    }

    pub(super) fn annotated(&self, path: &str) -> anyhow::Result<Pair> {
        let pair = self.pair(path)?;
        ensure!(pair.text.exists(), "there is no file {path}");
        Ok(pair)
    }
}

impl Workbench {
    pub(super) fn read_pair(&self, Pair { text, standoff }: &Pair) -> anyhow::Result<(Document, Vec<Error>)> {
        let (brat, errors) = brat::read_pair(&text.path, &text.chunk(), Some(&standoff.chunk()))?;
        let (document, faults) = Document::read(brat, &self.settings.types);
        Ok((document, [errors, faults].concat()))
    }

    pub(super) fn save_standoff(&self, pair: Pair, standoff: String) -> anyhow::Result<Pair> {
        self.declare_types(&pair.text.path)?;
        Ok(Pair { standoff: self.folder.save(pair.standoff, standoff)?, ..pair })
    }

    /// brat shows only declared types, and takes the nearest declarations in a text's folder or above it.
    fn declare_types(&self, path: &str) -> anyhow::Result<()> {
        let above = std::iter::successors(Some(subfolder(path)), |own| own.strip_suffix('/').map(subfolder));
        let places: Vec<String> = above.map(|folder| [folder, Config::FILE_NAME].concat()).collect();
        let stored = self.folder.load(places.iter().find(|place| self.folder.has(place)).unwrap_or(&places[0]))?;
        let mut config =
            Config::parse(&stored.path, &stored.text).map_err(|error| unwritten(&stored.path, error.into()))?;
        self.settings.types.declare_in(&mut config);
        let declared = config.to_string();
        if declared == stored.text { Ok(()) } else { self.folder.save(stored, declared).map(drop) }
    }
}
