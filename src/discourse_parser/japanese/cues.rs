//! What the builder knows of Japanese. `grammars/japanese-discourse.toml` explains each field.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer, de};

use super::relations::ClauseRules;
use crate::corpus;

/// Read other ones than the built-in with [`corpus::from_toml`].
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub(super) noun: Expression,
    pub(super) content_word: Expression,
    pub(super) empty_words: Vec<String>,
    pub(super) topic_marker: Expression,
    pub(super) negation: Expression,
    pub(super) lead_in: Expression,
    pub(super) relations: Relations,
    pub(super) points: Points,
    pub(super) cues: Vec<Cue>,
    clauses: Option<ClauseRules>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Relations {
    pub initial: String,
    pub detail: String,
    pub contrast: String,
    pub topic_chain: String,
    pub focus_chain: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Points {
    pub step: f32,
    pub closed: f32,
    pub shared_words: f32,
    pub topic_chain: f32,
    pub focus_chain: f32,
    pub chain_under_cue: f32,
    pub alike: f32,
    pub likeness: f32,
    pub temperature: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cue {
    /// Without one, the sentence is parallel to the earlier one and takes its head and relation.
    pub relation: Option<String>,
    pub sentence: Expression,
    earlier: Option<Expression>,
    earlier_relation: Option<String>,
    reach: Option<usize>,
    pub points: f32,
    #[serde(default)]
    pub likeness: f32,
}

impl Cue {
    /// Whether it can point at an earlier sentence that was attached by this relation.
    pub fn fits(&self, text: &str, relation: &str, distance: usize) -> bool {
        self.reach.is_none_or(|reach| distance <= reach)
            && self.earlier_relation.as_ref().is_none_or(|wanted| wanted == relation)
            && self.earlier.as_ref().is_none_or(|earlier| earlier.is_match(text))
    }
}

#[derive(Debug)]
pub(super) struct Expression(Regex);

impl Expression {
    pub fn is_match(&self, text: &str) -> bool {
        self.0.is_match(text)
    }
}

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Regex::new(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

impl Cues {
    /// A copy of the file that leaves them out has the built-in ones.
    pub(super) fn clause_rules(&self) -> &ClauseRules {
        self.clauses.as_ref().unwrap_or_else(|| Self::built_in().clause_rules())
    }

    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Cues> = LazyLock::new(|| {
            let text = include_str!("../../../grammars/japanese-discourse.toml");
            corpus::from_toml("japanese-discourse.toml", text).expect("the built-in cues load")
        });
        &BUILT_IN
    }
}
