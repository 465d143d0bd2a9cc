use std::io::Write;
use std::path::PathBuf;

use super::Context;
use crate::stats::Statistics;

/// Count the tokens, labels, rules, traces and categories of a treebank
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// How many rows of each table to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// List every row
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Print the report as JSON, with every row
    #[arg(long, conflicts_with = "top")]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let stats = Statistics::of_corpus(&context.corpus(&self.files), |error| context.report(error));
        if self.json {
            return Ok(context.write_json(&stats)?);
        }
        for (name, count) in
            [("trees", stats.trees), ("tokens", stats.tokens), ("empty elements", stats.empty_elements)]
        {
            writeln!(context, "{name:<16}{count}")?;
        }
        for (name, spread) in [("length", stats.length), ("depth", stats.depth)] {
            writeln!(context, "{name:<16}mean {:.2}, max {}", spread.mean, spread.max)?;
        }
        let tables = [
            ("labels", &stats.labels),
            ("categories", &stats.categories),
            ("tags", &stats.tags),
            ("function tags", &stats.function_tags),
            ("rules", &stats.rules),
            ("traces", &stats.traces),
        ];
        for (name, rows) in
            tables.map(|(name, tally)| (name, tally.ranked())).iter().filter(|(_, rows)| !rows.is_empty())
        {
            writeln!(context, "\n{name} ({} distinct)", rows.len())?;
            for (text, count) in rows.iter().take(if self.all { usize::MAX } else { self.top }) {
                writeln!(context, "{count:>9}  {text}")?;
            }
        }
        Ok(())
    }
}
