//! The shared fragments that weigh most.
//!
//! Fragments grow a step at a time in preorder, so that each is reached once, and the heaviest grows first. A subset
//! tree never outweighs the one it grew from, so their order is exact. A partial tree can, so the search goes on well
//! past the number asked for.

use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use super::Kind;
use super::engine::{Engine, Method};
use super::features::Features;
use super::index::{Classes, EdgeKey};
use crate::tree::{NodeId, Place, Tree};

/// Something that two examples share.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    /// For Weisfeiler-Lehman, a node over its neighbours.
    pub tree: Tree,
    /// For Weisfeiler-Lehman, how many edges away from the node the two still agree.
    pub radius: Option<usize>,
    /// What it adds to the kernel. The weights of all shared fragments sum to the kernel's value.
    pub weight: f64,
    /// How often it counts in each example.
    pub counts: [u64; 2],
}

type Scale<'a> = &'a dyn Fn(usize) -> f64;

pub(super) fn explain(engine: &Engine, trees: [Range<usize>; 2], scale: Scale, limit: usize) -> Vec<Fragment> {
    match &engine.method {
        Method::Features(features) => heaviest_features(engine, features, trees, scale, limit),
        Method::Index(classes) => Search { engine, classes, scale }.heaviest(trees, limit),
        Method::Presence(presence) => Search { engine, classes: &presence.classes, scale }.heaviest(trees, limit),
    }
}

/// A fragment's occurrences in one example: how many, and their summed weight.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    mass: f64,
}

impl Tally {
    fn add(&mut self, count: u64, mass: f64) {
        *self = Self { count: self.count.saturating_add(count), mass: self.mass + mass };
    }
}

fn heaviest_features(
    engine: &Engine,
    features: &Features,
    trees: [Range<usize>; 2],
    scale: Scale,
    limit: usize,
) -> Vec<Fragment> {
    let mut tallies = BTreeMap::<u32, [Tally; 2]>::new();
    for (side, tree) in sides(trees) {
        for &(feature, count) in &features.vectors[tree] {
            tallies.entry(feature).or_default()[side].add(count as u64, count * scale(tree));
        }
    }
    let shared = tallies.into_iter().filter(|(_, [a, b])| a.count > 0 && b.count > 0);
    let weigh = |(feature, [a, b]): (u32, [Tally; 2])| {
        (features.weights[feature as usize] * a.mass * b.mass, feature, [a.count, b.count])
    };
    let mut shared: Vec<_> = shared.map(weigh).collect();
    shared.sort_by(|a, b| b.0.total_cmp(&a.0));
    let describe = |(weight, feature, counts)| {
        let (tree, radius) = features.describe(&engine.collection, feature);
        Fragment { tree, radius, weight, counts }
    };
    shared.into_iter().take(limit).map(describe).collect()
}

fn sides(trees: [Range<usize>; 2]) -> impl Iterator<Item = (usize, usize)> {
    trees.into_iter().enumerate().flat_map(|(side, trees)| trees.map(move |tree| (side, tree)))
}

/// Where a fragment can grow: a tree, and the subtrees down the fragment's right edge, each with its first free child.
type Site = (usize, Vec<(u32, usize)>);

/// A node added to a fragment: its depth, and its position and class.
type Step = (usize, EdgeKey);

/// The fragments one step larger than another, each with a subtree that the step can be read from.
type Growth = BTreeMap<Step, (u32, [BTreeMap<Site, Tally>; 2])>;

struct Candidate {
    steps: Vec<(Step, u32)>,
    decay: f64,
    weight: f64,
    counts: [u64; 2],
    sites: [BTreeMap<Site, Tally>; 2],
}

struct Search<'a> {
    engine: &'a Engine,
    classes: &'a Classes,
    scale: Scale<'a>,
}

impl Search<'_> {
    fn is_partial(&self) -> bool {
        self.engine.kernel.kind == Kind::PartialTree
    }

    fn heaviest(&self, trees: [Range<usize>; 2], limit: usize) -> Vec<Fragment> {
        let mut growth = Growth::new();
        for (side, tree) in sides(trees) {
            for &node in &self.engine.collection.trees[tree].nodes {
                let Some(class) = self.classes.of(node) else { continue };
                let (_, sites) = growth.entry((0, (0, class))).or_insert((node, Default::default()));
                sites[side].entry((tree, vec![(node, 0)])).or_default().add(1, 1.0);
            }
        }
        let n_wanted = if self.is_partial() { limit.saturating_mul(4).saturating_add(200) } else { limit };
        let (mut candidates, mut queue, mut found) = (Vec::new(), BinaryHeap::new(), Vec::<Candidate>::new());
        while found.len() < n_wanted {
            for (step, (subtree, sites)) in growth {
                if let Some(candidate) = self.candidate(found.last(), (step, subtree), sites) {
                    // The bits of a positive float are in the order of its value.
                    queue.push((candidate.weight.to_bits(), std::cmp::Reverse(candidates.len())));
                    candidates.push(Some(candidate));
                }
            }
            let Some(mut best) = queue.pop().and_then(|(_, number)| candidates[number.0].take()) else { break };
            growth = self.grow(std::mem::take(&mut best.sites), &best.steps);
            found.push(best);
        }
        found.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let describe = |Candidate { steps, weight, counts, .. }| Fragment {
            tree: self.to_tree(&steps),
            radius: None,
            weight,
            counts,
        };
        found.into_iter().take(limit).map(describe).collect()
    }

    /// Weighs a fragment, if both examples have it.
    fn candidate(
        &self,
        parent: Option<&Candidate>,
        step: (Step, u32),
        sites: [BTreeMap<Site, Tally>; 2],
    ) -> Option<Candidate> {
        if sites.iter().any(BTreeMap::is_empty) {
            return None;
        }
        let kernel = &self.engine.kernel;
        let (mut steps, decay) = parent.map_or((Vec::new(), 1.0), |parent| (parent.steps.clone(), parent.decay));
        let ((depth, _), _) = step;
        let is_first_child = steps.last().is_some_and(|&((last_depth, _), _)| last_depth < depth);
        steps.push(step);
        let decay = decay
            * match self.is_partial() {
                // The parent stops being a leaf, and hands its lambda² down.
                true if is_first_child => kernel.mu,
                true => kernel.mu * kernel.lambda * kernel.lambda,
                false => kernel.lambda,
            };
        let [a, b] = sites.each_ref().map(|sites| {
            let (mut total, mut last_tree) = (Tally::default(), None);
            for (&(tree, _), tally) in sites {
                if !kernel.presence {
                    total.add(tally.count, tally.mass * (self.scale)(tree));
                } else if last_tree.replace(tree) != Some(tree) {
                    total.add(1, (self.scale)(tree));
                }
            }
            total
        });
        Some(Candidate { steps, decay, weight: decay * a.mass * b.mass, counts: [a.count, b.count], sites })
    }

    fn grow(&self, sites: [BTreeMap<Site, Tally>; 2], steps: &[(Step, u32)]) -> Growth {
        let Engine { kernel, collection, .. } = self.engine;
        let max_length = kernel.max_length.filter(|_| self.is_partial()).unwrap_or(usize::MAX);
        let depths = || steps.iter().rev().map(|&((depth, _), _)| depth);
        let has_room = |depth| depths().take_while(|&at| at > depth).filter(|&at| at == depth + 1).count() < max_length;
        let mut growth = Growth::new();
        for (side, sites) in sites.iter().enumerate() {
            for ((tree, edge), tally) in sites {
                for (depth, &(node, first_free)) in edge.iter().enumerate().filter(|&(depth, _)| has_room(depth)) {
                    for (position, &child) in collection.children(node).iter().enumerate().skip(first_free) {
                        let Some(key) = self.classes.edge_key(collection, position, child) else { continue };
                        let n_skipped = if self.is_partial() && first_free > 0 { position - first_free } else { 0 };
                        let edge = [&edge[..depth], &[(node, position + 1), (child, 0)]].concat();
                        let (_, sites) = growth.entry((depth + 1, key)).or_insert((child, Default::default()));
                        let mass = tally.mass * kernel.lambda.powi(n_skipped as i32);
                        sites[side].entry((*tree, edge)).or_default().add(tally.count, mass);
                    }
                }
            }
        }
        growth
    }

    fn to_tree(&self, steps: &[(Step, u32)]) -> Tree {
        let collection = &self.engine.collection;
        let label = |subtree| collection.text(collection.label(subtree));
        let add_child = |tree: &mut Tree, parent, subtree| {
            let child = tree.new_word(label(subtree));
            tree.attach(child, Place::LastChildOf(parent));
            child
        };
        let mut tree = Tree::new(label(steps[0].1));
        let mut edge: Vec<NodeId> = Vec::new();
        for &((depth, (position, _)), subtree) in steps {
            edge.truncate(depth);
            let node = match edge.last() {
                None => tree.root(),
                Some(&parent) if self.is_partial() => add_child(&mut tree, parent, subtree),
                Some(&parent) => tree.children(parent).nth(position as usize).expect("a production is added whole"),
            };
            if !self.is_partial() {
                for &child in collection.children(subtree) {
                    add_child(&mut tree, node, child);
                }
            }
            edge.push(node);
        }
        tree
    }
}
