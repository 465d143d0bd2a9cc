//! The tense of clauses, and its shifts across discourse relations.

use pyo3::prelude::*;
use treeform::job::tense::{Options, Placed, Reader, Shifts};
use treeform::tense::{Focus, Language};

use crate::error::Result;
use crate::input::Trees;
use crate::parser::Parser;
use crate::run;
use crate::value::{self, Files, Report, Rows};

/// The default parser is loaded when the first raw text comes.
fn or_default(parser: Option<Parser>) -> Parser {
    parser.unwrap_or_else(|| Parser::lazy(None, None, None))
}

/// A record with the tense of each sentence's main clause, as `treeform tense --json` gives it, or with `clauses` of every
/// clause.
///
/// The source is Penn trees, derivations or a Parser's results, or files of trees, of CoNLL-U or of raw text, which
/// `parser` then parses.
#[pyfunction]
#[pyo3(signature = (source, *, clauses = false, parser = None, encoding = None))]
pub fn tenses(
    py: Python,
    source: Trees,
    clauses: bool,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    let (source, models, mut rows) = (source.in_encoding(encoding)?, or_default(parser).models, Rows::default());
    let mut add = |placed: Option<Placed>| {
        placed.iter().flat_map(|placed| placed.records(clauses)).try_for_each(|row| rows.push(row))
    };
    run::in_steps(py, |remarks| {
        let mut reader = Reader::new(Language::english(), &models, None);
        // One by one, since files may hold CoNLL-U or text.
        source.pieces.into_iter().try_for_each(|piece| reader.read(&Trees { pieces: vec![piece] }, remarks, &mut add))
    })?;
    Ok(rows.into())
}

/// How tense changes across the discourse relations in some files, as `treeform tense shifts --json` gives it.
///
/// `from_` is the format of relations to read: "pdtb", "conll", "rels" or "graphs". Each table of the report has
/// `rows` that pandas takes.
#[pyfunction]
#[pyo3(signature = (
    paths, *, from_ = None, types = None, between_sentences = false, level = 2, tense_of = "argument", senses = None, examples = 3,
    parser = None, encoding = None,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn tense_shifts(
    py: Python,
    paths: Files,
    from_: Option<&str>,
    types: Option<Vec<String>>,
    between_sentences: bool,
    level: usize,
    tense_of: &str,
    senses: Option<Vec<String>>,
    examples: usize,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    let (corpus, tense_of) = (paths.in_encoding(encoding)?, value::choice(tense_of)?);
    let (source, models) = (from_.map(value::choice).transpose()?, or_default(parser).models);
    run::aside(py, move |remarks| {
        let options = Options { source, types: &types.unwrap_or_default(), between_sentences, level, tense_of };
        let shifts = Shifts::read(&corpus, &options, Language::english(), &models, remarks)?;
        shifts.report(&Focus { senses: senses.unwrap_or_default(), ..Focus::default() }, examples).map(Report::of)
    })
}
