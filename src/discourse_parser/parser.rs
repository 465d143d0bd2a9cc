//! A trained segmenter and parser.

use std::path::Path;

use super::attach::attach;
use super::network::{KIND, Label, Network};
use super::passage::{Passage, spelt};
use super::{Input, Text, set_arcs};
use crate::discourse::{Arc, Document, Mapping, Scheme, SchemeError, Unit};
use crate::neural::{self, Hub, ModelFile, Pass, Words};
use crate::text::Sentence;

/// The most words in one tree, or in one sentence.
pub const MAX_WORDS: usize = 100_000;
/// Text that is only to be divided is read about this many words at a time.
const BLOCK_WORDS: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Neural(#[from] neural::Error),
    #[error(transparent)]
    Scheme(#[from] SchemeError),
    #[error("this model only segments; `train discourse` makes one that also parses")]
    Segmenter,
    #[error("{0} words are too many for one tree or sentence; the limit is {MAX_WORDS}, so divide the text")]
    TooLong(usize),
    #[error("the built-in model reads only English, and this text is in another script; train a model for it")]
    NotEnglish,
}

pub struct Parser {
    network: Network,
    is_built_in: bool,
}

impl Parser {
    /// A file from `train discourse` or `train segmenter`, or else the built-in model.
    pub fn load(model: Option<&Path>, hub: &Hub) -> neural::Result<Self> {
        let built_in = || ModelFile::parse(treeform_model_discourse::MODEL, "the built-in discourse model", KIND);
        let file = model.map_or_else(built_in, |path| ModelFile::read(path, KIND))?;
        let labels = file.settings()?;
        let (encoder, mut weights) = file.open(hub)?;
        Ok(Self { network: Network::new(encoder, labels, &mut weights)?, is_built_in: model.is_none() })
    }

    /// The units of a text, spelt as it spells them. Their fields `start` and `end` count its characters.
    pub fn segment(&self, text: &Text) -> Result<Vec<Unit>, Error> {
        let (sentences, mut units, mut first) = (text.sentences(), Vec::new(), 0);
        while first < sentences.len() {
            let (mut end, mut n_words) = (first, 0);
            while end < sentences.len() && n_words < BLOCK_WORDS {
                (end, n_words) = (end + 1, n_words + sentences[end].tokens.len());
            }
            let (passage, _) = self.divide(text, &sentences[first..end])?;
            units.extend(cut(text, &sentences, first, &passage));
            first = end;
        }
        Ok(units)
    }

    /// Divides a document's units further, as if each were a sentence. It is left with no arcs.
    pub fn segment_units(&self, document: &mut Document) -> Result<(), Error> {
        let mut units = Vec::new();
        for whole in document.units() {
            let mut parts = self.segment(&Text::raw(&whole.text))?;
            parts.iter_mut().for_each(|part| part.fields.clear());
            if let Some(last) = parts.last_mut() {
                (last.ends_sentence, last.ends_paragraph) = (whole.ends_sentence, whole.ends_paragraph);
            }
            units.append(&mut parts);
        }
        document.set_units(units);
        Ok(())
    }

    /// Segments and parses a text in one reading. The relations are the model's own, or mapped to a scheme.
    pub fn parse_text(&self, text: &Text, scheme: Option<&Scheme>) -> Result<Document, Error> {
        let sentences = text.sentences();
        let (passage, words) = self.divide(text, &sentences)?;
        let mut document = Document::new("", cut(text, &sentences, 0, &passage));
        self.attach(&mut document, &passage, &words, scheme)?;
        Ok(document)
    }

    /// Keeps a document's units and replaces its arcs with a tree. Each unit gets a [`confidence`](super::confidence).
    pub fn parse(&self, document: &mut Document, scheme: Option<&Scheme>) -> Result<(), Error> {
        let passage = Passage::of_document(document);
        self.attach(document, &passage, &self.read(&passage)?, scheme)
    }

    /// Parses what a file held. Text is divided by the `segmenter`, or else by this model.
    pub fn parse_input(
        &self,
        input: Input,
        segmenter: Option<&Self>,
        scheme: Option<&Scheme>,
    ) -> Result<Document, Error> {
        let parsed = |mut document| self.parse(&mut document, scheme).map(|()| document);
        let (text, named) = match input {
            Input::Units(document) => return parsed(document),
            Input::Text(text, named) => (text, named),
        };
        let mut document = match segmenter {
            Some(segmenter) => parsed(Document::new("", segmenter.segment(&text)?))?,
            None => self.parse_text(&text, scheme)?,
        };
        (document.name, document.file) = (named.name, named.file);
        Ok(document)
    }

    /// Whether the model can parse, and into this scheme.
    pub fn check(&self, scheme: Option<&Scheme>) -> Result<(), Error> {
        self.network.arcs.as_ref().ok_or(Error::Segmenter)?;
        Ok(scheme.map(|scheme| self.mapping(scheme)).transpose().map(drop)?)
    }

    fn read(&self, passage: &Passage) -> Result<Words, Error> {
        match passage.words.len() {
            _ if self.is_built_in && is_in_other_script(&passage.words) => Err(Error::NotEnglish),
            0..=MAX_WORDS => Ok(self.network.read(&[&passage.words], &Pass::inference())?),
            n_words => Err(Error::TooLong(n_words)),
        }
    }

    fn divide(&self, text: &Text, sentences: &[Sentence]) -> Result<(Passage, Words), Error> {
        let mut passage = Passage::of_sentences(sentences.iter().map(|sentence| spelt(sentence, text.as_str())));
        let words = self.read(&passage)?;
        self.network.divide(&mut passage, &words)?;
        Ok((passage, words))
    }

    fn attach(
        &self,
        document: &mut Document,
        passage: &Passage,
        words: &Words,
        scheme: Option<&Scheme>,
    ) -> Result<(), Error> {
        let (scorer, labels) = (self.network.arcs.as_ref().ok_or(Error::Segmenter)?, &self.network.labels);
        if document.n_units() == 0 {
            return Ok(());
        }
        let mapping = scheme.map(|scheme| self.mapping(scheme)).transpose()?;
        // Labels that the scheme does not tell apart pool their probability.
        let class = |label: &Label| {
            let image = mapping.as_ref().and_then(|mapping| mapping.get(&label.relation));
            image.map_or(&label.relation, |relation| &relation.name).clone()
        };
        let arcs = (1..).zip(attach(scorer, passage, words)?).map(|(id, attachment)| {
            let (label, confidence) = attachment.label(labels, |label| (class(label), label.nuclearity));
            let Label { relation, nuclearity, .. } = &labels[label];
            (Arc { nuclearity: *nuclearity, ..Arc::new(attachment.head, id, relation) }, confidence.into())
        });
        set_arcs(document, arcs.collect());
        if let Some(mapping) = mapping {
            mapping.convert(document);
        }
        Ok(())
    }

    /// The model's own scheme is recognised from a document that uses each of its labels.
    fn mapping<'a>(&self, scheme: &'a Scheme) -> Result<Mapping<'a>, SchemeError> {
        let labels = &self.network.labels;
        let mut sample = Document::new("", vec![Unit::default(); labels.len() + 1]);
        let arcs = (2..).zip(labels).map(|(id, label)| (Arc::new((!label.is_root).into(), id, &label.relation), 1.0));
        set_arcs(&mut sample, arcs.collect());
        Mapping::for_documents([&sample], None, scheme)
    }
}

/// Whether most letters are not Latin, and there are more of them than in a formula or a name.
fn is_in_other_script(words: &[String]) -> bool {
    let letters = || words.iter().flat_map(|word| word.chars()).filter(|letter| letter.is_alphabetic());
    let n_others =
        letters().filter(|letter| matches!(letter, '\u{370}'..='\u{1dff}' | '\u{2e80}'..='\u{d7ff}')).count();
    n_others >= 20 && 2 * n_others > letters().count()
}

/// The units of a passage that was made from a text's sentences, from the `first` on.
fn cut(text: &Text, sentences: &[Sentence], first: usize, passage: &Passage) -> impl Iterator<Item = Unit> {
    passage.units[1..].iter().map(move |unit| {
        let start = passage.sentences[unit.sentence].start;
        text.unit(sentences, first + unit.sentence - 1, unit.words.start - start..unit.words.end - start)
    })
}
