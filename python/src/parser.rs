//! English text to derivations.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use treeform::job::{self, Analyser, Models, Reading};
use treeform::parser::Model;
use treeform::text::{Sentence, Splitting, Tokenizer};

use crate::conversion::ud_sentences;
use crate::error::{Result, bad_value};
use crate::grammar::{self, Grammar};
use crate::graph::Graph;
use crate::models::{from_environment, hub};
use crate::run;
use crate::tree::Tree;
use crate::value::{Files, Path, Pickle, pickle};

/// A parser of English. `model` is "default", "fast", which needs no download, or a file from `treeform train parser`.
///
/// `encoder` is a folder with the model's pretrained encoder, to use instead of downloading it. The two default to
/// TREEFORM_PARSER and TREEFORM_ENCODER. Unless `any_language` is set, a file that is plainly not English is refused,
/// and such a sentence gives a warning. Make one Parser and share it among threads.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct Parser {
    pub models: Arc<Models>,
    model: PathBuf,
    grammar: Option<Grammar>,
    encoder: Option<Path>,
}

impl Parser {
    /// Its model is loaded when it is first needed.
    pub fn lazy(model: Option<PathBuf>, grammar: Option<Grammar>, encoder: Option<Path>) -> Self {
        let name = model.or_else(|| from_environment("TREEFORM_PARSER")).unwrap_or("default".into());
        let Ok(parser) = name.to_string_lossy().parse::<Model>();
        let model = if matches!(parser, Model::File(_)) { Path(name).absolute() } else { name };
        let models = Models {
            parser,
            grammar: grammar::or_english(grammar.clone()),
            hub: hub(encoder.as_ref()),
            ..Models::default()
        };
        Self { models: models.into(), model, grammar, encoder }
    }

    fn for_any_language(mut self, any_language: bool) -> Self {
        Arc::get_mut(&mut self.models).expect("the models are new").any_language = any_language;
        self
    }
}

/// Makes a `treeform.Parse` of each.
fn to_python(py: Python, parser: &Parser, parses: Vec<job::Parse>, has_offsets: bool) -> Result<Vec<PyObject>> {
    let class = py.import("treeform._parse")?.getattr("Parse")?;
    let parser = Bound::new(py, parser.clone())?;
    let convert = |job::Parse { best, offsets, alternatives, .. }| {
        let offsets = has_offsets.then_some(offsets);
        let one = |Reading { derivation, graph, confidence, .. }, others: Vec<_>| {
            let derivation = derivation.map(|derivation| Tree::own(derivation, None));
            let parse = class.call1((derivation, Graph(graph), confidence, &offsets, PyTuple::new(py, others)?))?;
            parse.setattr("_parser", &parser).map(|()| parse)
        };
        one(best, alternatives.into_iter().map(|other| one(other, Vec::new())).collect::<PyResult<_>>()?)
    };
    Ok(parses.into_iter().map(|parse| convert(parse).map(Bound::unbind)).collect::<PyResult<_>>()?)
}

/// A sentence from a list of its tokens, or from a line with spaces between them.
fn sentence_of(object: &Bound<PyAny>) -> PyResult<Sentence> {
    if let Ok(line) = object.downcast::<PyString>() {
        return Ok(Sentence::tokenized(line.to_str()?));
    }
    let words: Vec<String> = object.extract()?;
    if words.iter().any(|word| word.trim().is_empty()) {
        return Err(bad_value("a token cannot be empty"));
    }
    Ok(Sentence::of_words(words))
}

#[pymethods]
impl Parser {
    #[new]
    #[pyo3(signature = (model = None, *, grammar = None, encoder = None, any_language = false))]
    fn new(
        py: Python,
        model: Option<PathBuf>,
        grammar: Option<Grammar>,
        encoder: Option<Path>,
        any_language: bool,
    ) -> Result<Self> {
        let this = Self::lazy(model, grammar, encoder).for_any_language(any_language);
        run::aside(py, move |_| this.models.parser().map(drop).map(|()| this))
    }

    /// A Parse for each sentence of a raw text, with up to `n_best - 1` alternatives.
    #[pyo3(signature = (text, *, n_best = 1))]
    fn parse(&self, py: Python, text: &str, n_best: usize) -> Result<Vec<PyObject>> {
        let parse =
            |remarks: &_| job::parse_sentences(&Tokenizer::english().sentences(text), &self.models, n_best, remarks);
        to_python(py, self, run::in_steps(py, parse)?, true)
    }

    /// A Parse for each sentence, given as a list of tokens or as a line with spaces between them.
    ///
    /// One sentence is a list too: `parse_tokens([["Ana", "left", "."]])`.
    #[pyo3(signature = (sentences, *, n_best = 1))]
    fn parse_tokens(&self, py: Python, sentences: &Bound<PyAny>, n_best: usize) -> Result<Vec<PyObject>> {
        if sentences.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected sentences, not one string; `parse` takes raw text").into());
        }
        let sentences = sentences.try_iter()?.map(|sentence| sentence_of(&sentence?)).collect::<PyResult<Vec<_>>>()?;
        to_python(
            py,
            self,
            run::in_steps(py, |remarks| job::parse_sentences(&sentences, &self.models, n_best, remarks))?,
            false,
        )
    }

    /// A Parse for each sentence of some text files, folders or archives; with `lines` or `tokenized`, for each line.
    #[pyo3(signature = (paths, *, lines = false, tokenized = false, n_best = 1, encoding = None))]
    fn parse_files(
        &self,
        py: Python,
        paths: Files,
        lines: bool,
        tokenized: bool,
        n_best: usize,
        encoding: Option<&str>,
    ) -> Result<Vec<PyObject>> {
        let (corpus, usual, mut parses) = (paths.in_encoding(encoding)?, Analyser::new(&self.models), Vec::new());
        let of_raw_text = if lines { Splitting::Lines(Tokenizer::english()) } else { usual.splitting };
        let analyser = Analyser { splitting: if tokenized { Splitting::Tokens } else { of_raw_text }, n_best, ..usual };
        let keep = |_, parse| {
            parses.push(parse);
            Ok(())
        };
        run::in_steps(py, |remarks| job::parse(&corpus, analyser, remarks, keep))?;
        to_python(py, self, parses, true)
    }

    fn _penn(&self, py: Python, graph: Graph) -> Result<Option<Tree>> {
        Ok(run::in_steps(py, |_| job::penn_of(&graph.0, &self.models))?.map(|tree| Tree::own(tree, None)))
    }

    fn _ud(&self, py: Python, graph: Graph) -> Result<PyObject> {
        let analysis = run::in_steps(py, |_| job::ud_of(&graph.0, &self.models))?;
        Ok(ud_sentences(py, &[analysis])?.remove(0))
    }

    fn __repr__(&self) -> String {
        format!("<Parser {}>", self.model.display())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(
            py,
            (&self.model, self.grammar.clone(), self.encoder.as_ref().map(Path::absolute), self.models.any_language),
        )
    }

    #[staticmethod]
    #[pyo3(signature = (model, grammar, encoder, any_language = false))]
    fn _restore(model: PathBuf, grammar: Option<Grammar>, encoder: Option<Path>, any_language: bool) -> Self {
        // Every Parse holds its parser, and most will never need it.
        Self::lazy(Some(model), grammar, encoder).for_any_language(any_language)
    }
}
