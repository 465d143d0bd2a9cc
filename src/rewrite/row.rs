//! Matching a production against a node's row of children.

use super::labels::{LabelTable, Row};
use super::patterns::Patterns;
use super::production::{Count, Element, Production};
use crate::tree::{NodeId, Tree};

/// The bits that the labels of a node, its last child and its first child must have for a production to fit.
#[derive(Clone, Copy)]
pub struct Gate([u32; 3]);

impl Gate {
    pub fn new(production: &Production, patterns: &Patterns) -> Self {
        let node = Row::bit(production.node);
        let end = |position: usize, element: Option<&Element>| {
            // Where any label will do, the first bit of a row asks only that there is a child.
            let bit = |element: &Element| element.pattern.filter(|_| element.count == Count::One).map_or(0, Row::bit);
            element.map_or(node, |element| 64 * position * patterns.n_words() + bit(element))
        };
        Self([node, end(1, production.row.last()), end(2, production.row.first())].map(|bit| bit as u32))
    }
}

/// Matches rows by backtracking that tries no element twice on one child.
#[derive(Default)]
pub struct RowMatcher {
    /// The patterns that labels allow: at the node, at its last child, and then at each child.
    allowed: Vec<u64>,
    n_words: usize,
    n_children: usize,
    tried: Vec<bool>,
    /// An element, a child, and how many children the first part took.
    alternatives: Vec<(usize, usize, usize)>,
}

impl RowMatcher {
    /// Turns to a node.
    pub fn start(
        &mut self,
        labels: &mut LabelTable,
        patterns: &Patterns,
        tree: &Tree,
        node: NodeId,
        children: &[NodeId],
    ) {
        (self.n_words, self.n_children) = (patterns.n_words(), children.len());
        self.allowed.clear();
        for node in [Some(&node), children.last()].into_iter().chain(children.iter().map(Some)).flatten() {
            self.allowed.extend(labels.row(patterns, tree, *node).0);
        }
        self.allowed.resize(self.allowed.len().max(3 * self.n_words), 0);
    }

    /// A quick test that most productions fail.
    #[inline]
    pub fn opens(&self, gate: Gate) -> bool {
        gate.0.iter().fold(1, |all, &bit| all & self.allowed[bit as usize / 64] >> (bit % 64)) == 1
    }

    #[inline]
    fn allows(&self, child: usize, pattern: usize) -> bool {
        Row(&self.allowed[(child + 2) * self.n_words..]).has(pattern)
    }

    /// How many of the children the first part takes, if the row matches. `fits` tests a pattern on a child whose
    /// label allows it.
    pub fn split<E>(
        &mut self,
        production: &Production,
        mut fits: impl FnMut(usize, usize) -> Result<bool, E>,
    ) -> Result<Option<usize>, E> {
        if production.row.is_empty() {
            return Ok(Some(0));
        }
        let n_children = self.n_children;
        let required = production.row.iter().filter(|element| element.count == Count::One);
        if required
            .filter_map(|element| element.pattern)
            .any(|pattern| (0..n_children).all(|child| !self.allows(child, pattern)))
        {
            return Ok(None);
        }
        self.tried.clear();
        self.tried.resize((production.row.len() + 1) * (n_children + 1), false);
        self.alternatives.clear();
        self.alternatives.push((0, 0, 0));
        while let Some((mut element, mut child, mut split)) = self.alternatives.pop() {
            loop {
                if split == 0 && production.second_part == Some(element) {
                    if child == 0 || child == n_children {
                        break;
                    }
                    split = child;
                }
                if std::mem::replace(&mut self.tried[element * (n_children + 1) + child], true) {
                    break;
                }
                let Some(&Element { pattern, count }) = production.row.get(element) else {
                    if child == n_children {
                        return Ok(Some(if split == 0 { n_children } else { split }));
                    }
                    break;
                };
                if count != Count::One {
                    self.alternatives.push((element + 1, child, split));
                }
                let fits = |pattern| Ok(self.allows(child, pattern) && fits(pattern, child)?);
                if child == n_children || !pattern.map_or(Ok(true), fits)? {
                    break;
                }
                (element, child) = (element + usize::from(count != Count::Any), child + 1);
            }
        }
        Ok(None)
    }
}
