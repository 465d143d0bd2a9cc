mod check;
#[cfg(feature = "neural")]
mod connectives;
mod convert;
#[cfg(feature = "neural")]
mod label;
#[cfg(feature = "neural")]
mod model;
#[cfg(feature = "neural")]
mod parse;
mod rules;
mod schemes;
#[cfg(feature = "neural")]
mod segment;
mod stats;

#[cfg(all(feature = "neural", feature = "japanese"))]
pub(super) use model::{JapaneseArgs, ModelArgs};

use std::path::{Path, PathBuf};

use super::Context;
use crate::corpus::without_gz;
use crate::discourse::{Format, Scheme};
use crate::job::discourse::Documents;

/// Parse text into discourse trees, label pairs and find connectives; convert, check and count discourse treebanks
#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "neural")]
    Segment(segment::Args),
    #[cfg(feature = "neural")]
    Parse(parse::Args),
    #[cfg(feature = "neural")]
    Label(label::Args),
    #[cfg(feature = "neural")]
    Connectives(connectives::Args),
    Rules(rules::Args),
    Convert(convert::Args),
    Check(check::Args),
    Stats(stats::Args),
    Schemes(schemes::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "neural")]
            Self::Segment(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Parse(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Label(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Connectives(args) => args.run(context),
            Self::Rules(args) => args.run(context),
            Self::Convert(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Stats(args) => args.run(context),
            Self::Schemes(args) => args.run(context),
        }
    }
}

pub(super) fn documents(context: &Context, paths: &[PathBuf]) -> Documents {
    Documents::Files(context.corpus(paths))
}

/// The documents that can be read. The others are reported.
pub(super) fn load_scheme(context: &Context, name: Option<&str>) -> anyhow::Result<Option<Scheme>> {
    Ok(name.map(|name| Scheme::load(name, |path| context.read_text(path))).transpose()?)
}

/// The format that an output file's extension stands for.
fn format_named(path: &Path) -> Option<Format> {
    let name = path.to_str().filter(|_| !path.is_dir())?;
    without_gz(name).rsplit_once('.')?.1.parse().ok()
}
