//! Scores of trees and of dependencies.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyList;
use treeform::brackets::{self, Event, Settings};
use treeform::corpus::{Corpus, Location};
use treeform::unbounded::{self, Analysis, Suite};
use treeform::{gcg, tree};

use crate::error::{Error, InputError, Result, raise_first, warn};
use crate::grammar::{self, Grammar};
use crate::graph::Graph;
use crate::input::{Item, Trees};
use crate::parser::Parser;
use crate::run;
use crate::tree::Tree;
use crate::value::{self, Files, Path, Report};

/// evalb's scores, as `treeform eval brackets --json` gives them. `params` is one of evalb's .prm files.
///
/// A pair of trees with different words is not scored, and gives a warning.
#[pyfunction]
#[pyo3(signature = (gold, test, *, params = None))]
pub fn score_brackets(py: Python, gold: Trees, test: Trees, params: Option<Path>) -> Result<Report> {
    let settings =
        params.map_or(Ok(Settings::default()), |path| Ok::<_, Error>(Settings::parse(&path.name(), &path.text()?)?))?;
    let sides = match gold.as_corpus().zip(test.as_corpus()) {
        Some(corpora) => Sides::Files(Box::new(corpora.into())),
        None => Sides::Trees([("<gold>", gold.keep(py)?), ("<test>", test.keep(py)?)]),
    };
    let (report, troubles) = run::aside(py, move || {
        let mut troubles = Vec::new();
        let sink = |event| troubles.extend(if let Event::Trouble(error) = event { Some(error) } else { None });
        let report = match &sides {
            Sides::Files(corpora) => brackets::evaluate(&corpora[0], &corpora[1], &settings, sink),
            Sides::Trees(sides) => brackets::evaluate_trees(sides.each_ref().map(numbered), &settings, sink),
        }?;
        Ok((report, troubles))
    })?;
    troubles.iter().try_for_each(|trouble| warn(py, trouble))?;
    if report.all.sentences == 0 {
        return Err(Error::new::<InputError>("there is no pair of trees to score"));
    }
    Report::of(report)
}

/// Gold trees and test trees. Two files are read side by side, so that a blank line can stand for a failed parse.
enum Sides {
    Files(Box<[Corpus; 2]>),
    Trees([(&'static str, Vec<Option<Tree>>); 2]),
}

fn numbered<'a>(
    (name, trees): &'a (&str, Vec<Option<Tree>>),
) -> impl Iterator<Item = (Location, Option<&'a tree::Tree>)> {
    let name: Arc<str> = (*name).into();
    (1..).zip(trees).map(move |(number, tree)| (Location::line(name.clone(), number), tree.as_ref().map(Tree::whole)))
}

/// The graphs that have words, each with its place.
fn graphs(source: &Bound<PyAny>, grammar: gcg::Grammar) -> Result<Vec<(Location, gcg::Graph)>> {
    let source = &match source.is_instance_of::<Graph>() {
        true => PyList::new(source.py(), [source])?.into_any(),
        // A generator can be looked at only once.
        false if source.hasattr("__next__")? && !source.hasattr("readline")? => {
            source.py().get_type::<PyList>().call1((source,))?
        }
        false => source.clone(),
    };
    let mut graphs: Vec<_> = if let Ok(graphs) = source.extract::<Vec<Graph>>() {
        (1..).zip(graphs).map(|(number, graph)| (Location::line("<graphs>", number), graph.0)).collect()
    } else {
        let trees: Trees = source.extract()?;
        match trees.as_corpus() {
            Some(corpus) => run::aside(source.py(), move || {
                gcg::read_graphs(&corpus, &grammar).into_iter().map(|graph| Ok(graph?)).collect()
            })?,
            None => {
                let analyse = |item: &mut Item| Ok(Some((item.location(), grammar::analyse_item(&grammar, item)?.0)));
                trees.map(source.py(), analyse)?.into_iter().flatten().collect()
            }
        }
    };
    graphs.retain(|(_, graph)| graph.tokens().len() > 0);
    Ok(graphs)
}

/// Precision, recall and F1 of dependencies. Each side is graphs, Penn trees or derivations.
#[pyfunction]
#[pyo3(signature = (gold, test, *, grammar = None))]
pub fn score_dependencies(gold: &Bound<PyAny>, test: &Bound<PyAny>, grammar: Option<Grammar>) -> Result<Report> {
    let (py, grammar) = (gold.py(), grammar::or_english(grammar));
    let (gold, test) = (graphs(gold, grammar.clone())?, graphs(test, grammar)?);
    if gold.is_empty() && test.is_empty() {
        return Err(Error::new::<InputError>("there is no pair of sentences to score"));
    }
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
                let (analyses, errors) = unbounded::analyse_trees(&items, &trees, &grammar);
                raise_first(errors).map(|()| analyses)?
            }
        };
        match unbounded::score(&items, &analyses) {
            report if report.total.items == 0 => Err(Error::new::<InputError>("no item of the suite has an analysis")),
            report => Report::of(report),
        }
    })
}
