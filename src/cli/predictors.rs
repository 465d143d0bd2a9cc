use std::path::PathBuf;

use super::Context;
#[cfg(feature = "neural")]
use super::flags::ParserArgs;
use super::flags::{GrammarArgs, JSON, SplittingArgs, own_copy};
use crate::corpus;
use crate::job::{Analyser, Predictors};
use crate::predictors::{Record, Settings, Tokens, header};
use crate::text::Tokenizer;

/// Print predictors of reading time, a row for each word
///
/// The input is Penn trees, derivations in either dialect, or English text. The table is tab-separated, or CSV
/// after -o NAME.csv, and has modelblocks' names for the columns that it shares with that toolkit.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees or text [default: standard input]
    files: Vec<PathBuf>,
    /// Give a row for each token of this table, such as an experiment's reading times, and keep its columns
    #[arg(long, value_name = "FILE")]
    tokens: Option<PathBuf>,
    /// The column of that table that holds the tokens [default: word, or else token]
    #[arg(long, value_name = "NAME", requires = "tokens")]
    word_column: Option<String>,
    /// What counts as a referent: a changed copy of grammars/english-predictors.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Print one object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    splitting: SplittingArgs,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    model: ParserArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let is_json = self.json || context.is_output_named(JSON);
        let settings: Option<Settings> = own_copy(context, self.rules.as_ref(), corpus::from_toml)?;
        let read_tokens = |file: &str, text: &str| Tokens::parse(file, text, self.word_column.as_deref());
        let tokens = own_copy(context, self.tokens.as_ref(), read_tokens)?;
        let models = self.grammar.models()?;
        #[cfg(feature = "neural")]
        let models = self.model.models(models);
        let splitting = self.splitting.splitting(Tokenizer::english());
        let predictors = Predictors {
            analyser: Analyser { splitting, ..Analyser::new(&models) },
            settings: settings.as_ref().unwrap_or_else(|| Settings::english()),
            tokens: tokens.as_ref(),
        };
        let (corpus, remarks, is_csv) =
            (context.corpus(&self.files), context.remarks(), context.is_output_named(&["csv"]));
        let mut write = |record: Record| match (is_json, is_csv) {
            (true, _) => Ok(context.write_json(&record)?),
            (_, true) => context.write_text(&record.to_csv()),
            _ => context.write_rows(format_args!("{record}\n")),
        };
        if !is_json {
            write(header(&predictors.columns()))?;
        }
        predictors.run(&[corpus], &remarks, write)
    }
}
