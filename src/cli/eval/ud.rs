use std::path::PathBuf;

use crate::cli::Context;
use crate::job;

/// Score CoNLL-U as the official scorer of Universal Dependencies does
#[derive(clap::Args)]
pub struct Args {
    /// The reference
    gold: PathBuf,
    /// The same text, which may be cut into other tokens and sentences
    test: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let sides = [self.gold, self.test].map(|path| context.corpus(&[path]));
        let measures = job::score_ud(sides.each_ref(), &context.remarks())?;
        context.write_report(&measures, self.json)
    }
}
