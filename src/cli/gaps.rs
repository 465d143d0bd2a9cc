use std::path::PathBuf;

use super::Context;
use super::flags::{GrammarArgs, JSON, SplittingArgs, by_extension, own_copy, progress_bar};
use crate::gaps::{Column, Describer, Format, Selection, Tally};
use crate::job::{Analyser, GapSearch};
use crate::text::Tokenizer;
use crate::{corpus, draw};

/// List, count or filter by filler-gap dependencies
///
/// Gives one row for each gap in Penn trees, derivations, English text or CHILDES transcripts.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives [default: standard input]
    files: Vec<PathBuf>,
    /// Only gaps that meet all these conditions, as in 'construction=question|relative,depth>=1'
    #[arg(long = "where", value_name = "CONDITIONS")]
    conditions: Vec<Selection>,
    /// Count the gaps, per 1,000 sentences
    #[arg(long)]
    summary: bool,
    /// The columns to count by, such as function, depth, file, folder or speaker; implies --summary [default: construction]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    by: Vec<Column>,
    /// Also draw the counts in this SVG file; implies --summary
    #[arg(long, value_name = "FILE", value_parser = crate::cli::flags::chart_path)]
    chart: Option<PathBuf>,
    /// Print the sentences that have such a gap, unchanged
    #[arg(long, conflicts_with_all = ["drop", "summary", "by", "chart", "to", "json"])]
    keep: bool,
    /// Print the sentences that have no such gap, unchanged
    #[arg(long, conflicts_with_all = ["summary", "by", "chart", "to", "json"])]
    drop: bool,
    /// The form of the output [default: by the output's extension, or else table]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The same as --to json
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    splitting: SplittingArgs,
    /// What counts as a clause and as a preposition: a changed copy of grammars/english-gaps.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[cfg(feature = "neural")]
    #[command(flatten)]
    model: super::flags::ParserArgs,
    #[command(flatten)]
    grammar: GrammarArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let implied = by_extension(context, &[(JSON, Format::Json), (&["csv"], Format::Csv), (&["tsv"], Format::Tsv)]);
        let to = self.json.then_some(Format::Json).or(self.to).or(implied).unwrap_or(Format::Table);
        let describer: Option<Describer> = own_copy(context, self.rules.as_ref(), corpus::from_toml)?;
        let models = self.grammar.models()?;
        #[cfg(feature = "neural")]
        let models = self.model.models(models);
        let is_summary = self.summary || !self.by.is_empty() || self.chart.is_some();
        // Rows that scroll by show progress themselves.
        let shows_progress = is_summary || !context.writes_to_terminal();
        let bar = shows_progress.then(|| progress_bar("{human_pos} sentences in {elapsed}"));
        let search = GapSearch {
            analyser: Analyser { splitting: self.splitting.splitting(Tokenizer::english()), ..Analyser::new(&models) },
            describer: describer.as_ref().unwrap_or_else(|| Describer::english()),
            selection: self.conditions.into_iter().collect(),
            on_sentence: &|| bar.iter().for_each(|bar| bar.inc(1)),
        };
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        if self.keep || self.drop {
            return search.filter(&corpus, self.keep, &remarks, |text| context.write_text(text));
        }
        if !is_summary {
            context.write_text(&to.header())?;
            return search.rows(&corpus, &remarks, |row| context.write_text(&to.row(row)));
        }
        let mut tally = Tally::new(&self.by);
        search.count(&corpus, &mut tally, &remarks)?;
        drop(bar);
        let summary = tally.finish();
        if let Some(path) = &self.chart {
            context.write_extra_file(path, &draw::rates::chart(&summary))?;
        }
        context.write_text(&to.summary(&summary))
    }
}
