//! The grammar's rules, with each answer remembered.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::labels::{Labels, follow};
use crate::category::Category;
use crate::gcg::Rules;

/// Past this many pairs of categories the memory starts afresh, so that it stays small over any corpus.
const MAX_PAIRS: usize = 400_000;

/// A phrase's category, with the classes of its local and its non-local part.
#[derive(Clone, Copy)]
pub struct Parent {
    pub category: Category,
    pub local: u32,
    pub non_local: u32,
}

#[derive(Default)]
pub struct Memo {
    parents: FxHashMap<(Category, Category), SmallVec<[Parent; 1]>>,
    tops: FxHashMap<(Category, bool, usize), Option<Category>>,
}

impl Memo {
    /// What two neighbours can make. Needs are not piled up in ways that the training data never showed.
    #[inline]
    pub fn parents(&mut self, rules: &Rules, labels: &Labels, left: Category, right: Category) -> &[Parent] {
        let parent = |(_, category)| {
            let [local, non_local] = labels.category_classes(category).map(|class| class as u32);
            (non_local > 0).then_some(Parent { category, local, non_local })
        };
        self.parents
            .entry((left, right))
            .or_insert_with(|| rules.binary(left, right).into_iter().filter_map(parent).collect())
    }

    /// The category at the top of a chain, given the chain's class and its steps.
    #[inline]
    pub fn top(&mut self, rules: &Rules, bottom: Category, class: (bool, usize), chain: &str) -> Option<Category> {
        if chain.is_empty() {
            return Some(bottom);
        }
        *self.tops.entry((bottom, class.0, class.1)).or_insert_with(|| follow(rules, bottom, chain)?.pop())
    }

    pub fn trim(&mut self) {
        if self.parents.len() + self.tops.len() > MAX_PAIRS {
            *self = Self::default();
        }
    }
}
