//! A trained segmenter and parser.

use std::path::Path;

use super::divide::Divided;
use super::network::{KIND, Network};
use super::passage::Passage;
use super::schemes::Plan;
use super::{Input, Schemes, Text, set_arcs};
use crate::discourse::{Document, SchemeError};
use crate::neural::{self, Hub, ModelFile, Pass, Words};

/// The most words in one tree, or in one sentence.
pub const MAX_WORDS: usize = 100_000;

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
    #[error("this model has not learnt to label pairs; `train discourse --pairs` makes one that has")]
    NoPairs,
    #[error("this model has not learnt connectives; `train discourse --connectives` makes one that has")]
    NoConnectives,
    #[error("the model has no framework `{0}`; it has {1}")]
    NoFramework(String, String),
    #[error("this row shows no words for one of its spans")]
    NoWords,
    #[error("this document has no arcs to label; `discourse parse` finds them")]
    NoArcs,
}

pub struct Parser {
    pub(super) network: Network,
    is_built_in: bool,
}

impl Parser {
    /// A file from `train discourse` or `train segmenter`, or else the built-in model.
    pub fn load(model: Option<&Path>, hub: &Hub) -> neural::Result<Self> {
        let built_in = || ModelFile::parse(treeform_model_discourse::MODEL, "the built-in discourse model", KIND);
        let file = model.map_or_else(built_in, |path| ModelFile::read(path, KIND))?;
        let repertoire = file.settings()?;
        let (encoder, mut weights) = file.open(hub)?;
        Ok(Self { network: Network::new(encoder, repertoire, &mut weights)?, is_built_in: model.is_none() })
    }

    /// Segments and parses a text in one reading.
    pub fn parse_text<'a>(&self, text: &Text, schemes: impl Into<Schemes<'a>>) -> Result<Document, Error> {
        let (sentences, plan) = (text.sentences(), self.plan(schemes.into(), None)?);
        let Divided { units, passage, words } = self.divide(text, &sentences, 0..sentences.len(), plan.scheme)?;
        let mut document = Document::new("", units);
        self.attach(&mut document, &passage, &words, &plan)?;
        Ok(document)
    }

    /// Keeps a document's units and replaces its arcs with a tree. Each unit gets a [`confidence`](super::confidence).
    pub fn parse<'a>(&self, document: &mut Document, schemes: impl Into<Schemes<'a>>) -> Result<(), Error> {
        let (plan, (passage, words)) = (self.plan(schemes.into(), Some(document))?, self.read_units(document)?);
        self.attach(document, &passage, &words, &plan)
    }

    /// Parses what a file held. Text is divided by the `segmenter`, or else by this model.
    pub fn parse_input<'a>(
        &self,
        input: Input,
        segmenter: Option<&Self>,
        schemes: impl Into<Schemes<'a>>,
    ) -> Result<Document, Error> {
        let schemes = schemes.into();
        let parsed = |mut document| self.parse(&mut document, schemes).map(|()| document);
        let (text, named) = match input {
            Input::Units(document) => return parsed(document),
            Input::Text(text, named) => (text, named),
        };
        let mut document = match segmenter {
            Some(segmenter) => parsed(Document::new("", segmenter.segment_as(&text, schemes.given)?))?,
            None => self.parse_text(&text, schemes)?,
        };
        (document.name, document.file) = (named.name, named.file);
        Ok(document)
    }

    /// Whether the model can parse, and into these schemes.
    pub fn check<'a>(&self, schemes: impl Into<Schemes<'a>>) -> Result<(), Error> {
        self.plan(schemes.into(), None).map(drop)
    }

    pub(super) fn plan<'a>(&'a self, schemes: Schemes<'a>, document: Option<&Document>) -> Result<Plan<'a>, Error> {
        let plan = self.network.repertoire.plan(schemes, document);
        match self.network.repertoire.schemes.iter().any(|scheme| !scheme.labels.is_empty()) {
            true => Ok(plan?),
            false => Err(Error::Segmenter),
        }
    }

    pub(super) fn read(&self, passage: &Passage) -> Result<Words, Error> {
        match passage.words.len() {
            _ if self.is_built_in && is_in_other_script(&passage.words) => Err(Error::NotEnglish),
            0..=MAX_WORDS => Ok(self.network.read(&[&passage.words], &Pass::inference())?),
            n_words => Err(Error::TooLong(n_words)),
        }
    }

    fn attach(&self, document: &mut Document, passage: &Passage, words: &Words, plan: &Plan) -> Result<(), Error> {
        if document.n_units() > 0 {
            let scoring = self.network.scoring(passage, words, plan.scheme)?.ok_or(Error::Segmenter)?;
            set_arcs(document, plan.labeller.arcs(passage, scoring.tree()?));
            plan.apply(document);
        }
        Ok(())
    }
}

/// Whether most letters are not Latin, and there are more of them than in a formula or a name.
fn is_in_other_script(words: &[String]) -> bool {
    let letters = || words.iter().flat_map(|word| word.chars()).filter(|letter| letter.is_alphabetic());
    let n_others =
        letters().filter(|letter| matches!(letter, '\u{370}'..='\u{1dff}' | '\u{2e80}'..='\u{d7ff}')).count();
    n_others >= 20 && 2 * n_others > letters().count()
}
