//! The word lists that tokens and sentences are cut by.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lexicon {
    pub titles: Words,
    pub abbreviations: Words,
    #[serde(default)]
    pub languages: Words,
    pub before_numbers: Words,
    pub starters: Words,
    #[serde(default)]
    pub casual_starters: Words,
    #[serde(default)]
    pub replies: Words,
    #[serde(default)]
    pub linkers: Words,
    pub reporting_verbs: Words,
    pub clitics: Words,
    pub fusions: Fusions,
    pub elisions: Words,
}

#[derive(Debug, Default, Deserialize)]
#[serde(from = "String")]
pub(super) struct Words {
    entries: Vec<String>,
    forms: FxHashSet<String>,
}

impl From<String> for Words {
    fn from(list: String) -> Self {
        let capitalised = |word: &str| {
            let (first, rest) = word.split_at(word.ceil_char_boundary(1 + usize::from(word.starts_with('\''))));
            first.to_uppercase() + rest
        };
        let entries: Vec<_> = list.split_whitespace().map(str::to_owned).collect();
        let forms = entries.iter().flat_map(|word| [word.clone(), capitalised(word), word.to_uppercase()]).collect();
        Self { entries, forms }
    }
}

impl Words {
    pub fn contains(&self, word: &str) -> bool {
        self.forms.contains(word)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(String::as_str)
    }
}

/// Each fused word in lower case, with its second half.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub(super) struct Fusions(FxHashMap<String, String>);

impl From<String> for Fusions {
    fn from(list: String) -> Self {
        let halves = list.split_whitespace().filter_map(|fusion| fusion.split_once('|'));
        Self(halves.map(|(first, last)| ([first, last].concat().to_lowercase(), last.to_owned())).collect())
    }
}

impl Fusions {
    pub fn second_half(&self, word: &str) -> Option<&str> {
        // "IM" is an abbreviation, where "DONT" is a word in capitals.
        let is_abbreviation = word.len() <= 3 && !word.contains(char::is_lowercase);
        self.0.get(&word.to_lowercase()).filter(|_| !is_abbreviation).map(String::as_str)
    }
}
