//! DISRPT's `.tok` and `.conllu` as tables of tokens, which need have no marks yet and can be given new ones.

use std::ops::Range;

use rayon::prelude::*;

use super::passage::Passage;
use crate::conllu::{self, Id, Sentence, Token};
use crate::corpus::{Chunk, Error};
use crate::text::Tokenizer;

/// Where a word stands towards the spans that are marked, such as connectives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Outside,
    First,
    Later,
}

/// What is marked, with the name of each [`Mark`] in 2025 and in earlier years.
pub struct Layer {
    marks: [&'static str; 3],
    older: &'static [&'static str],
}

impl Layer {
    pub const UNITS: Self = Self { marks: ["Seg=O", "Seg=B-seg", "Seg=O"], older: &["_", "BeginSeg=Yes", "_"] };
    pub const CONNECTIVES: Self =
        Self { marks: ["Conn=O", "Conn=B-conn", "Conn=I-conn"], older: &["_", "Seg=B-Conn", "Seg=I-Conn"] };

    fn read(&self, misc: &str) -> Mark {
        let has = |mark: Mark| {
            misc.split('|').any(|own| own == self.marks[mark as usize] || own == self.older[mark as usize])
        };
        [Mark::First, Mark::Later].into_iter().find(|&mark| has(mark)).unwrap_or(Mark::Outside)
    }
}

#[derive(Clone, Debug, Default)]
pub struct TokenDocument {
    pub name: String,
    pub words: Vec<String>,
    /// A `.tok` file has no sentences, and so all its words are in one.
    pub sentences: Vec<Range<usize>>,
    pub connectives: Vec<Mark>,
}

impl TokenDocument {
    /// Without sentences, they are found by the punctuation.
    pub(super) fn passage(&self) -> Passage {
        let words = |range: Range<usize>| self.words[range].iter().map(String::as_str);
        if self.sentences.len() > 1 {
            return Passage::of_sentences(self.sentences.iter().cloned().map(words));
        }
        let sentences = Tokenizer::english().sentences(&self.words.join(" "));
        let (ends, mut offset) = (Vec::from_iter(sentences.iter().map(|sentence| sentence.bytes().end)), 0);
        let sentences = self.words.split_inclusive(|word| {
            offset += word.len() + 1;
            ends.binary_search(&(offset - 1)).is_ok()
        });
        Passage::of_sentences(sentences.map(|words| words.iter().map(String::as_str)))
    }
}

/// A file's sentences, and the documents that they make up.
pub struct TokenTable<'a> {
    sentences: Vec<Sentence<'a>>,
    pub documents: Vec<TokenDocument>,
}

impl<'a> TokenTable<'a> {
    pub fn read(file: &'a Chunk) -> Result<Self, Error> {
        let sentences: Vec<_> = conllu::Reader::new(file).collect::<Result<_, _>>()?;
        let document = |sentences: &[Sentence]| {
            let name = sentences[0].new_document().unwrap_or(crate::corpus::stem(file.name()));
            let mut document = TokenDocument { name: name.to_owned(), ..TokenDocument::default() };
            for sentence in sentences.iter().filter(|sentence| sentence.words().next().is_some()) {
                let start = document.words.len();
                document.words.extend(sentence.words().map(|token| token.form.to_owned()));
                document.connectives.extend(sentence.words().map(|token| Layer::CONNECTIVES.read(token.misc)));
                document.sentences.push(start..document.words.len());
            }
            document
        };
        let documents = sentences.chunk_by(|_, next| next.new_document().is_none()).map(document).collect();
        Ok(Self { sentences, documents })
    }

    /// The file with a new mark on each word. One in the layout of 2023 or before keeps that layout.
    pub fn marked<E: Send>(
        &self,
        layer: &Layer,
        mark: impl Fn(&TokenDocument) -> Result<Vec<Mark>, E> + Send + Sync,
    ) -> Result<String, E> {
        let mut marks = self.documents.par_iter().map(mark).collect::<Result<Vec<_>, E>>()?.into_iter().flatten();
        let is_older = self.sentences.first().is_some_and(|first| first.metadata("newdoc_id").is_some());
        let names = if is_older { layer.older } else { &layer.marks };
        let mut text = String::new();
        for sentence in &self.sentences {
            let misc = |token: &Token| {
                let mark = matches!(token.id, Id::Word(_)).then(|| marks.next()).flatten();
                let is_kept = |own: &&str| !layer.marks.contains(own) && !layer.older.contains(own);
                let new = mark.map(|mark| names[mark as usize]).filter(|name| *name != "_");
                let kept = Vec::from_iter(token.misc.split('|').filter(is_kept).chain(new));
                if kept.is_empty() { "_".to_owned() } else { kept.join("|") }
            };
            let miscs: Vec<String> = sentence.tokens.iter().map(misc).collect();
            let tokens = sentence.tokens.iter().zip(&miscs).map(|(token, misc)| Token { misc, ..*token }).collect();
            text += &Sentence { tokens, comments: sentence.comments.clone() }.to_string();
        }
        Ok(text)
    }
}
