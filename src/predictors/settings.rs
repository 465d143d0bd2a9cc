//! What the predictors need to know about the language.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::category::{Category, Need, Operator};

/// The categories and words that count as referents, pronouns and punctuation.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub(super) noun: Category,
    pub(super) determiner: Category,
    pub(super) predicate: Category,
    pub(super) conjunction: Category,
    pub(super) relative_clauses: Vec<Category>,
    finite: Vec<Category>,
    non_finite: Vec<Category>,
    pub(super) inverted: Category,
    pronouns: Vec<String>,
    punctuation: String,
    brackets: Vec<String>,
}

/// How much a verb weighs as a discourse referent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verbs {
    /// A finite verb weighs 1, and any other nothing.
    Light,
    /// A finite verb weighs 2, and any other 1.
    Heavy,
}

impl Settings {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Settings> = LazyLock::new(|| {
            toml::from_str(include_str!("../../grammars/english-predictors.toml")).expect("the built-in file is valid")
        });
        &ENGLISH
    }

    /// The weight of a word that is no pronoun.
    pub(super) fn referents(&self, category: Category, verbs: Verbs) -> usize {
        let (primitive, extra) = (category.primitive(), usize::from(verbs == Verbs::Heavy));
        match primitive {
            _ if self.finite.contains(&primitive) => 1 + extra,
            _ if self.non_finite.contains(&primitive) => extra,
            _ => usize::from(primitive == self.noun && category != self.determiner),
        }
    }

    /// Whether the word is spelt as a pronoun is, by some test of sameness.
    pub(super) fn is_pronoun(&self, word: &str, is_same: fn(&str, &str) -> bool) -> bool {
        self.pronouns.iter().any(|pronoun| is_same(pronoun, word))
    }

    pub(super) fn is_punctuation(&self, word: &str) -> bool {
        word.chars().all(|c| self.punctuation.contains(c)) || self.brackets.iter().any(|bracket| bracket == word)
    }

    /// Whether a category, or an operand in it, needs a noun phrase by this operator.
    pub(super) fn mentions_noun(&self, category: Category, operator: Operator) -> bool {
        mentions(category, &|need| need == Need { operator, operand: self.noun })
    }
}

/// Whether a need at any depth of a category passes a test. modelblocks searches the spelling of a label.
pub fn mentions(category: Category, is_wanted: &impl Fn(Need) -> bool) -> bool {
    category.needs().iter().any(|&need| is_wanted(need) || mentions(need.operand, is_wanted))
}
