//! Text to units. Where sentences were only guessed from the punctuation, the network corrects them.

use std::ops::Range;

use super::passage::{Passage, spelt};
use super::{Error, Parser, Text};
use crate::discourse::{Document, Scheme, Unit};
use crate::neural::Words;
use crate::text::Sentence;

/// Text that is only to be divided is read about this many words at a time.
const BLOCK_WORDS: usize = 2000;
/// The logarithms of the odds above which a sentence starts, where the punctuation speaks for one and where it does not.
const LEAST_ODDS_IF_GUESSED: f32 = -2.0;
const LEAST_ODDS_OTHERWISE: f32 = 1.0;

pub struct Divided {
    pub units: Vec<Unit>,
    pub passage: Passage,
    pub words: Words,
}

impl Parser {
    /// The units of a text, spelt as it spells them. Their fields `start` and `end` count its characters.
    pub fn segment(&self, text: &Text) -> Result<Vec<Unit>, Error> {
        self.segment_as(text, None)
    }

    /// As [`segment`](Self::segment), by the habits of a scheme's treebank.
    pub fn segment_as(&self, text: &Text, scheme: Option<&Scheme>) -> Result<Vec<Unit>, Error> {
        let (scheme, sentences) = (self.network.repertoire.segmenting(scheme)?, text.sentences());
        let units = blocks(&sentences).map(|block| Ok(self.divide(text, &sentences, block, scheme)?.units));
        Ok(units.collect::<Result<Vec<_>, Error>>()?.concat())
    }

    /// Whether the model has units that suit a scheme.
    pub fn check_units(&self, scheme: Option<&Scheme>) -> Result<(), Error> {
        Ok(self.network.repertoire.segmenting(scheme).map(drop)?)
    }

    /// Divides a document's units further, as if each were a sentence. It is left with no arcs.
    pub fn segment_units(&self, document: &mut Document) -> Result<(), Error> {
        let (mut units, scheme) = (Vec::new(), self.network.repertoire.kept_scheme(document));
        for whole in document.units() {
            let mut parts = self.segment_as(&Text::raw(&whole.text), scheme)?;
            parts.iter_mut().for_each(|part| part.fields.clear());
            if let Some(last) = parts.last_mut() {
                (last.ends_sentence, last.ends_paragraph) = (whole.ends_sentence, whole.ends_paragraph);
            }
            units.append(&mut parts);
        }
        document.set_units(units);
        Ok(())
    }

    /// Divides a block of a text's sentences.
    pub(super) fn divide(
        &self,
        text: &Text,
        all: &[Sentence],
        block: Range<usize>,
        scheme: usize,
    ) -> Result<Divided, Error> {
        let passage_of =
            |sentences: &[Sentence]| Passage::of_sentences(sentences.iter().map(|own| spelt(own, text.as_str())));
        let mut sentences = all[block.clone()].to_vec();
        let words = self.read(&passage_of(&sentences))?;
        let [of_units, of_sentences] = self.network.start_odds(&words, scheme)?;
        if !text.is_tokenized() && !of_sentences.is_empty() {
            sentences = corrected(text.as_str(), sentences, &of_sentences);
        }
        let mut passage = passage_of(&sentences);
        passage.divide(|word| of_units[word] > 0.0);

        // The next sentence tells whether the last one ends a paragraph.
        sentences.extend(all.get(block.end).cloned());
        let cut = passage.units[1..].iter().map(|unit| {
            let start = passage.sentences[unit.sentence].start;
            text.unit(&sentences, unit.sentence - 1, unit.words.start - start..unit.words.end - start)
        });
        let units: Vec<Unit> = cut.collect();
        let ends = units.iter().zip(&passage.units[1..]).filter(|(unit, _)| unit.ends_paragraph);
        passage.paragraph_starts = ends.map(|(_, span)| span.sentence + 1).collect();
        Ok(Divided { units, passage, words })
    }

    /// The passage of a document's units, and the vectors of its words.
    pub(super) fn read_units(&self, document: &Document) -> Result<(Passage, Words), Error> {
        let passage = Passage::of_document(document, |_, is_guessed| is_guessed);
        let words = self.read(&passage)?;
        if document.has_sentences() || self.network.repertoire.is_plain {
            return Ok((passage, words));
        }
        let [_, odds] = self.network.start_odds(&words, 0)?;
        Ok((Passage::of_document(document, |word, is_guessed| starts_sentence(is_guessed, odds[word])), words))
    }
}

/// The network overrules the punctuation only where it is sure.
fn starts_sentence(is_guessed: bool, odds: f32) -> bool {
    odds > if is_guessed { LEAST_ODDS_IF_GUESSED } else { LEAST_ODDS_OTHERWISE }
}

/// The same tokens in the sentences that the network finds. It sees no line breaks, so a sentence that was guessed to
/// start a line does, as an item of a list may.
fn corrected(text: &str, guessed: Vec<Sentence>, odds: &[f32]) -> Vec<Sentence> {
    let (mut sentences, mut odds) = (Vec::<Sentence>::new(), odds[1..].iter());
    for sentence in guessed {
        let gap = sentences.last().map_or("", |last| &text[last.bytes().end..sentence.bytes().start]);
        let is_certain = sentence.starts_paragraph || gap.contains(['\n', '\r']);
        for ((index, token), &odds) in sentence.tokens.into_iter().enumerate().zip(odds.by_ref()) {
            let is_start = is_certain && index == 0 || starts_sentence(index == 0, odds);
            let starts_paragraph = sentence.starts_paragraph && index == 0;
            match sentences.last_mut().filter(|_| !is_start) {
                Some(sentence) => sentence.tokens.push(token),
                None => sentences.push(Sentence { tokens: vec![token], starts_paragraph }),
            }
        }
    }
    sentences
}

/// Runs of sentences that are read together where no tree is wanted.
pub fn blocks(sentences: &[Sentence]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, mut n_words) = (end, 0);
        while end < sentences.len() && n_words < BLOCK_WORDS {
            (end, n_words) = (end + 1, n_words + sentences[end].tokens.len());
        }
        (start < end).then_some(start..end)
    })
}
