//! English text to derivations.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use treeform::corpus;
use treeform::neural::Hub;
use treeform::parser::{self, Analysis, MAX_N_BEST, Model};
use treeform::text::{self, Sentence, Tokenizer};
use treeform::tree;

use crate::error::{Error, Result};
use crate::grammar::{self, Grammar};
use crate::graph::Graph;
use crate::run;
use crate::tree::Tree;
use crate::value::{Files, Path, Pickle, pickle};

/// Enough to fill the network's batches, and little enough that Ctrl-C is soon answered.
const JOB_SENTENCES: usize = 32;
const CHUNK_BYTES: usize = 4 << 10;

/// A derivation, its graph and its confidence.
type Reading = (Tree, Graph, f64);
type Offsets = Vec<(usize, usize)>;

/// A parser of English. `model` is "default", "fast", which needs no download, or a file from `treeform train parser`.
///
/// `encoder` is a folder with the model's pretrained encoder, to use instead of downloading it. The two default to
/// TREEFORM_PARSER and TREEFORM_ENCODER. Make one Parser and share it among threads.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct Parser {
    pub parser: Arc<parser::Parser>,
    model: PathBuf,
    grammar: Option<Grammar>,
    encoder: Option<Path>,
}

/// Where encoders come from, as for the command.
pub fn hub(encoder: Option<&Path>) -> Hub {
    let folder = encoder.map(|path| path.0.clone()).or_else(|| from_environment("TREEFORM_ENCODER"));
    Hub { folder, ..treeform::cli::hub() }
}

pub fn from_environment(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

impl Parser {
    pub fn load(model: Option<PathBuf>, grammar: Option<Grammar>, encoder: Option<Path>) -> Result<Self> {
        let name = model.or_else(|| from_environment("TREEFORM_PARSER")).unwrap_or("default".into());
        let Ok(choice) = name.to_string_lossy().parse::<Model>();
        let parser = parser::Parser::load(&choice, &grammar::or_english(grammar.clone()), &hub(encoder.as_ref()))?;
        let model = if matches!(choice, Model::File(_)) { Path(name).absolute() } else { name };
        Ok(Self { parser: parser.into(), model, grammar, encoder })
    }

    /// The best derivation of each sentence of a text.
    pub fn derivations(&self, text: &str) -> Result<Vec<tree::Tree>> {
        let readings = self.read(&Tokenizer::english().sentences(text), 1)?;
        Ok(readings.into_iter().flatten().map(|(derivation, ..)| derivation.whole().clone()).collect())
    }

    fn read(&self, sentences: &[Sentence], n_best: usize) -> Result<Vec<Vec<Reading>>> {
        self.read_words(&Vec::from_iter(sentences.iter().map(|sentence| sentence.words().collect())), n_best)
    }

    fn read_words<W: AsRef<str> + Sync>(&self, sentences: &[Vec<W>], n_best: usize) -> Result<Vec<Vec<Reading>>> {
        if !(1..=MAX_N_BEST).contains(&n_best) {
            return Err(Error::value(format!("n_best must be from 1 to {MAX_N_BEST}")));
        }
        let reading = |analysis: Analysis| {
            let graph = Graph(self.parser.dependencies(&analysis));
            (Tree::own(analysis.derivation, None), graph, analysis.confidence)
        };
        let analyses = self.parser.parse_n_best(sentences, n_best)?;
        Ok(analyses.into_iter().map(|analyses| analyses.into_iter().map(reading).collect()).collect())
    }

    fn read_all<W: AsRef<str> + Sync>(&self, py: Python, words: &[Vec<W>], n_best: usize) -> Result<Vec<Vec<Reading>>> {
        run::in_steps(py, |signals| {
            let (mut readings, work) = (Vec::new(), |job| self.read_words(job, n_best));
            corpus::map_in_order(
                |send| words.chunks(JOB_SENTENCES).try_for_each(send),
                work,
                |done| signals.check().and(done).map(|done| readings.extend(done)),
            )?;
            Ok(readings)
        })
    }
}

fn offsets(sentence: &Sentence) -> Option<Offsets> {
    Some(sentence.tokens.iter().map(|token| (token.chars.start, token.chars.end)).collect())
}

/// Makes a `treeform.Parse` of each sentence's readings.
fn parses(py: Python, sentences: impl IntoIterator<Item = (Vec<Reading>, Option<Offsets>)>) -> Result<Vec<PyObject>> {
    let class = py.import("treeform._parse")?.getattr("Parse")?;
    let parse = |(readings, offsets): (Vec<Reading>, Option<Offsets>)| {
        let mut readings = readings.into_iter();
        let Some((derivation, graph, confidence)) = readings.next() else {
            return class.call1((py.None(), Graph::default(), 0.0, offsets));
        };
        let others = readings.map(|(tree, graph, confidence)| class.call1((tree, graph, confidence, offsets.clone())));
        let alternatives = PyTuple::new(py, others.collect::<PyResult<Vec<_>>>()?)?;
        class.call1((derivation, graph, confidence, offsets, alternatives))
    };
    Ok(sentences.into_iter().map(|sentence| parse(sentence).map(Bound::unbind)).collect::<PyResult<_>>()?)
}

/// A sentence's tokens: a list of them, or a line with spaces between them.
struct Tokens(Vec<String>);

impl FromPyObject<'_> for Tokens {
    fn extract_bound(object: &Bound<PyAny>) -> PyResult<Self> {
        if let Ok(line) = object.downcast::<PyString>() {
            return Ok(Self(Sentence::tokenized(line.to_str()?).words().map(str::to_owned).collect()));
        }
        let tokens: Vec<String> = object.extract()?;
        if tokens.iter().any(|token| token.trim().is_empty()) {
            return Err(Error::value("a token cannot be empty").into());
        }
        Ok(Self(tokens))
    }
}

#[pymethods]
impl Parser {
    #[new]
    #[pyo3(signature = (model = None, *, grammar = None, encoder = None))]
    fn new(py: Python, model: Option<PathBuf>, grammar: Option<Grammar>, encoder: Option<Path>) -> Result<Self> {
        run::aside(py, move || Self::load(model, grammar, encoder))
    }

    /// A Parse for each sentence of a raw text, with up to `n_best - 1` alternatives.
    #[pyo3(signature = (text, *, n_best = 1))]
    fn parse(&self, py: Python, text: &str, n_best: usize) -> Result<Vec<PyObject>> {
        let sentences = py.allow_threads(|| Tokenizer::english().sentences(text));
        let words: Vec<Vec<&str>> = sentences.iter().map(|sentence| sentence.words().collect()).collect();
        parses(py, self.read_all(py, &words, n_best)?.into_iter().zip(sentences.iter().map(offsets)))
    }

    /// A Parse for each sentence, given as a list of tokens or as a line with spaces between them.
    ///
    /// One sentence is a list too: `parse_tokens([["Ana", "left", "."]])`.
    #[pyo3(signature = (sentences, *, n_best = 1))]
    fn parse_tokens(&self, py: Python, sentences: &Bound<PyAny>, n_best: usize) -> Result<Vec<PyObject>> {
        if sentences.is_instance_of::<PyString>() {
            return Err(Error::new::<PyTypeError>("expected sentences, not one string; `parse` takes raw text"));
        }
        let tokens = sentences.try_iter()?.map(|sentence| Ok(sentence?.extract::<Tokens>()?.0));
        let words = tokens.collect::<PyResult<Vec<_>>>()?;
        parses(py, self.read_all(py, &words, n_best)?.into_iter().map(|readings| (readings, None)))
    }

    /// A Parse for each sentence of some text files, folders or archives; if `tokenized`, for each line.
    #[pyo3(signature = (paths, *, tokenized = false, n_best = 1, encoding = None))]
    fn parse_files(
        &self,
        py: Python,
        paths: Files,
        tokenized: bool,
        n_best: usize,
        encoding: Option<&str>,
    ) -> Result<Vec<PyObject>> {
        let corpus = paths.in_encoding(encoding)?.with_chunk_bytes(CHUNK_BYTES);
        let mut parsed = Vec::new();
        run::in_steps(py, |signals| {
            let work = |sentences: &[Sentence]| self.read(sentences, n_best);
            text::map_sentences(&corpus, (!tokenized).then(Tokenizer::english), work, |done| {
                let (sentence, readings) = done?;
                parsed.push((readings, offsets(&sentence)));
                signals.check()
            })
        })?;
        parses(py, parsed)
    }

    fn __repr__(&self) -> String {
        format!("<Parser {}>", self.model.display())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.model, self.grammar.clone(), self.encoder.as_ref().map(Path::absolute)))
    }

    #[staticmethod]
    fn _restore(py: Python, model: PathBuf, grammar: Option<Grammar>, encoder: Option<Path>) -> Result<Self> {
        Self::new(py, Some(model), grammar, encoder)
    }
}
