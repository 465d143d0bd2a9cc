#![cfg(feature = "neural")]

#[path = "../common/mod.rs"]
mod common;
mod oracle;
mod parse;
mod search;
mod training;

use treeform::corpus::Corpus;
use treeform::penn;
use treeform::tree::Tree;

const CONSTRUCTIONS: &str = "corpora/constructions.mrg";

fn trees(path: &str) -> Vec<Tree> {
    penn::read_all(&Corpus::new([path])).into_iter().map(Result::unwrap).collect()
}
