use std::path::PathBuf;

use super::Context;
use super::flags::{GrammarArgs, JSON, by_extension};
use crate::job::{self, GraphFormat};

/// Print the dependencies of derivations or Penn trees
///
/// Penn trees are converted first, and standard error then says how many were clean.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// The form of the output [default: by the output's extension, or else table]
    #[arg(long, value_name = "FORMAT")]
    to: Option<GraphFormat>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let implied = by_extension(context, &[(JSON, GraphFormat::Json), (&["conllu"], GraphFormat::Conllu)]);
        let to = self.json.then_some(GraphFormat::Json).or(self.to).or(implied).unwrap_or(GraphFormat::Table);
        let (corpus, models) = (context.corpus(&self.files), self.grammar.models()?);
        let counts = job::dependencies(&corpus, &models, to, &context.remarks(), |text| context.write_text(text))?;
        if counts.whole + counts.fragmented > 0 { context.summarise(&counts, self.json) } else { Ok(()) }
    }
}
