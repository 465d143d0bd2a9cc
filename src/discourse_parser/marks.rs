//! Marks on single words: where units start, and where connectives stand.

use std::ops::Range;

use serde::Serialize;

use super::passage::{Passage, spelt};
use super::{Error, Mark, Parser, Text, TokenDocument};
use crate::discourse::Scheme;
use crate::neural::{self, Pass};

/// An explicit connective, such as *because* or *on the other hand*.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Connective {
    pub text: String,
    /// In the characters of its file.
    pub start: usize,
    pub end: usize,
    /// The sentence that it stands in.
    pub sentence: String,
}

impl Parser {
    /// Marks each word that starts a unit. Without a scheme, the file's name may tell one.
    pub fn mark_units(
        &self,
        document: &TokenDocument,
        file: &str,
        scheme: Option<&Scheme>,
    ) -> Result<Vec<Mark>, Error> {
        let (repertoire, passage) = (&self.network.repertoire, document.passage());
        let scheme = repertoire.segmenting(scheme.or_else(|| repertoire.named_in(file)))?;
        let [odds, _] = self.network.start_odds(&self.read(&passage)?, scheme)?;
        // Where sentences were guessed from the punctuation, a model that has learnt their starts knows better.
        let trusts_sentences = document.sentences.len() > 1 || repertoire.is_plain;
        let is_forced = |word: usize| word == 1 || trusts_sentences && passage.starts_at(word)[1];
        let mark = |word: usize| if odds[word] > 0.0 || is_forced(word) { Mark::First } else { Mark::Outside };
        Ok((1..=passage.words.len()).map(mark).collect())
    }

    /// Marks the words of connectives.
    pub fn mark_connectives(&self, document: &TokenDocument) -> Result<Vec<Mark>, Error> {
        self.connective_marks(&document.passage())
    }

    /// The connectives of a text, in order.
    pub fn connectives(&self, text: &Text) -> Result<Vec<Connective>, Error> {
        let (sentences, mut connectives) = (text.sentences(), Vec::new());
        for block in super::divide::blocks(&sentences).map(|block| &sentences[block]) {
            let passage = Passage::of_sentences(block.iter().map(|sentence| spelt(sentence, text.as_str())));
            let marks = self.connective_marks(&passage)?;
            for (sentence, words) in block.iter().zip(&passage.sentences[1..]) {
                connectives.extend(spans(&marks[words.start - 1..words.end - 1]).map(|tokens| {
                    let (words, characters) = text.excerpt(sentence, tokens);
                    let (sentence, _) = text.excerpt(sentence, 0..sentence.tokens.len());
                    Connective { text: words, start: characters.start, end: characters.end, sentence }
                }));
            }
        }
        Ok(connectives)
    }

    /// Whether the model can mark connectives.
    pub fn check_connectives(&self) -> Result<(), Error> {
        self.network.connectives.as_ref().map(drop).ok_or(Error::NoConnectives)
    }

    fn connective_marks(&self, passage: &Passage) -> Result<Vec<Mark>, Error> {
        let layers = self.network.connectives.as_ref().ok_or(Error::NoConnectives)?;
        let scores = layers.forward(&self.read(passage)?.vectors, &Pass::inference())?;
        let mut marks = Vec::new();
        for scores in &scores.to_vec2::<f32>().map_err(neural::Error::from)?[1..] {
            let goes_on = marks.last().is_some_and(|&last| last != Mark::Outside);
            let allowed = [Mark::Outside, Mark::First].into_iter().chain(goes_on.then_some(Mark::Later));
            marks.extend(allowed.max_by(|&a, &b| scores[a as usize].total_cmp(&scores[b as usize])));
        }
        Ok(marks)
    }
}

fn spans(marks: &[Mark]) -> impl Iterator<Item = Range<usize>> {
    let end = |start: usize| start + 1 + marks[start + 1..].iter().take_while(|&&mark| mark == Mark::Later).count();
    (0..marks.len()).filter(|&at| marks[at] == Mark::First).map(move |start| start..end(start))
}
