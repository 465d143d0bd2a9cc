//! Text to discourse units, and units to a discourse tree.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use serde_json::json;
use treeform::corpus::{self, Chunk};
use treeform::discourse::{self, Mapping, Scheme};
use treeform::discourse_parser::japanese::{self, Cues};
use treeform::discourse_parser::{self, Block, Input, Parser, holds_input};
use treeform::text::japanese::Analyzer;

use crate::discourse::{Document, Documents};
use crate::error::{Error, InputError, LimitError, ModelError, Result};
use crate::parser::{from_environment, hub};
use crate::run;
use crate::value::{Files, Path, Pickle, Report, pickle};

/// A segmenter and parser of discourse. `model` is a file from `treeform train discourse`, or TREEFORM_DISCOURSE.
///
/// `encoder` is as for Parser, and `dictionary` is the folder of IPADIC. The model is loaded when the first English
/// text comes, and the dictionary when the first Japanese does.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct DiscourseParser {
    model: Option<Path>,
    encoder: Option<Path>,
    dictionary: Option<Path>,
    english: Arc<OnceLock<Parser>>,
    japanese: Arc<OnceLock<Analyzer>>,
}

impl From<discourse_parser::Error> for Error {
    fn from(error: discourse_parser::Error) -> Self {
        match error {
            discourse_parser::Error::Scheme(error) => error.into(),
            discourse_parser::Error::TooLong(_) => Self::new::<LimitError>(error),
            discourse_parser::Error::NotEnglish => Self::new::<InputError>(error),
            _ => Self::new::<ModelError>(error),
        }
    }
}

/// A failure is not kept, so that a download can be tried again.
fn once<T>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(loaded) => Ok(loaded),
        None => load().map(|loaded| cell.get_or_init(|| loaded)),
    }
}

impl DiscourseParser {
    fn english(&self) -> Result<&Parser> {
        once(&self.english, || Ok(Parser::load(self.model.as_ref().map(|path| &*path.0), &hub(self.encoder.as_ref()))?))
    }

    fn japanese(&self) -> Result<&Analyzer> {
        let folder = self.dictionary.as_ref().map(|path| &*path.0);
        once(&self.japanese, || Analyzer::load(folder).map_err(Error::new::<ModelError>))
    }

    fn parse_one(&self, input: Input, scheme: Option<&Scheme>) -> Result<discourse::Document> {
        if !input.is_japanese() {
            return Ok(self.english()?.parse_input(input, None, scheme)?);
        }
        let mut document = input.into_document();
        japanese::parse(&mut document, Cues::built_in(), self.japanese()?);
        if let Some(scheme) = scheme {
            Mapping::for_documents([&document], Scheme::named("japanese"), scheme)?.convert(&mut document);
        }
        Ok(document)
    }

    fn parse_all(&self, py: Python, inputs: Vec<Input>, relabel: Option<PathBuf>) -> Result<Vec<Document>> {
        let (scheme, this) = (crate::discourse::scheme(relabel)?, self.clone());
        run::aside_in_steps(py, move |check| {
            for input in &inputs {
                if input.is_japanese() { this.japanese().map(drop) } else { this.english().map(drop) }?;
            }
            let mut documents = Vec::new();
            let keep = |parsed: Result<discourse::Document>| {
                documents.push(Document { document: parsed?.into(), is_as_read: false });
                check()
            };
            let parse = |input| this.parse_one(input, scheme.as_ref());
            corpus::map_in_order(|send| inputs.into_iter().try_for_each(send), parse, keep)?;
            Ok(documents)
        })
    }
}

/// A byte order mark becomes a space, since offsets into a Python string count it.
fn chunk_of(text: &str) -> Chunk {
    Chunk::new("<text>", &text.strip_prefix('\u{feff}').map_or_else(|| text.to_owned(), |rest| format!(" {rest}")))
}

fn inputs_of(file: &Chunk, tokenized: bool) -> Result<Vec<Input>> {
    Input::read(file, tokenized, false).into_iter().map(|input| Ok(input?)).collect()
}

#[pymethods]
impl DiscourseParser {
    #[new]
    #[pyo3(signature = (model = None, *, encoder = None, dictionary = None))]
    fn new(model: Option<Path>, encoder: Option<Path>, dictionary: Option<Path>) -> Self {
        let model = model.or_else(|| from_environment("TREEFORM_DISCOURSE").map(Path));
        let [model, encoder, dictionary] = [model, encoder, dictionary].map(|path| Some(Path(path?.absolute())));
        Self { model, encoder, dictionary, english: Arc::default(), japanese: Arc::default() }
    }

    /// A record for each unit of a text, with its `text` and its `start` and `end` in characters.
    ///
    /// A `tokenized` text has one sentence a line. Japanese is divided into sentences.
    #[pyo3(signature = (text, *, tokenized = false))]
    fn segment(&self, py: Python, text: String, tokenized: bool) -> Result<Report> {
        let this = self.clone();
        run::aside_in_steps(py, move |check| {
            let (blocks, mut units) = (Block::read(&chunk_of(&text), tokenized)?, Vec::new());
            if blocks.iter().any(|block| matches!(block, Block::English(_))) {
                this.english()?;
            }
            let segment = |block| match block {
                Block::English(text) => Ok::<_, Error>(this.english()?.segment(&text)?),
                Block::Units(units) => Ok(units),
            };
            let keep = |found: Result<Vec<_>>| check().and(found).map(|found| units.extend(found));
            corpus::map_in_order(|send| blocks.into_iter().try_for_each(send), segment, keep)?;
            let record = |unit: &discourse::Unit| {
                let (start, end) = (unit.fields.get("start"), unit.fields.get("end"));
                json!({"text": unit.text, "start": start, "end": end, "ends_sentence": unit.ends_sentence})
            };
            Report::of(Vec::from_iter(units.iter().map(record)))
        })
    }

    /// The tree of a text, in a list; if it is `tokenized`, one for each run of lines that are not blank.
    ///
    /// `relabel` names a scheme, or its file, to map the relations to.
    #[pyo3(signature = (text, *, tokenized = false, relabel = None))]
    fn parse(&self, py: Python, text: &str, tokenized: bool, relabel: Option<PathBuf>) -> Result<Vec<Document>> {
        self.parse_all(py, inputs_of(&chunk_of(text), tokenized)?, relabel)
    }

    /// The same for files, folders or archives. A discourse file keeps its units and gets new arcs.
    #[pyo3(signature = (paths, *, tokenized = false, relabel = None, encoding = None))]
    fn parse_files(
        &self,
        py: Python,
        paths: Files,
        tokenized: bool,
        relabel: Option<PathBuf>,
        encoding: Option<&str>,
    ) -> Result<Vec<Document>> {
        let corpus = paths.in_encoding(encoding)?;
        let inputs = run::aside(py, move || {
            let files = corpus.with_filter(holds_input).read_files().into_iter();
            files.map(|file| inputs_of(&file?, tokenized)).collect::<Result<Vec<_>>>()
        })?;
        self.parse_all(py, inputs.into_iter().flatten().collect(), relabel)
    }

    /// Copies of documents, with their units kept and their arcs parsed anew.
    #[pyo3(signature = (documents, *, relabel = None))]
    fn attach(&self, py: Python, documents: Documents, relabel: Option<PathBuf>) -> Result<Vec<Document>> {
        self.parse_all(py, documents.0.into_iter().map(Input::Units).collect(), relabel)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        let [model, encoder, dictionary] =
            [&self.model, &self.encoder, &self.dictionary].map(|path| path.as_ref().map(|path| &path.0));
        pickle::<Self>(py, (model, encoder, dictionary))
    }

    #[staticmethod]
    fn _restore(model: Option<Path>, encoder: Option<Path>, dictionary: Option<Path>) -> Self {
        Self::new(model, encoder, dictionary)
    }
}
