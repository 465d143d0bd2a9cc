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
mod features;
mod file;
mod grammar;
mod joint;
mod lessons;
mod linear;
mod ranker;
mod sentence;
mod tagger;
mod train;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::Serialize;

pub use grammar::{Grammar, Language};
pub use joint::Joint;
pub use lessons::annotated_sentences;
pub use ranker::Ranker;
pub use tagger::{Tagger, TaggerTask};

use super::{Document, Kind, overlap};
use crate::japanese::Network;
use crate::neural::{self, Hub};
use crate::text::japanese::{Analyzer, DictionaryError, Layout};
use sentence::{Paragraph, Reader, Sentence};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Dictionary(#[from] DictionaryError),
    #[error(transparent)]
    Neural(#[from] neural::Error),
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

pub enum Model {
    /// The best for each language, chosen by each document's letters.
    BuiltIn,
    /// The same, but with nothing that needs a download.
    Fast,
    Joint(Box<Joint>),
    Ranker(Box<Ranker>),
    Tagger(Box<Tagger>),
}

impl Model {
    /// Takes `default`, `fast` or a file.
    pub fn named(name: &Path, hub: &Hub) -> Result<Self, Error> {
        match name.to_str() {
            Some("default") => Ok(Self::BuiltIn),
            Some("fast") => Ok(Self::Fast),
            _ => Self::read(name, hub),
        }
    }

    /// Reads a model of any method. A ranker does not use the hub.
    pub fn read(path: &Path, hub: &Hub) -> Result<Self, Error> {
        let in_file = |error: &dyn std::fmt::Display| Error::Model(format!("{}: {error}", path.display()));
        let bytes = std::fs::read(path).map_err(|error| in_file(&error))?;
        Self::from_bytes(&bytes, &path.to_string_lossy(), hub)
    }

    /// `name` is what messages call the model.
    pub fn from_bytes(bytes: &[u8], name: &str, hub: &Hub) -> Result<Self, Error> {
        Ok(if Ranker::is_in(bytes) {
            Self::Ranker(Ranker::from_bytes(bytes, name)?.into())
        } else if Joint::is_in(bytes) {
            Self::Joint(Joint::from_bytes(bytes, name, hub)?.into())
        } else {
            Self::Tagger(Tagger::from_bytes(bytes, name, hub)?.into())
        })
    }
}

/// A model ready for use. Make one and share it among threads.
pub struct Detector {
    model: Model,
    tools: Tools,
    threshold: f32,
    built_in: [OnceLock<Ranker>; 2],
}

impl Detector {
    /// F1 is highest with a threshold of about half its value.
    pub const DEFAULT_THRESHOLD: f32 = 0.3;

    pub fn new(model: Model, tools: Tools) -> Self {
        Self { model, tools, threshold: Self::DEFAULT_THRESHOLD, built_in: Default::default() }
    }

    pub fn built_in(tools: Tools) -> Self {
        Self::new(Model::BuiltIn, tools)
    }

    /// The rules by which it finds paragraphs and headings.
    pub fn layout(&self) -> &Layout {
        self.tools.layout()
    }

    /// The least confidence of a link.
    pub fn with_threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    /// Adds links to a document, after finding its events if it has none. All else in it is kept.
    pub fn annotate(&self, document: &mut Document) -> Result<(), Error> {
        let ranker = self.ranker(document)?;
        let paragraphs = self.read(ranker, document)?;
        if document.events().is_empty() {
            let sentences = paragraphs.par_iter().flat_map_iter(|paragraph| &paragraph.sentences);
            for bytes in sentences.flat_map_iter(|sentence| ranker.find_events(sentence)).collect::<Vec<_>>() {
                document.add_event(document.text().characters(bytes));
            }
        }
        for Suggestion { event, span, kind, confidence } in self.links(ranker, paragraphs, document)? {
            document.add_link(event, span, kind, Some(confidence));
        }
        Ok(())
    }

    /// Annotates documents in parallel, and gives the outcome for each. A missing dictionary fails them all at once.
    pub fn annotate_all(&self, documents: &mut [Document]) -> Result<Vec<Result<(), Error>>, Error> {
        let outcome = |document| match self.annotate(document) {
            Err(error @ Error::Dictionary(_)) => Err(error),
            other => Ok(other),
        };
        documents.par_iter_mut().map(outcome).collect()
    }

    /// The documents' texts and events with the detector's links in place of their own, to be scored against them.
    pub fn redo(&self, documents: &[Document]) -> Result<Vec<Document>, Error> {
        let redo = |document: &Document| {
            let mut bare = document.events_only();
            if !bare.events().is_empty() {
                self.annotate(&mut bare)?;
            }
            Ok(bare)
        };
        documents.par_iter().map(redo).collect()
    }

    /// Links for the document's events, in the order of the text, except where an event has a condition already.
    pub fn suggest(&self, document: &Document) -> Result<Vec<Suggestion>, Error> {
        let ranker = self.ranker(document)?;
        self.links(ranker, self.read(ranker, document)?, document)
    }

    fn read<'a>(&self, ranker: &'a Ranker, document: &Document) -> Result<Vec<Paragraph<'a>>, Error> {
        let mut paragraphs = self.tools.paragraphs(&ranker.grammar, document)?;
        if let Some(network) = self.network() {
            joint::consult(network, &self.tools, &mut paragraphs, document)?;
        }
        Ok(paragraphs)
    }

    fn network(&self) -> Option<&Network> {
        if let Model::Joint(joint) = &self.model { Some(&joint.network) } else { None }
    }

    /// A tagger finds no events, so the built-in ranker does that for it.
    fn ranker(&self, document: &Document) -> Result<&Ranker, Error> {
        let built_in = |language| self.built_in[language as usize].get_or_init(|| Ranker::built_in(language));
        let ranker = match &self.model {
            Model::BuiltIn | Model::Fast => built_in(Language::of(document.text().as_str())),
            Model::Joint(joint) => &joint.ranker,
            Model::Ranker(ranker) => ranker,
            Model::Tagger(tagger) => built_in(tagger.language),
        };
        ranker.grammar.language.expect_in(document).map(|()| ranker)
    }

    fn links(
        &self,
        ranker: &Ranker,
        mut paragraphs: Vec<Paragraph>,
        document: &Document,
    ) -> Result<Vec<Suggestion>, Error> {
        mark_events(&mut paragraphs, document);
        let text = document.text();
        let found = match &self.model {
            Model::Tagger(tagger) => tagger.find_links(&paragraphs)?,
            _ => paragraphs
                .par_iter()
                .flat_map_iter(|one| ranker.find_links(one, text.as_str(), self.threshold))
                .collect(),
        };
        let headings: Vec<_> = document.marked_headings().collect();
        let suggestion = |Found { event, bytes, kind, confidence }| {
            let span = text.characters(bytes);
            let is_known = document.conditions_of(&document.events()[event]).any(|known| overlap(&known.span, &span));
            let is_wanted =
                confidence >= self.threshold && !is_known && !headings.iter().any(|one| overlap(one, &span));
            is_wanted.then(|| Suggestion { event, span, kind, confidence: confidence.into() })
        };
        let mut suggestions: Vec<_> = found.into_iter().filter_map(suggestion).collect();
        suggestions.sort_by_key(|one| (document.events()[one.event].span.start, one.span.start, one.span.end));
        Ok(suggestions)
    }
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
fn within<'a>(events: &'a [Placed], sentence: &Sentence) -> &'a [Placed] {
    let n_until = |offset| events.partition_point(|(_, bytes)| bytes.end <= offset);
    &events[n_until(sentence.bytes.start)..n_until(sentence.bytes.end)]
}

fn mark_events(paragraphs: &mut [Paragraph], document: &Document) {
    let events = placed_events(document);
    let sentences = paragraphs.par_iter_mut().flat_map_iter(|paragraph| &mut paragraph.sentences);
    sentences.for_each(|sentence| sentence.mark_events(within(&events, sentence)));
}
