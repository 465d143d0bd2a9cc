use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;

use crate::cli::Context;
use crate::cli::flags::GrammarArgs;
use crate::score::Interval;
use crate::unbounded::{self, Analysis, Miss, Part, Recall, Report, Suite};

/// Score the recovery of a suite's unbounded dependencies
#[derive(clap::Args)]
pub struct Args {
    /// A folder or archive in the format of Rimell, Clark and Steedman (2009)
    suite: PathBuf,
    /// Take the analyses from Penn trees or derivations, paired with the items by their words [default: parse]
    #[arg(long, num_args = 1.., value_name = "FILES")]
    #[cfg_attr(not(feature = "neural"), arg(required = true))]
    trees: Vec<PathBuf>,
    /// The part to score [default: test, or dev if the suite has no test files]
    #[arg(long, value_enum)]
    part: Option<Part>,
    /// List the dependencies that were missed
    #[arg(long)]
    misses: bool,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// Print the report as JSON, with the misses
    #[arg(long)]
    json: bool,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    model: crate::cli::flags::ParserArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    part: Part,
    #[serde(flatten)]
    report: &'a Report,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (suite, errors) = Suite::read(&context.corpus(std::slice::from_ref(&self.suite)), self.part);
        errors.iter().for_each(|error| context.report(error));
        suite.warnings.iter().for_each(|warning| context.note(format_args!("warning: {warning}")));
        let part = suite.part.name();
        ensure!(!suite.items.is_empty(), "{} has no items in files such as {part}.obj_qus", self.suite.display());

        let analyses = self.analyse(&suite, context)?;
        let report = unbounded::score(&suite.items, &analyses);
        ensure!(report.n_items() > 0, "no tree has the words of an item in the suite's {part} part; see `--part`");
        if self.json {
            return Ok(context.write_json(&Json { part: suite.part, report: &report })?);
        }
        if self.misses {
            report.misses.iter().try_for_each(|miss| write_miss(context, miss))?;
        }
        Ok(write_table(context, &report, suite.part)?)
    }

    fn analyse(&self, suite: &Suite, context: &mut Context) -> anyhow::Result<Vec<Analysis>> {
        #[cfg(feature = "neural")]
        if self.trees.is_empty() {
            let parser = self.model.load(self.grammar.load()?)?;
            let analyses = parser.parse(&suite.items.iter().map(|item| &item.tokens).collect::<Vec<_>>())?;
            let graph = |analysis| Analysis::Graph(parser.dependencies(&analysis));
            return Ok(analyses.into_iter().map(|analysis| analysis.map_or(Analysis::Failed, graph)).collect());
        }
        let (analyses, errors) =
            unbounded::analyse_trees(&suite.items, &context.corpus(&self.trees), self.grammar.load()?);
        errors.iter().for_each(|error| context.report(error));
        Ok(analyses)
    }
}

fn write_miss(out: &mut Context, Miss { construction, source, tokens, dependency }: &Miss) -> io::Result<()> {
    writeln!(out, "{}: {} in {source}\n  {}\n", construction.title(), dependency.spell(tokens), tokens.join(" "))
}

fn write_table(out: &mut Context, report: &Report, part: Part) -> io::Result<()> {
    let range = |Interval { low, high }| format!("{low:.1}-{high:.1}");
    writeln!(out, "{:<10} recovered     of  recall  95% interval  slot precision", format!("{} part", part.name()))?;
    let write_row = |out: &mut Context, row: &Recall| {
        let Recall { construction, recovered, dependencies, recall, interval, slot_precision, .. } = *row;
        let (title, interval) = (construction.map_or("Total", |one| one.title()), range(interval));
        writeln!(
            out,
            "{title:<10} {recovered:>9} {dependencies:>6} {recall:>7.1} {interval:>13} {slot_precision:>15.1}"
        )
    };
    report.constructions.iter().chain([&report.total]).try_for_each(|row| write_row(out, row))?;
    writeln!(out, "{:<27} {:>7.1} {:>13}", "Avg", report.avg, range(report.avg_interval))?;
    report.families.iter().try_for_each(|row| write_row(out, row))?;
    let Report { skipped_items, failed_items, .. } = report;
    writeln!(
        out,
        "items: {} scored, {failed_items} of them failed; {skipped_items} skipped for want of a tree",
        report.n_items()
    )
}
