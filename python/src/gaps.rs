//! Filler-gap dependencies as rows and as counts.

use pyo3::prelude::*;
use treeform::gaps::{Column, Selection, Tally};
use treeform::job::{self, Analyser, GapSearch, Remarks};
use treeform::text::{Splitting, Tokenizer};

use crate::error::{Result, bad_value};
use crate::input::Trees;
use crate::parser::Parser;
use crate::run;
use crate::value::{Report, Rows};

/// What both calls are given.
struct Query<'a> {
    source: Trees,
    conditions: &'a str,
    splitting: Splitting<'static>,
    parser: Option<Parser>,
}

impl Query<'_> {
    fn run(
        self,
        py: Python,
        mut visit: impl FnMut(&GapSearch, &Trees, &Remarks) -> job::Result<()> + Send,
    ) -> Result<()> {
        let Self { source, conditions, splitting, parser } = self;
        let selection: Selection = conditions.parse().map_err(|message: String| bad_value(message))?;
        let models = parser.unwrap_or_else(|| Parser::lazy(None, None, None)).models;
        run::in_steps(py, move |remarks| {
            let search = GapSearch { selection, ..GapSearch::new(Analyser { splitting, ..Analyser::new(&models) }) };
            // One by one, since files may hold text or transcripts.
            source.pieces.into_iter().try_for_each(|piece| visit(&search, &Trees { pieces: vec![piece] }, remarks))
        })
    }
}

/// A record for each gap, as `treeform gaps --json` gives it. `where` selects gaps, as in "construction=question,depth>=1".
///
/// The source is Penn trees, derivations or a Parser's results, or files of trees, of CHILDES transcripts or of raw
/// text, which `parser` then parses: with `lines` one sentence a line, and if `tokenized` with spaces between its tokens.
#[pyfunction]
#[pyo3(signature = (source, *, r#where = "", lines = false, tokenized = false, parser = None, encoding = None))]
#[pyo3(text_signature = "(source, *, where='', lines=False, tokenized=False, parser=None, encoding=None)")]
pub fn gaps(
    py: Python,
    source: Trees,
    r#where: &str,
    lines: bool,
    tokenized: bool,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    let (splitting, mut rows) = (Splitting::new(Tokenizer::english(), lines, tokenized), Rows::default());
    Query { source: source.in_encoding(encoding)?, conditions: r#where, splitting, parser }
        .run(py, |search, trees, remarks| search.rows(trees, remarks, |row| rows.push(row)))?;
    Ok(rows.into())
}

/// The gaps counted `by` some columns, as `treeform gaps --summary --json` gives them. The rest is as in `gaps`.
#[pyfunction]
#[pyo3(signature = (source, *, by = None, r#where = "", lines = false, tokenized = false, parser = None, encoding = None))]
#[pyo3(text_signature = "(source, *, by=None, where='', lines=False, tokenized=False, parser=None, encoding=None)")]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn gap_summary(
    py: Python,
    source: Trees,
    by: Option<Vec<String>>,
    r#where: &str,
    lines: bool,
    tokenized: bool,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    let column = |name: &String| name.parse::<Column>().map_err(bad_value);
    let mut tally = Tally::new(&by.iter().flatten().map(column).collect::<PyResult<Vec<_>>>()?);
    let splitting = Splitting::new(Tokenizer::english(), lines, tokenized);
    Query { source: source.in_encoding(encoding)?, conditions: r#where, splitting, parser }
        .run(py, |search, trees, remarks| search.count(trees, &mut tally, remarks))?;
    Ok(Report::of(tally.finish()))
}
