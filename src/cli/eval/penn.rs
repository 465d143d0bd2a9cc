use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::flags::own_copy;
use crate::traces::Scoring;
use crate::{corpus, job};

/// Score Penn trees across styles: brackets, tags, function tags, and traces by Johnson's measure
#[derive(clap::Args)]
pub struct Args {
    /// The reference trees
    gold: PathBuf,
    /// Trees of the same words, in the same order
    test: PathBuf,
    /// What to score: a changed copy of grammars/penn/scoring.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let own: Option<Scoring> = own_copy(context, self.rules.as_ref(), corpus::from_toml)?;
        let sides = [self.gold, self.test].map(|path| context.corpus(&[path]));
        let scoring = own.as_ref().unwrap_or_else(|| Scoring::english());
        let measures = job::score_penn(sides.each_ref(), scoring, &context.remarks())?;
        context.write_report(&measures, self.json)
    }
}
