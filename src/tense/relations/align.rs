//! Finding a document's words in a raw text. Only ASCII letters and digits are compared, because a treebank respells
//! quotes, brackets and dashes and may leave out headers.

use std::ops::Range;

use memchr::memmem;

use super::document::{Document, Spans};
use crate::penn;

/// After a mismatch, this many letters of the words are looked for within the next `WINDOW` of the text.
const ANCHOR: usize = 16;
const WINDOW: usize = 4096;

pub fn letters(text: &str) -> Vec<u8> {
    let mut letters = Vec::new();
    push_letters(&mut letters, text);
    letters
}

fn push_letters(letters: &mut Vec<u8>, text: &str) {
    letters
        .extend(penn::unescape(text).bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()));
}

/// The letters of a document's words, run together.
pub struct Letters {
    letters: Vec<u8>,
    /// Where each word starts, and then where the last ends.
    starts: Vec<usize>,
}

impl Letters {
    pub fn new(document: &Document) -> Self {
        let (mut all, mut starts) = (Vec::new(), vec![0]);
        for word in document.words() {
            push_letters(&mut all, word);
            starts.push(all.len());
        }
        Self { letters: all, starts }
    }

    /// The words that spell a text of so many separate parts. Of several places, the one nearest to the part's offset
    /// is taken, at four letters to five characters.
    pub fn find(&self, text: &str, offsets: &[Range<usize>]) -> Option<Spans> {
        let (wanted, mut spans) = (letters(text), Vec::new());
        let mut rest = &wanted[..];
        for offset in offsets {
            let lengths: Vec<usize> = (1..=rest.len()).collect();
            let length = lengths.partition_point(|&length| memmem::find(&self.letters, &rest[..length]).is_some());
            let places = memmem::find_iter(&self.letters, &rest[..length]);
            let start = places.min_by_key(|&at| at.abs_diff(offset.start / 5 * 4))?;
            let word_at = |letter| self.starts.partition_point(|&start| start <= letter) - 1;
            // The next part may happen to begin as the next word does.
            let end = if length < rest.len() {
                word_at(start + length)
            } else {
                self.starts.partition_point(|&at| at < start + length)
            };
            rest = &rest[self.starts[end].saturating_sub(start).min(rest.len())..];
            spans.push(word_at(start).min(end)..end);
        }
        rest.is_empty().then_some(spans)
    }
}

/// Where a document's words stand in a raw text.
pub struct Alignment {
    /// The offset in characters and the position of each word that was found.
    words: Vec<(usize, usize)>,
    text: Vec<char>,
}

impl Alignment {
    /// Fails if under nine tenths of the words are found.
    pub fn new(document: &Document, text: Vec<char>, text_file: &str) -> Result<Self, String> {
        let Letters { letters: wanted, starts } = Letters::new(document);
        let characters = text.iter().enumerate().filter(|(_, character)| character.is_ascii_alphanumeric());
        let (offsets, raw): (Vec<usize>, Vec<u8>) =
            characters.map(|(at, &one)| (at, one.to_ascii_lowercase() as u8)).unzip();
        let (mut words, mut at, mut n_wanted) = (Vec::new(), 0, 0);
        for (position, word) in starts.windows(2).enumerate().filter(|(_, word)| word[0] < word[1]) {
            n_wanted += 1;
            let anchor = &wanted[word[0]..word[1].max(word[0] + ANCHOR).min(wanted.len())];
            let skipped = match raw[at..].starts_with(&wanted[word[0]..word[1]]) {
                true => Some(0),
                false => memmem::find(&raw[at..raw.len().min(at + WINDOW)], anchor),
            };
            if let Some(skipped) = skipped {
                words.push((offsets[at + skipped], position));
                at += skipped + word[1] - word[0];
            }
        }
        match 10 * words.len() >= 9 * n_wanted {
            true => Ok(Self { words, text }),
            false => Err(format!(
                "{text_file} has only {} of the {n_wanted} words of `{}` in {}",
                words.len(),
                document.name,
                document.file
            )),
        }
    }

    /// The words that start within a range of characters. Nothing if it has letters but none of the document's words.
    pub fn words(&self, characters: &Range<usize>) -> Option<Range<usize>> {
        let index = |offset| self.words.partition_point(|word| word.0 < offset);
        match &self.words[index(characters.start)..index(characters.end)] {
            [] if self.text[characters.clone()].iter().any(char::is_ascii_alphanumeric) => None,
            [] => Some(self.words.get(index(characters.start).saturating_sub(1)).map_or(0..0, |word| word.1..word.1)),
            [only] => Some(only.1..only.1 + 1),
            [first, .., last] => Some(first.1..last.1 + 1),
        }
    }
}
