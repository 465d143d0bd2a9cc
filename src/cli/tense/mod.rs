mod shifts;

use std::path::PathBuf;

use super::Context;
use super::flags::own_copy;
use crate::job::Models;
use crate::job::tense::{Input, Placed, Reader};
use crate::tense::Language;

/// Find the tense of clauses, and how it shifts across discourse relations
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// CoNLL-U, Penn trees, derivations or raw text [default: standard input]
    files: Vec<PathBuf>,
    /// The form of the input [default: told from each file; a folder's .txt files are read only with `text`]
    #[arg(long, value_enum, value_name = "FORMAT")]
    from: Option<Input>,
    /// Give every clause, not only each sentence's main one
    #[arg(long)]
    clauses: bool,
    /// Print one JSON object for each sentence
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Subcommand)]
enum Command {
    Shifts(shifts::Args),
}

#[derive(clap::Args)]
pub struct Reading {
    /// The words that mark tense: a changed copy of grammars/english-tense.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    model: crate::cli::flags::ParserArgs,
}

impl Reading {
    /// The user's word lists, if any, and the parser of raw text.
    fn load(&self, context: &Context) -> anyhow::Result<(Option<Language>, Models)> {
        let models = Models::default();
        #[cfg(feature = "neural")]
        let models = self.model.models(models);
        Ok((own_copy(context, self.rules.as_ref(), Language::parse)?, models))
    }
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        if let Some(Command::Shifts(args)) = self.command {
            return args.run(context);
        }
        let (corpus, (language, models)) = (context.corpus(&self.files), self.reading.load(context)?);
        let mut reader = Reader::new(language.as_ref().unwrap_or_else(|| Language::english()), &models, self.from);
        if self.json {
            reader.follow(&corpus.before_shard())?;
        }
        reader.read(&corpus, &context.remarks(), |placed| {
            context.write_rows(Placed::render(placed, self.clauses, self.json))
        })
    }
}
