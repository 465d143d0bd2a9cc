//! Documents compared through their discourse trees, and files of every kind read as a kernel's examples.

mod dependency;
mod input;
mod svmlight;

pub use dependency::Encoding;
pub use input::{Origin, Reading};
