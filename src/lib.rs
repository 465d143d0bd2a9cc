//! A grammar and tree formalism engine for computational linguists.

pub mod brat;
pub mod category;
pub mod cli;
pub mod conllu;
pub mod corpus;
pub mod draw;
pub mod gcg;
pub mod kernel;
pub mod discourse;
pub mod pattern;
pub mod penn;
pub mod rewrite;
pub mod score;
pub mod similarity;
pub mod text;
#[cfg(feature = "strategies")]
pub mod strategies;
pub mod tree;
