//! The inner loops of treeform's neural models, on plain slices of row-major numbers.
//!
//! They are a crate of their own so that they are optimised in every profile. Each adds its numbers in a fixed order,
//! so a row's result depends neither on the other rows, nor on the number of threads, nor on the instruction set.

#[macro_use]
mod simd;

pub mod attention;
pub mod elements;
pub mod int8;
mod product;
pub mod rows;
mod threads;

pub use product::{View, add_thin_product};
pub use simd::Instructions;
