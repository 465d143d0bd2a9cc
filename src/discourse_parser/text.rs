//! English text with its sentences and tokens, from which units are cut.

use std::ops::Range;

use crate::conllu::{Id, Token};
use crate::discourse::{Document, Unit};
use crate::text::{Sentence, Tokenizer};

#[derive(Clone, Debug)]
pub struct Text {
    source: String,
    is_tokenized: bool,
    /// How many characters precede it in its file.
    offset: usize,
}

impl Text {
    pub fn raw(source: &str) -> Self {
        Self { source: source.to_owned(), is_tokenized: false, offset: 0 }
    }

    /// One sentence a line, with spaces between its tokens.
    pub fn tokenized(source: &str) -> Self {
        Self { is_tokenized: true, ..Self::raw(source) }
    }

    pub fn as_str(&self) -> &str {
        &self.source
    }

    pub fn is_tokenized(&self) -> bool {
        self.is_tokenized
    }

    pub fn is_blank(&self) -> bool {
        self.source.trim().is_empty()
    }

    /// Each paragraph and each blank line. Offsets still count from the start of the whole.
    pub fn blocks(&self) -> impl Iterator<Item = Self> {
        self.runs_of_lines().flat_map(Self::paragraphs)
    }

    /// Text with one paragraph a line gets the blank lines that it lacks.
    fn paragraphs(self) -> Vec<Self> {
        let sentences = if self.is_tokenized { Vec::new() } else { self.sentences() };
        let (mut blocks, mut start, mut offset) = (Vec::new(), 0, self.offset);
        for next in sentences.iter().skip(1).filter(|sentence| sentence.starts_paragraph) {
            blocks.push(Self { offset, ..Self::raw(&self.source[start..next.bytes().start]) });
            (start, offset) = (next.bytes().start, self.offset + next.chars().start);
            blocks.push(Self { offset, ..Self::raw("\n") });
        }
        blocks.push(Self { source: self.source[start..].to_owned(), offset, ..self });
        blocks
    }

    /// Each run of lines that are not blank, and each blank line.
    fn runs_of_lines(&self) -> impl Iterator<Item = Self> {
        let (mut lines, mut offset) = (self.source.split_inclusive('\n').peekable(), self.offset);
        std::iter::from_fn(move || {
            let mut block = Self { source: lines.next()?.to_owned(), is_tokenized: self.is_tokenized, offset };
            if !block.is_blank() {
                block.source.extend(std::iter::from_fn(|| lines.next_if(|line| !line.trim().is_empty())));
            }
            offset += block.source.chars().count();
            Some(block)
        })
    }

    /// A document without arcs in which each sentence is a unit.
    pub fn by_sentences(&self) -> Document {
        let sentences = self.sentences();
        let whole = sentences.iter().enumerate().map(|(index, sentence)| (index, 0..sentence.tokens.len()));
        Document::new("", whole.map(|(index, tokens)| self.unit(&sentences, index, tokens)))
    }

    /// Its tokens as DISRPT's `.tok`, without marks.
    pub fn to_table(&self, name: &str) -> String {
        let sentences = self.sentences();
        let tokens = sentences.iter().flat_map(|sentence| &sentence.tokens);
        let words = tokens.map(|token| Unit::new(&self.source[token.bytes.clone()]).text);
        let rows = (1..).zip(words).map(|(id, word)| format!("{}\n", Token::new(Id::Word(id), &word)));
        [format!("# newdoc id = {}\n", Unit::new(name).text)].into_iter().chain(rows).collect()
    }

    pub(super) fn sentences(&self) -> Vec<Sentence> {
        let mut sentences = match self.is_tokenized {
            true => crate::text::tokenized_lines(&self.source),
            false => Tokenizer::english().sentences(&self.source),
        };
        sentences.retain(|sentence| !self.source[sentence.bytes()].trim().is_empty());
        sentences
    }

    /// Some tokens of a sentence as the text spells them, on one line, and the characters that they cover.
    #[cfg(feature = "neural")]
    pub(super) fn excerpt(&self, sentence: &Sentence, tokens: Range<usize>) -> (String, Range<usize>) {
        let (first, last) = (&sentence.tokens[tokens.start], &sentence.tokens[tokens.end - 1]);
        let characters = self.offset + first.chars.start..self.offset + last.chars.end;
        (Unit::new(&self.source[first.bytes.start..last.bytes.end]).text, characters)
    }

    /// Some tokens of a sentence, spelt as in the text. The fields `start` and `end` count characters.
    pub(super) fn unit(&self, sentences: &[Sentence], index: usize, tokens: Range<usize>) -> Unit {
        let sentence = &sentences[index].tokens;
        let (first, last) = (&sentence[tokens.start], &sentence[tokens.end - 1]);
        let mut unit = Unit::new(&self.source[first.bytes.start..last.bytes.end]);
        unit.ends_sentence = tokens.end == sentence.len();
        let is_apart = |next: &Sentence| match self.is_tokenized {
            true => self.source[last.bytes.end..next.bytes().start].matches('\n').count() > 1,
            false => next.starts_paragraph,
        };
        unit.ends_paragraph = unit.ends_sentence && sentences.get(index + 1).is_some_and(is_apart);
        place(&mut unit, self.offset + first.chars.start..self.offset + last.chars.end);
        unit
    }
}

/// Records which characters of its text a unit covers.
pub(super) fn place(unit: &mut Unit, characters: Range<usize>) {
    unit.fields.extend([("start".to_owned(), characters.start.into()), ("end".to_owned(), characters.end.into())]);
}
