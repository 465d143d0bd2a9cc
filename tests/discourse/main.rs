//! Discourse treebanks: formats, editing, checks, scores and drawings.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod corpora;
mod editing;
mod formats;
mod kwdlc;
mod properties;
mod rows;
mod scores;
mod views;

use treeform::discourse::{self, Document};

const BEES: &str = "corpora/discourse/bees.tsv";
const FERRY: &str = "corpora/discourse/ferry.rs4";

fn sample(path: &str) -> Document {
    discourse::parse(path, &std::fs::read_to_string(path).unwrap()).unwrap()
}

/// A table from rows of `head relation text`, with `;` between them.
fn table(rows: &str) -> String {
    (1..).zip(rows.split(';')).map(|(id, row)| format!("{id}\t{}\n", row.trim().replacen(' ', "\t", 2))).collect()
}

fn typed(rows: &str) -> Document {
    discourse::parse("typed.tsv", &table(rows)).unwrap()
}

/// The head and relation of each unit.
fn arcs(document: &Document) -> String {
    let describe = |id| document.arc_of(id).map_or("_".to_owned(), |arc| format!("{} {}", arc.head, arc.relation));
    document.ids().map(describe).collect::<Vec<_>>().join("; ")
}
