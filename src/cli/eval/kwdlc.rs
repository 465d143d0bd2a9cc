use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::discourse::{JapaneseArgs, ModelArgs};
use crate::job::discourse::score_kwdlc;

/// Score Japanese clauses and their relations in KWDLC's format
#[derive(clap::Args)]
#[command(mut_arg("model", |flag| flag.help("A file from `train japanese`")))]
pub struct Args {
    /// The reference: a file, a folder or an archive
    gold: PathBuf,
    /// A system's output [default: let the model divide the reference's texts, and label its clauses]
    test: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    japanese: JapaneseArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let models = self.japanese.add_to(self.model.models(context), context)?;
        let (gold, test) = (context.corpus(&[self.gold]), self.test.map(|path| context.corpus(&[path])));
        context.write_report(&score_kwdlc(&gold, test.as_ref(), &models, &context.remarks())?, self.json)
    }
}
