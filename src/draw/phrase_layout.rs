//! Where the nodes of a tree go, in cells or pixels. Subtrees never overlap, and the words share the last row.

use super::Phrases;
use super::lanes::lanes;
use crate::tree::NodeId;

pub struct Layout {
    places: Vec<Place>,
    pub width: usize,
    pub last_row: usize,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// The columns of the whole subtree.
    left: usize,
    width: usize,
    label_width: usize,
    x: usize,
    row: usize,
}

/// An arrow that runs under the words, from a trace to a line under its antecedent.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub underlined: (usize, usize),
    /// How many other underlines there are between this one and the words.
    pub level: usize,
    pub lane: usize,
}

impl Layout {
    pub fn new(phrases: &Phrases, gap: usize, label_width: impl Fn(NodeId) -> usize) -> Self {
        let (tree, top) = (phrases.tree, phrases.top);
        let mut places = vec![Place::default(); tree.arena_len()];
        let row_width = |places: &[Place], node| {
            tree.children(node).map(|child| places[child.index()].width + gap).sum::<usize>().saturating_sub(gap)
        };
        for node in tree.postorder(top) {
            let label_width = label_width(node).max(1);
            places[node.index()] =
                Place { label_width, width: label_width.max(row_width(&places, node)), ..Place::default() };
        }
        for node in tree.preorder(top) {
            let Place { left, width, row, .. } = places[node.index()];
            let mut left = left + width / 2 - row_width(&places, node) / 2;
            for child in tree.children(node) {
                let place = &mut places[child.index()];
                (place.left, place.row) = (left, row + 1);
                left += place.width + gap;
            }
        }
        let is_tagged = |leaf| tree.parent(leaf).is_some_and(|parent| tree.is_preterminal(parent));
        let lowest = |leaf: NodeId| places[leaf.index()].row + usize::from(!is_tagged(leaf) && leaf != top);
        let last_row = tree.leaves(top).map(lowest).max().unwrap_or(0);
        for node in tree.postorder(top) {
            let Place { left, width, label_width, row, .. } = places[node.index()];
            let ends = tree.first_child(node).zip(tree.last_child(node));
            let x = ends.map_or(left, |(first, last)| places[first.index()].x.midpoint(places[last.index()].x));
            let place = &mut places[node.index()];
            place.x = x.clamp(left + label_width / 2, left + width - label_width.div_ceil(2));
            place.row = match node {
                _ if tree.is_word(node) => last_row,
                _ if tree.is_preterminal(node) => last_row.saturating_sub(1),
                _ => row,
            };
        }
        Self { width: places[top.index()].width, places, last_row }
    }

    /// The middle of the node's label.
    pub fn x(&self, node: NodeId) -> usize {
        self.places[node.index()].x
    }

    pub fn row(&self, node: NodeId) -> usize {
        self.places[node.index()].row
    }

    /// An arrow for each link. One that would start where another ends starts `nudge` further right.
    pub fn arrows(&self, phrases: &Phrases, nudge: usize) -> Vec<Arrow> {
        let mut antecedents: Vec<_> = phrases.links.iter().map(|&(_, antecedent)| antecedent).collect();
        antecedents.sort_unstable();
        antecedents.dedup();
        let extent = |leaf: NodeId| {
            let Place { x, label_width, .. } = self.places[leaf.index()];
            (x - label_width / 2, x + label_width.div_ceil(2) - 1)
        };
        let underline = |&node: &NodeId| phrases.tree.leaves(node).map(extent).reduce(|all, next| (all.0, next.1));
        let underlines: Vec<_> = antecedents.iter().filter_map(underline).collect();
        let levels = lanes(&underlines);
        let middle = |(start, end): (usize, usize)| start.midpoint(end);
        let arrow = |&(trace, antecedent): &(NodeId, NodeId)| {
            let at = antecedents.partition_point(|&other| other < antecedent);
            let is_taken = underlines.iter().any(|&underline| middle(underline).abs_diff(self.x(trace)) < nudge);
            let from = self.x(trace) + if is_taken { nudge } else { 0 };
            Arrow { from, to: middle(underlines[at]), underlined: underlines[at], level: levels[at], lane: 0 }
        };
        let mut arrows: Vec<_> = phrases.links.iter().map(arrow).collect();
        let spans: Vec<_> = arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
        arrows.iter_mut().zip(lanes(&spans)).for_each(|(arrow, lane)| arrow.lane = lane);
        arrows
    }
}
