//! Conversion to GCG, type checking and dependencies.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::json;
use treeform::corpus::Location;
use treeform::gcg::{self, Summary};

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::input::{Item, Trees};
use crate::tree::Tree;
use crate::value::{Path, Pickle, Report, pickle};

/// A folder with rules.toml and convert.tf, as `treeform grammar` writes it, to use instead of the built-in English.
#[pyclass(frozen, module = "treeform")]
#[derive(Clone)]
pub struct Grammar {
    grammar: gcg::Grammar,
    folder: PathBuf,
}

#[pymethods]
impl Grammar {
    #[new]
    fn new(folder: Path) -> Result<Self> {
        let grammar =
            gcg::Grammar::load(&folder.0).map_err(|error| Error::of_grammar(error, Location::file(folder.name())))?;
        Ok(Self { grammar, folder: folder.absolute() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle::<Self>(py, (&self.folder,))
    }

    #[staticmethod]
    fn _restore(folder: Path) -> Result<Self> {
        Self::new(folder)
    }
}

pub fn or_english(grammar: Option<Grammar>) -> gcg::Grammar {
    grammar.map_or_else(|| gcg::Grammar::english().clone(), |own| own.grammar)
}

fn conversion(grammar: &gcg::Grammar, item: &mut Item) -> Result<Option<gcg::Conversion>> {
    grammar.convert(item.tree()).map_err(|error| Error::of_grammar(error.into(), item.location()))
}

pub fn convert_item(grammar: &gcg::Grammar, item: &mut Item) -> Result<Option<Tree>> {
    Ok(conversion(grammar, item)?.map(|conversion| item.derive(conversion.derivation)))
}

pub fn analyse_item(grammar: &gcg::Grammar, item: &mut Item) -> Result<Graph> {
    grammar.analyse(item.tree()).map(Graph).map_err(|error| Error::of_grammar(error, item.location()))
}

/// The GCG derivation of each Penn tree.
///
/// A tree with no whole derivation gives FRAGMENTS over well-typed pieces, and one with no words gives None.
#[pyfunction]
#[pyo3(signature = (trees, *, grammar = None))]
pub fn convert(py: Python, trees: Trees, grammar: Option<Grammar>) -> Result<Vec<Option<Tree>>> {
    let grammar = &or_english(grammar);
    trees.map(py, |item| convert_item(grammar, item))
}

/// How many Penn trees convert whole, and why the others do not.
#[pyfunction]
#[pyo3(signature = (trees, *, grammar = None))]
pub fn conversion_summary(py: Python, trees: Trees, grammar: Option<Grammar>) -> Result<Report> {
    let (grammar, mut summary) = (&or_english(grammar), Summary::default());
    let convert = |item: &mut Item| Ok(Some((conversion(grammar, item)?, item.location())));
    trees.for_each(py, convert, |done| {
        done?.into_iter().for_each(|(conversion, location)| summary.add(conversion.as_ref(), || location));
        Ok(())
    })?;
    Report::of(summary)
}

/// The dependency graph of each derivation, or of each Penn tree by way of its conversion.
#[pyfunction]
#[pyo3(signature = (trees, *, grammar = None))]
pub fn dependencies(py: Python, trees: Trees, grammar: Option<Grammar>) -> Result<Vec<Graph>> {
    let grammar = &or_english(grammar);
    trees.map(py, |item| analyse_item(grammar, item))
}

/// A record for each node that follows from no rule; none if the derivations are well typed.
#[pyfunction]
#[pyo3(signature = (derivations, *, grammar = None))]
pub fn check(py: Python, derivations: Trees, grammar: Option<Grammar>) -> Result<Report> {
    let grammar = or_english(grammar);
    let rules = grammar.rules();
    let checked = derivations.map(py, |item| Ok(Some((rules.check(item.tree()).faults, item.location()))))?;
    let checked = checked.iter().enumerate().filter_map(|(index, checked)| Some((index, checked.as_ref()?)));
    let records = checked.flat_map(|(index, (faults, at))| {
        faults
            .iter()
            .map(move |fault| json!({"file": at.file, "line": at.line, "index": index, "message": fault.message}))
    });
    Report::of(Vec::from_iter(records))
}
