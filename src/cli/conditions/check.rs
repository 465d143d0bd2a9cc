use std::path::PathBuf;

use super::{Context, LayoutArgs, TypeArgs};
use crate::job::conditions;
use crate::text::japanese::Layout;

/// List what breaks the guideline: a link that dangles, leaves its paragraph or goes to a heading
#[derive(clap::Args)]
pub struct Args {
    /// brat files, folders or archives
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    layout: LayoutArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let layout = self.layout.read(context)?;
        let layout = layout.as_ref().unwrap_or(Layout::built_in());
        let report = conditions::check(&context.corpus(&self.files), &self.types.types(), layout, &context.remarks())?;
        context.fail_if(!report.problems.is_empty());
        context.write_report(&report, self.json)
    }
}
