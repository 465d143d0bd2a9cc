//! Text to discourse units, and units to a discourse tree.

#[cfg(feature = "neural")]
mod decode;
#[cfg(feature = "neural")]
mod network;
#[cfg(feature = "neural")]
mod parser;
#[cfg(feature = "neural")]
mod passage;
#[cfg(feature = "neural")]
pub mod train;

#[cfg(feature = "neural")]
pub use parser::Parser;
