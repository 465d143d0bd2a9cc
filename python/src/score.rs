//! Scores of trees and of dependencies.

use pyo3::prelude::*;
use treeform::brackets::{self, Event, Scorer, Settings, Status, Totals};
use treeform::corpus::Location;
use treeform::gcg;
use treeform::unbounded::{self, Analysis, Suite};

use crate::error::{Error, InputError, Result, raise_first, warn};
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
    let settings =
        params.map_or(Ok(Settings::default()), |path| Ok::<_, Error>(Settings::parse(&path.name(), &path.text()?)?))?;
    let (report, troubles) = match gold.as_corpus().zip(test.as_corpus()) {
        Some((gold, test)) => run::aside(py, move || {
            let mut troubles = Vec::new();
            let report = brackets::evaluate(&gold, &test, &settings, |event| {
                troubles.extend(if let Event::Trouble(error) = event { Some(error.to_string()) } else { None })
            })?;
            Ok((report, troubles))
        })?,
        None => score_in_memory(py, gold, test, settings)?,
    };
    troubles.iter().try_for_each(|trouble| warn(py, trouble))?;
    Report::of(report)
}

fn score_in_memory(
    py: Python,
    gold: Trees,
    test: Trees,
    settings: Settings,
) -> Result<(brackets::Report, Vec<String>)> {
    let (gold, test) = (gold.map(py, |item| Ok(item.keep()))?, test.map(py, |item| Ok(item.keep()))?);
    if gold.len() != test.len() {
        return Err(Error::new::<InputError>(format!(
            "{} gold trees cannot be paired with {}",
            gold.len(),
            test.len()
        )));
    }
    run::in_steps(py, |signals| {
        let (scorer, mut all, mut short) = (Scorer::new(&settings), Totals::default(), Totals::default());
        let mut troubles = Vec::new();
        for (index, (gold, test)) in gold.iter().zip(&test).enumerate() {
            let score = scorer.score(gold.whole(), test.whole());
            if let Status::Error(difference) = &score.status {
                troubles.push(format!("the pair at index {index} is not scored: {difference}"));
                if troubles.len() > settings.max_errors {
                    let message = format!("{} pairs differ by here; are the trees in step?", troubles.len());
                    return Err(Error::at::<InputError>(test.location(), message));
                }
            }
            all += &score;
            if score.length <= settings.cutoff_length {
                short += &score;
            }
            signals.check()?;
        }
        Ok((brackets::Report { all: all.summary(), short: short.summary(), settings }, troubles))
    })
}

/// The graphs that have words, each with its place.
fn graphs(source: &Bound<PyAny>, grammar: &'static gcg::Grammar) -> Result<Vec<(Location, gcg::Graph)>> {
    let mut graphs = if let Ok(graphs) = source.extract::<Vec<Graph>>() {
        (1..).zip(graphs).map(|(number, graph)| (Location::line("<graphs>", number), graph.0)).collect()
    } else {
        let trees: Trees = source.extract()?;
        match trees.as_corpus() {
            Some(corpus) => run::aside(source.py(), move || {
                gcg::read_graphs(&corpus, grammar).into_iter().map(|graph| Ok(graph?)).collect()
            })?,
            None => trees.map(source.py(), |item| Ok((item.location(), grammar::analyse_item(grammar, item)?.0)))?,
        }
    };
    graphs.retain(|(_, graph): &(_, gcg::Graph)| graph.tokens().len() > 0);
    Ok(graphs)
}

/// Precision, recall and F1 of dependencies. Each side is a list of graphs, or Penn trees or derivations.
#[pyfunction]
#[pyo3(signature = (gold, test, *, grammar = None))]
pub fn score_dependencies(gold: &Bound<PyAny>, test: &Bound<PyAny>, grammar: Option<Grammar>) -> Result<Report> {
    let (py, grammar) = (gold.py(), grammar::or_english(grammar));
    let (gold, test) = (graphs(gold, grammar)?, graphs(test, grammar)?);
    run::aside(py, move || Report::of(gcg::compare(&gold, &test)?))
}

enum System {
    Parser(Parser),
    Trees(Files),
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
    let py = system.py();
    let system = match system.extract() {
        Ok(parser) => System::Parser(parser),
        Err(_) => System::Trees(system.extract()?),
    };
    run::aside(py, move || {
        let (Suite { items, .. }, errors) = Suite::read(&suite.0, part);
        raise_first(errors)?;
        let analyses = match system {
            System::Parser(Parser { parser, .. }) => {
                let analyses = parser.parse(&Vec::from_iter(items.iter().map(|item| &item.tokens)))?;
                let graph = |analysis| Analysis::Graph(parser.dependencies(&analysis));
                analyses.into_iter().map(|analysis| analysis.map_or(Analysis::Failed, graph)).collect()
            }
            System::Trees(Files(trees)) => {
                let (analyses, errors) = unbounded::analyse_trees(&items, &trees, grammar);
                raise_first(errors).map(|()| analyses)?
            }
        };
        match unbounded::score(&items, &analyses) {
            report if report.total.items == 0 => Err(Error::new::<InputError>("no item of the suite has an analysis")),
            report => Report::of(report),
        }
    })
}
