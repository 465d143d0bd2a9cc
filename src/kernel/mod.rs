//! Tree kernels and their Gram matrices.
//!
//! The easy way in is [`Kernel::matrix`] or [`Kernel::block`]:
//!
//! ```
//! use treeform::kernel::Kernel;
//! use treeform::penn::parse;
//!
//! let trees = [parse("(NP (D a) (N fox))")?, parse("(NP (D a) (N hen))")?];
//! let kernel = Kernel { lambda: 1.0, normalise: false, ..Kernel::default() };
//! assert_eq!(kernel.matrix(&trees)?, [6.0, 3.0, 3.0, 6.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For forests, graphs, rows on demand and explanations, fill a [`Collection`] and make a [`Gram`] of it.
//!
//! No pair of trees is compared on its own. The collection stores each distinct subtree once, an index lists the
//! columns' subtrees by production or label, and one walk over a row's tree scores it against every column.

mod collection;
mod engine;
mod explain;
mod features;
mod gram;
mod index;
mod number;
mod partial;
mod presence;
mod scales;
mod stack;
mod write;

pub use collection::{Collection, Link};
pub use explain::Fragment;
pub use gram::{Gram, Neighbour};
pub use write::Format;

use crate::tree::Tree;

/// What two trees are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    /// Subtrees: a node with everything under it
    #[cfg_attr(feature = "cli", value(name = "st"))]
    Subtree,
    /// Subset trees: fragments made of whole productions
    #[cfg_attr(feature = "cli", value(name = "sst"))]
    SubsetTree,
    /// Partial trees: fragments that may leave out children
    #[cfg_attr(feature = "cli", value(name = "pt"))]
    PartialTree,
    /// Weisfeiler-Lehman: neighbourhoods, secondary edges included
    #[cfg_attr(feature = "cli", value(name = "wl"))]
    WeisfeilerLehman,
}

/// How the trees of a forest are put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pooling {
    /// The sum over all pairs of trees.
    Sum,
    /// The mean over all pairs of trees.
    Mean,
    /// The mean of the normalised kernel, so that a large tree counts no more than a small one.
    MeanOfNormalised,
}

/// A kernel and its settings. The default is the normalised subset-tree kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel {
    pub kind: Kind,
    /// The decay for each production; in partial trees, for each skipped child and (squared) each leaf.
    pub lambda: f64,
    /// The decay for each node of a partial tree.
    pub mu: f64,
    /// The most children that a node of a partial tree may have.
    pub max_length: Option<usize>,
    /// The rounds of Weisfeiler-Lehman relabelling.
    pub iterations: usize,
    /// Whether a fragment counts once in a tree, however often it occurs.
    pub presence: bool,
    /// Whether a leaf alone is a subtree and a subset tree, of weight lambda.
    pub leaves: bool,
    /// Whether K(a, b) is divided by the square root of K(a, a) K(b, b).
    pub normalise: bool,
    pub pooling: Pooling,
}

impl Default for Kernel {
    fn default() -> Self {
        Self {
            kind: Kind::SubsetTree,
            lambda: 0.4,
            mu: 0.4,
            max_length: None,
            iterations: 5,
            presence: false,
            leaves: false,
            normalise: true,
            pooling: Pooling::Sum,
        }
    }
}

const MIN_DECAY: f64 = 1e-30;
const MAX_ITERATIONS: usize = 100;
/// For subset and partial trees, whose work can grow with the square of a tree's size.
const MAX_NODES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{name} must be between {MIN_DECAY:e} and 1, not {value}")]
    Decay { name: &'static str, value: f64 },
    #[error("the limit on a subsequence's length must be at least 1")]
    ZeroLength,
    #[error("{0} iterations are over the limit of {MAX_ITERATIONS}")]
    Iterations(usize),
    #[error("partial trees have no presence form, because their weight depends on the gaps in each occurrence")]
    PartialPresence,
    /// Usually a large tree with no decay. The example counts from 0, and from 1 in the message.
    #[error("the raw kernel of example {} is too large for a 64-bit float; normalise it or lower lambda", .0 + 1)]
    Overflow(usize),
    /// Usually large trees with very few distinct labels.
    #[error("two trees repeat their fragments in too many ways for the presence form; count occurrences instead")]
    TooRepetitive,
    #[error("example {} has a tree of {n_nodes} nodes, over the limit of {MAX_NODES} for sst and pt", .example + 1)]
    TooLarge { example: usize, n_nodes: usize },
    #[error("there is no example {}, as there are only {n_examples}", .example + 1)]
    NoSuchExample { example: usize, n_examples: usize },
}

impl Kernel {
    /// The square Gram matrix, row after row.
    pub fn matrix<'a>(&self, trees: impl IntoIterator<Item = &'a Tree>) -> Result<Vec<f64>, Error> {
        Gram::square(self, Collection::from_iter(trees))?.to_vec()
    }

    /// Each tree of `rows` against each tree of `columns`, row after row.
    pub fn block<'a>(
        &self,
        rows: impl IntoIterator<Item = &'a Tree>,
        columns: impl IntoIterator<Item = &'a Tree>,
    ) -> Result<Vec<f64>, Error> {
        let mut collection = Collection::from_iter(rows);
        let n_rows = collection.len();
        collection.extend(columns);
        let n_examples = collection.len();
        Gram::new(self, collection, 0..n_rows, n_rows..n_examples)?.to_vec()
    }

    /// Refuses settings that define no kernel.
    pub fn check(&self) -> Result<(), Error> {
        for (name, value) in [("lambda", self.lambda), ("mu", self.mu)] {
            if !(MIN_DECAY..=1.0).contains(&value) {
                return Err(Error::Decay { name, value });
            }
        }
        match self {
            Self { max_length: Some(0), .. } => Err(Error::ZeroLength),
            Self { kind: Kind::PartialTree, presence: true, .. } => Err(Error::PartialPresence),
            _ if self.iterations > MAX_ITERATIONS => Err(Error::Iterations(self.iterations)),
            _ => Ok(()),
        }
    }
}
