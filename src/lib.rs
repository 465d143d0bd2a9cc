//! A grammar and tree formalism engine for computational linguists.

pub mod brackets;
pub mod brat;
pub mod category;
pub mod cli;
pub mod conllu;
pub mod corpus;
pub mod discourse;
pub mod draw;
pub mod gcg;
pub mod grep;
pub mod kernel;
#[cfg(feature = "neural")]
pub mod neural;
#[cfg(feature = "neural")]
pub mod parser;
pub mod pattern;
pub mod penn;
pub mod rewrite;
pub mod score;
pub mod similarity;
pub mod stats;
#[cfg(feature = "strategies")]
pub mod strategies;
pub mod text;
pub mod tree;
pub mod unbounded;
