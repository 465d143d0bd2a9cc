//! The tense of each sentence, and its shifts across discourse relations.

mod record;
mod shifts;

pub use record::{ClauseRecord, Record};
pub use shifts::{Options, Shifts, tables};

use super::trees::Step;
use super::{Models, Remarks, Result, Trees};
use crate::corpus::{self, Chunk, Corpus, Kind, Location, after_blank_line};
use crate::penn;
use crate::tense::{Language, Sentence};
use crate::text::Tokenizer;
use crate::tree::Tree;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Input {
    /// CoNLL-U, with Universal or Stanford labels
    Conllu,
    /// Penn trees or derivations
    Trees,
    /// Raw text
    Text,
}

/// A sentence with its place.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub sentence: &'a Sentence,
    pub location: &'a Location,
    /// Among all the sentences, from 0.
    pub index: usize,
}

/// Reads sentences for their tense, and counts them.
pub struct Reader<'a> {
    language: &'a Language,
    models: &'a Models,
    input: Option<Input>,
    n_read: usize,
}

type Steps = Vec<Step<(Location, Sentence)>>;

impl<'a> Reader<'a> {
    /// Without an `input` each file's kind is told from the file, and a folder gives its CoNLL-U and its trees.
    pub fn new(language: &'a Language, models: &'a Models, input: Option<Input>) -> Self {
        Self { language, models, input, n_read: 0 }
    }

    /// Counts the sentences of the earlier shards, so that indices are those of the whole corpus.
    pub fn follow(&mut self, earlier: &Corpus) -> Result<()> {
        let count = |chunk: Chunk| match self.input_of(chunk.kind()) {
            Input::Text => Tokenizer::english().sentences(chunk.lossy_text()).len(),
            _ => self.read_syntax(&chunk).iter().filter(|step| matches!(step, Step::Item(_))).count(),
        };
        let mut n_earlier = 0;
        self.map_chunks(earlier, count, |n_sentences| {
            n_earlier += n_sentences.unwrap_or(0);
            Ok(())
        })?;
        self.n_read += n_earlier;
        Ok(())
    }

    /// Gives `sink` each sentence of some trees, or of files of trees, CoNLL-U or raw text; `None` for one that fails.
    pub fn read(
        &mut self,
        source: &impl Trees,
        remarks: &Remarks,
        mut sink: impl FnMut(Option<Placed>) -> Result<()>,
    ) -> Result<()> {
        let (mut n_read, languages) = (self.n_read, self.models.language_check());
        let mut give = |read: Option<(Location, Sentence)>| {
            n_read += 1;
            sink(read.as_ref().map(|(location, sentence)| Placed { sentence, location, index: n_read - 1 }))
        };
        match source.as_corpus() {
            None => source.map(remarks, |tree, location| self.read_tree(tree, location), give),
            // Raw text waits for the calling thread, where the parser can be loaded and can use the whole pool.
            Some(corpus) => {
                let is_text = |chunk: &Chunk| self.input_of(chunk.kind()) == Input::Text;
                let read = |chunk: Chunk| {
                    if is_text(&chunk) { (Vec::new(), Some(chunk)) } else { (self.read_syntax(&chunk), None) }
                };
                self.map_chunks(&languages.screen(Corpus::clone(&corpus), remarks), read, |read| {
                    let (steps, text) = read.unwrap_or_else(|error| (vec![Step::Stray(error.into())], None));
                    let steps =
                        text.inspect(|text| languages.prose(text)).map_or(Ok(steps), |text| self.read_text(&text))?;
                    steps.into_iter().try_for_each(|step| step.deliver(remarks, &mut give))
                })
            }
        }?;
        languages.warn(remarks);
        self.n_read = n_read;
        Ok(())
    }

    fn input_of(&self, kind: Kind) -> Input {
        self.input.unwrap_or(match kind {
            Kind::Conllu | Kind::Table => Input::Conllu,
            Kind::Trees => Input::Trees,
            _ => Input::Text,
        })
    }

    fn map_chunks<T: Send>(
        &self,
        corpus: &Corpus,
        work: impl Fn(Chunk) -> T + Sync,
        sink: impl FnMut(Result<T, corpus::Error>) -> Result<()>,
    ) -> Result<()> {
        let corpus = match self.input {
            Some(Input::Conllu) => corpus.clone().with_kinds(&[Kind::Conllu]),
            Some(Input::Trees) => corpus.clone().with_kinds(&[Kind::Trees]),
            Some(Input::Text) => corpus.clone().with_filter(|name, _| corpus::has_extension(name, &["txt"])),
            None => (corpus.clone().with_kinds(&[Kind::Conllu, Kind::Trees, Kind::Text]))
                .with_filter(|name, head| matches!(Kind::of(name, head), Kind::Conllu | Kind::Trees)),
        };
        let cut = |kind| if self.input_of(kind) == Input::Trees { penn::cut } else { after_blank_line };
        corpus::map_in_order(|send| corpus.for_each_chunk(cut, send), |chunk: Result<_, _>| chunk.map(&work), sink)
    }

    fn read_tree(&self, tree: &Tree, location: &Location) -> Result<(Location, Sentence)> {
        Ok((location.clone(), self.language.read_tree(tree).map_err(anyhow::Error::msg)?))
    }

    fn read_syntax(&self, chunk: &Chunk) -> Steps {
        if self.input_of(chunk.kind()) == Input::Conllu {
            return items(self.language.read_conllu_chunk(chunk));
        }
        let mut reader = penn::Reader::new(chunk);
        std::iter::from_fn(|| Step::next(&mut reader, |tree, location| self.read_tree(tree, location))).collect()
    }

    fn read_text(&self, chunk: &Chunk) -> Result<Steps> {
        #[cfg(feature = "neural")]
        if !chunk.lossy_text().trim().is_empty() {
            anyhow::Context::context(
                self.models.parser(),
                format!("{}: this is raw text, which needs the parser", chunk.name()),
            )?;
        }
        Ok(items(Language::read_text(chunk, &|text| parse(text, self.language, self.models))))
    }
}

fn items(read: Vec<Result<(Location, Sentence), corpus::Error>>) -> Steps {
    read.into_iter().map(|read| Step::Item(read.map_err(Into::into))).collect()
}

/// The sentences of a text, from their Universal Dependencies. A user's parser may have only derivations to give.
#[cfg(feature = "neural")]
fn parse(text: &str, language: &Language, models: &Models) -> Result<Vec<Sentence>, String> {
    let parser = models.parser().map_err(|error| format!("this is raw text, which needs the parser: {error:#}"))?;
    let sentences = Tokenizer::english().sentences(text);
    let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
    let wanted = models.available(super::Wanted { penn: false, ud: true });
    let parsed = models.request(usize::from(!wanted.ud), wanted).and_then(|request| parser.analyse(&words, request));
    let read = |(words, analyses): (&Vec<&str>, crate::parser::Analyses)| match &analyses.ud {
        Some(ud) => Ok(language.read_analysis(words, ud)),
        None => language.read_tree(&analyses[0].derivation),
    };
    words.iter().zip(parsed.map_err(|error| error.to_string())?).map(read).collect()
}

#[cfg(not(feature = "neural"))]
fn parse(_: &str, _: &Language, _: &Models) -> Result<Vec<Sentence>, String> {
    Err("this is raw text, which needs a build with the `neural` feature".to_owned())
}
