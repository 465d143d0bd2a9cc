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
        let (gold, types, remarks) = (context.corpus(&[self.gold]), self.types.types(), context.remarks());
        let comparison = match self.test {
            Some(test) => conditions::compare_files([&gold, &context.corpus(&[test])], &types, &remarks)?,
            #[cfg(all(feature = "neural", feature = "japanese"))]
            None => {
                let gold = conditions::read(&gold, &types, &remarks)?;
                conditions::compare(&gold, &self.detector.load(context)?.redo(&gold)?, &remarks)?
            }
            #[cfg(not(all(feature = "neural", feature = "japanese")))]
            None => anyhow::bail!("this build has no detector; name a system's output"),
        };
        context.write_report(&comparison, self.json)
    }
}
