//! Text to discourse units, and units to a discourse tree.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use treeform::corpus::Chunk;
use treeform::discourse;
use treeform::discourse_parser::{Schemes, Text};
use treeform::job::discourse::{Labelling, Parsing, Segmenting, label};
use treeform::job::{self, Models, Remarks};

use crate::discourse::{Document, Documents};
use crate::error::Result;
use crate::models::{from_environment, hub};
use crate::run;
use crate::value::{Files, ModelName, Path, Pickle, Report, pickle};

/// A segmenter and parser of discourse. `model` is a file from `treeform train discourse`, or TREEFORM_DISCOURSE.
/// For Japanese it may be one from `treeform train japanese`, or "fast", which needs no download.
///
/// `encoder` and `any_language` are as for Parser, and `dictionary` is the folder of IPADIC. Each is loaded when it
/// is first needed.
#[pyclass(frozen, module = "treeform")]
pub struct DiscourseParser(Arc<Models>);

impl DiscourseParser {
    fn run(
        &self,
        py: Python,
        is_tokenized: bool,
        schemes: [Option<PathBuf>; 2],
        work: impl FnOnce(Parsing, &Remarks) -> job::Result<Vec<discourse::Document>> + Send + 'static,
    ) -> Result<Vec<Document>> {
        let [scheme, relabel] = schemes.map(crate::discourse::scheme);
        let (scheme, relabel, models) = (scheme?, relabel?, self.0.clone());
        let documents = run::aside(py, move |remarks| {
            work(
                Parsing { is_tokenized, scheme: scheme.as_ref(), relabel: relabel.as_ref(), ..Parsing::new(&models) },
                remarks,
            )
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
    #[pyo3(signature = (model = None, *, encoder = None, dictionary = None, any_language = false))]
    fn new(model: Option<ModelName>, encoder: Option<Path>, dictionary: Option<Path>, any_language: bool) -> Self {
        let model = model.or_else(|| from_environment("TREEFORM_DISCOURSE").map(ModelName::new));
        let discourse_parser = model.map(|name| name.0);
        let [encoder, dictionary] = [encoder, dictionary].map(|path| Some(path?.absolute()));
        Self(
            Models {
                discourse_parser,
                hub: hub(encoder.map(Path).as_ref()),
                dictionary,
                any_language,
                ..Models::default()
            }
            .into(),
        )
    }

    /// A record for each unit of a text, with its `text` and its `start` and `end` in characters.
    ///
    /// A `tokenized` text has one sentence a line. Japanese is divided into sentences, or into `clauses`.
    #[pyo3(signature = (text, *, tokenized = false, scheme = None, clauses = false))]
    fn segment(
        &self,
        py: Python,
        text: String,
        tokenized: bool,
        scheme: Option<PathBuf>,
        clauses: bool,
    ) -> Result<Report> {
        let (scheme, models) = (crate::discourse::scheme(scheme)?, self.0.clone());
        Report::of_job(py, move |remarks| {
            Segmenting { models: &models, is_tokenized: tokenized, into_clauses: clauses, scheme: scheme.as_ref() }
                .text(&chunk_of(&text), remarks)
        })
    }

    /// The tree of a text, in a list; if it is `tokenized`, one for each run of lines that are not blank.
    ///
    /// `scheme` names the scheme to parse in, by default `gum`; `relabel` one, or its file, to map the relations to.
    /// With `clauses` the units of Japanese are clauses.
    #[pyo3(signature = (text, *, tokenized = false, scheme = None, relabel = None, clauses = false))]
    fn parse(
        &self,
        py: Python,
        text: &str,
        tokenized: bool,
        scheme: Option<PathBuf>,
        relabel: Option<PathBuf>,
        clauses: bool,
    ) -> Result<Vec<Document>> {
        let text = chunk_of(text);
        self.run(py, tokenized, [scheme, relabel], move |parsing, remarks| {
            Parsing { into_clauses: clauses, ..parsing }.text(&text, remarks)
        })
    }

    /// The same for files, folders or archives. A discourse file keeps its units and gets new arcs.
    #[pyo3(signature = (paths, *, tokenized = false, scheme = None, relabel = None, encoding = None, clauses = false))]
    #[expect(clippy::too_many_arguments)]
    fn parse_files(
        &self,
        py: Python,
        paths: Files,
        tokenized: bool,
        scheme: Option<PathBuf>,
        relabel: Option<PathBuf>,
        encoding: Option<&str>,
        clauses: bool,
    ) -> Result<Vec<Document>> {
        let corpus = paths.in_encoding(encoding)?;
        self.run(py, tokenized, [scheme, relabel], move |parsing, remarks| {
            Parsing { into_clauses: clauses, ..parsing }.files(&corpus, remarks)
        })
    }

    /// Copies of documents, with their units kept and their arcs parsed anew.
    #[pyo3(signature = (documents, *, scheme = None, relabel = None))]
    fn attach(
        &self,
        py: Python,
        documents: Documents,
        scheme: Option<PathBuf>,
        relabel: Option<PathBuf>,
    ) -> Result<Vec<Document>> {
        let documents = documents.read(py)?;
        self.run(py, false, [scheme, relabel], |parsing, remarks| parsing.attach(documents, remarks))
    }

    /// The text of a `.rels` file with DISRPT's shared labels, or of another discourse file with its arcs named anew.
    /// A KWDLC file gets its related pairs of clauses, and plain Japanese text becomes such a file.
    ///
    /// `framework` is `erst`, `pdtb` or `dep`, for `.rels`; `scheme` is for the other formats.
    #[pyo3(signature = (paths, *, framework = None, scheme = None, encoding = None))]
    fn label(
        &self,
        py: Python,
        paths: Files,
        framework: Option<String>,
        scheme: Option<PathBuf>,
        encoding: Option<&str>,
    ) -> Result<String> {
        let (corpus, scheme, models) =
            (paths.in_encoding(encoding)?, crate::discourse::scheme(scheme)?, self.0.clone());
        run::aside(py, move |remarks| {
            let (schemes, mut text) = (Schemes::from(scheme.as_ref()), String::new());
            let options = Labelling { framework: framework.as_deref(), schemes, as_json: false };
            let keep = |part: &str| {
                text += part;
                Ok(())
            };
            label(&corpus, &models, options, remarks, keep).map(|()| text)
        })
    }

    /// A record for each explicit connective of a text, with its `text`, `start`, `end` and `sentence`.
    #[pyo3(signature = (text, *, tokenized = false))]
    fn connectives(&self, py: Python, text: &str, tokenized: bool) -> Result<Report> {
        let (text, models) = (chunk_of(text), self.0.clone());
        let read = if tokenized { Text::tokenized } else { Text::raw };
        Report::of_job(py, move |_| Ok(models.discourse_parser()?.connectives(&read(text.text()?))?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.0.discourse_parser, &self.0.hub.folder, &self.0.dictionary, self.0.any_language))
    }

    #[staticmethod]
    #[pyo3(signature = (model, encoder, dictionary, any_language = false))]
    fn _restore(model: Option<ModelName>, encoder: Option<Path>, dictionary: Option<Path>, any_language: bool) -> Self {
        Self::new(model, encoder, dictionary, any_language)
    }
}
