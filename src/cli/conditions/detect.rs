use std::path::PathBuf;

use super::{Context, LayoutArgs, OutputArgs, TypeArgs};
use crate::brat;
use crate::cli::flags::{EncoderArgs, own_copy};
use crate::condition::detect::{Detector, Model, Rules, Tools};
use crate::job::conditions;
use crate::parser;

#[derive(clap::Args)]
pub struct ToolArgs {
    /// The folder of IPADIC's source files, for Japanese [default: $TREEFORM_IPADIC, or Debian's]
    #[arg(long, value_name = "DIR")]
    pub dictionary: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl ToolArgs {
    pub fn tools(&self, context: &Context) -> anyhow::Result<Tools> {
        Ok(Tools::new(self.dictionary.clone(), self.layout.read(context)?))
    }
}

#[derive(clap::Args)]
pub struct DetectorArgs {
    /// The detector: default; fast, which needs no download; or a file from `train conditions` or `train japanese`
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// The parser of the built-in English detector: fast; default, which is more accurate; or a file [default: fast]
    #[arg(long, value_name = "MODEL")]
    parser: Option<parser::Model>,
    /// The patterns of the built-in English detector: a changed copy of grammars/conditions/english-syntax.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The least confidence of a link, from 0 to 1
    #[arg(long, value_name = "P", value_parser = probability, default_value_t = Detector::DEFAULT_THRESHOLD)]
    threshold: f32,
    #[command(flatten)]
    tools: ToolArgs,
    #[command(flatten)]
    encoder: EncoderArgs,
}

fn probability(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("expected a number from 0 to 1")
}

impl DetectorArgs {
    pub fn load(&self, context: &Context) -> anyhow::Result<Detector> {
        let model = self.model.as_ref().map_or(Ok(Model::BuiltIn), |path| Model::named(path, &self.encoder.hub()))?;
        let rules = own_copy(context, self.rules.as_ref(), Rules::from_toml)?;
        let detector = Detector::new(model, self.tools.tools(context)?).with_english(self.parser.clone(), rules)?;
        Ok(detector.with_hub(self.encoder.hub()).with_threshold(self.threshold))
    }
}

/// Find the conditions of events in Japanese or English text, and the events too if none is marked
#[derive(clap::Args)]
pub struct Args {
    /// Text or brat files, folders or archives [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    detector: DetectorArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let detector = self.detector.load(context)?;
        // A document is two files, which a shard of the files could part.
        let shard = context.take_shard();
        let mut documents = self.types.read(context, &self.files)?;
        let is_raw = documents.iter().all(|document| document.brat().annotations().next().is_none());
        if self.output.is_folder(context) {
            // Before the work, and across all shards.
            brat::check_names(documents.iter().map(|document| document.brat()))?;
        }
        let share = shard.map_or(0..documents.len(), |shard| shard.range(documents.len()));
        let documents = conditions::detect(documents.drain(share), &detector, &context.remarks())?;
        let sources = context.corpus(&self.files);
        self.output.write(context, documents, &self.types, (&sources, is_raw))
    }
}
