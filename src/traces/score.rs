//! Brackets, tags and function tags across styles, and empty elements by the measure of Johnson (2002).

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::penn;
use crate::rewrite::Script;
use crate::score::{Counts, Measures};
use crate::tree::{Label, NodeId, Tree, basic_category};

/// What is scored, in the form of `grammars/penn/scoring.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    punctuation: Vec<String>,
    unscored: Vec<String>,
    function_tags: Vec<String>,
    traces: Vec<String>,
    same: FxHashMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tree {tree} has {gold} words in the reference and {test} in the other")]
pub struct DifferentWords {
    tree: usize,
    gold: usize,
    test: usize,
}

/// A label with the start and end of its words.
type Span<'a> = (&'a str, usize, usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Empty<'a> {
    kind: &'a str,
    place: Span<'a>,
    antecedent: Option<Span<'a>>,
}

#[derive(Default)]
struct Items<'a> {
    brackets: Vec<Span<'a>>,
    tags: Vec<Span<'a>>,
    function_tags: Vec<Span<'a>>,
    empties: Vec<Empty<'a>>,
}

impl Scoring {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Scoring> = LazyLock::new(|| {
            toml::from_str(include_str!("../../grammars/penn/scoring.toml")).expect("the built-in settings are valid")
        });
        &ENGLISH
    }

    /// Scores each test tree against the reference tree that it is paired with.
    pub fn compare<'a>(
        &self,
        pairs: impl IntoIterator<Item = (&'a Tree, &'a Tree)>,
    ) -> Result<Measures, DifferentWords> {
        let mut names = ["brackets", "tags", "function tags"].map(str::to_owned).to_vec();
        for kind in ["empty elements"].into_iter().chain(self.traces.iter().map(String::as_str)) {
            names.extend([kind.to_owned(), format!("{kind} with antecedents")]);
        }
        let mut totals = vec![Counts::default(); names.len()];
        for (number, (gold, test)) in (1..).zip(pairs) {
            let [gold, test] = [gold, test].map(standardised);
            let is_kept: Vec<_> = tags(&gold).map(|tag| !self.punctuation.iter().any(|mark| mark == tag)).collect();
            if tags(&test).count() != is_kept.len() {
                return Err(DifferentWords { tree: number, gold: is_kept.len(), test: tags(&test).count() });
            }
            let counts = self.count(self.items(&gold, &is_kept), self.items(&test, &is_kept));
            totals.iter_mut().zip(counts).for_each(|(total, counts)| *total += counts);
        }
        Ok(names.into_iter().zip(totals).collect())
    }

    fn count(&self, gold: Items, test: Items) -> Vec<Counts> {
        let mut counts = vec![
            Counts::between(gold.brackets, test.brackets),
            Counts::between(gold.tags, test.tags),
            Counts::between(gold.function_tags, test.function_tags),
        ];
        for kind in [None].into_iter().chain(self.traces.iter().map(Some)) {
            for has_antecedents in [false, true] {
                let [gold, test] = [&gold.empties, &test.empties].map(|all| {
                    let chosen = all.iter().filter(|empty| kind.is_none_or(|kind| kind == empty.kind));
                    chosen.map(|&it| Empty { antecedent: it.antecedent.filter(|_| has_antecedents), ..it }).collect()
                });
                counts.push(Counts::between(gold, test));
            }
        }
        counts
    }

    fn items<'a>(&'a self, tree: &'a Tree, is_kept: &[bool]) -> Items<'a> {
        let mut is_counted = vec![false; tree.arena_len()];
        penn::word_nodes(tree, tree.root()).zip(is_kept).for_each(|(word, &kept)| is_counted[word.index()] = kept);
        let spans = tree.spans(|leaf| is_counted[leaf.index()]);
        let span = |node: NodeId| {
            let (category, (start, end)) = (basic_category(tree.label(node)), spans[node.index()]);
            (self.same.get(category).map_or(category, String::as_str), start, end)
        };
        let nodes = || tree.preorder(tree.root()).filter(|&node| !tree.is_leaf(node));
        let mut items = Items::default();
        for node in nodes().filter(|&node| !penn::is_wrapper(tree.label(node))) {
            let (own @ (category, start, end), word) = (span(node), tree.first_child(node).unwrap_or(node));
            if tree.is_preterminal(node) && penn::is_empty_element(tree, word) {
                let trace = Label::new(tree.label(word));
                let is_antecedent = |&other: &NodeId| Label::new(tree.label(other)).index() == trace.index();
                let antecedent = trace.index().and_then(|_| nodes().find(is_antecedent)).map(span);
                let phrase = tree.parent(node).filter(|&parent| tree.only_child(parent).is_some());
                items.empties.push(Empty { kind: trace.category(), place: phrase.map_or(own, span), antecedent });
            } else if start < end && tree.is_preterminal(node) {
                items.tags.push(own);
            } else if start < end && !self.unscored.iter().any(|unscored| unscored == category) {
                items.brackets.push(own);
                let tags =
                    Label::new(tree.label(node)).tags().filter(|tag| self.function_tags.iter().any(|it| it == tag));
                items.function_tags.extend(tags.map(|tag| (tag, start, end)));
            }
        }
        items
    }
}

fn tags(tree: &Tree) -> impl Iterator<Item = &str> {
    penn::word_nodes(tree, tree.root()).map(|word| tree.parent(word).map_or("", |tag| tree.label(tag)))
}

/// With its traces spelt as every other treebank's are.
fn standardised(tree: &Tree) -> Tree {
    static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::built_in("standardise-traces", &[]));
    let mut copy = tree.clone();
    if SCRIPT.apply(&mut copy).is_ok() { copy } else { tree.clone() }
}
