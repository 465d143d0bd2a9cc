//! Finding events and their conditions in Japanese and English text.
//!
//! ```
//! use treeform::brat;
//! use treeform::condition::detect::{Detector, Tools};
//! use treeform::condition::{Document, Types};
//!
//! let text = "If it rains, close the window.";
//! let (mut document, _) = Document::read(brat::Document::new("note", text), &Types::default());
//! Detector::built_in(Tools::default()).annotate(&mut document)?;
//! assert_eq!(document.text().slice(document.conditions()[0].span.clone()), "If it rains");
//! # Ok::<(), treeform::condition::detect::Error>(())
//! ```

mod carry;
mod detector;
mod english;
mod features;
mod file;
mod grammar;
mod joint;
mod lessons;
mod linear;
mod model;
mod ranker;
mod sentence;
mod tagger;
mod train;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::Serialize;

pub use detector::Detector;
pub use english::Rules;
pub use grammar::{Grammar, Language};
pub use joint::Joint;
pub use lessons::annotated_sentences;
pub use model::Model;
pub use ranker::Ranker;
pub use tagger::{Tagger, TaggerTask};

use super::{Document, Kind};
use crate::neural;
use crate::text::japanese::{Analyzer, DictionaryError, Layout};
use sentence::{Paragraph, Reader};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Dictionary(#[from] DictionaryError),
    #[error(transparent)]
    Neural(#[from] neural::Error),
    #[error("{0:#}")]
    Syntax(anyhow::Error),
    #[error("a parser and its rules are for the built-in English detector; this model does not use them")]
    NoParser,
    #[error("{0}")]
    Model(String),
    #[error("{document} is in {found}, but the model is for {expected}")]
    Language { document: String, found: Language, expected: Language },
    #[error("the training data has no link from an event to a condition; are the names of its types set?")]
    NoLinks,
}

/// What splits text. The Japanese dictionary is loaded when it is first needed.
#[derive(Default)]
pub struct Tools {
    dictionary: Option<PathBuf>,
    layout: Option<Layout>,
    analyzer: OnceLock<Result<Analyzer, DictionaryError>>,
}

impl Tools {
    /// Takes the folder of IPADIC and the rules for paragraphs, where they are not the default ones.
    pub fn new(dictionary: Option<PathBuf>, layout: Option<Layout>) -> Self {
        Self { dictionary, layout, analyzer: OnceLock::new() }
    }

    fn layout(&self) -> &Layout {
        self.layout.as_ref().unwrap_or(Layout::built_in())
    }

    pub fn analyzer(&self) -> Result<&Analyzer, DictionaryError> {
        self.analyzer.get_or_init(|| Analyzer::load(self.dictionary.as_deref())).as_ref().map_err(Clone::clone)
    }

    fn paragraphs<'a>(&self, grammar: &'a Grammar, document: &Document) -> Result<Vec<Paragraph<'a>>, Error> {
        let reader = match grammar.language {
            Language::Japanese => Reader::Japanese(self.analyzer()?),
            Language::English => Reader::English,
        };
        Ok(reader.paragraphs(grammar, self.layout(), document.text().as_str()))
    }
}

/// A link that the detector proposes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Suggestion {
    /// An index into [`Document::events`].
    pub event: usize,
    /// In characters.
    pub span: Range<usize>,
    pub kind: Kind,
    pub confidence: f64,
}

/// The same in bytes.
#[derive(Clone)]
struct Found {
    event: usize,
    bytes: Range<usize>,
    kind: Kind,
    confidence: f32,
}

impl Language {
    /// That of the first document with a link.
    pub fn of_training_data(documents: &[Document]) -> Result<Self, Error> {
        let linked = documents.iter().find(|document| document.events().iter().any(|event| !event.links.is_empty()));
        linked.map(|document| Self::of(document.text().as_str())).ok_or(Error::NoLinks)
    }

    /// A text with no letters passes for either language.
    fn expect_in(self, document: &Document) -> Result<(), Error> {
        let text = document.text().as_str();
        match Self::of(text) {
            found if found == self || !text.contains(char::is_alphabetic) => Ok(()),
            found => Err(Error::Language { document: document.name().to_owned(), found, expected: self }),
        }
    }
}

/// An event's index and bytes.
type Placed = (usize, Range<usize>);

/// A document's events in the order of their ends.
fn placed_events(document: &Document) -> Vec<Placed> {
    let mut events: Vec<_> =
        document.events().iter().map(|event| document.text().bytes(event.span.clone())).enumerate().collect();
    events.sort_by_key(|(_, bytes)| bytes.end);
    events
}

/// Those that end in a sentence.
fn within<'a>(events: &'a [Placed], sentence: &Range<usize>) -> &'a [Placed] {
    let n_until = |offset| events.partition_point(|(_, bytes)| bytes.end <= offset);
    &events[n_until(sentence.start)..n_until(sentence.end)]
}

fn mark_events(paragraphs: &mut [Paragraph], document: &Document) {
    let events = placed_events(document);
    let sentences = paragraphs.par_iter_mut().flat_map_iter(|paragraph| &mut paragraph.sentences);
    sentences.for_each(|sentence| sentence.mark_events(within(&events, &sentence.bytes)));
}
