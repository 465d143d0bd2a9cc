//! Rewrite scripts: Tsurgeon's edits, our passes and productions, the standard transforms and the command.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod mistakes;
mod passes;
#[path = "../common/random.rs"]
mod random;
mod sieve;
#[path = "../../src/strategies.rs"]
mod strategies;
mod transforms;
mod tsurgeon;

use treeform::rewrite::Script;
use treeform::{category, penn, tree};

/// The tree after the script: empty if it is deleted, and the message if a rule fails.
#[track_caller]
fn rewritten(script: &str, tree: &str) -> String {
    let script = Script::parse(script).unwrap_or_else(|error| panic!("{error}"));
    let mut tree = penn::parse(tree).unwrap();
    match script.apply(&mut tree) {
        Ok(outcome) if outcome.deleted => String::new(),
        Ok(_) => penn::to_string(&tree),
        Err(error) => error.to_string(),
    }
}
