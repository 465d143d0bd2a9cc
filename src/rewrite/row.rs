//! Matching a production against a node's row of children.

use super::Pass;
use super::memo::{LabelTable, Row};
use super::production::{Count, Element, Production};
use crate::tree::{NodeId, Tree};

/// Matches rows by backtracking that tries no element twice on one child.
#[derive(Default)]
pub struct RowMatcher {
    /// The patterns that labels allow: at the node, at any of its children, and then at each child.
    allowed: Vec<u64>,
    n_words: usize,
    n_children: usize,
    tried: Vec<bool>,
    /// An element, a child, and how many children the first part took.
    alternatives: Vec<(usize, usize, usize)>,
}

impl RowMatcher {
    /// Turns to a node.
    pub fn start(&mut self, labels: &mut LabelTable, pass: &Pass, tree: &Tree, node: NodeId, children: &[NodeId]) {
        (self.n_words, self.n_children) = (pass.n_words(), children.len());
        self.allowed.clear();
        self.allowed.extend(labels.row(pass, tree, node).0);
        self.allowed.resize(2 * self.n_words, 0);
        for &child in children {
            let Row(row) = labels.row(pass, tree, child);
            self.allowed[self.n_words..].iter_mut().zip(row).for_each(|(any, word)| *any |= word);
            self.allowed.extend(row);
        }
    }

    #[inline]
    fn allows(&self, position: usize, pattern: usize) -> bool {
        Row(&self.allowed[position * self.n_words..]).has(pattern)
    }

    /// A quick test that most productions fail: on the node's label, the children at the ends, and what must be between.
    #[inline]
    pub fn labels_allow(&self, production: &Production) -> bool {
        let allows = |position, element: &Element| match *element {
            Element { pattern: Some(pattern), count: Count::One } => self.allows(position, pattern),
            _ => true,
        };
        self.allows(0, production.node)
            && match &production.row[..] {
                [] => true,
                row @ ([first @ last] | [first, .., last]) => {
                    self.n_children > 0
                        && allows(self.n_children + 1, last)
                        && allows(2, first)
                        && row.iter().all(|element| allows(1, element))
                }
            }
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
                let fits = |pattern| Ok(self.allows(child + 2, pattern) && fits(pattern, child)?);
                if child == n_children || !pattern.map_or(Ok(true), fits)? {
                    break;
                }
                (element, child) = (element + usize::from(count != Count::Any), child + 1);
            }
        }
        Ok(None)
    }
}
