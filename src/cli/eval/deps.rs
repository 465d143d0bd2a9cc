use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::flags::GrammarArgs;
use crate::job;

/// Score dependency graphs: precision, recall and F1
#[derive(clap::Args)]
pub struct Args {
    /// The reference: Penn trees, derivations, or the lines of `deps --to json`
    gold: PathBuf,
    /// The same sentences in the same order, in any of those forms
    test: PathBuf,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (grammar, remarks) = (self.grammar.load()?, context.remarks());
        let read = |path| job::read_graphs(&context.corpus(&[path]), &grammar, &remarks);
        let scores = job::score_dependencies([read(self.gold)?, read(self.test)?], &remarks)?;
        context.write_report(&scores, self.json)
    }
}
