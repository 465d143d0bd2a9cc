use std::io::Write;
use std::path::PathBuf;

use super::{Context, TypeArgs, compare};
use crate::condition::{Comparison, Span};

/// Measure how far two annotators agree, and list the events on which they do not
#[derive(clap::Args)]
pub struct Args {
    /// One annotator's brat folder or file
    first: PathBuf,
    /// The other's, with the same file names
    second: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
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
