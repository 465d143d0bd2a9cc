//! An annotation guideline's splitting rules, as patterns over parsed sentences.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::gcg::Grammar;
use crate::pattern::{Budget, Exhausted, Pattern};
use crate::tree::{NodeId, Tree};
use crate::{corpus, penn};

/// The rules of `grammars/english-units.toml`. Read other ones with [`corpus::from_toml`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guideline {
    /// Words that go with the unit after them, in lower case. Other punctuation goes with the unit before.
    openers: Vec<String>,
    rules: Vec<Rule>,
    #[serde(default)]
    exceptions: Vec<Rule>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    name: String,
    /// Sentences with `|` between their units, which the tests check.
    #[serde(default, rename = "examples")]
    _examples: Vec<String>,
    #[serde(default)]
    penn: Vec<Described>,
    #[serde(default)]
    gcg: Vec<Described>,
}

#[derive(Debug)]
struct Described(Pattern);

impl<'de> Deserialize<'de> for Described {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Pattern::new(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

/// A word at which a unit starts, or at which an exception forbids that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Start {
    pub word: usize,
    /// `sentence`, a rule's or an exception's name, or `after NAME` where an embedded unit has ended.
    pub rule: String,
}

/// A sentence divided by the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Division {
    pub words: Vec<String>,
    pub starts: Vec<Start>,
    pub exceptions: Vec<Start>,
}

impl Division {
    /// The text of each unit, and what started it.
    pub fn units(&self) -> impl Iterator<Item = (String, &str)> {
        let ends = self.starts.iter().skip(1).map(|start| start.word).chain([self.words.len()]);
        self.starts.iter().zip(ends).map(|(start, end)| (self.words[start.word..end].join(" "), &*start.rule))
    }
}

impl Guideline {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Guideline> = LazyLock::new(|| {
            let text = include_str!("../../grammars/english-units.toml");
            corpus::from_toml("english-units.toml", text).expect("the built-in rules load")
        });
        &ENGLISH
    }

    /// Divides a Penn tree or a derivation. A phrase that a rule matches, and no exception does, is set apart.
    pub fn divide(&self, tree: &Tree) -> Result<Division, Exhausted> {
        let mut is_word = vec![false; tree.arena_len()];
        penn::word_nodes(tree, tree.root()).for_each(|node| is_word[node.index()] = true);
        let spans = tree.spans(|node| is_word[node.index()]);
        let words: Vec<String> = penn::words(tree).map(|word| penn::unescape(word).into_owned()).collect();
        let (is_derivation, mut budget) = (Grammar::english().is_derivation(tree), Budget::default());

        let (mut starts, mut ends, mut exceptions) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for node in tree.preorder(tree.root()).filter(|&node| !tree.is_leaf(node)) {
            let (start, end) = spans[node.index()];
            if !words[start..end].iter().any(|word| self.is_content(word)) {
                continue;
            }
            let mut first_match = |rules| first_match(rules, tree, node, is_derivation, &mut budget);
            if let Some(name) = first_match(&self.exceptions)? {
                exceptions.entry(self.edge(&words, start)).or_insert(name.to_owned());
            } else if let Some(name) = first_match(&self.rules)? {
                starts.entry(self.edge(&words, start)).or_insert(name.to_owned());
                ends.entry(self.edge(&words, end)).or_insert_with(|| format!("after {name}"));
            }
        }

        ends.extend(starts);
        let mut kept = Vec::from_iter((!words.is_empty()).then(|| Start { word: 0, rule: "sentence".to_owned() }));
        let has_content = |range: Range<usize>| words[range].iter().any(|word| self.is_content(word));
        for (word, rule) in ends {
            if kept.last().is_some_and(|last| has_content(last.word..word)) && has_content(word..words.len()) {
                kept.push(Start { word, rule });
            }
        }
        exceptions.retain(|word, _| kept.iter().all(|start| start.word != *word));
        let exceptions = exceptions.into_iter().map(|(word, rule)| Start { word, rule }).collect();
        Ok(Division { words, starts: kept, exceptions })
    }

    fn is_opener(&self, word: &str) -> bool {
        self.openers.iter().any(|opener| opener.eq_ignore_ascii_case(word))
    }

    fn is_content(&self, word: &str) -> bool {
        word.contains(char::is_alphanumeric) && !self.is_opener(word)
    }

    /// Moves a phrase's edge past the punctuation that closes what precedes, and back over the words that open.
    fn edge(&self, words: &[String], mut at: usize) -> usize {
        at += words[at..].iter().take_while(|word| !self.is_content(word) && !self.is_opener(word)).count();
        at - words[..at].iter().rev().take_while(|word| self.is_opener(word)).count()
    }
}

fn first_match<'a>(
    rules: &'a [Rule],
    tree: &Tree,
    node: NodeId,
    is_derivation: bool,
    budget: &mut Budget,
) -> Result<Option<&'a str>, Exhausted> {
    for rule in rules {
        for Described(pattern) in if is_derivation { &rule.gcg } else { &rule.penn } {
            if pattern.is_match_at(tree, node, budget)? {
                return Ok(Some(&rule.name));
            }
        }
    }
    Ok(None)
}
