//! Choosing the method for a document, and adding what it finds.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::english::{English, Event, Link};
use super::sentence::Paragraph;
use super::{Error, Found, Grammar, Language, Model, Ranker, Rules, Suggestion, Tools};
use super::{joint, mark_events, placed_events};
use crate::condition::{Document, overlap};
use crate::japanese::{self, Network};
use crate::neural::Hub;
use crate::parser;
use crate::text::japanese::Layout;

/// A model ready for use. Make one and share it among threads.
pub struct Detector {
    model: Model,
    tools: Tools,
    threshold: f32,
    hub: Hub,
    english: English,
    japanese: OnceLock<Ranker>,
    network: OnceLock<Network>,
}

/// A document as one of the methods sees it.
enum Reading<'a> {
    Ranked(&'a Ranker, Vec<Paragraph<'a>>),
    Parsed(Vec<Event>),
}

impl Detector {
    /// F1 is highest with a threshold of about half its value.
    pub const DEFAULT_THRESHOLD: f32 = 0.3;

    pub fn new(model: Model, tools: Tools) -> Self {
        let (threshold, hub, english) = (Self::DEFAULT_THRESHOLD, Hub::default(), English::new(None, None));
        Self { model, tools, threshold, hub, english, japanese: OnceLock::new(), network: OnceLock::new() }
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

    /// Where the encoders of built-in models come from.
    pub fn with_hub(self, hub: Hub) -> Self {
        Self { hub, ..self }
    }

    /// Another parser or other rules for English, which are refused where the model would not use them.
    pub fn with_english(self, parser: Option<parser::Model>, rules: Option<Rules>) -> Result<Self, Error> {
        match (&self.model, parser.is_some() || rules.is_some()) {
            (Model::Joint(_) | Model::Ranker(_), true) => Err(Error::NoParser),
            _ => Ok(Self { english: English::new(parser, rules), ..self }),
        }
    }

    /// Whether the parser reads the document.
    pub fn parses(&self, document: &Document) -> bool {
        self.ranker(document).is_ok_and(|ranker| ranker.is_none())
    }

    /// Adds links to a document, after finding its events if it has none. All else in it is kept.
    pub fn annotate(&self, document: &mut Document) -> Result<(), Error> {
        let reading = self.read(document)?;
        if document.events().is_empty() {
            for bytes in reading.events() {
                document.add_event(document.text().characters(bytes));
            }
        }
        for Suggestion { event, span, kind, confidence } in self.suggestions(reading, document)? {
            document.add_link(event, span, kind, Some(confidence));
        }
        Ok(())
    }

    /// Annotates documents in parallel, and gives the outcome for each. A missing dictionary or model fails them all
    /// at once.
    pub fn annotate_all(&self, documents: &mut [Document]) -> Result<Vec<Result<(), Error>>, Error> {
        self.prepare(documents)?;
        let outcome = |document| match self.annotate(document) {
            Err(error @ Error::Dictionary(_)) => Err(error),
            other => Ok(other),
        };
        documents.par_iter_mut().map(outcome).collect()
    }

    /// The documents' texts and events with the detector's links in place of their own, to be scored against them.
    pub fn redo(&self, documents: &[Document]) -> Result<Vec<Document>, Error> {
        self.prepare(documents)?;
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
        self.suggestions(self.read(document)?, document)
    }

    /// Loads what the documents need before the pool's threads ask for it, so that it is loaded once.
    fn prepare(&self, documents: &[Document]) -> Result<(), Error> {
        if documents.iter().any(|document| self.parses(document)) {
            self.english.prepare(&self.hub)?;
        }
        if !documents.iter().all(|document| self.parses(document)) {
            self.network()?;
        }
        Ok(())
    }

    fn read(&self, document: &Document) -> Result<Reading<'_>, Error> {
        let Some(ranker) = self.ranker(document)? else {
            return self.english.read(document, self.layout(), &self.hub, self.threshold).map(Reading::Parsed);
        };
        let mut paragraphs = self.tools.paragraphs(&ranker.grammar, document)?;
        if let Some(network) = self.network()? {
            joint::consult((ranker, network), &self.tools, &mut paragraphs, document)?;
        }
        Ok(Reading::Ranked(ranker, paragraphs))
    }

    /// The one that Japanese is read with. A failure is not kept, so that a download can be tried again.
    fn network(&self) -> Result<Option<&Network>, Error> {
        match (&self.model, self.network.get()) {
            (Model::Joint(joint), _) => Ok(Some(&joint.network)),
            (Model::BuiltIn, None) => {
                // A missing dictionary is told before the download.
                self.tools.analyzer()?;
                let network = Network::built_in(&self.hub).map_err(|error| Error::Model(japanese::explain(error)))?;
                Ok(Some(self.network.get_or_init(|| network)))
            }
            (_, built_in) => Ok(built_in),
        }
    }

    /// The built-in English detector has none. A tagger finds no events, so a built-in detector does that for it.
    fn ranker(&self, document: &Document) -> Result<Option<&Ranker>, Error> {
        let (language, own) = match &self.model {
            Model::BuiltIn | Model::Fast => (Language::of(document.text().as_str()), None),
            Model::Tagger(tagger) => (tagger.language, None),
            Model::Joint(joint) => (joint.ranker.grammar.language, Some(&joint.ranker)),
            Model::Ranker(ranker) => (ranker.grammar.language, Some(&**ranker)),
        };
        language.expect_in(document)?;
        Ok(own.or_else(|| (language == Language::Japanese).then(|| self.japanese.get_or_init(Ranker::japanese))))
    }

    fn links(&self, reading: Reading, document: &Document) -> Result<Vec<Found>, Error> {
        match (&self.model, reading) {
            (Model::Tagger(tagger), _) => {
                let grammar = Grammar::built_in(tagger.language);
                let mut paragraphs = self.tools.paragraphs(&grammar, document)?;
                mark_events(&mut paragraphs, document);
                Ok(tagger.find_links(&paragraphs)?)
            }
            (_, Reading::Ranked(ranker, mut paragraphs)) => {
                mark_events(&mut paragraphs, document);
                let find = |paragraph| ranker.find_links(paragraph, document.text().as_str(), self.threshold);
                Ok(paragraphs.par_iter().flat_map_iter(find).collect())
            }
            (_, Reading::Parsed(events)) => {
                let links: FxHashMap<_, _> = events.into_iter().map(|event| (event.bytes, event.links)).collect();
                let found = placed_events(document).into_iter().flat_map(|(event, bytes)| {
                    let own = links.get(&bytes).into_iter().flatten().cloned();
                    own.map(move |Link { bytes, kind, confidence }| Found { event, bytes, kind, confidence })
                });
                Ok(found.collect())
            }
        }
    }

    fn suggestions(&self, reading: Reading, document: &Document) -> Result<Vec<Suggestion>, Error> {
        let headings: Vec<_> = document.marked_headings().collect();
        let suggestion = |Found { event, bytes, kind, confidence }| {
            let span = document.text().characters(bytes);
            let is_known = document.conditions_of(&document.events()[event]).any(|known| overlap(&known.span, &span));
            let is_wanted =
                confidence >= self.threshold && !is_known && !headings.iter().any(|one| overlap(one, &span));
            is_wanted.then(|| Suggestion { event, span, kind, confidence: confidence.into() })
        };
        let mut suggestions: Vec<_> = self.links(reading, document)?.into_iter().filter_map(suggestion).collect();
        suggestions.sort_by_key(|one| (document.events()[one.event].span.start, one.span.start, one.span.end));
        Ok(suggestions)
    }
}

impl Reading<'_> {
    /// In bytes, for a document that marks none.
    fn events(&self) -> Vec<Range<usize>> {
        match self {
            Self::Ranked(ranker, paragraphs) => {
                let sentences = paragraphs.par_iter().flat_map_iter(|paragraph| &paragraph.sentences);
                sentences.flat_map_iter(|sentence| ranker.find_events(sentence)).collect()
            }
            Self::Parsed(events) => events.iter().map(|event| event.bytes.clone()).collect(),
        }
    }
}
