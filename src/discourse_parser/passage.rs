//! A document as the network sees it: words, divided into sentences and units.

use std::ops::Range;

use crate::discourse::{Document, ROOT, Unit};
use crate::penn;
use crate::text::{Sentence, Tokenizer};

/// How many units away a head is looked for, which keeps the work linear in a document's length.
const REACH: usize = 48;

/// Word, sentence and unit 0 stand for the root, so units have the numbers that they have in a [`Document`].
#[derive(Clone)]
pub struct Passage {
    /// Without the root's.
    pub words: Vec<String>,
    /// The words of each sentence.
    pub sentences: Vec<Range<usize>>,
    pub units: Vec<Span>,
    /// The first sentence of each paragraph but the first.
    pub paragraph_starts: Vec<usize>,
}

#[derive(Clone)]
pub struct Span {
    pub words: Range<usize>,
    pub sentence: usize,
}

impl Passage {
    /// Each sentence is one unit.
    pub fn of_sentences<'a>(sentences: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> Self {
        let mut passage = Self::empty();
        sentences.into_iter().for_each(|words| passage.push(words, true));
        passage
    }

    /// Where the document marks no sentences, `is_start` is asked of each unit's first word, and told whether
    /// the punctuation speaks for it. Units that are spelt as in running text are divided into tokens, as such text is.
    pub fn of_document(document: &Document, is_start: impl Fn(usize, bool) -> bool) -> Self {
        let mut sentence_ends = Vec::new();
        if !document.has_sentences() {
            let text: String = document.units().flat_map(|unit| [&unit.text, " "]).collect();
            sentence_ends.extend(Tokenizer::english().sentences(&text).iter().map(|sentence| sentence.bytes().end));
        }
        let (mut passage, mut starts_sentence, mut offset) = (Self::empty(), true, 0);
        let is_tokenized = is_tokenized(document);
        for unit in document.units() {
            if is_tokenized {
                passage.push(unit.words(), starts_sentence);
            } else {
                let sentences = Tokenizer::english().sentences(&unit.text);
                passage.push(sentences.iter().flat_map(|sentence| spelt(sentence, &unit.text)), starts_sentence);
            }
            offset += unit.text.len() + 1;
            let has_next = passage.units.len() <= document.n_units();
            if unit.ends_paragraph && has_next {
                passage.paragraph_starts.push(passage.sentences.len());
            }
            let is_guessed = sentence_ends.binary_search(&(offset - 1)).is_ok();
            starts_sentence =
                unit.ends_sentence || unit.ends_paragraph || has_next && is_start(passage.words.len() + 1, is_guessed);
        }
        passage
    }

    pub fn empty() -> Self {
        Self {
            words: Vec::new(),
            sentences: Vec::from_iter(Some(0..1)),
            units: vec![Span { words: 0..1, sentence: 0 }],
            paragraph_starts: Vec::new(),
        }
    }

    pub fn push<'a>(&mut self, words: impl IntoIterator<Item = &'a str>, starts_sentence: bool) {
        let start = self.words.len() + 1;
        self.words.extend(words.into_iter().map(|word| penn::unescape(word).into_owned()));
        if self.words.len() < start {
            // A unit without words still needs a vector.
            self.words.push("_".to_owned());
        }
        if starts_sentence {
            self.sentences.push(start..start);
        }
        let (sentence, end) = (self.sentences.len() - 1, self.words.len() + 1);
        self.sentences[sentence].end = end;
        self.units.push(Span { words: start..end, sentence });
    }

    /// The heads that a unit is scored against.
    pub fn candidates(&self, dependent: usize) -> impl Iterator<Item = usize> + use<> {
        let near = dependent.saturating_sub(REACH).max(1)..self.units.len().min(dependent + REACH + 1);
        [ROOT].into_iter().chain(near.filter(move |&head| head != dependent))
    }

    /// The unit that a word is in.
    pub fn unit_at(&self, word: usize) -> usize {
        self.units.partition_point(|unit| unit.words.end <= word)
    }

    /// Whether a word starts a unit, and whether it starts a sentence.
    pub fn starts_at(&self, word: usize) -> [bool; 2] {
        let unit = &self.units[self.unit_at(word)];
        [unit.words.start == word, self.sentences[unit.sentence].start == word]
    }

    /// Divides the sentences anew, given whether a word inside one starts a unit.
    pub fn divide(&mut self, starts_unit: impl Fn(usize) -> bool) {
        self.units.clear();
        for (sentence, words) in self.sentences.iter().enumerate() {
            for word in words.clone() {
                match self.units.last_mut() {
                    Some(unit) if word > words.start && !starts_unit(word) => unit.words.end += 1,
                    _ => self.units.push(Span { words: word..word + 1, sentence }),
                }
            }
        }
    }
}

/// A sentence's tokens as its text spells them.
pub fn spelt<'a>(sentence: &'a Sentence, text: &'a str) -> impl Iterator<Item = &'a str> {
    sentence.tokens.iter().map(|token| &text[token.bytes.clone()])
}

/// Whether stops and commas mostly stand apart from the words before them.
fn is_tokenized(document: &Document) -> bool {
    let marked = document.units().flat_map(Unit::words).filter(|word| word.ends_with(['.', ',', ';', ':', '?', '!']));
    marked.map(|word| if word.len() == 1 { 1 } else { -1 }).sum::<i64>() >= 0
}
