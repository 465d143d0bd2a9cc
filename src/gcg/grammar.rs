//! A language's grammar, loaded from a folder of data files.

use std::sync::LazyLock;

use super::lexicon::Lexicon;
use super::{Fault, Graph, Rules, reading};
use crate::corpus::{Error, Location};
use crate::tree::Tree;

pub struct Grammar {
    rules: Rules,
    lexicon: Lexicon,
}

fn from_toml<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    let locate = |error: &toml::de::Error| Location::in_text(name, text, error.span().unwrap_or_default().start);
    toml::from_str(text).map_err(|error| locate(&error).error(error.message()))
}

impl Grammar {
    /// The built-in grammar of English.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Grammar> = LazyLock::new(|| {
            let text = include_str!("../../grammars/english/rules.toml");
            Grammar { rules: from_toml("rules.toml", text).unwrap(), lexicon: from_toml("rules.toml", text).unwrap() }
        });
        &ENGLISH
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Reads the dependencies off a derivation.
    pub fn dependencies(&self, derivation: &Tree) -> Result<Graph, Fault> {
        let typing = self.rules.check(derivation);
        match typing.faults.first() {
            Some(fault) => Err(fault.clone()),
            None => Ok(reading::read(&self.rules, &self.lexicon, derivation, &typing)),
        }
    }
}
