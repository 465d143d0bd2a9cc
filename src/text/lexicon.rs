//! The word lists that tokens and sentences are cut by.

use rustc_hash::FxHashSet;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lexicon {
    pub titles: Words,
    pub abbreviations: Words,
    pub before_numbers: Words,
    pub starters: Words,
    pub reporting_verbs: Words,
    pub clitics: Words,
    pub fusions: Words,
    pub elisions: Words,
}

#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub(super) struct Words {
    entries: Vec<String>,
    forms: FxHashSet<String>,
}

impl From<String> for Words {
    fn from(list: String) -> Self {
        let capitalised = |word: &str| {
            let (first, rest) = word.split_at(word.ceil_char_boundary(1));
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
