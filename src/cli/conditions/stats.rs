use std::io::Write;
use std::path::PathBuf;

use super::{Context, TypeArgs};
use crate::condition::{self, Statistics};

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
        let statistics = condition::statistics(&self.types.read(context, &self.files), &self.subject);
        if statistics.events == 0 {
            context.note("no event was counted; see --event-type, --subject and --subject-role");
        }
        if self.json {
            return Ok(context.write_json(&statistics)?);
        }
        let Statistics { documents, events, events_with_conditions, events_by_conditions } = statistics;
        writeln!(context, "events  with conditions  document")?;
        for row in documents {
            writeln!(context, "{:6}  {:15}  {}", row.events, row.events_with_conditions, row.name)?;
        }
        writeln!(context, "{events:6}  {events_with_conditions:15}  total\n\nevents  conditions")?;
        for (n_events, label) in events_by_conditions.iter().zip(["0", "1", "2", "3 or more"]) {
            writeln!(context, "{n_events:6}  {label}")?;
        }
        Ok(())
    }
}
