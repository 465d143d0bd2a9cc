//! Tregex's macro files: a name, a tab and a replacement on each line.

use fancy_regex::{NoExpand, Regex};

use super::{Error, java_regex};
use crate::corpus::{self, Location};

const MAX_EXPANDED_BYTES: usize = 1 << 20;

/// Replacements that are made in a pattern's text, one after another.
#[derive(Clone, Debug, Default)]
pub struct Macros(Vec<(Regex, String)>);

impl Macros {
    /// As in Tregex, a name is a regular expression, and `\\` and `\$` in a replacement stand for `\` and `$`.
    pub fn parse(file: &str, text: &str) -> Result<Self, corpus::Error> {
        let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let macros = lines.map(|(line, number)| {
            let place = || Location::line(file, number);
            let parts = line.split_once('\t').or_else(|| line.split_once(' '));
            let (name, replacement) = parts.ok_or_else(|| place().error("expected a name, a tab and a replacement"))?;
            let pieces: Vec<_> = replacement.trim().split(r"\\").map(|piece| piece.replace(r"\$", "$")).collect();
            Ok((java_regex(name.trim()).map_err(|message| place().error(message))?, pieces.join(r"\")))
        });
        macros.collect::<Result<_, _>>().map(Self)
    }

    pub fn expand(&self, pattern: &str) -> Result<String, Error> {
        self.0.iter().try_fold(pattern.to_owned(), |text, (name, replacement)| {
            let is_small = text.len() + name.find_iter(&text).take(MAX_EXPANDED_BYTES).count() * replacement.len()
                <= MAX_EXPANDED_BYTES;
            let expanded = is_small.then(|| name.try_replacen(&text, 0, NoExpand(replacement)).ok()).flatten();
            expanded.map(Into::into).ok_or_else(|| Error {
                span: 0..pattern.len(),
                message: format!("the macro `{name}` makes this pattern too long"),
            })
        })
    }
}
