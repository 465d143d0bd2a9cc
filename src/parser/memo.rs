//! The grammar's rules, with each answer remembered in tables of numbered categories.

use rustc_hash::FxHashMap;

use super::labels::{Labels, steps_from};
use crate::category::Category;
use crate::gcg::Rules;

/// Past this many categories the memory starts afresh, so that it stays small over any corpus.
const MAX_CATEGORIES: usize = 4000;
const UNKNOWN: u32 = u32::MAX;

/// A category's number in one [`Memo`].
pub type Id = u32;

/// A phrase's category, with the classes of its local and its non-local part.
#[derive(Clone, Copy)]
pub struct Parent {
    pub id: Id,
    pub local: u32,
    pub non_local: u32,
}

struct Entry {
    category: Category,
    classes: [usize; 2],
    /// By the right neighbour: a place in the memo's lists of parents.
    parents: Vec<u32>,
    steps: Option<Vec<(String, Category)>>,
}

pub struct Memo {
    ids: FxHashMap<Category, Id>,
    entries: Vec<Entry>,
    /// The first list is the empty one, which most pairs have.
    parents: Vec<Vec<Parent>>,
    tops: FxHashMap<(Id, bool, u32), Option<Id>>,
}

impl Default for Memo {
    fn default() -> Self {
        Self { ids: FxHashMap::default(), entries: Vec::new(), parents: vec![Vec::new()], tops: FxHashMap::default() }
    }
}

impl Memo {
    pub fn id(&mut self, labels: &Labels, category: Category) -> Id {
        *self.ids.entry(category).or_insert_with(|| {
            let classes = labels.category_classes(category);
            self.entries.push(Entry { category, classes, parents: Vec::new(), steps: None });
            self.entries.len() as Id - 1
        })
    }

    pub fn category(&self, id: Id) -> Category {
        self.entries[id as usize].category
    }

    /// What two neighbours can make. Needs are not piled up in ways that the training data never showed.
    #[inline]
    pub fn parents(&mut self, rules: &Rules, labels: &Labels, left: Id, right: Id) -> &[Parent] {
        let place = match self.entries[left as usize].parents.get(right as usize) {
            Some(&place) if place != UNKNOWN => place,
            _ => self.infer(rules, labels, left, right),
        };
        &self.parents[place as usize]
    }

    #[cold]
    fn infer(&mut self, rules: &Rules, labels: &Labels, left: Id, right: Id) -> u32 {
        let mut parents = Vec::new();
        for (_, category) in rules.binary(self.category(left), self.category(right)) {
            let id = self.id(labels, category);
            let [local, non_local] = self.entries[id as usize].classes.map(|class| class as u32);
            parents.extend((non_local > 0).then_some(Parent { id, local, non_local }));
        }
        let place = if parents.is_empty() { 0 } else { self.parents.len() as u32 };
        self.parents.extend((place > 0).then_some(parents));
        let row = &mut self.entries[left as usize].parents;
        row.resize(row.len().max(right as usize + 1), UNKNOWN);
        row[right as usize] = place;
        place
    }

    /// What a named unary step makes of a category, if the grammar allows it there.
    pub fn step(&mut self, rules: &Rules, labels: &Labels, from: Id, name: &str) -> Option<Id> {
        let Entry { category, steps, .. } = &mut self.entries[from as usize];
        let result = steps.get_or_insert_with(|| steps_from(rules, *category)).iter().find(|step| step.0 == name)?.1;
        Some(self.id(labels, result))
    }

    /// The category at the top of the word's or phrase's chain of this class.
    #[inline]
    pub fn top(&mut self, rules: &Rules, labels: &Labels, bottom: Id, is_word: bool, class: u32) -> Option<Id> {
        self.tops.get(&(bottom, is_word, class)).copied().unwrap_or_else(|| {
            let top = labels.steps(is_word, class).try_fold(bottom, |from, name| self.step(rules, labels, from, name));
            self.tops.insert((bottom, is_word, class), top);
            top
        })
    }

    pub fn trim(&mut self) {
        if self.entries.len() > MAX_CATEGORIES {
            *self = Self::default();
        }
    }
}
