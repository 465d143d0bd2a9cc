//! The kernels by their definitions: every fragment listed.

use std::collections::HashMap;

use treeform::kernel::{Kernel, Kind};
use treeform::tree::{NodeId, Tree};

/// Fragments as text, each with the square root of what a pair of its occurrences adds.
type Fragments = Vec<(String, f64)>;

fn rooted(kernel: &Kernel, tree: &Tree, node: NodeId) -> Fragments {
    let (label, children) = (tree.label(node), tree.children(node).collect::<Vec<_>>());
    let close = |(text, weight): (String, f64)| (format!("({label}{text})"), weight);
    if kernel.kind == Kind::PartialTree {
        let mut fragments = vec![(label.to_owned(), kernel.mu.sqrt() * kernel.lambda)];
        for chosen in 1..1usize << children.len() {
            let positions: Vec<_> = (0..children.len()).filter(|at| chosen >> at & 1 == 1).collect();
            if kernel.max_length.is_none_or(|limit| positions.len() <= limit) {
                let n_skipped = positions[positions.len() - 1] - positions[0] + 1 - positions.len();
                let choices = positions.iter().map(|&at| rooted(kernel, tree, children[at]));
                fragments.extend(combine(kernel.mu.sqrt() * kernel.lambda.powi(n_skipped as i32), choices).map(close));
            }
        }
        return fragments;
    }
    if children.is_empty() {
        return Vec::new();
    }
    let choices = children.iter().map(|&child| {
        let can_stop = kernel.kind == Kind::SubsetTree || tree.is_leaf(child);
        rooted(kernel, tree, child).into_iter().chain(can_stop.then(|| (tree.label(child).to_owned(), 1.0))).collect()
    });
    combine(kernel.lambda.sqrt(), choices).map(close).collect()
}

fn combine(weight: f64, choices: impl Iterator<Item = Fragments>) -> impl Iterator<Item = (String, f64)> {
    let extend = |so_far: Fragments, next: Fragments| {
        so_far.iter().flat_map(|(a, x)| next.iter().map(move |(b, y)| (format!("{a} {b}"), x * y))).collect()
    };
    choices.fold(vec![(String::new(), weight)], extend).into_iter()
}

fn neighbourhood(tree: &Tree, node: NodeId, radius: usize) -> String {
    let Some(inner) = radius.checked_sub(1) else { return tree.label(node).to_owned() };
    let mut around: Vec<_> =
        tree.children(node).chain(tree.parent(node)).map(|next| neighbourhood(tree, next, inner)).collect();
    around.sort();
    format!("[{}: {}]", neighbourhood(tree, node, inner), around.join(" "))
}

fn features(kernel: &Kernel, tree: &Tree) -> HashMap<String, f64> {
    let mut features = HashMap::new();
    for node in tree.preorder(tree.root()) {
        let fragments = match kernel.kind {
            Kind::WeisfeilerLehman => {
                (0..=kernel.iterations).map(|radius| (neighbourhood(tree, node, radius), 1.0)).collect()
            }
            Kind::Subtree | Kind::SubsetTree if kernel.leaves && tree.is_leaf(node) => {
                vec![(tree.label(node).to_owned(), kernel.lambda.sqrt())]
            }
            _ => rooted(kernel, tree, node),
        };
        for (text, weight) in fragments {
            let sum = features.entry(text).or_insert(0.0);
            *sum = if kernel.presence { weight } else { *sum + weight };
        }
    }
    features
}

/// What each shared fragment adds to the raw kernel.
pub fn shared(kernel: &Kernel, a: &Tree, b: &Tree) -> HashMap<String, f64> {
    let theirs = features(kernel, b);
    features(kernel, a).into_iter().filter_map(|(text, x)| theirs.get(&text).map(|y| (text, x * y))).collect()
}

pub fn raw(kernel: &Kernel, a: &Tree, b: &Tree) -> f64 {
    shared(kernel, a, b).values().sum()
}
