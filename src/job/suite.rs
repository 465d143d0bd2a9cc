//! Making a suite of unbounded dependencies, and scoring a system on one.

use std::fmt::{self, Display};

use anyhow::ensure;
use serde::Serialize;

use super::{Models, Remarks, Result, Trees};
use crate::corpus::Corpus;
use crate::score::Interval;
use crate::unbounded::{self, Analysis, Construction, Extractor, Item, Miss, Part, Recall, Report, Suite};

/// Reads a suite off the traces of a treebank.
pub fn extract(trees: &impl Trees, extractor: &Extractor, part: Part, remarks: &Remarks) -> Result<Suite> {
    let mut suite = Suite { part, items: Vec::new(), warnings: Vec::new() };
    let keep = |items: Option<Result<Vec<Item>, _>>| {
        suite.items.extend(remarks.all_ok(items)?.concat());
        Ok(())
    };
    trees.map(remarks, |tree, location| Ok(extractor.extract(tree, location.clone())), keep)?;
    Ok(suite)
}

/// How much a suite has of each construction.
#[derive(Clone, Debug, Serialize)]
pub struct Contents {
    pub constructions: Vec<Size>,
    pub families: Vec<Size>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Size {
    pub construction: Construction,
    pub items: usize,
    pub dependencies: usize,
}

impl Contents {
    pub fn of(suite: &Suite) -> Self {
        let size = |construction| {
            let items = suite.items.iter().filter(|item| item.construction == construction);
            let dependencies = items.clone().map(|item| item.dependencies.len()).sum();
            Size { construction, items: items.count(), dependencies }
        };
        Self { constructions: Construction::ALL.map(size).into(), families: Construction::FAMILIES.map(size).into() }
    }
}

impl Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:<10} {:>7} {:>13}", "", "items", "dependencies")?;
        self.constructions.iter().chain(&self.families).try_for_each(|Size { construction, items, dependencies }| {
            write!(f, "\n{:<10} {items:>7} {dependencies:>13}", construction.title())
        })
    }
}

/// The scores on one part of a suite.
#[derive(Clone, Debug, Serialize)]
pub struct Scores {
    pub part: Part,
    #[serde(flatten)]
    pub report: Report,
}

/// Scores the `trees` that have the items' words, or without any the parser. By default the part is the test part, if
/// the suite has one.
pub fn score(
    suite: &Corpus,
    part: Option<Part>,
    trees: Option<&Corpus>,
    models: &Models,
    remarks: &Remarks,
) -> Result<Scores> {
    let (Suite { part, items, warnings }, errors) = Suite::read(suite, part);
    remarks.faults(errors)?;
    warnings.iter().for_each(|warning| remarks.warn(warning));
    let name = part.name();
    ensure!(!items.is_empty(), "{} has no items in files such as {name}.obj_qus", suite.name());
    let analyses = match trees {
        Some(trees) => {
            let (analyses, errors) = unbounded::analyse_trees(&items, trees, &models.grammar);
            remarks.faults(errors).map(|()| analyses)?
        }
        None => parse(&items, models)?,
    };
    let (report, option) = (unbounded::score(&items, &analyses), remarks.style().option("part"));
    ensure!(report.n_items() > 0, "no tree has the words of an item in the suite's {name} part; see {option}");
    remarks.count_items(report.n_items());
    Ok(Scores { part, report })
}

#[cfg(feature = "neural")]
fn parse(items: &[Item], models: &Models) -> Result<Vec<Analysis>> {
    let parser = models.parser()?;
    let analyses = parser.parse(&Vec::from_iter(items.iter().map(|item| &item.tokens)))?;
    let graph = |analysis| Analysis::Graph(parser.dependencies(&analysis));
    Ok(analyses.into_iter().map(|analysis| analysis.map_or(Analysis::Failed, graph)).collect())
}

#[cfg(not(feature = "neural"))]
fn parse(_: &[Item], _: &Models) -> Result<Vec<Analysis>> {
    anyhow::bail!("this build has no parser; give trees for the items")
}

impl Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { construction, source, tokens, dependency } = self;
        writeln!(f, "{}: {} in {source}\n  {}", construction.title(), dependency.spell(tokens), tokens.join(" "))
    }
}

impl Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (report, range) = (&self.report, |Interval { low, high }| format!("{low:.1}-{high:.1}"));
        let part = format!("{} part", self.part.name());
        writeln!(f, "{part:<10} recovered     of  recall  95% interval  slot precision")?;
        let write_row = |f: &mut fmt::Formatter, row: &Recall| {
            let Recall { construction, recovered, dependencies, recall, interval, slot_precision, .. } = *row;
            let (title, interval) = (construction.map_or("Total", |one| one.title()), range(interval));
            write!(f, "{title:<10} {recovered:>9} {dependencies:>6} ")?;
            writeln!(f, "{recall:>7.1} {interval:>13} {slot_precision:>15.1}")
        };
        report.constructions.iter().chain([&report.total]).try_for_each(|row| write_row(f, row))?;
        writeln!(f, "{:<27} {:>7.1} {:>13}", "Avg", report.avg, range(report.avg_interval))?;
        report.families.iter().try_for_each(|row| write_row(f, row))?;
        let Report { skipped_items, failed_items, .. } = report;
        write!(f, "items: {} scored, {failed_items} of them failed; ", report.n_items())?;
        writeln!(f, "{skipped_items} skipped for want of a tree")
    }
}
