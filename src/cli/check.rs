use std::path::PathBuf;

use super::Context;
use super::flags::GrammarArgs;
use crate::job;

/// Type-check derivations
///
/// The status is 1 if a node follows from no rule.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of derivations [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let report = job::check(&context.corpus(&self.files), &self.grammar.load()?, &context.remarks(), |fault| {
            if self.json { Ok(Some(fault)) } else { context.write_line(fault).map(|()| None) }
        })?;
        context.fail_if(report.ill_typed > 0);
        context.write_report(&report, self.json)
    }
}
