use std::path::PathBuf;

use anyhow::Context as _;

use super::Context;
use super::flags::own_copy;
use crate::job::suite::{self, Contents};
use crate::unbounded::{Extractor, Part};

/// Make a suite of unbounded dependencies from a treebank
#[derive(clap::Subcommand)]
pub enum Command {
    /// Read a suite off a treebank's traces, into a folder (-o)
    Extract {
        /// Files, folders or archives of Penn trees [default: standard input]
        files: Vec<PathBuf>,
        /// The part that the files are named for
        #[arg(long, value_enum, default_value_t = Part::Test)]
        part: Part,
        /// The patterns of the constructions: a changed copy of grammars/english-suite.toml
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
        /// Write the summary as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let Self::Extract { files, part, rules, json } = self;
        let folder = context.folder().context("name a folder for the suite with `-o`")?;
        let extractor = own_copy(context, rules.as_ref(), Extractor::parse)?.unwrap_or_else(Extractor::english);
        let suite = suite::extract(&context.corpus(&files), &extractor, part, &context.remarks())?;
        if suite.items.is_empty() {
            context
                .note("no unbounded dependency was found, so nothing was written; the trees need traces such as *T*-1");
            context.fail();
            return Ok(());
        }
        suite.write(&folder)?;
        context.summarise(&Contents::of(&suite), json)
    }
}
