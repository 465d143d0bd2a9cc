//! Scores of trees and of dependencies.

use pyo3::prelude::*;
use pyo3::types::PyList;
use treeform::brackets::Settings;
use treeform::corpus::Location;
use treeform::gcg;
use treeform::job::{self, Models};
use treeform::traces::Scoring;

use crate::error::Result;
use crate::grammar::{self, Grammar};
use crate::graph::Graph;
use crate::input::Trees;
use crate::parser::Parser;
use crate::run;
use crate::value::{self, Files, Path, Report};

/// evalb's scores, as `treeform eval brackets --json` gives them. `params` is one of evalb's .prm files.
///
/// A pair of trees with different words is not scored, and gives a warning.
#[pyfunction]
#[pyo3(signature = (gold, test, *, params = None))]
pub fn score_brackets(py: Python, gold: Trees, test: Trees, params: Option<Path>) -> Result<Report> {
    let settings = params.map(|path| path.read(Settings::parse)).transpose()?.unwrap_or_default();
    Report::of_job(py, move |remarks| job::brackets::score([&gold, &test], None, &settings, false, remarks))
}

/// Brackets, tags, function tags and traces, as `treeform eval penn --json` gives them.
#[pyfunction]
pub fn score_penn(py: Python, gold: Trees, test: Trees) -> Result<Report> {
    Report::of_job(py, move |remarks| job::score_penn([&gold, &test], Scoring::english(), remarks))
}

/// The official measures of Universal Dependencies for two files of CoNLL-U, as `treeform eval ud --json` gives them.
#[pyfunction]
pub fn score_ud(py: Python, gold: Files, test: Files) -> Result<Report> {
    Report::of_job(py, move |remarks| job::score_ud([&gold.0, &test.0], remarks))
}

/// The graphs, each with its place.
fn graphs(source: &Bound<PyAny>, grammar: gcg::Grammar) -> Result<Vec<(Location, gcg::Graph)>> {
    let source = &match source.is_instance_of::<Graph>() {
        true => PyList::new(source.py(), [source])?.into_any(),
        // A generator can be looked at only once.
        false if source.hasattr("__next__")? && !source.hasattr("readline")? => {
            source.py().get_type::<PyList>().call1((source,))?
        }
        false => source.clone(),
    };
    if let Ok(graphs) = source.extract::<Vec<Graph>>() {
        return Ok((1..).zip(graphs).map(|(number, graph)| (Location::line("<graphs>", number), graph.0)).collect());
    }
    let trees: Trees = source.extract()?;
    run::aside(source.py(), move |remarks| job::read_graphs(&trees, &grammar, remarks))
}

/// Precision, recall and F1 of dependencies. Each side is graphs, Penn trees or derivations.
#[pyfunction]
#[pyo3(signature = (gold, test, *, grammar = None))]
pub fn score_dependencies(gold: &Bound<PyAny>, test: &Bound<PyAny>, grammar: Option<Grammar>) -> Result<Report> {
    let (py, grammar) = (gold.py(), grammar::or_english(grammar));
    let sides = [graphs(gold, grammar.clone())?, graphs(test, grammar)?];
    Report::of_job(py, move |remarks| job::score_dependencies(sides, remarks))
}

/// The recall of a suite's unbounded dependencies by a Parser, or by the trees in some files.
///
/// `part` is "dev" or "test"; by default the test part if the suite has one.
#[pyfunction]
#[pyo3(signature = (suite, system, *, part = None, grammar = None))]
pub fn score_unbounded(
    suite: Files,
    system: &Bound<PyAny>,
    part: Option<&str>,
    grammar: Option<Grammar>,
) -> Result<Report> {
    let (part, grammar) = (part.map(value::choice).transpose()?, grammar::or_english(grammar));
    let (models, trees) = match system.extract::<Parser>() {
        Ok(parser) => (parser.models, None),
        Err(_) => (Models { grammar, ..Models::default() }.into(), Some(system.extract::<Files>()?.0)),
    };
    Report::of_job(system.py(), move |remarks| job::suite::score(&suite.0, part, trees.as_ref(), &models, remarks))
}
