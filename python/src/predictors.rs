//! Predictors of reading time.

use pyo3::prelude::*;
use treeform::job::{Analyser, Predictors};
use treeform::predictors::{Settings, Tokens};
use treeform::text::{Splitting, Tokenizer};

use crate::error::Result;
use crate::input::Trees;
use crate::parser::Parser;
use crate::run;
use crate::value::{Path, Report, Rows};

/// A record of memory costs for each word, as `treeform predictors --json` gives it. With `tokens`, the path of an
/// experiment's table, there is one for each of its rows; `word_column` names the column that holds the tokens.
///
/// The source is Penn trees, derivations in either dialect or a Parser's results, or files of trees or of raw text,
/// which `parser` then parses: with `lines` one sentence a line, and if `tokenized` with spaces between its tokens.
#[pyfunction]
#[pyo3(signature = (
    source, *, tokens = None, word_column = None, lines = false, tokenized = false, parser = None, encoding = None,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn predictors(
    py: Python,
    source: Trees,
    tokens: Option<Path>,
    word_column: Option<&str>,
    lines: bool,
    tokenized: bool,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    // One by one, since files may hold text.
    let sources = source.in_encoding(encoding)?.pieces.into_iter().map(|piece| Trees { pieces: vec![piece] });
    let (sources, mut rows) = (Vec::from_iter(sources), Rows::default());
    let models = parser.unwrap_or_else(|| Parser::lazy(None, None, None)).models;
    run::in_steps(py, |remarks| {
        let tokens = tokens.map(|path| path.read(|file, text| Tokens::parse(file, text, word_column))).transpose()?;
        let splitting = Splitting::new(Tokenizer::english(), lines, tokenized);
        let analyser = Analyser { splitting, ..Analyser::new(&models) };
        let predictors = Predictors { analyser, settings: Settings::english(), tokens: tokens.as_ref() };
        predictors.run(&sources, remarks, |record| rows.push(record))
    })?;
    Ok(rows.into())
}
