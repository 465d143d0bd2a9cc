use std::io::Write;
use std::path::PathBuf;

use super::Reading;
use crate::cli::Context;
use crate::cli::flags::{JSON, by_extension};
use crate::draw;
use crate::job::tense::{Options, Shifts, tables};
use crate::tense::{self, Focus, Language, Scope, Source, Transition};

/// Count how tense changes between the two arguments of discourse relations
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives with the relations, their documents' syntax and, for PDTB 3, the raw texts
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The format of relations to read [default: the first of these that the files have]
    #[arg(long, value_enum, value_name = "FORMAT")]
    from: Option<Source>,
    /// Types of relation, such as explicit, altlex or all [default: implicit, or all where types are not marked]
    #[arg(long = "type", value_delimiter = ',', value_name = "TYPES")]
    types: Vec<String>,
    /// Only relations whose arguments start in different sentences
    #[arg(long)]
    between_sentences: bool,
    /// The level of the sense hierarchy
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    level: u8,
    /// Whose tense an argument has
    #[arg(long, value_enum, value_name = "SCOPE", default_value_t = Scope::Argument)]
    tense_of: Scope,
    /// Show a sense's distribution of transitions
    #[arg(long = "sense", value_name = "SENSE")]
    senses: Vec<String>,
    /// Compare one transition across senses, as in past:past-perfect
    #[arg(long = "transition", value_name = "FROM:TO")]
    transitions: Vec<Transition>,
    /// Show the transitions that differ most between two senses
    #[arg(long, num_args = 2, value_name = "SENSE", action = clap::ArgAction::Set)]
    compare: Vec<String>,
    /// How many examples to give for each row [default: 0 in a table, otherwise 3]
    #[arg(long, value_name = "N")]
    examples: Option<usize>,
    /// How many rows of each table to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// The form of the output [default: by the output's extension, or else table]
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Option<Output>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    Table,
    Json,
    /// Each relation's features
    Csv,
    /// One page with charts
    Html,
    /// The tables as bar charts
    Svg,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (language, models) = self.reading.load(context)?;
        let language = language.as_ref().unwrap_or_else(|| Language::english());
        let Self { from: source, between_sentences, tense_of, .. } = self;
        let options = Options { source, types: &self.types, between_sentences, level: self.level.into(), tense_of };
        let shifts = Shifts::read(&context.corpus(&self.files), &options, language, &models, &context.remarks())?;
        let implied = by_extension(
            context,
            &[(JSON, Output::Json), (&["csv"], Output::Csv), (&["html"], Output::Html), (&["svg"], Output::Svg)],
        );
        let output = self.json.then_some(Output::Json).or(self.to).or(implied).unwrap_or(Output::Table);
        let focus =
            Focus { senses: self.senses, transitions: self.transitions, comparison: self.compare.try_into().ok() };
        let report = || shifts.report(&focus, self.examples.unwrap_or(if output == Output::Table { 0 } else { 3 }));
        Ok(match output {
            Output::Csv => tense::write_features(&shifts.relations, &shifts.selection, context),
            Output::Json => context.write_json(&report()?),
            Output::Html => context.write_all(draw::shifts::page(&report()?).as_bytes()),
            Output::Svg => write!(context, "{}", draw::shifts::picture(&report()?.tables(&focus)).finish()),
            Output::Table => write!(context, "{}", tables(&report()?, &focus, self.top)),
        }?)
    }
}
