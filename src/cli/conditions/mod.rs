//! `conditions`, and the `train` and `eval` of the same name.

mod compare;
#[cfg(all(feature = "neural", feature = "japanese"))]
mod detect;
mod documents;
#[cfg(all(feature = "neural", feature = "japanese"))]
mod train;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use compare::EvalArgs;
#[cfg(feature = "workbench")]
pub use detect::ToolArgs;
pub use documents::TypeArgs;
#[cfg(all(feature = "neural", feature = "japanese"))]
pub use train::TrainArgs;

use super::Context;
use crate::condition::{self, Statistics, import};
use crate::corpus;
use crate::text::japanese::Layout;
use documents::OutputArgs;

/// Check, compare and detect the conditions of events, in brat
#[derive(clap::Subcommand)]
pub enum Command {
    Check(CheckArgs),
    Stats(StatsArgs),
    Agree(compare::AgreeArgs),
    Convert(ConvertArgs),
    #[cfg(all(feature = "neural", feature = "japanese"))]
    Detect(detect::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            Self::Check(args) => args.run(context),
            Self::Stats(args) => args.run(context),
            Self::Agree(args) => args.run(context),
            Self::Convert(args) => args.run(context),
            #[cfg(all(feature = "neural", feature = "japanese"))]
            Self::Detect(args) => args.run(context),
        }
    }
}

#[derive(clap::Args)]
struct LayoutArgs {
    /// Rules for paragraphs and headings, in place of grammars/japanese-text.toml
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
}

impl LayoutArgs {
    fn read(&self, context: &Context) -> Result<Option<Layout>, corpus::Error> {
        self.layout
            .as_ref()
            .map(|path| corpus::from_toml(&path.to_string_lossy(), &context.read_text(path)?))
            .transpose()
    }
}

/// List what breaks the guideline: a link that dangles, leaves its paragraph or goes to a heading
#[derive(clap::Args)]
pub struct CheckArgs {
    /// brat files, folders or archives
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    layout: LayoutArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl CheckArgs {
    fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let layout = self.layout.read(context)?;
        let (documents, mut problems) = self.types.read_with_faults(context, &self.files);
        problems.extend(
            documents.iter().flat_map(|one| condition::check(one, layout.as_ref().unwrap_or(Layout::built_in()))),
        );
        if !problems.is_empty() {
            context.fail();
        }
        let n_links: usize =
            documents.iter().flat_map(|document| document.events()).map(|event| event.links.len()).sum();
        if self.json {
            let object = |corpus::Error { location, message }| serde_json::json!({"file": location.file, "line": location.line, "message": message});
            let problems: Vec<_> = problems.into_iter().map(object).collect();
            let report = serde_json::json!({"documents": documents.len(), "links": n_links, "problems": problems});
            return Ok(context.write_json(&report)?);
        }
        problems.iter().try_for_each(|problem| writeln!(context, "{problem}"))?;
        Ok(writeln!(context, "documents: {}, links: {n_links}, problems: {}", documents.len(), problems.len())?)
    }
}

/// Count the events with a condition in each document, and the events by their number of conditions
#[derive(clap::Args)]
pub struct StatsArgs {
    /// brat files, folders or archives
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Count only events whose subject has one of these types, such as Driver
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    subject: Vec<String>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    types: TypeArgs,
}

impl StatsArgs {
    fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let statistics = condition::statistics(&self.types.read(context, &self.files), &self.subject);
        if statistics.events == 0 {
            context.note("no event was counted; see --event-type, --subject and --subject-role");
        }
        if self.json {
            return Ok(context.write_json(&statistics)?);
        }
        let Statistics { documents, events, events_with_conditions, events_by_conditions } = statistics;
        writeln!(context, "events  with conditions  document")?;
        for row in documents {
            writeln!(context, "{:6}  {:15}  {}", row.events, row.events_with_conditions, row.name)?;
        }
        writeln!(context, "{events:6}  {events_with_conditions:15}  total\n\nevents  conditions")?;
        for (n_events, label) in events_by_conditions.iter().zip(["0", "1", "2", "3 or more"]) {
            writeln!(context, "{n_events:6}  {label}")?;
        }
        Ok(())
    }
}

/// Turn brat, Keyaki, Penn trees or Universal PropBank into brat or JSON Lines
#[derive(clap::Args)]
pub struct ConvertArgs {
    /// Files, folders or archives [default: standard input]
    files: Vec<PathBuf>,
    /// brat, keyaki, keyaki-cues, penn, propbank, or a file of rules like grammars/conditions/import-keyaki.toml
    #[arg(long, value_name = "FORMAT", default_value = "brat")]
    from: String,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl ConvertArgs {
    fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let rules = match import::BUILT_IN.iter().find(|(name, _)| *name == self.from) {
            Some((_, rules)) => (*rules).to_owned(),
            None if self.from == "brat" => {
                let documents = self.types.read(context, &self.files);
                return self.output.write(context, documents, &self.types, &self.files, true);
            }
            None if Path::new(&self.from).exists() => context.read_text(Path::new(&self.from))?,
            None => {
                anyhow::bail!("--from takes brat, keyaki, keyaki-cues, penn, propbank or a file, not `{}`", self.from)
            }
        };
        let rules: import::Rules = corpus::from_toml(&self.from, &rules)?;
        let (documents, errors) = rules.import(&context.corpus(&self.files), &self.types.types());
        errors.into_iter().for_each(|error| context.report(error));
        self.output.write(context, documents, &self.types, &[], true)
    }
}
