//! Patterns, and the commands that search, count and score trees.

mod brackets;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "neural")] // For its SHA-256.
mod conformance;
mod grep;
mod matching;
#[path = "../common/random.rs"]
mod random;
mod stand_ins;
mod stats;
