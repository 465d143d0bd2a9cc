//! Paragraphs, headings, list items and sentences.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer, de};
use unicode_width::UnicodeWidthStr;

use super::composed::Composed;
use crate::corpus::line_end;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paragraph {
    pub bytes: Range<usize>,
    pub is_heading: bool,
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub bytes: Range<usize>,
    /// Whether it opens a list item. Its marker is part of it.
    pub is_item: bool,
}

/// The rules of `grammars/japanese-text.toml`. Read other ones with [`corpus::from_toml`](crate::corpus::from_toml).
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    #[serde(deserialize_with = "characters")]
    stops: Vec<char>,
    #[serde(deserialize_with = "ends")]
    brackets: Vec<(char, char)>,
    #[serde(deserialize_with = "pattern")]
    continuation: Regex,
    #[serde(deserialize_with = "pattern")]
    item: Regex,
    #[serde(deserialize_with = "pattern")]
    heading: Regex,
    short_line: usize,
    #[serde(deserialize_with = "pattern")]
    unfinished: Regex,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}

fn characters<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<char>, D::Error> {
    Ok(String::deserialize(deserializer)?.chars().collect())
}

fn ends<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(char, char)>, D::Error> {
    let pairs = Vec::<String>::deserialize(deserializer)?;
    Ok(pairs.iter().filter_map(|pair| pair.chars().next().zip(pair.chars().last())).collect())
}

impl Layout {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Layout> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../grammars/japanese-text.toml")).expect("the built-in rules load")
        });
        &BUILT_IN
    }

    /// A blank line or an indent of an ideographic space starts a paragraph, and a heading is one by itself. In a text
    /// that has one paragraph a line, so does each line but a list's item.
    pub fn paragraphs(&self, text: &str) -> Vec<Paragraph> {
        let composed = Composed::new(text);
        let mut paragraphs = self.composed_paragraphs(&composed.text);
        for Paragraph { bytes, sentences, .. } in &mut paragraphs {
            for bytes in sentences.iter_mut().map(|sentence| &mut sentence.bytes).chain([bytes]) {
                *bytes = composed.original(bytes.clone());
            }
        }
        paragraphs
    }

    fn composed_paragraphs(&self, text: &str) -> Vec<Paragraph> {
        let (mut paragraphs, mut quotations) = (Vec::new(), self.quotations_over_lines(text).peekable());
        // Runs of wrapped lines in the current paragraph.
        let mut runs: Vec<Range<usize>> = Vec::new();
        let mut close = |runs: &mut Vec<Range<usize>>, is_heading| {
            if let Some(bytes) = runs.first().zip(runs.last()).map(|(first, last)| first.start..last.end) {
                let sentences = runs.drain(..).flat_map(|run| self.sentences(text, run)).collect();
                paragraphs.push(Paragraph { bytes, is_heading, sentences });
            }
        };
        let (mut start, mut is_wrapped, has_paragraph_lines) = (0, false, self.has_paragraph_lines(text));
        for whole in text.split_inclusive(line_end(text)) {
            let bytes = trimmed(text, start..start + whole.len());
            start += whole.len();
            let line = &text[bytes.clone()];
            while quotations.next_if(|quotation| quotation.end <= bytes.start).is_some() {}
            let starts_in_quotation = quotations.peek().is_some_and(|quotation| quotation.start < bytes.start);
            let is_item = self.item.is_match(line) && !starts_in_quotation;
            let is_continued = line.ends_with(['」', '』']) && self.continuation.is_match(&text[start..]);
            if line.is_empty() || (has_paragraph_lines || whole.starts_with('　')) && !is_item && !is_wrapped {
                close(&mut runs, false);
            }
            if line.is_empty() {
                is_wrapped = false;
                continue;
            }
            while quotations.next_if(|quotation| quotation.end <= bytes.end).is_some() {}
            let is_open = is_continued || quotations.peek().is_some_and(|quotation| quotation.start < bytes.end);
            let is_finished = self.is_finished(line) && !is_open;
            let goes_on = is_open || self.unfinished.is_match(line) || text[start..].starts_with(char::is_lowercase);
            let is_short = line.width() <= self.short_line && !goes_on;
            let is_title = runs.is_empty() && is_short && !is_item && self.is_prose(&text[start..]);
            if !is_finished && (!is_wrapped && self.heading.is_match(line) || is_title) {
                close(&mut runs, false);
                close(&mut vec![bytes], true);
                continue;
            }
            match runs.last_mut() {
                Some(run) if is_wrapped && !is_item => run.end = bytes.end,
                _ => runs.push(bytes),
            }
            is_wrapped = !is_finished && !is_short;
        }
        close(&mut runs, false);
        paragraphs
    }

    /// Whether lines hold several sentences, and are neither wrapped nor parted by blank lines or indents.
    fn has_paragraph_lines(&self, text: &str) -> bool {
        let count = |is_counted: &dyn Fn(&str) -> bool| {
            text.trim().split(line_end(text)).filter(|line| is_counted(line)).count()
        };
        let has_latin_stop = |line: &str| line.split(". ").skip(1).any(|rest| rest.starts_with(char::is_uppercase));
        let has_several = |line: &str| {
            let sentences = self.sentences(line, trimmed(line, 0..line.len()));
            has_latin_stop(line)
                || sentences.iter().skip(1).any(|it| line[it.bytes.clone()].contains(char::is_alphabetic))
        };
        let n_lines = count(&|_| true);
        let n_marked = count(&|line| line.trim().is_empty() || line.starts_with('　'));
        let n_wrapped = count(&|line| line.width() > self.short_line && !self.is_finished(line.trim()));
        5 * n_marked < n_lines
            && 3 * n_wrapped <= n_lines
            && 10 * count(&|line| !self.is_item(line) && has_several(line)) >= n_lines
    }

    /// A bracket whose partner is far off, or beyond a blank line, is more likely to be stray.
    fn quotations_over_lines(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        const LONGEST: usize = 3000;
        let is_unbroken = |quotation: &str| quotation.split(line_end(quotation)).all(|line| !line.trim().is_empty());
        // The `)` of a list's item closes nothing.
        let is_quotation = move |pair: &str| pair.contains(['\n', '\r']) && !pair.ends_with(')') && is_unbroken(pair);
        self.pairs(text).into_iter().filter(move |pair| pair.len() <= LONGEST && is_quotation(&text[pair.clone()]))
    }

    /// A sentence less the marker of a list item that opens it.
    pub fn without_marker(&self, text: &str, sentence: Range<usize>) -> Range<usize> {
        let marker = self.item.captures(&text[sentence.clone()]).and_then(|found| found.get(1).or(found.get(0)));
        trimmed(text, sentence.start + marker.map_or(0, |marker| marker.end())..sentence.end)
    }

    /// Whether a sentence starts with a list item's marker.
    pub fn is_item(&self, sentence: &str) -> bool {
        self.item.is_match(sentence)
    }

    /// Whether a text soon has a stop, a list item or a long line. Short lines with none of these are sentences.
    fn is_prose(&self, text: &str) -> bool {
        const N_LINES: usize = 3;
        let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).take(N_LINES);
        lines.any(|line| {
            let has_stop = self.is_finished(line) || line.contains(|one| self.stops.contains(&one));
            has_stop || self.item.is_match(line) || line.width() > self.short_line
        })
    }

    fn is_finished(&self, line: &str) -> bool {
        let inner = line.trim_end_matches(|last| self.opener(last).is_some() || matches!(last, '"' | '\''));
        inner.ends_with(|last| last == '.' || self.stops.contains(&last)) || line.ends_with('」')
    }

    fn opener(&self, closer: char) -> Option<char> {
        self.brackets.iter().find(|pair| pair.1 == closer).map(|pair| pair.0)
    }

    /// Where each pair of brackets opens and ends, in order of opening. A bracket without a partner is plain text.
    fn pairs(&self, text: &str) -> Vec<Range<usize>> {
        const MAX_DEPTH: usize = 16;
        let (mut open, mut pairs) = (Vec::new(), Vec::new());
        for (at, character) in text.char_indices() {
            if self.brackets.iter().any(|pair| pair.0 == character) {
                open.push((at, character));
            } else if let Some(opener) = self.opener(character)
                && let Some(n_inner) = open.iter().rev().take(MAX_DEPTH).position(|&(_, other)| other == opener)
            {
                let depth = open.len() - 1 - n_inner;
                pairs.push(open[depth].0..at + character.len_utf8());
                open.truncate(depth);
            }
        }
        pairs.sort_unstable_by_key(|pair| pair.start);
        pairs
    }

    fn sentences(&self, whole: &str, run: Range<usize>) -> Vec<Sentence> {
        let text = &whole[run.clone()];
        let is_stop = |character| self.stops.contains(&character);
        let mut pairs = self.pairs(text).into_iter().peekable();
        let mut sentences = Vec::new();
        let (mut start, mut at) = (0, 0);
        while let Some(character) = text[at..].chars().next() {
            while pairs.next_if(|pair| pair.start < at).is_some() {}
            let (before, pair) = (&text[start..at], pairs.next_if(|pair| pair.start == at));
            at = pair.as_ref().map_or(at + character.len_utf8(), |pair| pair.end);
            let after = text[at..].trim_start_matches(['\r', '\n']);
            let is_end = match pair {
                // A quotation or an aside that is a whole sentence.
                Some(pair) => {
                    before.trim_start().is_empty()
                        && text[pair].chars().nth_back(1).is_some_and(is_stop)
                        && !after.starts_with(['は', 'も', 'に', 'で', 'と'])
                }
                None if character == '．' => {
                    let is_number = |text: &str| text.len() < 12 && text.trim().chars().all(char::is_numeric);
                    let is_latin = |next: char| next.is_ascii_alphanumeric() || next.is_numeric();
                    !(is_number(before) || before.ends_with(is_latin) && text[at..].starts_with(is_latin))
                }
                None => {
                    is_stop(character)
                        && !(character.is_ascii() && text[at..].starts_with(|c: char| c.is_ascii_graphic()))
                }
            };
            let goes_on = || after.starts_with(is_stop) || character != '。' && self.continuation.is_match(after);
            if is_end && !goes_on() || after.is_empty() {
                let bytes = trimmed(whole, run.start + start..run.start + at);
                sentences.push(Sentence { bytes, is_item: start == 0 && self.item.is_match(text) });
                start = at;
            }
        }
        sentences
    }
}

fn trimmed(text: &str, bytes: Range<usize>) -> Range<usize> {
    let rest = text[bytes.clone()].trim_start_matches(|first: char| first.is_whitespace() || first == '\u{feff}');
    let start = bytes.end - rest.len();
    start..start + rest.trim_end().len()
}
