//! Text to discourse units, and units to a discourse tree.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use treeform::corpus::Chunk;
use treeform::discourse;
use treeform::job::discourse::{Parsing, segment_text};
use treeform::job::{self, Models, Remarks};

use crate::discourse::{Document, Documents};
use crate::error::Result;
use crate::models::{from_environment, hub};
use crate::run;
use crate::value::{Files, Path, Pickle, Report, pickle};

/// A segmenter and parser of discourse. `model` is a file from `treeform train discourse`, or TREEFORM_DISCOURSE.
///
/// `encoder` is as for Parser, and `dictionary` is the folder of IPADIC. The model is loaded when the first English
/// text comes, and the dictionary when the first Japanese does.
#[pyclass(frozen, module = "treeform")]
pub struct DiscourseParser(Arc<Models>);

impl DiscourseParser {
    fn run(
        &self,
        py: Python,
        (is_tokenized, relabel): (bool, Option<PathBuf>),
        work: impl FnOnce(Parsing, &Remarks) -> job::Result<Vec<discourse::Document>> + Send + 'static,
    ) -> Result<Vec<Document>> {
        let (scheme, models) = (crate::discourse::scheme(relabel)?, self.0.clone());
        let documents = run::aside(py, move |remarks| {
            work(Parsing { is_tokenized, scheme: scheme.as_ref(), ..Parsing::new(&models) }, remarks)
        })?;
        Ok(documents.into_iter().map(|document| Document { document: document.into(), is_as_read: false }).collect())
    }
}

/// A byte order mark becomes a space, since offsets into a Python string count it.
fn chunk_of(text: &str) -> Chunk {
    Chunk::new("<text>", &text.strip_prefix('\u{feff}').map_or_else(|| text.to_owned(), |rest| format!(" {rest}")))
}

#[pymethods]
impl DiscourseParser {
    #[new]
    #[pyo3(signature = (model = None, *, encoder = None, dictionary = None))]
    fn new(model: Option<Path>, encoder: Option<Path>, dictionary: Option<Path>) -> Self {
        let model = model.or_else(|| from_environment("TREEFORM_DISCOURSE").map(Path));
        let [discourse_parser, encoder, dictionary] = [model, encoder, dictionary].map(|path| Some(path?.absolute()));
        Self(Models { discourse_parser, hub: hub(encoder.map(Path).as_ref()), dictionary, ..Models::default() }.into())
    }

    /// A record for each unit of a text, with its `text` and its `start` and `end` in characters.
    ///
    /// A `tokenized` text has one sentence a line. Japanese is divided into sentences.
    #[pyo3(signature = (text, *, tokenized = false))]
    fn segment(&self, py: Python, text: String, tokenized: bool) -> Result<Report> {
        let models = self.0.clone();
        Report::of_job(py, move |remarks| segment_text(&chunk_of(&text), tokenized, &models, remarks))
    }

    /// The tree of a text, in a list; if it is `tokenized`, one for each run of lines that are not blank.
    ///
    /// `relabel` names a scheme, or its file, to map the relations to.
    #[pyo3(signature = (text, *, tokenized = false, relabel = None))]
    fn parse(&self, py: Python, text: &str, tokenized: bool, relabel: Option<PathBuf>) -> Result<Vec<Document>> {
        let text = chunk_of(text);
        self.run(py, (tokenized, relabel), move |parsing, remarks| parsing.text(&text, remarks))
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
        self.run(py, (tokenized, relabel), move |parsing, remarks| parsing.files(&corpus, remarks))
    }

    /// Copies of documents, with their units kept and their arcs parsed anew.
    #[pyo3(signature = (documents, *, relabel = None))]
    fn attach(&self, py: Python, documents: Documents, relabel: Option<PathBuf>) -> Result<Vec<Document>> {
        let documents = documents.read(py)?;
        self.run(py, (false, relabel), |parsing, remarks| parsing.attach(documents, remarks))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.0.discourse_parser, &self.0.hub.folder, &self.0.dictionary))
    }

    #[staticmethod]
    fn _restore(model: Option<Path>, encoder: Option<Path>, dictionary: Option<Path>) -> Self {
        Self::new(model, encoder, dictionary)
    }
}
