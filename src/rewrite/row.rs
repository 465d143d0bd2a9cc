//! Matching a production against a node's row of children.

use super::production::{Count, Element, Production};

/// Matches rows by backtracking that tries no element twice on one child.
#[derive(Default)]
pub struct RowMatcher {
    tried: Vec<bool>,
    /// An element, a child, and how many children the first part took.
    alternatives: Vec<(usize, usize, usize)>,
}

impl RowMatcher {
    /// How many of the children the first part takes, if the row matches. `fits` tests a pattern on a child.
    pub fn split<E>(
        &mut self,
        production: &Production,
        n_children: usize,
        mut fits: impl FnMut(usize, usize) -> Result<bool, E>,
    ) -> Result<Option<usize>, E> {
        if production.row.is_empty() {
            return Ok(Some(0));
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
                if child == n_children || !pattern.map_or(Ok(true), |pattern| fits(pattern, child))? {
                    break;
                }
                (element, child) = (element + usize::from(count != Count::Any), child + 1);
            }
        }
        Ok(None)
    }
}
