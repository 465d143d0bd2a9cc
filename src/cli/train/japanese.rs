use std::path::PathBuf;

use super::training::{TrainingArgs, check_sources, given};
use crate::cli::Context;
use crate::cli::conditions::{ToolArgs, TypeArgs};
use crate::job::train::japanese::{Lessons, defaults};

/// Train the Japanese model of clauses, their relations, and conditions
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sources").args(["files", "conditions"]).multiple(true).required(true))]
pub struct Args {
    /// KWDLC's discourse files, which teach clauses and their relations
    files: Vec<PathBuf>,
    /// brat files or folders, which teach events and their conditions
    #[arg(long, num_args = 1.., value_name = "FILES")]
    conditions: Vec<PathBuf>,
    /// The same texts with any other phrases marked as conditions, which teach where phrases start and belong
    #[arg(long, num_args = 1.., value_name = "FILES", requires = "conditions")]
    phrases: Vec<PathBuf>,
    #[command(flatten)]
    tools: ToolArgs,
    #[command(flatten)]
    types: TypeArgs,
    #[command(flatten)]
    training: TrainingArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        check_sources(self.files.iter().chain(&self.conditions).chain(&self.phrases))?;
        let lessons = Lessons {
            clauses: given(context, &self.files),
            conditions: given(context, &self.conditions),
            phrases: given(context, &self.phrases),
            types: &self.types.types(),
            tools: &self.tools.tools(context)?,
        };
        let (training, destination) = self.training.begin(context, defaults())?;
        destination.write(&lessons.train(training, &context.remarks())?)
    }
}
