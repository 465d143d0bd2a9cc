//! evalb's parameter files.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::corpus::{Error, Location};

/// What counts when two trees are compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Settings {
    pub labelled: bool,
    /// The longest sentence of the second summary.
    pub cutoff_length: usize,
    pub max_errors: usize,
    /// Phrases that are not scored, and tags whose words are taken out.
    pub deleted_labels: Vec<String>,
    pub deleted_for_length: Vec<String>,
    /// Tags that may stand on a quotation mark; one that only one tree deletes is put back.
    pub quote_labels: Vec<String>,
    pub equal_labels: Vec<[String; 2]>,
    pub equal_words: Vec<[String; 2]>,
    /// Whether to do just as evalb does. Otherwise a root that wraps the sentence is not scored, and the gold tag says
    /// which words of both trees are punctuation.
    pub strict: bool,
    /// Whether to do as evalb_spmrl does: a label ends at `#`, and an unlabelled root is not scored.
    pub spmrl: bool,
    /// Whether a derivation's category is compared whole. evalb would cut it at its first hyphen.
    pub whole_categories: bool,
}

/// Collins's settings, not strict.
impl Default for Settings {
    fn default() -> Self {
        let collins = Self::parse("collins.prm", include_str!("../../grammars/collins.prm"));
        Self { strict: false, ..collins.expect("the built-in settings are valid") }
    }
}

impl Settings {
    /// Reads a `.prm` file. The result is strict. A file that names SPMRL or deletes its root label is that task's.
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let mut settings = Self {
            labelled: true,
            cutoff_length: 40,
            max_errors: 10,
            deleted_labels: Vec::new(),
            deleted_for_length: Vec::new(),
            quote_labels: Vec::new(),
            equal_labels: Vec::new(),
            equal_words: Vec::new(),
            strict: true,
            spmrl: false,
            whole_categories: true,
        };
        for (line, number) in text.lines().zip(1..) {
            let words: Vec<&str> = line.split_whitespace().collect();
            settings.set(&words).map_err(|message| Location::line(file, number).error(message))?;
        }
        let name = std::path::Path::new(file).file_name().unwrap_or_default().to_string_lossy();
        settings.spmrl = [&name, text].iter().any(|text| text.to_lowercase().contains("spmrl"))
            || settings.deleted_labels.iter().any(|label| label == "VROOT");
        Ok(settings)
    }

    fn set(&mut self, words: &[&str]) -> Result<(), String> {
        let Some((&key, values)) = words.split_first() else { return Ok(()) };
        let number =
            || values.first().and_then(|value| value.parse::<usize>().ok()).ok_or(format!("{key} takes a number"));
        let label = || match values {
            [] | [_] => Ok(values.concat()),
            _ => Err(format!("{key} takes one label")),
        };
        let pair = || {
            <[&str; 2]>::try_from(values).map(|pair| pair.map(String::from)).or(Err(format!("{key} takes two values")))
        };
        match key {
            _ if key.starts_with('#') => {}
            "DEBUG" => {}
            "LABELED" => self.labelled = number()? != 0,
            "CUTOFF_LEN" => self.cutoff_length = number()?,
            "MAX_ERROR" => self.max_errors = number()?,
            "DELETE_LABEL" => self.deleted_labels.push(label()?),
            "DELETE_LABEL_FOR_LENGTH" => self.deleted_for_length.push(label()?),
            "QUOTE_LABEL" => self.quote_labels.push(label()?),
            "EQ_LABEL" => self.equal_labels.push(pair()?),
            "EQ_WORD" => self.equal_words.push(pair()?),
            _ => return Err(format!("`{key}` is not one of evalb's settings")),
        }
        Ok(())
    }
}

impl Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let equations = |pairs: &[[String; 2]]| pairs.iter().map(|pair| pair.join("=")).collect::<Vec<_>>().join(" ");
        let either = |condition, yes: &str, no: &str| if condition { yes } else { no }.to_owned();
        let rows = [
            ("Brackets", either(self.labelled, "labelled", "unlabelled")),
            ("Root wrapper", either(self.strict, "scored unless its label is deleted", "not scored")),
            ("As in evalb_spmrl", either(self.spmrl, "labels end at #, and an unlabelled root is not scored", "")),
            ("Words are deleted", either(self.strict, "by each tree's own tag", "by the gold tag")),
            ("Deleted labels", self.deleted_labels.join(" ")),
            ("Left out of length", self.deleted_for_length.join(" ")),
            ("Quote labels", self.quote_labels.join(" ")),
            ("Equal labels", equations(&self.equal_labels)),
            ("Equal words", equations(&self.equal_words)),
        ];
        rows.iter()
            .filter(|(_, value)| !value.is_empty())
            .try_for_each(|(name, value)| writeln!(f, "{name:<25} = {value}"))
    }
}
