//! Any input as derivations: Penn trees are converted, derivations are taken as given, and text is parsed.

use std::convert::Infallible;

use super::trees::Step;
use super::{Models, Remarks, Result, Trees};
use crate::chat::{self, Utterance};
use crate::corpus::{self, Chunk, Corpus, Kind, Location};
use crate::gcg::{Conversion, Dialect, Grammar, Graph, Quality};
#[cfg(feature = "neural")]
use crate::parser;
use crate::penn::{self, Reader};
#[cfg(feature = "neural")]
use crate::text::{self, Placed, Sentence};
use crate::text::{Offset, Splitting, Tokenizer};
use crate::tree::Tree;

/// A few dozen sentences: enough to fill a batch, and few enough to share a short text among threads.
const TEXT_CHUNK_BYTES: usize = 4 << 10;

/// One sentence, with where its derivation came from.
pub enum Analysis<'a> {
    /// A tree with no words, or the empty line that stands for one among derivations.
    Wordless,
    /// A derivation, not yet type-checked.
    Given(&'a Tree),
    /// A Penn tree or one in the authors' dialect, and what it converts to.
    Converted(&'a Tree, Conversion),
    /// A sentence of a text, and its analyses, best first. An empty line has none.
    #[cfg(feature = "neural")]
    Parsed(Sentence, parser::Analyses),
}

impl Analysis<'_> {
    fn of<'a>(tree: &'a Tree, grammar: &Grammar) -> Result<Analysis<'a>> {
        if grammar.is_derivation(tree) && Dialect::of(tree) == Dialect::Treeform {
            return Ok(Analysis::Given(tree));
        }
        Ok(grammar.convert(tree)?.map_or(Analysis::Wordless, |conversion| Analysis::Converted(tree, conversion)))
    }

    pub fn derivation(&self) -> Option<&Tree> {
        match self {
            Self::Wordless => None,
            Self::Given(derivation) => Some(derivation),
            Self::Converted(_, conversion) => Some(&conversion.derivation),
            #[cfg(feature = "neural")]
            Self::Parsed(_, analyses) => analyses.first().map(|best| &best.derivation),
        }
    }

    /// How the conversion went, if there was one.
    pub fn quality(&self) -> Option<Quality> {
        if let Self::Converted(_, conversion) = self { Some(conversion.quality()) } else { None }
    }

    pub fn graph(&self, grammar: &Grammar) -> Result<Graph> {
        #[cfg(feature = "neural")]
        if let Self::Parsed(sentence, analyses) = self
            && let Some(best) = analyses.first()
        {
            return Ok(best.graph(sentence, grammar)?);
        }
        let graph = self.derivation().map(|derivation| grammar.dependencies(derivation)).transpose()?;
        Ok(graph.unwrap_or_default().with_quality(self.quality()))
    }
}

/// Where a sentence stands.
#[derive(Clone, Debug)]
pub struct Place {
    /// Only the file, for a sentence that failed.
    pub location: Location,
    /// From 1, in its file.
    pub number: usize,
    /// From 1, in the run. See [`Analyser::counts_earlier_shards`].
    pub serial: usize,
    /// The sentence, the tree or the utterance as the file has it.
    pub source: String,
    /// Only in a transcript.
    pub utterance: Option<Utterance>,
}

impl Place {
    /// Its numbers are not known until the sentences before it are.
    fn new(location: Location, source: &str) -> Self {
        Self { location, number: 0, serial: 0, source: source.to_owned(), utterance: None }
    }
}

/// What the earlier chunks of a file have left.
#[derive(Default)]
#[cfg_attr(not(feature = "neural"), expect(dead_code))]
struct Start {
    offset: Offset,
    header: chat::Header,
}

/// How a corpus becomes analyses.
#[derive(Clone, Copy)]
pub struct Analyser<'a> {
    pub models: &'a Models,
    /// Any of trees, text and transcripts. A file of another kind is refused.
    pub kinds: &'static [Kind],
    /// An utterance of a transcript is tokenised likewise, but never split.
    pub splitting: Splitting<'a>,
    /// How many derivations a parsed sentence gets at most.
    pub n_best: usize,
    pub wanted: Wanted,
    /// Whether a sentence's serial number is the one that it has without shards, which takes reading those before.
    pub counts_earlier_shards: bool,
}

/// What a parsed sentence gets besides derivations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    pub penn: bool,
    pub ud: bool,
}

type Steps<T> = Vec<Step<(Place, T)>>;

/// The sentences of a chunk. Those before a shard are only counted.
struct Batch<T> {
    start: Location,
    starts_file: bool,
    is_text: bool,
    n_before: usize,
    steps: Steps<T>,
}

impl<'a> Analyser<'a> {
    /// For trees, derivations, English prose and transcripts.
    pub fn new(models: &'a Models) -> Self {
        let splitting = Splitting::Prose(Tokenizer::english());
        Self {
            models,
            kinds: &[Kind::Trees, Kind::Text, Kind::Transcript],
            splitting,
            n_best: 1,
            wanted: Wanted::default(),
            counts_earlier_shards: false,
        }
    }

    /// For trees and derivations alone.
    pub fn of_trees(models: &'a Models) -> Self {
        Self {
            models,
            kinds: &[Kind::Trees],
            splitting: Splitting::Tokens,
            n_best: 1,
            wanted: Wanted::default(),
            counts_earlier_shards: false,
        }
    }

    /// Runs `work` on each sentence in parallel, and gives the results to `sink` in input order. A sentence that fails
    /// is a fault and then `None`. The parser is loaded when the first text comes.
    pub fn map<T: Send>(
        &self,
        corpus: &Corpus,
        remarks: &Remarks,
        work: impl Fn(Analysis) -> Result<T> + Sync,
        mut sink: impl FnMut(&Place, Option<T>) -> Result<()>,
    ) -> Result<()> {
        let mut corpus = corpus.clone().with_kinds(self.kinds).with_lead_in();
        if self.kinds.contains(&Kind::Trees) {
            corpus = self.models.grammar.screen(corpus);
        }
        let languages = self.models.language_check();
        if self.kinds.contains(&Kind::Text) {
            corpus = languages.screen(corpus, remarks).with_chunk_bytes(TEXT_CHUNK_BYTES);
        }
        let mut serial = if self.counts_earlier_shards { self.count_all(&corpus.before_shard()) } else { 0 };
        let (mut offset, mut header, mut number) = (Offset::default(), chat::Header::default(), 0);
        let mut prepare = |chunk: Chunk| -> Result<(Start, Chunk)> {
            if !self.is_text(chunk.kind()) {
                return Ok((Start::default(), chunk));
            }
            #[cfg(feature = "neural")]
            if !chunk.lossy_text().trim().is_empty() {
                self.models.request(self.n_best, self.wanted)?;
            }
            if chunk.starts_file() {
                header = chat::Header::default();
            }
            let transcript = if chunk.kind() == Kind::Transcript { chunk.lossy_text() } else { "" };
            Ok((Start { offset: offset.pass(&chunk), header: header.pass(transcript) }, chunk))
        };
        let deliver = |batch: Result<Result<Batch<T>>, corpus::Error>| {
            let Batch { start, starts_file, is_text, n_before, steps } = match batch {
                Ok(batch) => batch?,
                Err(error) => return remarks.fault(error),
            };
            number = n_before + if starts_file { 0 } else { number };
            steps.into_iter().try_for_each(|step| {
                step.deliver(remarks, |item| {
                    (number, serial) = (number + 1, serial + 1);
                    let (place, result): (Option<Place>, _) = item.unzip();
                    if let Some(place) = place.as_ref().filter(|_| is_text) {
                        let text = place.utterance.as_ref().map_or(&place.source, |utterance| &utterance.text);
                        languages.sentence(text, || place.location.clone());
                    }
                    sink(&Place { number, serial, ..place.unwrap_or_else(|| Place::new(start.clone(), "")) }, result)
                })
            })
        };
        corpus::map_in_order(
            |send| {
                corpus.for_each_chunk(
                    |kind| self.cut(kind),
                    |chunk| match chunk {
                        Ok(chunk) => send(Ok(prepare(chunk)?)),
                        Err(error) => send(Err(error)),
                    },
                )
            },
            |placed: Result<_, corpus::Error>| placed.map(|(start, chunk)| self.batch(&chunk, start, &work)),
            deliver,
        )?;
        languages.warn(remarks);
        Ok(())
    }

    /// As [`map`](Self::map), for trees in memory too. Those have no source text, and are numbered together.
    pub fn map_any<T: Send>(
        &self,
        source: &impl Trees,
        remarks: &Remarks,
        work: impl Fn(Analysis) -> Result<T> + Sync,
        mut sink: impl FnMut(&Place, Option<T>) -> Result<()>,
    ) -> Result<()> {
        if let Some(corpus) = source.as_corpus() {
            return self.map(&corpus, remarks, work, sink);
        }
        let grammar = &self.models.grammar;
        let analyse = |tree: &Tree, location: &Location| Ok((location.clone(), work(Analysis::of(tree, grammar)?)?));
        let mut number = 0;
        source.map(remarks, analyse, |item| {
            number += 1;
            let (location, result) = item.unzip();
            let place = Place::new(location.unwrap_or_else(|| Location::file("<tree>")), "");
            sink(&Place { number, serial: number, ..place }, result)
        })
    }

    fn is_text(&self, kind: Kind) -> bool {
        kind != Kind::Trees && self.kinds.contains(&Kind::Text)
    }

    fn cut(&self, kind: Kind) -> corpus::Cut {
        match kind {
            Kind::Transcript => chat::cut,
            _ if self.is_text(kind) => self.splitting.cut(),
            _ => before_empty_lines,
        }
    }

    /// The number of sentences in a chunk.
    fn count(&self, chunk: &Chunk) -> usize {
        match chunk.kind() {
            kind if !self.is_text(kind) => Step::count(read_trees(chunk, &self.models.grammar, |_| Ok(()))),
            Kind::Transcript => chat::Header::default().utterances(chunk.lossy_text()).len(),
            _ => self.splitting.sentences(chunk.lossy_text()).len(),
        }
    }

    fn count_all(&self, corpus: &Corpus) -> usize {
        let mut total = 0;
        let add = |chunk: Result<Chunk, corpus::Error>| {
            total += chunk.map_or(0, |chunk| self.count(&chunk));
            Ok::<_, Infallible>(())
        };
        let Ok(()) = corpus.for_each_chunk(|kind| self.cut(kind), add);
        total
    }

    fn batch<T>(&self, chunk: &Chunk, start: Start, work: &impl Fn(Analysis) -> Result<T>) -> Result<Batch<T>> {
        let grammar = &self.models.grammar;
        let (mut n_before, mut steps) = (0, Vec::new());
        match (self.is_text(chunk.kind()), chunk.is_lead_in()) {
            (_, true) => n_before = self.count(chunk),
            (true, false) => steps = self.parse(chunk, start, work)?,
            (false, false) => {
                let analyse =
                    |tree: Option<&Tree>| work(tree.map_or(Ok(Analysis::Wordless), |it| Analysis::of(it, grammar))?);
                steps = read_trees(chunk, grammar, analyse);
            }
        }
        Ok(Batch {
            start: Location::file(chunk.name()),
            starts_file: chunk.starts_file(),
            is_text: self.is_text(chunk.kind()),
            n_before,
            steps,
        })
    }

    #[cfg(feature = "neural")]
    fn parse<T>(&self, chunk: &Chunk, mut start: Start, work: &impl Fn(Analysis) -> Result<T>) -> Result<Steps<T>> {
        let (sentences, utterances) = match chunk.kind() {
            Kind::Transcript => {
                let utterances = start.header.utterances(chunk.lossy_text());
                // An utterance's text has lost the spaces before its marks, so it is never ready-made tokens.
                let splitting = match self.splitting {
                    Splitting::Tokens => Splitting::Lines(Tokenizer::english()),
                    own => own,
                };
                let tokenize = |it: &Utterance| (it.bytes.start, it.bytes.clone(), splitting.sentence(&it.text));
                (text::place(chunk, utterances.iter().map(tokenize)), utterances)
            }
            _ => (self.splitting.read(chunk, start.offset), Vec::new()),
        };
        let words: Vec<Vec<&str>> = sentences.iter().flatten().map(|it| it.sentence.words().collect()).collect();
        let has_words = words.iter().any(|words| !words.is_empty());
        let analyse = || self.models.parser()?.analyse(&words, self.models.request(self.n_best, self.wanted)?);
        let parsed = if has_words { analyse()? } else { Vec::new() };
        let (mut parsed, mut utterances) = (parsed.into_iter(), utterances.into_iter());
        let mut analyse = |read: Result<Placed, corpus::Error>| {
            let (utterance, Placed { location, source, sentence }) = (utterances.next(), read?);
            let result = work(Analysis::Parsed(sentence, parsed.next().unwrap_or_default()));
            let result = result.map_err(|error| error.context(location.clone()))?;
            Ok((Place { utterance, ..Place::new(location, source) }, result))
        };
        Ok(sentences.into_iter().map(|sentence| Step::Item(analyse(sentence))).collect())
    }

    #[cfg(not(feature = "neural"))]
    fn parse<T>(&self, chunk: &Chunk, _: Start, _: &impl Fn(Analysis) -> Result<T>) -> Result<Steps<T>> {
        anyhow::ensure!(
            chunk.lossy_text().trim().is_empty(),
            "{}: this is raw text, which needs a build with the `neural` feature",
            chunk.name()
        );
        Ok(Vec::new())
    }
}

/// `work` gets nothing for an empty line that stands for a sentence.
fn read_trees<T>(chunk: &Chunk, grammar: &Grammar, work: impl Fn(Option<&Tree>) -> Result<T>) -> Steps<T> {
    let lines: Vec<_> = chunk.lossy_text().lines().map(str::trim).collect();
    let (mut reader, mut steps) = (Reader::new(chunk), Vec::new());
    while let Some(step) = Step::next(&mut reader, |tree, location| {
        let index = location.line.unwrap_or(1) - chunk.start().line.unwrap_or(1);
        let n_empty = if location.column == Some(1) { n_empty_lines_before(&lines, index) } else { 0 };
        // Penn files have empty lines between their trees, which mean nothing.
        if n_empty > 0 && grammar.is_derivation(tree) {
            steps.extend(
                (0..n_empty).map(|_| Step::Item(work(None).map(|result| (Place::new(location.clone(), ""), result)))),
            );
        }
        Ok((location.clone(), work(Some(tree))?))
    }) {
        steps.push(step.map(|(location, result)| (Place::new(location, reader.source()), result)));
    }
    steps
}

/// They count only before a tree that is all on its line, as conversion writes it.
fn n_empty_lines_before(lines: &[&str], index: usize) -> usize {
    let Some([earlier @ .., line]) = lines.get(..=index) else { return 0 };
    let n_empty = earlier.iter().rev().take_while(|line| line.is_empty()).count();
    let is_whole = || line.matches('(').count() == line.matches(')').count();
    if n_empty > 0 && is_whole() { n_empty } else { 0 }
}

/// Keeps empty lines in one chunk with the tree after them.
fn before_empty_lines(bytes: &[u8]) -> Option<usize> {
    let start = penn::cut(bytes)?;
    let end = bytes[..start].trim_ascii_end().len();
    (end > 0).then(|| memchr::memchr(b'\n', &bytes[end..start]).map_or(start, |at| end + at + 1))
}
