//! Script text that remembers where each byte came from, through comments, joined lines and definitions.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::Deref;
use std::sync::Arc;

use logos::Logos;
use rustc_hash::FxHashMap;

use super::error::{Mistake, Source};
use crate::category::Category;
use crate::pattern::{Macros, Pattern};

/// Definitions that use each other twice over would otherwise fill the memory.
const MAX_EXPANDED_BYTES: usize = 1 << 20;
/// So would one that is used very often.
const MAX_INSERTED_BYTES: usize = 16 << 20;

/// As much of a pattern's syntax as it takes to find its names and its end.
#[derive(Logos, Clone, Copy, Debug, PartialEq)]
pub enum Token {
    #[regex(r"/([^/\\]|\\.)*/")]
    #[regex(r#""([^"\\]|\\.)*""#)]
    Quoted,
    #[regex(r"[A-Za-z0-9_]+")]
    Word,
    #[regex(r"[(\[{]")]
    Open,
    #[regex(r"[)\]}]")]
    Close,
    #[regex(r"[ \t]+")]
    Space,
    #[regex(r"[^ \tA-Za-z0-9_(\[{)\]}]")]
    Other,
}

pub fn tokens(text: &str) -> impl Iterator<Item = (Token, &str)> {
    Token::lexer(text).spanned().map(|(token, span)| (token.unwrap_or(Token::Other), &text[span]))
}

#[derive(Default)]
pub struct Definitions {
    pub texts: FxHashMap<String, String>,
    n_inserted_bytes: Cell<usize>,
}

#[derive(Clone, Debug)]
pub struct Text {
    source: Arc<Source>,
    text: String,
    origins: Vec<usize>,
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Text {
    /// A line of the source, without its comment. In Tsurgeon's own files, one may start even inside a word.
    pub fn line(source: &Arc<Source>, line: &str, is_tsurgeon: bool) -> Self {
        let start = offset_in(&source.text, line);
        let mut text = Self { source: source.clone(), text: String::new(), origins: Vec::new() };
        let mut position = 0;
        for (at, _) in line.match_indices('%').chain([(line.len(), "")]) {
            let is_escaped = at < line.len() && line[..at].ends_with('\\');
            if at < line.len() && !is_escaped && !is_tsurgeon && line[..at].ends_with(|c: char| !c.is_whitespace()) {
                continue;
            }
            let end = at - usize::from(is_escaped);
            text.text.push_str(&line[position..end]);
            text.origins.extend(start + position..start + end);
            if !is_escaped {
                break;
            }
            position = at;
        }
        text
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn indent(&self) -> usize {
        self.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    pub fn append(&mut self, other: &Self) {
        self.text.push_str(other);
        self.origins.extend(&other.origins);
    }

    /// Here and below, `part` is a slice of this text.
    pub fn slice(&self, part: &str) -> Self {
        let origins = self.origins[offset_in(self, part)..][..part.len()].to_vec();
        Self { source: self.source.clone(), text: part.to_owned(), origins }
    }

    /// The offset in the source.
    pub fn origin(&self, part: &str) -> usize {
        let end = || self.origins.last().map_or(0, |last| last + 1);
        self.origins.get(offset_in(self, part)).copied().unwrap_or_else(end)
    }

    pub fn mistake(&self, part: &str, message: impl Display) -> Mistake {
        let start = self.origin(part);
        let end = if part.is_empty() { start } else { self.origins[offset_in(self, part) + part.len() - 1] + 1 };
        let span = self.source.text.floor_char_boundary(start)..self.source.text.ceil_char_boundary(end);
        Mistake { source: self.source.clone(), span, message: message.to_string() }
    }

    /// A mistake that another parser found at an offset in `part`.
    pub fn mistake_at(&self, part: &str, offset: usize, message: impl Display) -> Mistake {
        self.mistake(&part[part.floor_char_boundary(offset)..][..0], message)
    }

    pub fn pattern(&self, part: &str) -> Result<Pattern, Mistake> {
        Pattern::new(part).map_err(|error| self.mistake(part.get(error.span).unwrap_or(part), error.message))
    }

    /// Where a macro is used, mistakes are put at the start of the text.
    pub fn with_macros(self, macros: &Macros) -> Result<Self, Mistake> {
        let text = macros.expand(&self).map_err(|error| self.mistake(&self, error))?;
        Ok(if text == self.text { self } else { Self { origins: vec![self.origin(&self); text.len()], text, ..self } })
    }

    /// Replaces the defined words outside regular expressions and quotes.
    pub fn expand(&self, definitions: &Definitions) -> Result<Self, Mistake> {
        let mut expanded = self.slice(&self[..0]);
        let mut previous = Token::Space;
        for (token, part) in tokens(self) {
            // A word that touches a regular expression is the replacement of a `relabel`.
            match definitions.texts.get(part).filter(|_| token == Token::Word && previous != Token::Quoted) {
                Some(definition) => {
                    definitions.n_inserted_bytes.update(|n_bytes| n_bytes + definition.len());
                    if definitions.n_inserted_bytes.get() > MAX_INSERTED_BYTES {
                        return Err(self.mistake(part, "definitions may add at most 16 megabytes to a script"));
                    }
                    expanded.text.push_str(definition);
                    expanded.origins.resize(expanded.text.len(), self.origin(part));
                }
                None => {
                    expanded.text.push_str(part);
                    expanded.origins.extend(&self.origins[offset_in(self, part)..][..part.len()]);
                }
            }
            if expanded.len() > MAX_EXPANDED_BYTES {
                return Err(self.mistake(part, "with its definitions this is longer than a megabyte"));
            }
            previous = token;
        }
        Ok(expanded)
    }
}

pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The first word and what follows it, both trimmed.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// The end of the first item: at a space or an opening bracket, or with the bracket that closes the one it starts with.
pub fn item_end(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (token, part) in tokens(text) {
        let at = offset_in(text, part);
        match token {
            Token::Space if depth == 0 => return Some(at),
            Token::Open if depth == 0 && at > 0 && part != "(" => return Some(at),
            Token::Open => depth += 1,
            Token::Close if depth == 0 => return None,
            Token::Close if depth == 1 && part != ")" => return Some(at + 1),
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    (depth == 0).then_some(text.len())
}

/// Looks up a name that is a slice of `text`.
pub fn slot(text: &Text, names: &[String], name: &str, kind: &str) -> Result<usize, Mistake> {
    names.iter().position(|known| known == name).ok_or_else(|| {
        let known = names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        let known = if known.is_empty() { "none" } else { &known };
        text.mistake(name, format!("no {kind} is named `{name}`; this rule names {known}"))
    })
}

/// Reads a category in braces.
pub fn category(text: &Text, definitions: &Definitions) -> Result<Category, Mistake> {
    let text = text.expand(definitions)?;
    let inner = text.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let inner = inner.ok_or_else(|| text.mistake(&text, "expected a category in braces"))?;
    inner.parse::<Category>().map_err(|error| text.mistake_at(inner, error.offset, error.message))
}
