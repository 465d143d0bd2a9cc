//! The patterns of `grammars/conditions/english-syntax.toml`.

use std::collections::BTreeMap;

use regex::{Regex, RegexSet};
use serde::Deserialize;

use crate::condition::Kind;
use crate::corpus::{self, Error, Location};
use crate::pattern::Pattern;

pub struct Rules {
    event: Regex,
    no_event: Regex,
    pub(super) phrases: Vec<PhrasePattern>,
    pub(super) relations: Regex,
    kinds: Table<Kind>,
    evidence: Table<f32>,
    pub(super) carry: Carry<Regex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    event: String,
    no_event: String,
    phrases: Vec<PhrasePattern>,
    relations: String,
    kinds: Vec<(Kind, String)>,
    evidence: Vec<(f32, String)>,
    carry: Carry<String>,
    words: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Carry<T> {
    pub anaphor: T,
    pub sequel: T,
    pub lasting: T,
    pub contrast: T,
    pub share: f32,
}

/// A Tregex pattern, with the indices of its two names.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct PhrasePattern {
    pub pattern: Pattern,
    pub phrase: usize,
    pub verb: usize,
}

impl TryFrom<String> for PhrasePattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let pattern = Pattern::new(&text).map_err(|error| error.to_string())?;
        let index = |name| pattern.name_index(name).ok_or(format!("the pattern must name a node `={name}`"));
        Ok(Self { phrase: index("phrase")?, verb: index("verb")?, pattern })
    }
}

/// Values, each for the texts that match its pattern.
struct Table<T> {
    values: Vec<T>,
    patterns: RegexSet,
}

impl<T: Copy> Table<T> {
    fn new(rows: &[(T, String)], expand: impl Fn(&str) -> String) -> Result<Self, regex::Error> {
        let patterns = RegexSet::new(rows.iter().map(|(_, pattern)| expand(pattern)))?;
        Ok(Self { values: rows.iter().map(|&(value, _)| value).collect(), patterns })
    }

    fn matches(&self, text: &str) -> impl Iterator<Item = T> {
        self.patterns.matches(text).into_iter().map(|row| self.values[row])
    }
}

impl Rules {
    pub fn built_in() -> Self {
        let source = include_str!("../../../../grammars/conditions/english-syntax.toml");
        Self::from_toml("<built-in>", source).expect("the built-in rules load")
    }

    pub fn from_toml(file: &str, source: &str) -> Result<Self, Error> {
        let Written { event, no_event, phrases, relations, kinds, evidence, carry, words } =
            corpus::from_toml(file, source)?;
        let with_list = |pattern: String, (name, list): (&String, &String)| {
            let any = Vec::from_iter(list.split_whitespace()).join("|");
            pattern.replace(&format!("{{{name}}}"), &format!("(?:{any})"))
        };
        let expand = |pattern: &str| words.iter().fold(pattern.to_owned(), with_list);
        let regex = |pattern: &str| Regex::new(&expand(pattern));
        let compile = || {
            Ok(Self {
                event: regex(&event)?,
                no_event: regex(&no_event)?,
                phrases,
                relations: regex(&relations)?,
                kinds: Table::new(&kinds, expand)?,
                evidence: Table::new(&evidence, expand)?,
                carry: Carry {
                    anaphor: regex(&carry.anaphor)?,
                    sequel: regex(&carry.sequel)?,
                    lasting: regex(&carry.lasting)?,
                    contrast: regex(&carry.contrast)?,
                    share: carry.share.clamp(0.0, 1.0),
                },
            })
        };
        compile().map_err(|error: regex::Error| Location::file(file).error(error))
    }

    pub(super) fn is_event(&self, word: &str) -> bool {
        self.event.is_match(word) && !self.no_event.is_match(word)
    }

    /// The kind of a candidate and the probability of its link.
    pub(super) fn judge(&self, candidate: &str) -> Option<(Kind, f32)> {
        let kind = self.kinds.matches(candidate).next()?;
        let log_odds: f32 = self.evidence.matches(candidate).sum();
        Some((kind, 1.0 / (1.0 + (-log_odds).exp())))
    }
}
