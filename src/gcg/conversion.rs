//! What a Penn tree converts to, and how far that can be trusted.

use serde::{Deserialize, Serialize};

use super::Failure;
use crate::rewrite::Doubts;
use crate::tree::Tree;

/// What a Penn tree converts to.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// A whole derivation, or `FRAGMENTS` over well-typed pieces.
    pub derivation: Tree,
    /// Why it is not whole.
    pub failure: Option<Failure>,
    /// Where the scripts guessed.
    pub doubts: Doubts,
    /// Whether the tree was a derivation already, and so is unchanged.
    pub was_derivation: bool,
}

/// How far a conversion can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// One derivation, in which every step was made by a rule for that construction.
    Clean,
    /// One derivation, but it rests on a guess or on a label that the scripts do not know.
    Guessed,
    /// Only pieces.
    Fragmented,
}

impl std::fmt::Display for Quality {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Conversion {
    pub fn quality(&self) -> Quality {
        match (&self.failure, self.doubts.is_empty()) {
            (Some(_), _) => Quality::Fragmented,
            (None, false) => Quality::Guessed,
            (None, true) => Quality::Clean,
        }
    }

    pub fn is_clean(&self) -> bool {
        self.quality() == Quality::Clean
    }
}
