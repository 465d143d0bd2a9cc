use std::path::PathBuf;

use clap::Arg;

use super::training::{TrainingArgs, check_sources, given};
use crate::cli::Context;
use crate::job::train::heads::{Lessons, defaults};
use crate::parser::Model;
use crate::parser::heads::{Penn, Ud};
use crate::{traces, ud};

fn refused(flag: Arg) -> Arg {
    flag.hide(true).value_parser(|_: &str| Err::<String, _>("a head leaves the parser's encoder as it is"))
}

#[derive(clap::Args)]
#[expect(clippy::duplicated_attributes, reason = "each refuses another flag")]
#[command(mut_arg("rank", refused), mut_arg("freeze", refused), mut_arg("rate", refused))]
#[command(mut_arg("shape", |flag| flag.help("The layers between the encoder and the head, such as 2x256")))]
#[command(mut_arg("encoder", |flag| flag.help("A folder with the parser's pretrained encoder")))]
pub struct Args {
    /// Files, folders or archives of the treebank [default: standard input]
    files: Vec<PathBuf>,
    /// Sentences to score the head on while it is trained
    #[arg(long, num_args = 1.., requires = "files", value_name = "FILES")]
    dev: Vec<PathBuf>,
    /// The parser whose encoder the head reads: default, fast, or a file from `train parser`
    #[arg(long, value_name = "MODEL", default_value = "default", env = "TREEFORM_PARSER")]
    parser: Model,
    /// Your copy of the rules, as `treeform grammar ud` or `treeform grammar penn` writes it
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
    #[command(flatten)]
    training: TrainingArgs,
}

impl Args {
    pub fn train_ud(self, context: &mut Context) -> anyhow::Result<()> {
        let grammar = self.grammar.as_deref().map(ud::Grammar::load).transpose()?.unwrap_or_default();
        let (lessons, (training, destination)) =
            (self.lessons(context)?, self.training.begin(context, defaults::<Ud>())?);
        destination.write(&lessons.train_ud(&grammar, training, &context.remarks())?)
    }

    pub fn train_penn(self, context: &mut Context) -> anyhow::Result<()> {
        let style = self.grammar.as_deref().map(traces::Style::load).transpose()?.unwrap_or_default();
        let (lessons, (training, destination)) =
            (self.lessons(context)?, self.training.begin(context, defaults::<Penn>())?);
        destination.write(&lessons.train_penn(&style, training, &context.remarks())?)
    }

    fn lessons(&self, context: &Context) -> anyhow::Result<Lessons> {
        check_sources(self.files.iter().chain(&self.dev))?;
        let (treebank, development) = (context.corpus(&self.files), given(context, &self.dev));
        Ok(Lessons { treebank, development, parser: self.parser.clone() })
    }
}
