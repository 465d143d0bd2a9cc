use std::io::{self, Write};
use std::path::PathBuf;

use super::{Context, TypeArgs};
use crate::condition::{self, Comparison, Document, Span};

pub fn compare(context: &mut Context, gold: &[Document], test: &[Document]) -> Comparison {
    let (comparison, errors) = condition::compare(gold, test);
    errors.into_iter().for_each(|error| context.report(error));
    comparison
}

/// Measure how far two annotators agree, and list the events on which they do not
#[derive(clap::Args)]
pub struct AgreeArgs {
    /// One annotator's brat folder or file
    first: PathBuf,
    /// The other's, with the same file names
    second: PathBuf,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    types: TypeArgs,
}

impl AgreeArgs {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let [first, second] = [self.first, self.second].map(|path| self.types.read(context, &[path]));
        let Comparison { events, agreed, agreement, exact, overlap, disagreements, .. } =
            compare(context, &first, &second);
        if self.json {
            return Ok(context.write_json(&serde_json::json!({
                "events": events, "agreed": agreed, "agreement": agreement,
                "exact_f1": exact.f1, "overlap_f1": overlap.f1, "disagreements": disagreements,
            }))?);
        }
        let quoted = |span: &Span| format!("{:?} at {}", span.text, span.start);
        let listed = |side: Option<Vec<Span>>| match side.as_deref() {
            None => "not an event".to_owned(),
            Some([]) => "no condition".to_owned(),
            Some(spans) => spans.iter().map(quoted).collect::<Vec<_>>().join(" and "),
        };
        for one in disagreements {
            let (event, first, second) = (quoted(&one.event), listed(one.first), listed(one.second));
            writeln!(context, "{}: {event}\n  first:  {first}\n  second: {second}", one.document)?;
        }
        writeln!(context, "agreement   {agreement:5.1}  ({agreed} of {events} events)")?;
        Ok(writeln!(context, "exact F1    {:5.1}\noverlap F1  {:5.1}", exact.f1, overlap.f1)?)
    }
}

/// Score links from events to conditions: link F1, exact-span F1 and overlap F1
#[derive(clap::Args)]
pub struct EvalArgs {
    /// The reference: a brat folder or file
    gold: PathBuf,
    /// A system's output [default: run the detector on the reference's texts and events]
    #[cfg_attr(all(feature = "neural", feature = "japanese"), arg(conflicts_with_all = ["model", "threshold"]))]
    test: Option<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[cfg(all(feature = "neural", feature = "japanese"))]
    #[command(flatten)]
    detector: super::detect::DetectorArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl EvalArgs {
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
