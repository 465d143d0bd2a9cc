//! Searching, editing and scoring with the output of Tregex, Tsurgeon and evalb, for the programs that read it.

mod evalb;
mod tregex;
mod tsurgeon;

pub use evalb::{evalb, evalb_settings};
pub use tregex::{Tregex, files_ending_in};
pub use tsurgeon::Tsurgeon;

use crate::penn;
use crate::tree::{NodeId, Tree};

/// How Stanford's tools print a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Indented,
    OneLine,
    /// Empty elements too.
    Words,
    Label,
}

impl Layout {
    fn write(self, out: &mut String, tree: &Tree, node: NodeId) {
        match self {
            Self::Indented => penn::write_indented(out, tree, node),
            Self::OneLine => penn::write(out, tree, node),
            Self::Words => out.push_str(&Vec::from_iter(tree.leaves(node).map(|leaf| tree.label(leaf))).join(" ")),
            Self::Label => out.push_str(tree.label(node)),
        }
        out.push_str(if matches!(self, Self::Indented | Self::Words) { "\n\n" } else { "\n" });
    }
}
