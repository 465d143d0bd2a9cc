#[path = "../common/mod.rs"]
mod common;

mod built_in;
mod english;
mod japanese;
#[cfg(feature = "japanese")]
mod japanese_model;
mod rules;
mod tasks;

use treeform::corpus::Chunk;
use treeform::discourse::{self, Document, ROOT};

/// The documents that a command printed.
fn documents(output: &str) -> Vec<Document> {
    discourse::read(&Chunk::new("output", output)).into_iter().map(Result::unwrap).collect()
}

/// Whether every unit leads to the root, and only one does so directly.
fn is_tree(document: &Document) -> bool {
    let path = |id| std::iter::successors(Some(id), |&id| document.head(id)).take(document.n_units() + 1);
    document.ids().all(|id| path(id).any(|id| id == ROOT)) && document.arcs_from(ROOT).len() == 1
}
