//! Categories, inference rules, conversion and dependencies.

mod categories;
#[path = "../common/mod.rs"]
mod common;
mod constructions;
mod conversion;
mod dependencies;
mod dialect;
mod gaps;
mod predictors;
mod rules;
#[path = "../../src/strategies.rs"]
#[allow(dead_code)]
mod strategies;

use treeform::{category, tree};
