use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::conditions::{TypeArgs, compare};
use crate::condition::Comparison;

/// Score links from events to conditions: link F1, exact-span F1 and overlap F1
#[derive(clap::Args)]
pub struct Args {
    /// The reference: a brat folder or file
    gold: PathBuf,
    /// A system's output [default: run the detector on the reference's texts and events]
    #[cfg_attr(all(feature = "neural", feature = "japanese"), arg(conflicts_with_all = ["model", "threshold"]))]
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
        let gold = self.types.read(context, &[self.gold]);
        let test = match self.test {
            Some(path) => self.types.read(context, &[path]),
            #[cfg(all(feature = "neural", feature = "japanese"))]
            None => self.detector.load(context)?.redo(&gold)?,
            #[cfg(not(all(feature = "neural", feature = "japanese")))]
            None => anyhow::bail!("this build has no detector; name a system's output"),
        };
        let comparison = compare(context, &gold, &test);
        Ok(if self.json { context.write_json(&comparison) } else { write_scores(context, &comparison) }?)
    }
}

pub fn write_scores(context: &mut Context, comparison: &Comparison) -> io::Result<()> {
    let Comparison { link, exact, overlap, link_interval, kind_accuracy, .. } = comparison;
    writeln!(context, "         precision  recall     F1")?;
    for (name, scores) in [("link", link), ("exact", exact), ("overlap", overlap)] {
        writeln!(context, "{name:7}  {:9.1}  {:6.1}  {:5.1}", scores.precision, scores.recall, scores.f1)?;
    }
    writeln!(context, "links: {} in the reference, {} found", link.counts.gold, link.counts.test)?;
    writeln!(context, "95% interval of link F1: {:.1} to {:.1}", link_interval.low, link_interval.high)?;
    writeln!(context, "right kind: {kind_accuracy:.1}% of right links")
}
