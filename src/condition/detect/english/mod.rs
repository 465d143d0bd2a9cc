//! The built-in English detector, which reads events and conditions off the parser's analyses.
//!
//! ```text
//! sentence --parser--> Penn tree and dependencies --rules--> phrases, each weighed by what both say of it --> links
//! ```

mod carry;
mod links;
mod rules;
mod syntax;

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

pub use rules::Rules;

use super::sentence::english_sentences;
use super::{Error, Placed, placed_events, within};
use crate::condition::{Document, Kind};
use crate::neural::Hub;
use crate::parser::heads::{Annotator, Penn, Ud};
use crate::parser::{self, MAX_WORDS, Parser, Request};
use crate::text::Token;
use crate::text::japanese::Layout;
use crate::{gcg, traces, ud};
use links::Candidates;
use syntax::Syntax;

/// Enough to fill the network's batches.
const SENTENCES_IN_A_BATCH: usize = 32;

/// A parser, which is loaded when it is first needed, and the rules that read its analyses.
pub(super) struct English {
    model: parser::Model,
    rules: OnceLock<Rules>,
    loaded: OnceLock<Loaded>,
}

struct Loaded {
    parser: Parser,
    penn: (Annotator<Penn>, traces::Style),
    ud: (Annotator<Ud>, ud::Grammar),
}

/// An event with its conditions, in bytes.
pub(super) struct Event {
    pub bytes: Range<usize>,
    pub links: Vec<Link>,
    is_main: bool,
    is_command: bool,
}

#[derive(Clone)]
pub(super) struct Link {
    pub bytes: Range<usize>,
    pub kind: Kind,
    pub confidence: f32,
}

struct Sentence {
    bytes: Range<usize>,
    events: Vec<Event>,
}

/// Without the emoji and signs that may open an instruction, which the parser has never seen there.
fn words(tokens: &[Token]) -> &[Token] {
    let is_sign = |token: &&Token| token.text.chars().all(|it| !it.is_ascii() && !it.is_alphanumeric());
    &tokens[tokens.iter().take_while(is_sign).count()..]
}

impl English {
    /// By default the fast parser, and the built-in rules.
    pub fn new(parser: Option<parser::Model>, rules: Option<Rules>) -> Self {
        let (model, rules) = (parser.unwrap_or(parser::Model::Fast), rules.map(OnceLock::from).unwrap_or_default());
        Self { model, rules, loaded: OnceLock::new() }
    }

    fn rules(&self) -> &Rules {
        self.rules.get_or_init(Rules::built_in)
    }

    pub fn prepare(&self, hub: &Hub) -> Result<(), Error> {
        self.loaded(hub).map(drop)
    }

    fn loaded(&self, hub: &Hub) -> Result<&Loaded, Error> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        // Loading uses rayon's pool, whose threads may be waiting here, so no lock is held meanwhile.
        let parser = Parser::load(&self.model, gcg::Grammar::english(), hub)?;
        let penn = (Annotator::load(&self.model, &parser)?, traces::Style::default());
        let ud = (Annotator::load(&self.model, &parser)?, ud::Grammar::default());
        Ok(self.loaded.get_or_init(|| Loaded { parser, penn, ud }))
    }

    /// The document's events, or those that the rules find if it marks none, with their conditions.
    pub fn read(&self, document: &Document, layout: &Layout, hub: &Hub, threshold: f32) -> Result<Vec<Event>, Error> {
        let (loaded, text, marked) = (self.loaded(hub)?, document.text().as_str(), placed_events(document));
        let paragraphs = layout.paragraphs(text);
        let split: Vec<_> = paragraphs.par_iter().map(|paragraph| english_sentences(text, paragraph, layout)).collect();
        let pieces =
            |paragraph: usize| split[paragraph].iter().flat_map(|sentence| words(&sentence.tokens).chunks(MAX_WORDS));
        let all: Vec<_> = (0..paragraphs.len()).flat_map(pieces).collect();
        let batches = all.par_chunks(SENTENCES_IN_A_BATCH).map(|batch| self.read_batch(loaded, batch, &marked));
        let mut read = batches.collect::<anyhow::Result<Vec<_>>>().map_err(Error::Syntax)?.into_iter().flatten();
        let mut events = Vec::new();
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let mut sentences: Vec<_> = read.by_ref().take(pieces(index).count()).collect();
            carry::carry_over(&mut sentences, text, &self.rules().carry, threshold);
            let own = sentences.into_iter().flat_map(|sentence| sentence.events);
            events.extend(own.map(|event| if paragraph.is_heading { Event { links: vec![], ..event } } else { event }));
        }
        Ok(events)
    }

    fn read_batch(&self, loaded: &Loaded, batch: &[&[Token]], marked: &[Placed]) -> anyhow::Result<Vec<Sentence>> {
        let Loaded { parser, penn: (penn, style), ud: (ud, grammar) } = loaded;
        let words: Vec<Vec<&str>> = batch.iter().map(|tokens| tokens.iter().map(|it| &*it.text).collect()).collect();
        let parsed =
            parser.analyse(&words, Request { n_best: 0, penn: Some((penn, style)), ud: Some((ud, grammar)) })?;
        let read = |(tokens, analyses): (&&[Token], parser::Analyses)| {
            let (tree, ud) = analyses.penn.zip(analyses.ud).expect("a sentence with words has what was asked for");
            self.read_sentence(&Syntax { tokens, words: &ud.words, tree: &tree }, marked)
        };
        batch.iter().zip(parsed).map(read).collect()
    }

    fn read_sentence(&self, syntax: &Syntax, marked: &[Placed]) -> anyhow::Result<Sentence> {
        let parser = match self.model {
            parser::Model::Default => "default",
            parser::Model::Fast => "fast",
            parser::Model::File(_) => "own",
        };
        let (bytes, candidates) =
            (syntax.bytes(&(0..syntax.tokens.len())), Candidates::new(syntax, self.rules(), parser)?);
        let spans: Vec<_> = match marked.is_empty() {
            true => syntax.events(self.rules()).into_iter().map(|word| syntax.tokens[word].bytes.clone()).collect(),
            false => within(marked, &bytes).iter().map(|(_, bytes)| bytes.clone()).collect(),
        };
        let event = |bytes: Range<usize>| {
            let words = syntax.words_at(&bytes)?;
            let (top, links) = (syntax.top(&words), candidates.links(&words));
            Some(Event {
                bytes,
                links,
                is_main: syntax.is_main(syntax.predicate(top)),
                is_command: syntax.is_command(top),
            })
        };
        Ok(Sentence { bytes, events: spans.into_iter().filter_map(event).collect() })
    }
}
