//! What the detector is told about a language, from `grammars/conditions/`.

use std::fmt::{self, Display};

use regex::{Regex, RegexSet};
use serde::{Deserialize, Serialize};

use crate::corpus::{self, Error, Location};
use crate::text::japanese::is_japanese;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Japanese,
    English,
}

impl Language {
    pub fn of(text: &str) -> Self {
        if is_japanese(text) { Self::Japanese } else { Self::English }
    }
}

impl Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

#[derive(Debug)]
pub struct Grammar {
    pub(super) source: String,
    pub(super) language: Language,
    pub(super) classes: Table,
    pub(super) verb: Regex,
    pub(super) alone: Regex,
    pub(super) function: RegexSet,
    pub(super) roles: Table,
    pub(super) main_roles: Vec<String>,
    pub(super) carry: Carry<Regex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    language: Language,
    classes: Vec<(String, String)>,
    verb: String,
    alone: String,
    function: Vec<String>,
    roles: Vec<(String, String)>,
    main_roles: Vec<String>,
    carry: Carry<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Carry<T> {
    pub anaphor: T,
    pub sequel: T,
    pub contrast: T,
}

/// Named patterns, of which the first to match wins.
#[derive(Debug)]
pub(super) struct Table {
    names: Vec<String>,
    patterns: RegexSet,
}

impl Table {
    fn new(rows: Vec<(String, String)>) -> Result<Self, regex::Error> {
        let (names, patterns): (_, Vec<_>) = rows.into_iter().unzip();
        Ok(Self { names, patterns: RegexSet::new(patterns)? })
    }

    pub fn name_of(&self, text: &str) -> Option<&str> {
        self.patterns.matches(text).iter().next().map(|row| self.names[row].as_str())
    }
}

impl Grammar {
    pub fn built_in(language: Language) -> Self {
        let source = match language {
            Language::Japanese => include_str!("../../../grammars/conditions/japanese.toml"),
            Language::English => include_str!("../../../grammars/conditions/english.toml"),
        };
        Self::from_toml("<built-in>", source).expect("the built-in grammars load")
    }

    pub fn from_toml(file: &str, source: &str) -> Result<Self, Error> {
        let Written { language, classes, verb, alone, function, roles, main_roles, carry } =
            corpus::from_toml(file, source)?;
        let compile = || {
            let [verb, alone, anaphor, sequel, contrast] =
                [verb, alone, carry.anaphor, carry.sequel, carry.contrast].map(|pattern| Regex::new(&pattern));
            Ok(Self {
                source: source.to_owned(),
                language,
                classes: Table::new(classes)?,
                verb: verb?,
                alone: alone?,
                function: RegexSet::new(function)?,
                roles: Table::new(roles)?,
                main_roles,
                carry: Carry { anaphor: anaphor?, sequel: sequel?, contrast: contrast? },
            })
        };
        compile().map_err(|error: regex::Error| Location::file(file).error(error))
    }
}
