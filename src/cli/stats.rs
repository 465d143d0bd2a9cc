use std::path::PathBuf;

use super::Context;
use crate::job;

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
        let stats = job::stats(&context.corpus(&self.files), &context.remarks())?;
        if self.json {
            return Ok(context.write_json(&stats)?);
        }
        context.write_text(&stats.to_text(if self.all { usize::MAX } else { self.top }))
    }
}
