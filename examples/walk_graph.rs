//! Converts a treebank, and prints each unbounded dependency with the neighbours of its filler in the graph.
//!
//! `cargo run --example walk_graph -- corpora/sample/trees.mrg`

use treeform::corpus::Corpus;
use treeform::gcg::Grammar;
use treeform::petgraph::graph::NodeIndex;

fn main() -> anyhow::Result<()> {
    for tree in Corpus::new(std::env::args().skip(1)).trees() {
        let graph = Grammar::english().analyse(&tree?)?;
        for arc in graph.arcs() {
            let Some(construction) = arc.construction else { continue };
            let neighbours = graph.as_petgraph().neighbors_undirected(NodeIndex::new(arc.dependent));
            let neighbours: Vec<&str> = neighbours.map(|word| graph.token(word.index())).collect();
            let [head, filler] = [arc.head, arc.dependent].map(|word| graph.token(word));
            println!("{construction}: {head} -{}-> {filler}, which has arcs with {neighbours:?}", arc.label);
        }
    }
    Ok(())
}
