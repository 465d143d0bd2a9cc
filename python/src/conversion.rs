//! Conversion to GCG, type checking and dependencies.

use pyo3::prelude::*;
use treeform::gcg::Dialect;
use treeform::{conllu, job, ud};

use crate::error::Result;
use crate::grammar::{Grammar, or_english};
use crate::graph::Graph;
use crate::input::{Item, Trees};
use crate::run;
use crate::tree::Tree;
use crate::value::{self, Path, Report};

/// The GCG derivation of each Penn tree, in our dialect or with "modelblocks" in that of the grammar's authors.
///
/// A tree with no whole derivation gives FRAGMENTS over well-typed pieces, and one with no words gives None.
#[pyfunction]
#[pyo3(signature = (trees, *, dialect = "treeform", grammar = None))]
pub fn convert(py: Python, trees: Trees, dialect: &str, grammar: Option<Grammar>) -> Result<Vec<Option<Tree>>> {
    let (grammar, dialect) = (or_english(grammar), value::choice(dialect)?);
    trees.map(py, |item| {
        let Some(conversion) = item.apply(|tree| grammar.convert(tree))? else { return Ok(None) };
        let quality = conversion.quality();
        let written = item.apply(|tree| grammar.written(tree, conversion, dialect))?;
        Ok(Some(item.derive(written).with_quality(Some(quality))))
    })
}

/// How many Penn trees convert cleanly, and why the others do not.
#[pyfunction]
#[pyo3(signature = (trees, *, grammar = None))]
pub fn conversion_summary(py: Python, trees: Trees, grammar: Option<Grammar>) -> Result<Report> {
    run::in_steps(py, |remarks| {
        job::convert(&trees, &or_english(grammar), Dialect::default(), false, remarks, |_| Ok(()))
    })
    .map(Report::of)
}

/// The dependency graph of each derivation, or of each Penn tree by way of its conversion.
#[pyfunction]
#[pyo3(signature = (trees, *, grammar = None))]
pub fn dependencies(py: Python, trees: Trees, grammar: Option<Grammar>) -> Result<Vec<Graph>> {
    let grammar = or_english(grammar);
    trees.map(py, |item: &mut Item| item.apply(|tree| grammar.analyse(tree)).map(Graph))
}

/// A record for each node that follows from no rule; none if the derivations are well typed.
#[pyfunction]
#[pyo3(signature = (derivations, *, grammar = None))]
pub fn check(py: Python, derivations: Trees, grammar: Option<Grammar>) -> Result<Report> {
    let check = |remarks: &_| job::check(&derivations, &or_english(grammar), remarks, |fault| Ok(Some(fault)));
    Ok(Report::of(run::in_steps(py, check)?.faults))
}

/// The Universal Dependencies of each Penn tree. `grammar` is a folder, as `treeform grammar ud` writes it.
#[pyfunction]
#[pyo3(signature = (trees, *, grammar = None))]
pub fn convert_to_ud(py: Python, trees: Trees, grammar: Option<Path>) -> Result<Vec<PyObject>> {
    let mut analyses = Vec::new();
    run::in_steps(py, |remarks| {
        let own = grammar.map(|folder| ud::Grammar::load(&folder.0)).transpose()?;
        job::convert_to_ud(
            &trees,
            own.as_ref().unwrap_or_else(|| ud::Grammar::english()),
            false,
            remarks,
            |_, analysis| {
                analyses.push(analysis);
                Ok(())
            },
        )
    })?;
    ud_sentences(py, &analyses)
}

/// Makes a `treeform.UdSentence` of each.
pub fn ud_sentences(py: Python, analyses: &[conllu::Analysis]) -> Result<Vec<PyObject>> {
    let class = py.import("treeform._parse")?.getattr("UdSentence")?;
    // As one report, since Python would look for cycles after each.
    let words = Report::of(Vec::from_iter(analyses.iter().map(|analysis| &analysis.words))).into_pyobject(py)?;
    let sentence = |(analysis, words): (&conllu::Analysis, PyResult<_>)| {
        Ok(class.call1((analysis.text(), words?, analysis.to_string()))?.unbind())
    };
    analyses.iter().zip(words.try_iter()?).map(sentence).collect()
}
