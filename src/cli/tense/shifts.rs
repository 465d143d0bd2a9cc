use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, bail};

use super::Reading;
use crate::cli::Context;
use crate::cli::flags::{JSON, by_extension};
use crate::draw;
use crate::tense::{self, Collection, Focus, Relation, Report, Scope, Selection, Source, Table, Transition};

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
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let corpus = context.corpus(&self.files);
        let read = |_: &mut Context, language: &_, parser: &tense::TextParser| {
            Collection::read(&corpus, self.from, language, parser)
        };
        let Collection { source, other_sources, repeats, relations, errors } = self.reading.with(context, read)?;
        errors.iter().for_each(|error| context.report(error));
        let others = other_sources.iter().map(Source::to_string).collect::<Vec<_>>().join(" or ");
        match source {
            None if others.is_empty() => {
                bail!("found no PDTB pipe file, relations.json, .rels file or discourse graph")
            }
            None => bail!("found no relations in that format; --from can be {others}"),
            Some(_) if relations.is_empty() => bail!("no relation could be read"),
            Some(source) if self.from.is_none() && !others.is_empty() => {
                context.note(format_args!("reading the {source} files; --from can choose {others} instead"));
            }
            Some(_) => {}
        }
        if let [first, others @ ..] = &repeats[..] {
            let n_others = others.len();
            context.note(format_args!(
                "each document counts once, so relations in {first} and {n_others} more files are left out"
            ));
        }
        let selection = self.selection(&relations)?;
        let output = self.output(context);
        if output == Output::Csv {
            return Ok(tense::write_features(&relations, &selection, context)?);
        }
        let comparison = self.compare.clone().try_into().ok();
        let focus = Focus { senses: self.senses.clone(), transitions: self.transitions.clone(), comparison };
        let n_examples = self.examples.unwrap_or(if output == Output::Table { 0 } else { 3 });
        let report = Report::new(&relations, &selection, &focus, n_examples).map_err(|message| anyhow!(message))?;
        Ok(match output {
            Output::Json => context.write_json(&report),
            Output::Html => context.write_all(draw::shifts::page(&report).as_bytes()),
            _ => self.write_tables(context, &report),
        }?)
    }

    fn selection(&self, relations: &[Relation]) -> anyhow::Result<Selection> {
        Ok(Selection {
            types: Selection::types_among(relations, &self.types).map_err(|message| anyhow!(message))?,
            between_sentences: self.between_sentences,
            level: self.level.into(),
            tense_of: self.tense_of,
        })
    }

    fn output(&self, context: &Context) -> Output {
        let implied =
            by_extension(context, &[(JSON, Output::Json), (&["csv"], Output::Csv), (&["html"], Output::Html)]);
        self.json.then_some(Output::Json).or(self.to).or(implied).unwrap_or(Output::Table)
    }

    fn write_tables(&self, out: &mut Context, report: &Report) -> io::Result<()> {
        let mut tables: Vec<&Table> = Vec::new();
        tables.extend(report.distributions.iter().take(self.senses.len()));
        tables.extend(report.across_senses.iter().take(self.transitions.len()));
        tables.extend(report.comparison.iter().take(self.compare.len()));
        if tables.is_empty() {
            tables.extend([&report.shifts, &report.distributions[0], &report.reported_speech]);
        }
        let (n_relations, n_tensed) = (report.relations, report.shifts.rows[0].share.of);
        writeln!(out, "{}: {n_relations}, with a tense on both sides in {n_tensed}", report.selection)?;
        tables.into_iter().try_for_each(|table| self.write_table(out, table, report.selection))
    }

    fn write_table(&self, out: &mut Context, table: &Table, selection: &Selection) -> io::Result<()> {
        let rows =
            || table.rows.iter().enumerate().filter(|(index, row)| row.transition.is_none() || *index < self.top);
        let width = rows().map(|(_, row)| row.name.chars().count()).max().unwrap_or(0);
        let (note, columns) = match table.rows.iter().any(|row| row.test.is_some()) {
            true => (format!(" (against {}; p after Holm's correction)", table.versus), "  against  p"),
            false => Default::default(),
        };
        writeln!(out, "\n{}{note}\n{:width$}  count     of      %  95% interval{columns}", table.title, "")?;
        for (_, row) in rows() {
            let (name, share) = (&row.name, row.share);
            let mut line = format!("{name:width$} {:>6} {:>6}", share.count, share.of);
            if share.of > 0 {
                line += &format!(
                    " {:>6.1} {:>13}",
                    share.rate,
                    format!("{:.1}-{:.1}", share.interval.low, share.interval.high)
                );
            }
            if let Some((versus, test)) = row.versus.zip(row.test) {
                line += &format!(" {:>8.1}  {test}", versus.rate);
            }
            writeln!(out, "{line}")?;
            for relation in &row.examples {
                writeln!(out, "    {}, sentence {}", relation.document, relation.arguments[0].sentence)?;
                relation
                    .arguments
                    .iter()
                    .try_for_each(|one| writeln!(out, "      [{}] {}", selection.class(one), one.text))?;
            }
        }
        Ok(())
    }
}
