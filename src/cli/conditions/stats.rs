use std::path::PathBuf;

use super::{Context, TypeArgs};
use crate::job::conditions;

/// Count the events with a condition in each document, and the events by their number of conditions
#[derive(clap::Args)]
pub struct Args {
    /// brat files, folders or archives
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Count only events whose subject has one of these types, such as Driver
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    subject: Vec<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let corpus = context.corpus(&self.files);
        let statistics = conditions::statistics(&corpus, &self.types.types(), &self.subject, &context.remarks())?;
        if statistics.events == 0 {
            context.note("no event was counted; see --event-type, --subject and --subject-role");
        }
        context.write_report(&statistics, self.json)
    }
}
