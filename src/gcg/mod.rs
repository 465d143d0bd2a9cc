//! Generalized categorial grammar (Nguyen, van Schijndel and Schuler 2012).
//!
//! ```text
//! Penn tree --rewrite scripts--> derivation --inference rules--> dependency graph
//! ```
//!
//! A derivation is a [`Tree`](crate::tree::Tree) whose labels are categories. The inference rules are written once, in
//! [`Rules`]; checking, converting, parsing and reading dependencies all call them.

mod check;
mod compare;
mod conllu;
mod conversion;
mod derive;
mod dialect;
mod error;
mod flow;
mod gap;
mod grammar;
mod graph;
mod lexicon;
mod needs;
mod output;
mod reading;
mod rules;
mod screen;
mod sign;
mod steps;
mod stream;
mod summary;
mod traits;
mod type_change;
mod word;

pub use check::{Fault, Typing};
pub use compare::{Comparison, compare};
pub use conversion::{Conversion, Quality};
pub use derive::Failure;
pub use dialect::Dialect;
pub(crate) use dialect::Skeleton;
pub use error::Error;
pub(crate) use gap::{Gap, find_gaps};
pub use grammar::{ENGLISH_FILES, Grammar};
pub use graph::{Arc, Construction, Graph};
pub(crate) use lexicon::WordClasses;
pub use rules::{Inferences, Rule, Rules, Side};
pub(crate) use sign::Origin;
pub use stream::read_graphs;
pub use summary::{Cause, Counts, Summary};

/// The root of an analysis that is a row of well-typed pieces, not one derivation.
pub const FRAGMENTS: &str = "FRAGMENTS";
