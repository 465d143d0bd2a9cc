//! A document's sentences, and arguments as stretches of its words.

use std::ops::Range;

use super::align::letters;
use super::{Argument, Relation};
use crate::tense::{Class, Sentence};

/// Stretches of a document's words, counted from 0.
pub type Spans = Vec<Range<usize>>;

pub struct Document {
    pub name: String,
    pub file: String,
    sentences: Vec<Sentence>,
    /// The position of each sentence's first word, and then the number of words.
    starts: Vec<usize>,
}

impl Document {
    pub fn new(name: &str, file: &str, sentences: Vec<Sentence>) -> Self {
        let mut starts = vec![0];
        sentences.iter().for_each(|sentence| starts.push(starts[starts.len() - 1] + sentence.n_words()));
        Self { name: name.to_owned(), file: file.to_owned(), sentences, starts }
    }

    pub fn n_words(&self) -> usize {
        self.starts[self.sentences.len()]
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().flat_map(|sentence| (0..sentence.n_words()).map(|position| sentence.word(position)))
    }

    /// The document's position for a word of a sentence.
    pub fn position(&self, sentence: usize, word: usize) -> Option<usize> {
        (word < self.sentences.get(sentence)?.n_words()).then(|| self.starts[sentence] + word)
    }

    fn sentence_at(&self, position: usize) -> usize {
        self.starts[1..].partition_point(|&end| end <= position)
    }

    /// The part of a span that lies in a sentence, counted from that sentence's start.
    fn clip(&self, span: &Range<usize>, sentence: usize) -> Range<usize> {
        let [start, end] = [span.start, span.end]
            .map(|at| at.saturating_sub(self.starts[sentence]).min(self.sentences[sentence].n_words()));
        start..end
    }

    fn text(&self, spans: &[Range<usize>]) -> String {
        let part = |span: &Range<usize>| {
            let sentences =
                (self.sentence_at(span.start)..self.sentences.len()).take_while(|&at| self.starts[at] < span.end);
            sentences.map(|at| self.sentences[at].words(self.clip(span, at))).collect::<Vec<_>>().join(" ")
        };
        spans.iter().map(part).collect::<Vec<_>>().join(" … ")
    }

    /// Checks that the words exist, and that they start or end as the relation's own copy of them does.
    pub fn check(&self, spans: &[Range<usize>], expected: &str) -> Result<(), String> {
        if let Some(span) = spans.iter().find(|span| span.end > self.n_words() || span.is_empty()) {
            let (first, last, n_words) = (span.start + 1, span.end, self.n_words());
            return Err(format!(
                "tokens {first}-{last} do not fit `{}` in {}, which has {n_words}",
                self.name, self.file
            ));
        }
        const N_COMPARED: usize = 8;
        let text = self.text(spans);
        let (found, wanted) = (letters(&text), letters(expected));
        let n = N_COMPARED.min(found.len()).min(wanted.len());
        match found[..n] == wanted[..n] || found[found.len() - n..] == wanted[wanted.len() - n..] {
            true => Ok(()),
            false => Err(format!("the tokens of `{expected}` are `{text}` in {}", self.file)),
        }
    }

    pub fn relation(&self, kind: Option<&str>, senses: Vec<String>, arguments: [Spans; 2]) -> Relation {
        let arguments = arguments.map(|spans| self.argument(spans));
        Relation { document: self.name.clone(), kind: kind.map(str::to_owned), senses, arguments }
    }

    /// An argument of several sentences has the tense of its part of the first.
    fn argument(&self, mut spans: Spans) -> Argument {
        spans.sort_by_key(|span| span.start);
        let first = spans.iter().find(|span| !span.is_empty()).or(spans.first()).map_or(0, |span| span.start);
        let index = self.sentence_at(first.min(self.n_words() - 1));
        let sentence = &self.sentences[index];
        let own: Spans = spans.iter().map(|span| self.clip(span, index)).filter(|span| !span.is_empty()).collect();
        let clause = (!own.is_empty()).then(|| sentence.clause_of(&own));
        Argument {
            text: self.text(&spans),
            sentence: index + 1,
            class: clause.as_ref().map_or(Class::Tenseless, |clause| clause.class),
            verbs: clause.map(|clause| sentence.verbs(&clause)).unwrap_or_default(),
            sentence_class: sentence.main_clause().class,
            is_reported: sentence.is_reported(&own),
        }
    }
}
