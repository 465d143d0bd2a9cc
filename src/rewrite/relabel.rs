//! New labels: fixed ones, and substitutions that behave as Java's `replaceAll` does.

use std::borrow::Cow;

use fancy_regex::Regex;
use rustc_hash::FxHashMap;

use super::text::{Text, slot};
use super::{Fault, Mistake};
use crate::pattern::{Match, Pattern, java_regex};

/// A label that grows past this is being doubled again and again.
const MAX_LABEL_BYTES: usize = 10_000;

#[derive(Debug)]
pub enum Relabel {
    Fixed(String),
    Substitution(Regex, Vec<Part>),
}

#[derive(Debug)]
pub enum Part {
    Character(char),
    Group(usize),
    LabelOf(usize),
    Variable(usize),
}

/// What substitutions have made of labels, by the address of each, since a regular expression is slow to say it again.
#[derive(Default)]
pub struct Spellings(FxHashMap<usize, FxHashMap<Box<str>, Box<str>>>);

impl Spellings {
    /// A substitution that meets more labels than this is probably one of words.
    const MAX_LABELS: usize = 4096;

    pub fn get(&self, relabel: &Relabel, old: &str) -> Option<&str> {
        self.0.get(&std::ptr::from_ref(relabel).addr())?.get(old).map(|new| &**new)
    }

    pub fn remember(&mut self, relabel: &Relabel, old: &str, new: &str) {
        let Relabel::Substitution(_, parts) = relabel else { return };
        if parts.iter().all(|part| matches!(part, Part::Character(_) | Part::Group(_))) {
            let known = self.0.entry(std::ptr::from_ref(relabel).addr()).or_default();
            if known.len() < Self::MAX_LABELS {
                known.insert(old.into(), new.into());
            }
        }
    }
}

impl Relabel {
    /// `regex` and `replacement` are slices of `text`.
    pub fn substitution(
        text: &Text,
        regex: &str,
        replacement: &str,
        names: &[String],
        pattern: &Pattern,
    ) -> Result<Self, Mistake> {
        let regex = java_regex(regex).map_err(|error| text.mistake(regex, error))?;
        let (mut parts, mut rest) = (Vec::new(), replacement);
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            let braced = after.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            let braced = braced.filter(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
            let no_group = || text.mistake(rest, "the expression has no such group; a dollar sign is written `\\$`");
            let part;
            (part, rest) = match (first, braced, after.chars().next()) {
                ('=', Some((name, after)), _) => (Part::LabelOf(slot(text, names, name, "node")?), after),
                ('%', Some((name, after)), _) => {
                    (Part::Variable(slot(text, pattern.variables(), name, "variable")?), after)
                }
                ('$', Some((name, after)), _) => {
                    let group = regex.capture_names().position(|known| known == Some(name));
                    (Part::Group(group.ok_or_else(no_group)?), after)
                }
                ('$', ..) => {
                    // The longest run of digits that is the number of a group.
                    let n_digits = after.bytes().take_while(u8::is_ascii_digit).count();
                    let group =
                        |end: usize| Some((after[..end].parse().ok().filter(|&n| n < regex.captures_len())?, end));
                    let (group, end) = (1..=n_digits).rev().find_map(group).ok_or_else(no_group)?;
                    (Part::Group(group), &after[end..])
                }
                ('\\', _, Some(escaped)) => (Part::Character(escaped), &after[escaped.len_utf8()..]),
                _ => (Part::Character(first), after),
            };
            parts.push(part);
        }
        Ok(Self::Substitution(regex, parts))
    }

    pub fn apply<'t>(
        &self,
        old: &str,
        label_of: impl Fn(usize) -> Result<&'t str, Fault>,
        found: &Match,
    ) -> Result<Cow<'_, str>, Fault> {
        let (regex, parts) = match self {
            Self::Fixed(label) => return Ok(label.into()),
            Self::Substitution(regex, parts) => (regex, parts),
        };
        let (mut new, mut copied, mut start) = (String::new(), 0, 0);
        // Unlike Rust's, Java's search finds an empty match right after another match.
        while start <= old.len()
            && let Some(groups) = regex.captures_from_pos(old, start).map_err(Fault::impossible)?
            && let Some(whole) = groups.get(0).map(|whole| whole.range())
        {
            new.push_str(&old[copied..whole.start]);
            for part in parts {
                match *part {
                    Part::Character(character) => new.push(character),
                    Part::Group(group) => new.push_str(groups.get(group).map_or("", |group| group.as_str())),
                    Part::LabelOf(node) => new.push_str(label_of(node)?),
                    Part::Variable(variable) => {
                        let unmatched = || Fault::impossible("a variable of the new label matched nothing");
                        new.push_str(found.variable(variable).ok_or_else(unmatched)?);
                    }
                }
            }
            if new.len() > MAX_LABEL_BYTES.max(old.len()) {
                return Err(Fault::Endless);
            }
            copied = whole.end;
            start = if whole.is_empty() { old[copied..].chars().next().map_or(1, char::len_utf8) } else { 0 } + copied;
        }
        Ok((new + &old[copied..]).into())
    }
}
