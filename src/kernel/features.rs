//! The kernels whose fragments are few enough to list: subtrees, and Weisfeiler-Lehman neighbourhoods.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::collection::{Collection, Sequences, StoredTree};
use super::number::Number;
use super::{Kernel, Kind};
use crate::tree::{Builder, Tree};

/// Each tree as a sparse vector.
pub(super) struct Features {
    /// By tree: its features in order, each with its count.
    pub vectors: Vec<Vec<(u32, f64)>>,
    /// By feature: what a pair of its occurrences adds.
    pub weights: Vec<f64>,
    /// By feature, for Weisfeiler-Lehman: 0 and a label; or a radius, then the node's and its neighbours' features
    /// at the radius before.
    colours: Option<Sequences>,
}

/// By feature: the columns that have it, each with its count.
pub(super) type Postings = FxHashMap<u32, Vec<(u32, f64)>>;

impl Features {
    pub fn new(kernel: &Kernel, collection: &Collection) -> Self {
        let count = |mut features: Vec<u32>| {
            features.sort_unstable();
            let runs = features.chunk_by(u32::eq);
            runs.map(|run| (run[0], if kernel.presence { 1.0 } else { run.len() as f64 })).collect()
        };
        let trees = collection.trees.iter();
        if kernel.kind == Kind::WeisfeilerLehman {
            let mut colours = Sequences::default();
            let vectors = trees.map(|tree| count(colour(collection, tree, kernel.iterations, &mut colours))).collect();
            return Self { vectors, weights: vec![1.0; colours.keys.len()], colours: Some(colours) };
        }
        let is_leaf = |subtree| collection.children(subtree).is_empty();
        let mut weights: Vec<f64> = Vec::new();
        for subtree in collection.subtrees() {
            let inner_children = collection.children(subtree).iter().filter(|&&child| !is_leaf(child));
            weights.push(kernel.lambda * inner_children.map(|&child| weights[child as usize]).product::<f64>());
        }
        let subtrees =
            |tree: &StoredTree| tree.nodes.iter().copied().filter(|&node| kernel.leaves || !is_leaf(node)).collect();
        Self { vectors: trees.map(subtrees).map(count).collect(), weights, colours: None }
    }

    pub fn postings(&self, trees: Range<usize>) -> Postings {
        let mut postings = Postings::default();
        for (column, vector) in (0..).zip(&self.vectors[trees]) {
            vector.iter().for_each(|&(feature, count)| postings.entry(feature).or_default().push((column, count)));
        }
        postings
    }

    pub fn add_row<N: Number>(&self, postings: &Postings, tree: usize, scale: N, row: &mut [N]) {
        for &(feature, count) in &self.vectors[tree] {
            let weight = scale * N::from(count * self.weights[feature as usize]);
            for &(column, other_count) in postings.get(&feature).into_iter().flatten() {
                row[column as usize] = row[column as usize] + weight * N::from(other_count);
            }
        }
    }

    /// A subtree; or a node over its neighbours, with the radius of the neighbourhood.
    pub fn describe(&self, collection: &Collection, feature: u32) -> (Tree, Option<usize>) {
        let Some(colours) = &self.colours else { return (collection.to_tree(feature), None) };
        let label = |mut colour: u32| loop {
            match colours.keys[colour as usize][..2] {
                [0, label] => break collection.text(label),
                ref key => colour = key[1],
            }
        };
        let (mut builder, key) = (Builder::default(), &colours.keys[feature as usize]);
        builder.open(label(feature));
        key[2..].iter().for_each(|&neighbour| builder.word(label(neighbour)));
        (builder.finish(), Some(key[0] as usize))
    }
}

/// The colour of every node in every round (Shervashidze et al. 2011). A link is a node between its two ends.
fn colour(collection: &Collection, tree: &StoredTree, n_rounds: usize, colours: &mut Sequences) -> Vec<u32> {
    let n_nodes = tree.nodes.len() + tree.links.len();
    let mut neighbours = vec![SmallVec::<[usize; 4]>::new(); n_nodes];
    let mut join = |a: usize, b: usize| {
        neighbours[a].push(b);
        neighbours[b].push(a);
    };
    let mut stack = Vec::new();
    for (node, &subtree) in tree.nodes.iter().enumerate() {
        stack.drain(stack.len() - collection.children(subtree).len()..).for_each(|child| join(node, child));
        stack.push(node);
    }
    for (node, (_, ends)) in (tree.nodes.len()..).zip(&tree.links) {
        ends.iter().for_each(|&end| join(node, end));
    }

    let labels =
        tree.nodes.iter().map(|&subtree| collection.label(subtree)).chain(tree.links.iter().map(|link| link.0));
    let mut all: Vec<u32> = labels.map(|label| colours.id(&[0, label])).collect();
    let mut key = Vec::new();
    for round in 0..n_rounds {
        for (node, neighbours) in neighbours.iter().enumerate() {
            let previous = &all[round * n_nodes..];
            key.clear();
            key.extend([round as u32 + 1, previous[node]]);
            key.extend(neighbours.iter().map(|&neighbour| previous[neighbour]));
            key[2..].sort_unstable();
            all.push(colours.id(&key));
        }
    }
    all
}
