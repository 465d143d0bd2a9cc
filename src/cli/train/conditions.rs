use std::path::PathBuf;

use super::training::{TrainingArgs, given};
use crate::cli::Context;
use crate::cli::conditions::{ToolArgs, TypeArgs};
use crate::cli::flags::own_copy;
use crate::condition::detect::Grammar;
use crate::job::train::conditions::{Lessons, Method};

/// Train a detector of the conditions of events on brat files
#[derive(clap::Args)]
pub struct Args {
    /// brat files, folders or archives, all in one language
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Documents to score the model on
    #[arg(long, num_args = 1.., value_name = "FILES")]
    dev: Vec<PathBuf>,
    /// How to find conditions
    #[arg(long, value_enum, default_value_t = Method::Ranker)]
    method: Method,
    /// The ranker's word classes and phrase roles: a changed copy of grammars/conditions/LANGUAGE.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    tools: ToolArgs,
    #[command(flatten)]
    types: TypeArgs,
    #[command(flatten)]
    training: TrainingArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let lessons = Lessons {
            documents: context.corpus(&self.files),
            development: given(context, &self.dev),
            method: self.method,
            grammar: own_copy(context, self.rules.as_ref(), Grammar::from_toml)?,
            types: &self.types.types(),
            tools: self.tools.tools(context)?,
        };
        let training = if self.method == Method::Joint { self.training.or_from("default", 6) } else { self.training };
        let (training, destination) = training.begin(context, self.method.defaults())?;
        let scores = lessons.train(training, &context.remarks(), |model| destination.write(model))?;
        scores.map_or(Ok(()), |scores| context.write_report(&scores, false))
    }
}
