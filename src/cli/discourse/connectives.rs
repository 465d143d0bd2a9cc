use std::path::PathBuf;

use super::model::ModelArgs;
use crate::cli::Context;
use crate::cli::flags::{JSON, by_extension};
use crate::job::Models;
use crate::job::discourse::{ConnectiveSearch, connectives};

/// Find the explicit connectives of English text
///
/// Plain text gives a line for each: file, start, end, connective and sentence. DISRPT's .tok and .conllu files are
/// printed with their connectives marked.
#[derive(clap::Args)]
#[command(mut_arg("model", |flag| flag.help("A file from `train discourse --connectives`")))]
pub struct Args {
    /// Files, folders or archives of plain text, .tok or .conllu [default: standard input]
    files: Vec<PathBuf>,
    /// Read one sentence a line, with spaces between its tokens
    #[arg(long)]
    tokenized: bool,
    /// What plain text becomes [default: by the output's extension, or else tsv]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Output>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// Read text even if it is plainly not English
    #[arg(long)]
    any_language: bool,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    Tsv,
    Json,
    /// DISRPT's table of tokens
    Tok,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let implied = by_extension(context, &[(JSON, Output::Json), (&["tok"], Output::Tok)]);
        let to = self.json.then_some(Output::Json).or(self.to).or(implied).unwrap_or(Output::Tsv);
        let options = ConnectiveSearch { is_tokenized: self.tokenized, as_table: to == Output::Tok };
        let (corpus, models) =
            (context.corpus(&self.files), Models { any_language: self.any_language, ..self.model.models(context) });
        context.check_output()?;
        connectives(&corpus, &models, options, &context.remarks(), |marked| match to {
            Output::Json => Ok(context.write_json(&marked)?),
            _ => context.write_rows(marked),
        })
    }
}
