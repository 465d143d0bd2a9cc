//! A corpus of plain text as a stream of sentences.

use std::ops::Range;

use super::{Sentence, Tokenizer, after_sentence};
use crate::corpus::{Chunk, Corpus, Cut, Error, Kind, Location, after_line, line_end, map_in_order};

/// No sentence is as long as this, so a text that has one lacks its stops or its line ends.
const MAX_TOKENS: usize = 10_000;

/// How a text becomes sentences of tokens.
#[derive(Clone, Copy, Debug)]
pub enum Splitting<'a> {
    Prose(&'a Tokenizer),
    /// Every line, even an empty one, is a sentence, which is tokenised but never split.
    Lines(&'a Tokenizer),
    /// Every line, even an empty one, is a sentence of ready-made tokens.
    Tokens,
}

impl<'a> Splitting<'a> {
    /// By what is known of a text: that it has one sentence a line, or even that its tokens have spaces between them.
    pub fn new(tokenizer: &'a Tokenizer, has_lines: bool, is_tokenized: bool) -> Self {
        match (is_tokenized, has_lines) {
            (true, _) => Self::Tokens,
            (false, true) => Self::Lines(tokenizer),
            (false, false) => Self::Prose(tokenizer),
        }
    }

    pub fn sentences(self, text: &str) -> Vec<Sentence> {
        match self {
            Self::Prose(tokenizer) => tokenizer.sentences(text),
            Self::Lines(_) | Self::Tokens => by_line(text, |line| self.sentence(line)),
        }
    }

    /// A text that is known to be one sentence.
    pub fn sentence(self, text: &str) -> Sentence {
        match self {
            Self::Prose(tokenizer) | Self::Lines(tokenizer) => {
                Sentence { tokens: tokenizer.tokens(text), ..Sentence::default() }
            }
            Self::Tokens => Sentence::tokenized(text),
        }
    }

    /// Where a file may be cut without parting a sentence.
    pub fn cut(self) -> Cut {
        if matches!(self, Self::Prose(_)) { after_sentence } else { after_line }
    }

    /// The sentences of a chunk at an offset in its file.
    pub fn read(self, chunk: &Chunk, start: Offset) -> Vec<Result<Placed<'_>, Error>> {
        let text = chunk.lossy_text();
        let (mut lines, mut end) = (text.split_inclusive(line_end(text)), 0);
        let with_source = |mut sentence: Sentence| {
            let source = match self {
                Self::Prose(_) => sentence.bytes(),
                _ => end..end + lines.next().map_or(0, str::len),
            };
            let first = if sentence.tokens.is_empty() { source.start } else { sentence.bytes().start };
            end = source.end;
            sentence.shift(start.n_bytes, start.n_chars);
            (first, source, sentence)
        };
        place(chunk, self.sentences(text).into_iter().map(with_source))
    }
}

/// A sentence, with where it is written.
pub struct Placed<'a> {
    pub location: Location,
    /// As the file has it. A sentence that is a line has all of that, with its end.
    pub source: &'a str,
    pub sentence: Sentence,
}

/// Takes sentences in their order, each after the offset of its first token and its bytes in the chunk. One that is too
/// long, or is not text, is an error.
pub fn place(
    chunk: &Chunk,
    sentences: impl Iterator<Item = (usize, Range<usize>, Sentence)>,
) -> Vec<Result<Placed<'_>, Error>> {
    let (mut location, mut n_passed) = (chunk.start().clone(), 0);
    let checked = |(first, bytes, sentence): (usize, _, Sentence)| {
        location.advance(chunk.lossy_text().get(n_passed..first).unwrap_or_default());
        n_passed = n_passed.max(first);
        let (source, n_tokens) = (chunk.slice(bytes)?, sentence.tokens.len());
        if n_tokens > MAX_TOKENS {
            let message = format!("this sentence has {n_tokens} tokens; the limit is {MAX_TOKENS}");
            return Err(location.clone().error(message));
        }
        Ok(Placed { location: location.clone(), source, sentence })
    };
    sentences.map(checked).collect()
}

/// How much of a file's text has gone by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offset {
    n_bytes: usize,
    n_chars: usize,
}

impl Offset {
    /// Moves past the next chunk of a corpus, and returns where that starts.
    pub fn pass(&mut self, chunk: &Chunk) -> Self {
        let (start, text) = (if chunk.starts_file() { Self::default() } else { *self }, chunk.lossy_text());
        *self = Self { n_bytes: start.n_bytes + text.len(), n_chars: start.n_chars + text.chars().count() };
        start
    }
}

/// Runs `work` on batches of sentences in parallel, and gives each sentence with its result, and the errors, to `sink`
/// in input order. Without a tokenizer the tokens are ready-made. Offsets count from the start of the file's text.
pub fn map_sentences<T: Send, E: Send>(
    corpus: &Corpus,
    tokenizer: Option<&Tokenizer>,
    work: impl Fn(&[Sentence]) -> Result<Vec<T>, E> + Sync,
    mut sink: impl FnMut(Result<(Sentence, T), Error>) -> Result<(), E>,
) -> Result<(), E> {
    let (splitting, mut offset) = (tokenizer.map_or(Splitting::Tokens, Splitting::Prose), Offset::default());
    let work_on_chunk = |placed: Result<(Offset, Chunk), Error>| {
        let read = match &placed {
            Ok((_, chunk)) if chunk.is_lead_in() => Vec::new(),
            Ok((start, chunk)) => splitting.read(chunk, *start),
            Err(error) => vec![Err(error.clone())],
        };
        let mut results = work(&Vec::from_iter(read.iter().flatten().map(|it| it.sentence.clone())))?.into_iter();
        let with_result = |read: Result<Placed, _>| read.map(|it| Some((it.sentence, results.next()?))).transpose();
        Ok(Vec::from_iter(read.into_iter().filter_map(with_result)))
    };
    let corpus = corpus.clone().with_kinds(&[Kind::Text]).with_lead_in();
    map_in_order(
        |send| {
            corpus.for_each_chunk(|_| splitting.cut(), |chunk| send(chunk.map(|chunk| (offset.pass(&chunk), chunk))))
        },
        work_on_chunk,
        |worked: Result<Vec<_>, E>| worked?.into_iter().try_for_each(&mut sink),
    )
}

/// A sentence of ready-made tokens for each line, with offsets into the whole text.
pub fn tokenized_lines(text: &str) -> Vec<Sentence> {
    by_line(text, Sentence::tokenized)
}

fn by_line(text: &str, read: impl Fn(&str) -> Sentence) -> Vec<Sentence> {
    let (mut n_bytes, mut n_chars) = (0, 0);
    let sentence = |line: &str| {
        let mut sentence = read(line);
        sentence.shift(n_bytes, n_chars);
        (n_bytes, n_chars) = (n_bytes + line.len(), n_chars + line.chars().count());
        sentence
    };
    text.split_inclusive(line_end(text)).map(sentence).collect()
}
