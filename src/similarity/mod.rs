//! Documents compared through their discourse trees, and files of every kind read as a kernel's examples.
//!
//! Discourse graphs become [`Document`]s, and a [`Study`] compares them. [`Reading`] fills a kernel's collection from
//! files.

mod dependency;
mod document;
mod grouping;
mod groups;
mod input;
mod permutation;
mod profile;
mod study;
mod svmlight;

pub use dependency::Encoding;
pub use document::{Document, Graph, erase_relations, whole_graph};
pub use grouping::Grouping;
pub use groups::{Group, GroupTest};
pub use input::{Origin, Reading};
pub use profile::Profile;
pub use study::{Comparison, Finding, Settings, Study, View};
