use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::conditions::TypeArgs;
use crate::job::conditions;

/// Score links from events to conditions: link F1, exact-span F1 and overlap F1
#[derive(clap::Args)]
pub struct Args {
    /// The reference: a brat folder or file
    gold: PathBuf,
    /// A system's output [default: run the detector on the reference's texts and events]
    #[cfg_attr(all(feature = "neural", feature = "japanese"), arg(conflicts_with_all = ["model", "parser", "rules", "threshold"]))]
    test: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[cfg(all(feature = "neural", feature = "japanese"))]
    #[command(flatten)]
    detector: crate::cli::conditions::DetectorArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let gold = self.types.read(context, &[self.gold])?;
        let test = match self.test {
            Some(path) => self.types.read(context, &[path])?,
            #[cfg(all(feature = "neural", feature = "japanese"))]
            None => self.detector.load(context)?.redo(&gold)?,
            #[cfg(not(all(feature = "neural", feature = "japanese")))]
            None => anyhow::bail!("this build has no detector; name a system's output"),
        };
        context.write_report(&conditions::compare(&gold, &test, &context.remarks())?, self.json)
    }
}
