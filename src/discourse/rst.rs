//! The constituency view of a document: a tree of Rhetorical Structure Theory.

use super::document::ROOT_RELATION;
use super::{Arc, Document, Nuclearity, ROOT, shape};

/// The relation of the nucleus in a mononuclear relation.
pub(super) const SPAN: &str = "span";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constituent<'a> {
    /// The first and the last unit under it.
    pub span: (usize, usize),
    /// The unit reached by following first nuclei.
    pub head: usize,
    /// How many constituents with the same head lie under it.
    pub height: u32,
    /// Its role in its parent. A top node has none.
    pub nuclearity: Option<Nuclearity>,
    /// Its relation to its parent: `span` for the nucleus of a mononuclear relation.
    pub relation: &'a str,
    /// Positions in [`Rst::nodes`], in text order.
    pub children: Vec<usize>,
}

/// An RST tree, or several where a document has several roots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rst<'a> {
    /// The units in order, then each larger constituent after its children.
    pub nodes: Vec<Constituent<'a>>,
    pub tops: Vec<usize>,
}

impl<'a> Rst<'a> {
    /// Each head takes in its dependents from the nearest outwards, in the order of their heights. Where heights are
    /// missing, those in the head's sentence come first, and the right before the left.
    /// Crossing arcs give constituents with gaps.
    pub fn of(document: &'a Document) -> Self {
        Self::with_heads(document, &document.tree_heads())
    }

    /// As [`of`](Self::of), after lifting crossing arcs so that no constituent has a gap.
    pub fn without_gaps(document: &'a Document) -> Self {
        Self::with_heads(document, &shape::projective(&document.tree_heads()))
    }

    fn with_heads(document: &'a Document, heads: &[usize]) -> Self {
        let leaf = |unit| Constituent {
            span: (unit, unit),
            head: unit,
            height: 0,
            nuclearity: None,
            relation: ROOT_RELATION,
            children: Vec::new(),
        };
        let mut rst = Self { nodes: document.ids().map(leaf).collect(), tops: Vec::new() };
        let (dependents, sentences) = (shape::dependents(heads), document.sentence_numbers());
        let mut largest: Vec<usize> = (0..heads.len()).map(|unit| unit.saturating_sub(1)).collect();
        for &head in shape::preorder(heads)[1..].iter().rev() {
            let arcs: Vec<&Arc> = dependents[head].iter().filter_map(|&unit| document.arc_of(unit)).collect();
            let is_nucleus = |arc: &Arc| arc.is_multinuclear() && arc.dependent > head;
            let share_node = |a: &&Arc, b: &&Arc| match (is_nucleus(a), is_nucleus(b)) {
                (true, true) => a.height == b.height && a.relation == b.relation,
                (false, false) => a.height == b.height && a.height.is_some(),
                _ => false,
            };
            for level in attachment_order(head, &arcs, &sentences).chunk_by(share_node) {
                let (role, head_relation) = match is_nucleus(level[0]) {
                    true => (Nuclearity::Nucleus, &level[0].relation[..]),
                    false => (Nuclearity::Satellite, SPAN),
                };
                let mut children = vec![rst.cast(largest[head], Nuclearity::Nucleus, head_relation)];
                children.extend(level.iter().map(|arc| rst.cast(largest[arc.dependent], role, &arc.relation)));
                largest[head] = rst.add_parent(children, largest[head]);
            }
        }
        rst.tops = dependents[ROOT].iter().map(|&unit| largest[unit]).collect();
        rst
    }

    fn cast(&mut self, node: usize, nuclearity: Nuclearity, relation: &'a str) -> usize {
        (self.nodes[node].nuclearity, self.nodes[node].relation) = (Some(nuclearity), relation);
        node
    }

    fn add_parent(&mut self, mut children: Vec<usize>, nucleus: usize) -> usize {
        children.sort_by_key(|&child| self.nodes[child].head);
        let spans = children.iter().map(|&child| self.nodes[child].span);
        let span = spans.fold(self.nodes[nucleus].span, |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Constituent { head, height, .. } = self.nodes[nucleus];
        self.nodes.push(Constituent {
            span,
            head,
            height: height + 1,
            nuclearity: None,
            relation: ROOT_RELATION,
            children,
        });
        self.nodes.len() - 1
    }

    /// The first nucleus among a node's children.
    pub fn nucleus(&self, node: usize) -> Option<usize> {
        self.nodes[node].children.iter().copied().find(|&child| self.nodes[child].head == self.nodes[node].head)
    }

    pub fn is_multinuclear(&self, node: usize) -> bool {
        let children = &self.nodes[node].children;
        children.len() > 1 && children.iter().all(|&child| self.nodes[child].nuclearity == Some(Nuclearity::Nucleus))
    }

    /// Nuclei branch to the right. A nucleus takes its satellites from the nearest outwards, the right ones first.
    pub fn binarized(&self) -> Self {
        let n_units = self.nodes.iter().take_while(|node| node.children.is_empty()).count();
        let mut binary = Self { nodes: self.nodes[..n_units].to_vec(), tops: Vec::new() };
        let mut copies: Vec<usize> = (0..n_units).collect();
        for (index, node) in self.nodes.iter().enumerate().skip(n_units) {
            let is_multinuclear = self.is_multinuclear(index);
            let children: Vec<usize> = node.children.iter().map(|&child| copies[child]).collect();
            let nucleus = children.iter().position(|&child| binary.nodes[child].head == node.head);
            let start = nucleus.filter(|_| !is_multinuclear).unwrap_or(children.len() - 1);
            let relation = binary.nodes[children[start]].relation;
            let others = children[start + 1..].iter().chain(children[..start].iter().rev());
            let whole = others.fold(children[start], |part, &child| {
                binary.cast(part, Nuclearity::Nucleus, relation);
                binary.add_parent(vec![part, child], if is_multinuclear { child } else { part })
            });
            (binary.nodes[whole].nuclearity, binary.nodes[whole].relation) = (node.nuclearity, node.relation);
            copies.push(whole);
        }
        binary.tops = self.tops.iter().map(|&top| copies[top]).collect();
        binary
    }
}

fn attachment_order<'a>(head: usize, arcs: &[&'a Arc], sentences: &[usize]) -> Vec<&'a Arc> {
    let (left, right) = arcs.split_at(arcs.partition_point(|arc| arc.dependent < head));
    let (mut left, mut right) = (left.iter().rev().peekable(), right.iter().peekable());
    let is_near = |arc: &Arc| sentences[arc.dependent] == sentences[head];
    let next = || {
        let takes_left = match (left.peek(), right.peek()) {
            (Some(a), Some(b)) => a.height.zip(b.height).map_or(is_near(a) && !is_near(b), |(a, b)| a < b),
            (a, _) => a.is_some(),
        };
        if takes_left { left.next() } else { right.next() }.copied()
    };
    std::iter::from_fn(next).collect()
}
