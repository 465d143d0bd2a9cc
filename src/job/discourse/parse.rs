//! Parsing English or Japanese into discourse trees.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use super::corrected::check_not_corrected;
use super::destination::{Written, relative_path};
use super::{Destination, place};
use crate::corpus::{self, Chunk, Corpus, Location};
use crate::discourse::{Document, Format, Scheme};
use crate::discourse_parser::{Input, Schemes, holds_input, spell};
use crate::job::language::LanguageCheck;
use crate::job::{Models, Remarks, Result};

/// How text becomes discourse trees. Each document's letters choose its language.
#[derive(Clone, Copy)]
pub struct Parsing<'a> {
    pub models: &'a Models,
    /// Whether a text has one sentence a line, and blank lines between its documents.
    pub is_tokenized: bool,
    /// Whether each paragraph is a document.
    pub by_paragraph: bool,
    /// Whether Japanese sentences are divided into clauses.
    pub into_clauses: bool,
    /// The scheme to parse in. Without one, a treebank's document keeps its own, and text gets the model's first.
    pub scheme: Option<&'a Scheme>,
    /// The scheme that the relations are then mapped to.
    pub relabel: Option<&'a Scheme>,
}

/// Takes the inputs of a run, and the errors between them.
type Feed<'a> = &'a mut dyn FnMut(Result<Input, corpus::Error>) -> Result<()>;

impl<'a> Parsing<'a> {
    pub fn new(models: &'a Models) -> Self {
        Self { models, is_tokenized: false, by_paragraph: false, into_clauses: false, scheme: None, relabel: None }
    }

    /// The tree of each text, and of each document that has units.
    pub fn files(&self, corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Document>> {
        self.all(|send| self.for_each_input(corpus, send, Some(remarks)), remarks)
    }

    /// The trees of a text that is in memory.
    pub fn text(&self, text: &Chunk, remarks: &Remarks) -> Result<Vec<Document>> {
        let languages = LanguageCheck::of_discourse(self.models);
        languages.prose(text);
        languages.warn(remarks);
        self.all(|send| self.read(text).into_iter().try_for_each(send), remarks)
    }

    /// The documents with their units kept and their arcs parsed anew.
    pub fn attach(&self, documents: Vec<Document>, remarks: &Remarks) -> Result<Vec<Document>> {
        self.all(|send| documents.into_iter().try_for_each(|document| send(Ok(Input::Units(document)))), remarks)
    }

    /// As [`files`](Self::files), writing each tree as it comes. Gives a warning if the format flattened an RST tree.
    pub fn write(
        &self,
        corpus: &Corpus,
        format: Format,
        mut destination: Destination,
        remarks: &Remarks,
    ) -> Result<Option<String>> {
        self.for_each_input(
            &corpus.before_shard(),
            &mut |input| {
                input.iter().for_each(|input| destination.follow(path(corpus, input.document(), format)));
                Ok(())
            },
            None,
        )?;
        let folder = destination.folder().cloned();
        let savable = |input: Input| {
            let document = input.document();
            let check = |folder| check_not_corrected(folder, &path(corpus, document, format), format);
            let refusal =
                |error| Location::file(place(&document.file, &document.name)).error(format!("not written: {error}"));
            folder.iter().try_for_each(check).map_err(refusal).map(|()| input)
        };
        let mut has_rst_tree = false;
        self.run(
            |send| self.for_each_input(corpus, &mut |input| send(input.and_then(savable)), Some(remarks)),
            remarks,
            |document| {
                has_rst_tree |= document.arcs().any(|arc| arc.height.is_some());
                let (place, path) = (place(&document.file, &document.name), path(corpus, &document, format));
                destination.write(Written { place, path, format, text: format.write(&document), copied: None }, remarks)
            },
        )?;
        let loss = || format!("{format} loses nuclearity and the order of attachment; rs4, rsd, dis and tsv keep them");
        Ok((has_rst_tree && format == Format::Scidtb).then(loss))
    }

    fn schemes(&self) -> Schemes<'a> {
        Schemes { given: self.scheme, relabel: self.relabel }
    }

    /// A discourse file keeps its units, unless clauses are asked for.
    fn divides(&self, japanese: &Document) -> Result<bool> {
        Ok(self.into_clauses || japanese.format().is_none() && self.models.has_own_units()?)
    }

    fn read(&self, file: &Chunk) -> Vec<Result<Input, corpus::Error>> {
        let mut inputs = Input::read(file, self.is_tokenized, self.by_paragraph);
        let text = LazyCell::new(|| Vec::from_iter(file.lossy_text().chars()));
        for input in inputs.iter_mut().filter(|_| self.into_clauses || self.models.has_own_discourse()) {
            if let Ok(Input::Units(document)) = input
                && document.format().is_none()
            {
                document.ids().for_each(|id| spell(document.unit_mut(id), &text));
            }
        }
        inputs
    }

    /// Without `remarks` no language is checked.
    fn for_each_input(&self, corpus: &Corpus, send: Feed, remarks: Option<&Remarks>) -> Result<()> {
        let languages = LanguageCheck::of_discourse(self.models);
        let read = |file: Chunk| {
            let inputs = self.read(&file);
            if inputs.iter().any(|input| matches!(input, Ok(Input::Text(..)))) {
                languages.prose(&file);
            }
            inputs
        };
        let screened = remarks.map_or_else(|| corpus.clone(), |remarks| languages.screen(corpus.clone(), remarks));
        screened.with_filter(holds_input).map_chunks(corpus::whole_file, read, |inputs| {
            inputs.unwrap_or_else(|error| vec![Err(error)]).into_iter().try_for_each(&mut *send)
        })?;
        remarks.inspect(|remarks| languages.warn(remarks));
        Ok(())
    }

    fn all(&self, feed: impl FnOnce(Feed) -> Result<()>, remarks: &Remarks) -> Result<Vec<Document>> {
        let mut documents = Vec::new();
        let keep = |document| {
            documents.push(document);
            Ok(())
        };
        self.run(feed, remarks, keep)?;
        Ok(documents)
    }

    fn run(
        &self,
        feed: impl FnOnce(Feed) -> Result<()>,
        remarks: &Remarks,
        mut sink: impl FnMut(Document) -> Result<()>,
    ) -> Result<()> {
        let parse = |input: Result<Input, corpus::Error>| {
            let input = input?;
            let location = Location::file(place(&input.document().file, &input.document().name));
            self.parse(input).map_err(|error| error.context(location))
        };
        corpus::map_in_order(
            |send| {
                feed(&mut |input| input.iter().try_for_each(|input| self.load_for(input)).and_then(|()| send(input)))
            },
            parse,
            |document| remarks.ok(document)?.map_or(Ok(()), &mut sink),
        )
    }

    /// A model that cannot be loaded ends the run, where a document that fails costs only itself.
    fn load_for(&self, input: &Input) -> Result<()> {
        if input.is_japanese() {
            self.divides(input.document())?.then(|| self.models.divider()).transpose()?;
            return self.models.load_japanese(self.schemes());
        }
        self.models.discourse_parser()?.check(self.schemes())?;
        self.models.segmenter().map(drop)
    }

    pub(super) fn parse(&self, input: Input) -> Result<Document> {
        if input.is_japanese() {
            return self.parse_japanese(input.into_document());
        }
        Ok(self.models.discourse_parser()?.parse_input(input, self.models.segmenter()?, self.schemes())?)
    }

    fn parse_japanese(&self, mut document: Document) -> Result<Document> {
        if self.divides(&document)? {
            document.set_units(self.models.divider()?.divide(document.units())?);
        }
        self.models.parse_japanese(&mut document, self.schemes()).map(|()| document)
    }
}

/// A file that is already in the output's format keeps its name.
fn path(corpus: &Corpus, document: &Document, format: Format) -> PathBuf {
    let mut path = relative_path(corpus.paths(), document, format.extension());
    let own_name = Path::new(corpus::without_gz(&document.file)).file_name();
    let is_whole_file = corpus::stem(&document.file) == document.name && !document.file.starts_with('<');
    if let Some(name) = own_name.filter(|_| is_whole_file && document.format() == Some(format)) {
        path.set_file_name(name);
    }
    path
}
