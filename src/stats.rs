//! What a corpus of Penn trees or derivations is made of.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::corpus::{Corpus, Error};
use crate::penn::{self, Reader};
use crate::tree::{Label, NodeId, Step, Tree};

/// How often each text occurs. As JSON it is an object, commonest first.
#[derive(Clone, Debug, Default)]
pub struct Tally(FxHashMap<Box<str>, usize>);

impl Tally {
    pub fn add(&mut self, text: &str) {
        match self.0.get_mut(text) {
            Some(count) => *count += 1,
            None => drop(self.0.insert(text.into(), 1)),
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(text, count)| *self.0.entry(text).or_default() += count);
    }

    /// Commonest first, and then in byte order.
    pub fn ranked(&self) -> Vec<(&str, usize)> {
        let mut rows: Vec<_> = self.0.iter().map(|(text, &count)| (&**text, count)).collect();
        rows.sort_unstable_by_key(|&(text, count)| (std::cmp::Reverse(count), text));
        rows
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.ranked())
    }
}

/// A number that each tree has.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub max: usize,
    #[serde(skip)]
    total: usize,
}

impl Spread {
    fn merge(&mut self, total: usize, max: usize, n_trees: usize) {
        self.total += total;
        self.max = self.max.max(max);
        self.mean = self.total as f64 / n_trees.max(1) as f64;
    }
}

/// Counts over a corpus. A root that only wraps the sentence is left out of all of them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Statistics {
    pub trees: usize,
    /// Words, without empty elements.
    pub tokens: usize,
    pub empty_elements: usize,
    /// Tokens in a tree.
    pub length: Spread,
    /// Labelled nodes on the longest path down a tree, the word's tag included.
    pub depth: Spread,
    /// The labels of phrases and tags as they are written.
    pub labels: Tally,
    /// The same without function tags and indices. A category of a derivation stays whole.
    pub categories: Tally,
    /// The categories directly over words: parts of speech, or lexical categories.
    pub tags: Tally,
    pub function_tags: Tally,
    /// A phrase's category with those of its children.
    pub rules: Tally,
    /// Empty elements without their indices.
    pub traces: Tally,
}

impl Statistics {
    /// Counts every tree that can be read, and gives `report` the errors.
    pub fn of_corpus(corpus: &Corpus, mut report: impl FnMut(Error)) -> Self {
        let count_chunk = |reader: &mut Reader| {
            let (mut part, mut errors) = (Self::default(), Vec::new());
            while let Some(read) = reader.advance() {
                errors.extend(read.map(|()| part.add(reader.tree())).err());
            }
            (part, errors)
        };
        let mut all = Self::default();
        let Ok(()) = penn::map_chunks(corpus, count_chunk, |counted| {
            let (part, errors) = counted.unwrap_or_else(|error| (Self::default(), vec![error]));
            all.merge(part);
            errors.into_iter().for_each(&mut report);
            Ok::<_, std::convert::Infallible>(())
        });
        all
    }

    /// The counts as text, with so many rows of each table.
    pub fn to_text(&self, n_rows: usize) -> String {
        let mut text = String::new();
        for (name, count) in [("trees", self.trees), ("tokens", self.tokens), ("empty elements", self.empty_elements)] {
            text += &format!("{name:<16}{count}\n");
        }
        for (name, spread) in [("length", self.length), ("depth", self.depth)] {
            text += &format!("{name:<16}mean {:.2}, max {}\n", spread.mean, spread.max);
        }
        let tables = [
            ("labels", &self.labels),
            ("categories", &self.categories),
            ("tags", &self.tags),
            ("function tags", &self.function_tags),
            ("rules", &self.rules),
            ("traces", &self.traces),
        ];
        for (name, tally) in tables.into_iter().filter(|(_, tally)| !tally.0.is_empty()) {
            text += &format!("\n{name} ({} distinct)\n", tally.0.len());
            text.extend(tally.ranked().iter().take(n_rows).map(|(label, count)| format!("{count:>9}  {label}\n")));
        }
        text
    }

    pub fn add(&mut self, tree: &Tree) {
        let is_wrapper = |node| node == tree.root() && penn::is_wrapper(tree.label(node));
        let (mut depth, mut max_depth, mut rule) = (0, 0, String::new());
        for step in tree.walk(tree.root()) {
            match step {
                Step::Enter(node) if tree.is_word(node) => self.add_leaf(tree, node),
                Step::Enter(node) if !is_wrapper(node) => {
                    depth += 1;
                    max_depth = max_depth.max(depth);
                    self.add_phrase(tree, node, &mut rule);
                }
                Step::Leave(node) if !tree.is_word(node) && !is_wrapper(node) => depth -= 1,
                _ => {}
            }
        }
        let length = penn::word_nodes(tree, tree.root()).count();
        self.trees += 1;
        self.tokens += length;
        self.length.merge(length, length, self.trees);
        self.depth.merge(max_depth, max_depth, self.trees);
    }

    fn add_leaf(&mut self, tree: &Tree, leaf: NodeId) {
        // In `(NP -NONE- *)` the first leaf is a tag that lost its brackets.
        if penn::is_empty_element(tree, leaf) && tree.label(leaf) != "-NONE-" {
            self.empty_elements += 1;
            self.traces.add(Label::new(tree.label(leaf)).category());
        }
    }

    fn add_phrase(&mut self, tree: &Tree, node: NodeId, rule: &mut String) {
        let label = tree.label(node);
        let own_category = category(label);
        self.labels.add(label);
        self.categories.add(own_category);
        if own_category.len() < label.len() {
            Label::new(label).tags().for_each(|tag| self.function_tags.add(tag));
        }
        if tree.is_preterminal(node) {
            return self.tags.add(own_category);
        }
        rule.clear();
        rule.extend([own_category, " ->"]);
        for child in tree.children(node) {
            rule.extend([" ", if tree.is_word(child) { tree.label(child) } else { category(tree.label(child)) }]);
        }
        self.rules.add(rule);
    }

    fn merge(&mut self, other: Self) {
        self.trees += other.trees;
        self.tokens += other.tokens;
        self.empty_elements += other.empty_elements;
        self.length.merge(other.length.total, other.length.max, self.trees);
        self.depth.merge(other.depth.total, other.depth.max, self.trees);
        self.labels.merge(other.labels);
        self.categories.merge(other.categories);
        self.tags.merge(other.tags);
        self.function_tags.merge(other.function_tags);
        self.rules.merge(other.rules);
        self.traces.merge(other.traces);
    }
}

/// In `V-aN` the hyphen brings an operator, which is a small letter before an operand; in `NP-SBJ` it brings a tag.
fn category(label: &str) -> &str {
    let stem = Label::new(label).category();
    match label.as_bytes()[stem.len()..] {
        [b'-', operator, operand, ..] if operator.is_ascii_lowercase() && !operand.is_ascii_lowercase() => label,
        _ => stem,
    }
}
