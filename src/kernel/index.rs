//! The subset-tree kernel (Collins and Duffy 2001) and the partial-tree kernel, a row at a time.
//!
//! Both sum a value D(a, b) over the pairs of nodes of one class: a production in the first, a label in the second.
//! For a node a, D is worked out against all the class's distinct subtrees at once, from the same vectors for its
//! children. The index lists which children match, so that a mismatch costs nothing.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::collection::{Collection, Sequences};
use super::number::Number;
use super::stack::Stack;
use super::{Kernel, Kind, partial};

/// Which subtrees can match each other.
pub(super) struct Classes {
    /// By subtree; nothing for a leaf that does not count.
    classes: Vec<Option<u32>>,
    is_partial: bool,
}

impl Classes {
    pub fn new(kernel: &Kernel, collection: &Collection) -> Self {
        let is_partial = kernel.kind == Kind::PartialTree;
        let (mut productions, mut production) = (Sequences::default(), Vec::new());
        let class = |subtree| {
            let (label, children) = (collection.label(subtree), collection.children(subtree));
            if is_partial {
                return Some(label);
            }
            production.clear();
            production.push(label);
            production.extend(children.iter().map(|&child| collection.label(child)));
            (kernel.leaves || !children.is_empty()).then(|| productions.id(&production))
        };
        Self { classes: collection.subtrees().map(class).collect(), is_partial }
    }

    #[inline]
    pub fn of(&self, subtree: u32) -> Option<u32> {
        self.classes[subtree as usize]
    }

    /// What two children must share for a fragment to go on through them.
    #[inline]
    pub fn edge_key(&self, collection: &Collection, position: usize, child: u32) -> Option<EdgeKey> {
        let class = self.of(child)?;
        match self.is_partial {
            true => Some((0, class)),
            false => (!collection.children(child).is_empty()).then_some((position as u32, class)),
        }
    }
}

/// A child's position, where that matters, and its class.
pub(super) type EdgeKey = (u32, u32);

/// A parent and a child, each by its number within its class.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub parent: u32,
    pub child: u32,
    /// The edge's number among those of the parent's class: all first children, then all second ones, and so on.
    pub slot: u32,
}

/// The columns' distinct subtrees of one class, numbered from the one with most children down.
struct Class {
    n_members: usize,
    widths: Range<usize>,
    occurrences: Range<usize>,
}

#[derive(Default)]
pub(super) struct Index {
    classes: FxHashMap<u32, Class>,
    /// For each class and child position, how many members have such a child.
    widths: Vec<usize>,
    /// A member of a class, and a column that it occurs in.
    occurrences: Vec<(u32, u32)>,
    edges: Vec<Edge>,
    edge_ranges: FxHashMap<(u32, EdgeKey), Range<usize>>,
}

impl Index {
    pub fn new(collection: &Collection, classes: &Classes, trees: Range<usize>) -> Self {
        let trees = &collection.trees[trees];
        let mut nodes = Vec::with_capacity(trees.iter().map(|tree| tree.nodes.len()).sum());
        for (column, tree) in (0u32..).zip(trees) {
            let describe =
                |&node| Some((classes.of(node)?, Reverse(collection.children(node).len() as u32), node, column));
            nodes.extend(tree.nodes.iter().filter_map(describe));
        }
        // One wide key compares without branches.
        nodes.sort_unstable_by_key(|&(class, Reverse(arity), node, column)| pack([class, !arity, node, column]));

        let mut index = Self { occurrences: Vec::with_capacity(nodes.len()), ..Self::default() };
        let runs = || nodes.chunk_by(|a, b| a.0 == b.0);
        index.classes.reserve(runs().count());
        let mut numbers = FxHashMap::with_capacity_and_hasher(nodes.len(), Default::default());
        let (mut edges, mut members) = (Vec::with_capacity(nodes.len()), Vec::new());
        for run in runs() {
            let (class, Reverse(max_arity), ..) = run[0];
            let (first_width, first_occurrence) = (index.widths.len(), index.occurrences.len());
            members.clear();
            for (number, same) in (0u32..).zip(run.chunk_by(|a, b| a.2 == b.2)) {
                members.push(collection.children(same[0].2));
                numbers.insert(same[0].2, number);
                index.occurrences.extend(same.iter().map(|&(.., column)| (number, column)));
            }
            let mut slots = 0u32..;
            for position in 0..max_arity as usize {
                let width = members.partition_point(|children| children.len() > position);
                index.widths.push(width);
                for ((children, parent), slot) in members[..width].iter().zip(0..).zip(&mut slots) {
                    let child = children[position];
                    let key = classes.edge_key(collection, position, child);
                    edges.extend(key.map(|key| ((class, key), Edge { parent, child, slot })));
                }
            }
            let (widths, occurrences) = (first_width..index.widths.len(), first_occurrence..index.occurrences.len());
            index.classes.insert(class, Class { n_members: members.len(), widths, occurrences });
        }

        edges.sort_unstable_by_key(|&((class, key), edge)| pack([class, key.0, key.1, edge.slot]));
        index.edges = edges.iter().map(|&(_, edge)| Edge { child: numbers[&edge.child], ..edge }).collect();
        let (runs, mut end) = (|| edges.chunk_by(|a, b| a.0 == b.0), 0);
        index.edge_ranges.reserve(runs().count());
        for run in runs() {
            index.edge_ranges.insert(run[0].0, end..end + run.len());
            end += run.len();
        }
        index
    }

    /// Adds the kernel of one tree with each column, times `scale`, to `row`.
    pub fn add_row<N: Number>(
        &self,
        kernel: &Kernel,
        collection: &Collection,
        classes: &Classes,
        tree: usize,
        scale: N,
        row: &mut [N],
    ) {
        let nodes = &collection.trees[tree].nodes;
        let mut stack = Stack::new(nodes.len());
        for &node in nodes {
            let children = collection.children(node);
            let values = |stack: &Stack<N>| {
                let id = classes.of(node)?;
                let class = self.classes.get(&id)?;
                let matches =
                    stack.top(children.len()).zip(children).enumerate().map(|(position, (values, &child))| {
                        let key = classes.edge_key(collection, position, child)?;
                        let values = values?;
                        Some((&self.edges[self.edge_ranges.get(&(id, key))?.clone()], values))
                    });
                let matches = matches.map(Option::unwrap_or_default);
                Some(match classes.is_partial {
                    true => (id, partial::values(kernel, class.n_members, &self.widths[class.widths.clone()], matches)),
                    false => (id, subset_values(kernel, class.n_members, matches)),
                })
            };
            stack.reduce(node, children.len(), values);
        }
        for (class, totals) in stack.into_totals() {
            for &(member, column) in &self.occurrences[self.classes[&class].occurrences.clone()] {
                row[column as usize] = row[column as usize] + scale * totals[member as usize];
            }
        }
    }
}

fn pack(parts: [u32; 4]) -> u128 {
    parts.into_iter().fold(0, |packed, part| packed << 32 | u128::from(part))
}

/// D(a, b) is lambda times the product, over the children, of 1 + D.
fn subset_values<'a, N: Number + 'a>(
    kernel: &Kernel,
    n_members: usize,
    children: impl Iterator<Item = (&'a [Edge], &'a [N])>,
) -> Vec<N> {
    let mut values = vec![N::from(kernel.lambda); n_members];
    for (edges, child_values) in children {
        for edge in edges {
            let value = &mut values[edge.parent as usize];
            *value = *value * (N::from(1.0) + child_values[edge.child as usize]);
        }
    }
    values
}
