mod agree;
mod check;
mod convert;
#[cfg(all(feature = "neural", feature = "japanese"))]
mod detect;
mod documents;
mod stats;

use std::path::PathBuf;

#[cfg(all(feature = "neural", feature = "japanese"))]
pub use detect::{DetectorArgs, ToolArgs};
use documents::OutputArgs;
pub use documents::TypeArgs;

use super::Context;
use super::flags::own_copy;
use crate::corpus;
use crate::text::japanese::Layout;

/// Detect the conditions of events; convert, check, count and compare their annotation
#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(all(feature = "neural", feature = "japanese"))]
    Detect(detect::Args),
    Convert(convert::Args),
    Check(check::Args),
    Stats(stats::Args),
    Agree(agree::Args),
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
    /// Rules for paragraphs and headings: a changed copy of grammars/japanese-text.toml
    #[arg(long, value_name = "FILE")]
    layout: Option<PathBuf>,
}

impl LayoutArgs {
    fn read(&self, context: &Context) -> anyhow::Result<Option<Layout>> {
        own_copy(context, self.layout.as_ref(), corpus::from_toml)
    }
}
