//! What the network chooses among, and a derivation taken apart into such choices.
//!
//! A derivation is a binary tree with a chain of unary steps, often empty, above each word and each phrase. A word is
//! labelled with its category and its chain. A phrase's category is labelled in two parts, local and non-local, so
//! that what is learnt about a gap in one kind of phrase holds for all.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::category::{Category, Need};
use crate::gcg::{Rule, Rules};
use crate::tree::Tree;

/// A word or a binary step, with the unary steps above it.
#[derive(Clone, Debug, PartialEq)]
pub struct Constituent {
    pub start: usize,
    pub end: usize,
    /// The category below the unary steps.
    pub category: Category,
    /// The names of those steps, lowest first, separated by spaces.
    pub chain: String,
}

impl Constituent {
    /// The constituents of a derivation, children first, or nothing unless it is whole and well typed.
    pub fn all_in(rules: &Rules, derivation: &Tree) -> Option<Vec<Self>> {
        let typing = rules.check(derivation);
        let &[root] = &typing.pieces[..] else { return None };
        if !typing.faults.is_empty() || typing.category(root) != Some(rules.root) {
            return None;
        }
        let spans = derivation.spans(|_| true);
        let mut constituents: Vec<Self> = Vec::new();
        for node in derivation.postorder(root) {
            let Some(category) = typing.category(node) else { continue };
            match typing.rule(node).filter(|_| derivation.only_child(node).is_some()) {
                Some(rule) => {
                    let chain = &mut constituents.last_mut()?.chain;
                    *chain += if chain.is_empty() { "" } else { " " };
                    *chain += &step_name(rules, rule);
                }
                None => {
                    let (start, end) = spans[node.index()];
                    constituents.push(Self { start, end, category, chain: String::new() });
                }
            }
        }
        Some(constituents)
    }

    pub fn is_word(&self) -> bool {
        self.end - self.start == 1
    }
}

/// Names a unary step whatever category it starts from.
fn step_name(rules: &Rules, rule: Rule) -> String {
    match rule {
        Rule::ArgumentGap(need) => format!("argument{}", spell(&[need])),
        Rule::ModifierGap(need) => format!("modifier{}", spell(&[need])),
        _ => rules.name(rule).to_owned(),
    }
}

/// The unary steps that a category allows, each with its name and its result.
pub(super) fn steps_from(rules: &Rules, category: Category) -> Vec<(String, Category)> {
    rules.unary(category).into_iter().map(|(rule, result)| (step_name(rules, rule), result)).collect()
}

fn spell(needs: &[Need]) -> String {
    let spell_one = |&Need { operator, operand }: &Need| match operand.needs() {
        [] => format!("-{}{operand}", operator.letter()),
        _ => format!("-{}{{{operand}}}", operator.letter()),
    };
    needs.iter().map(spell_one).collect()
}

/// The values of one label. Each has a class; class 0 stands for all values that were too rare to get one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<T>", into = "Vec<T>")]
pub struct Inventory<T: Clone + Eq + Hash> {
    values: Vec<T>,
    classes: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> From<Vec<T>> for Inventory<T> {
    fn from(values: Vec<T>) -> Self {
        Self { classes: values.iter().cloned().zip(1..).collect(), values }
    }
}

impl<T: Clone + Eq + Hash> From<Inventory<T>> for Vec<T> {
    fn from(inventory: Inventory<T>) -> Self {
        inventory.values
    }
}

impl<T: Clone + Ord + Hash> Inventory<T> {
    fn of(occurrences: impl Iterator<Item = T>) -> Self {
        /// A value gets a class if it makes up this share of the occurrences, so in a small treebank all do.
        const ONE_IN: usize = 500_000;
        let mut counts: FxHashMap<T, usize> = FxHashMap::default();
        occurrences.for_each(|value| *counts.entry(value).or_default() += 1);
        let least = counts.values().sum::<usize>() / ONE_IN;
        let mut values: Vec<T> = counts.into_iter().filter(|&(_, n)| n > least).map(|(value, _)| value).collect();
        values.sort_unstable();
        values.into()
    }

    /// Adds the values of another inventory.
    fn merge(&mut self, other: &Self) {
        let values: BTreeSet<_> = self.values.iter().chain(&other.values).cloned().collect();
        *self = Vec::from_iter(values).into();
    }

    /// A name for each class, which no class of another label has.
    fn names(&self, label: &str) -> Vec<String>
    where
        T: Display,
    {
        [label.to_owned()].into_iter().chain(self.values.iter().map(|value| format!("{label} {value}"))).collect()
    }

    pub fn n_classes(&self) -> usize {
        self.values.len() + 1
    }

    pub fn class(&self, value: &T) -> usize {
        self.classes.get(value).copied().unwrap_or(0)
    }

    pub fn value(&self, class: usize) -> Option<&T> {
        self.values.get(class.checked_sub(1)?)
    }
}

/// The labels that a model knows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labels {
    pub lexical: Inventory<Category>,
    pub local: Inventory<Category>,
    pub non_local: Inventory<String>,
    pub word_chains: Inventory<String>,
    pub phrase_chains: Inventory<String>,
}

impl Labels {
    pub fn of<'a>(constituents: impl Iterator<Item = &'a Constituent> + Clone) -> Self {
        let words = constituents.clone().filter(|constituent| constituent.is_word());
        let phrases = constituents.filter(|constituent| !constituent.is_word());
        Self {
            lexical: Inventory::of(words.clone().map(|word| word.category)),
            local: Inventory::of(phrases.clone().map(|phrase| phrase.category.local())),
            non_local: Inventory::of(phrases.clone().map(|phrase| spell(phrase.category.non_local_needs()))),
            word_chains: Inventory::of(words.map(|word| word.chain.clone())),
            phrase_chains: Inventory::of(phrases.map(|phrase| phrase.chain.clone())),
        }
    }

    /// Adds the labels of an earlier model.
    pub(super) fn merge(&mut self, earlier: &Self) {
        self.lexical.merge(&earlier.lexical);
        self.local.merge(&earlier.local);
        self.non_local.merge(&earlier.non_local);
        self.word_chains.merge(&earlier.word_chains);
        self.phrase_chains.merge(&earlier.phrase_chains);
    }

    /// What each logit of a word stands for.
    pub(super) fn word_outputs(&self) -> Vec<String> {
        [self.lexical.names("category"), self.word_chains.names("chain")].concat()
    }

    /// What each logit of a phrase stands for.
    pub(super) fn phrase_outputs(&self) -> Vec<String> {
        [self.local.names("local"), self.non_local.names("non-local"), self.phrase_chains.names("chain")].concat()
    }

    /// The number of classes of each of a word's labels: category and chain.
    pub fn word_sizes(&self) -> [usize; 2] {
        [self.lexical.n_classes(), self.word_chains.n_classes()]
    }

    /// The same for a phrase: local part, non-local part and chain.
    pub fn phrase_sizes(&self) -> [usize; 3] {
        [self.local.n_classes(), self.non_local.n_classes(), self.phrase_chains.n_classes()]
    }

    pub fn word_classes(&self, word: &Constituent) -> [usize; 2] {
        [self.lexical.class(&word.category), self.word_chains.class(&word.chain)]
    }

    pub fn phrase_classes(&self, phrase: &Constituent) -> [usize; 3] {
        let [local, non_local] = self.category_classes(phrase.category);
        [local, non_local, self.phrase_chains.class(&phrase.chain)]
    }

    /// The names of the steps in a word's or a phrase's chain, lowest first.
    pub(super) fn steps(&self, is_word: bool, class: u32) -> impl Iterator<Item = &str> {
        let chains = if is_word { &self.word_chains } else { &self.phrase_chains };
        chains.value(class as usize).into_iter().flat_map(|chain| chain.split_ascii_whitespace())
    }

    pub(super) fn category_classes(&self, category: Category) -> [usize; 2] {
        [self.local.class(&category.local()), self.non_local.class(&spell(category.non_local_needs()))]
    }
}
