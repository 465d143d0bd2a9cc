//! A chunk's text to sentences.

use super::{Id, Sentence, Token};
use crate::corpus::{Chunk, Error, Location};

/// Yields a chunk's sentences. A faulty one yields an error with its place, and reading goes on with the next.
pub struct Reader<'a> {
    chunk: &'a Chunk,
    offset: usize,
    /// The number of the line at `offset`.
    line: usize,
    sentence_line: usize,
}

impl<'a> Reader<'a> {
    pub fn new(chunk: &'a Chunk) -> Self {
        let line = chunk.start().line.unwrap_or(1);
        Self { chunk, offset: 0, line, sentence_line: line }
    }

    /// Where the last sentence began.
    pub fn location(&self) -> Location {
        self.locate(self.sentence_line)
    }

    fn locate(&self, line: usize) -> Location {
        Location::line(self.chunk.start().file.clone(), line)
    }

    /// The next line, trimmed, and the offset after it.
    fn peek(&self) -> Option<(&'a str, usize)> {
        let rest = &self.chunk.lossy_text()[self.offset..];
        let length = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |at| at + 1);
        // Files that were joined with `cat` keep their byte order marks.
        (length > 0).then(|| (rest[..length].trim_start_matches('\u{feff}').trim_ascii(), self.offset + length))
    }

    fn error(&self, line: usize, (column, message): Fault) -> Error {
        Location { column: Some(column), ..self.locate(line) }.error(message)
    }

    fn check_heads(&self, sentence: &Sentence, n_words: u32) -> Result<(), Error> {
        let Some(at) = sentence.tokens.iter().position(|token| token.head > Some(n_words)) else { return Ok(()) };
        let message =
            format!("the head of word {} is outside this sentence of {n_words} words", sentence.tokens[at].id);
        Err(self.error(self.sentence_line + sentence.comments.len() + at, (1, message)))
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Sentence<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while let ("", end) = self.peek()? {
            (self.offset, self.line) = (end, self.line + 1);
        }
        let start = self.offset;
        self.sentence_line = self.line;
        let mut sentence = Sentence { comments: Vec::new(), tokens: Vec::with_capacity(32) };
        let (mut n_words, mut fault) = (0, None);
        while let Some((line, end)) = self.peek().filter(|(line, _)| !line.is_empty()) {
            match line.strip_prefix('#') {
                // Files that were joined with `cat` often lack the empty line.
                Some(_) if !sentence.tokens.is_empty() => break,
                Some(comment) => sentence.comments.push(comment),
                None => match parse_token(line, &mut n_words) {
                    Ok(token) => sentence.tokens.push(token),
                    Err(error) => fault = fault.or_else(|| Some(self.error(self.line, error))),
                },
            }
            (self.offset, self.line) = (end, self.line + 1);
        }
        let decoded = self.chunk.slice(start..self.offset);
        Some(decoded.and_then(|_| fault.map_or_else(|| self.check_heads(&sentence, n_words), Err)).map(|()| sentence))
    }
}

/// A column of text and what is wrong there.
type Fault = (usize, String);

fn parse_token<'a>(line: &'a str, n_words: &mut u32) -> Result<Token<'a>, Fault> {
    let mut fields = [""; 10];
    let (mut n_fields, mut start) = (0, 0);
    for end in memchr::memchr_iter(b'\t', line.as_bytes()).chain([line.len()]).take(fields.len()) {
        fields[n_fields] = &line[start..end];
        (n_fields, start) = (n_fields + 1, end + 1);
    }
    if n_fields < fields.len() {
        return Err((1, format!("expected 10 columns with tabs between them, but found {n_fields}")));
    }
    let [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = fields;
    let id = id.parse().map_err(|_| (1, format!("expected an id such as 2, 2-3 or 2.1, but found `{id}`")))?;
    if let Id::Word(number) = id {
        *n_words += 1;
        if number != *n_words {
            return Err((1, format!("expected word {n_words} or an empty line, but found word {number}")));
        }
    }
    let bad_head = |_| {
        let column = 1 + fields[..6].iter().map(|field| field.chars().count() + 1).sum::<usize>();
        (column, format!("expected a head's number or `_`, but found `{head}`"))
    };
    let head = if head == "_" { None } else { Some(head.parse().map_err(bad_head)?) };
    Ok(Token { id, form, lemma, upos, xpos, feats, head, deprel, deps, misc, extra: line.get(start..) })
}
