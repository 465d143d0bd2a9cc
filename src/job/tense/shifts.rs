//! How tense changes between the two arguments of discourse relations.

use std::fmt::{self, Display};

use anyhow::{bail, ensure};

use super::parse;
use crate::corpus::Corpus;
use crate::job::{Error, Models, Remarks, Result};
use crate::tense::{Collection, Focus, Language, Relation, Report, Scope, Selection, Source, Table};

/// Which relations are studied.
pub struct Options<'a> {
    /// By default the first format that the files have.
    pub source: Option<Source>,
    /// By default the implicit ones, or all where types are not marked.
    pub types: &'a [String],
    pub between_sentences: bool,
    /// Of the sense hierarchy, from 1.
    pub level: usize,
    pub tense_of: Scope,
}

pub struct Shifts {
    pub relations: Vec<Relation>,
    pub selection: Selection,
}

impl Shifts {
    /// Reads relations with their documents' syntax. Only if the corpus has none are its texts parsed.
    pub fn read(
        corpus: &Corpus,
        options: &Options,
        language: &Language,
        models: &Models,
        remarks: &Remarks,
    ) -> Result<Self> {
        let &Options { source: wanted, types, between_sentences, level, tense_of } = options;
        ensure!(level > 0, "levels count from 1");
        let Collection { source, other_sources, repeats, relations, errors } =
            Collection::read(corpus, wanted, language, &|text| parse(text, language, models));
        remarks.faults(errors)?;
        remarks.count_items(relations.len());
        let others = other_sources.iter().map(Source::to_string).collect::<Vec<_>>().join(" or ");
        let option = remarks.style().option("from");
        match source {
            None if others.is_empty() => {
                bail!("found no PDTB pipe file, relations.json, .rels file or discourse graph")
            }
            None => bail!("found no relations in that format; {option} can be {others}"),
            Some(_) if relations.is_empty() => bail!("no relation could be read"),
            Some(source) if wanted.is_none() && !others.is_empty() => {
                remarks.note(format_args!("reading the {source} files; {option} can choose {others} instead"));
            }
            Some(_) => {}
        }
        if let [first, others @ ..] = &repeats[..] {
            let n_others = others.len();
            remarks.note(format_args!(
                "each document counts once, so relations in {first} and {n_others} more files are left out"
            ));
        }
        let types = Selection::types_among(&relations, types).map_err(Error::msg)?;
        Ok(Self { relations, selection: Selection { types, between_sentences, level, tense_of } })
    }

    pub fn report(&self, focus: &Focus, n_examples: usize) -> Result<Report<'_>> {
        Report::new(&self.relations, &self.selection, focus, n_examples).map_err(Error::msg)
    }
}

/// The tables that the focus asks for, or else the main ones, each with at most so many transitions.
pub fn tables(report: &Report, focus: &Focus, n_rows: usize) -> impl Display {
    fmt::from_fn(move |out| {
        let (n_relations, n_tensed) = (report.relations, report.shifts.rows[0].share.of);
        writeln!(out, "{}: {n_relations}, with a tense on both sides in {n_tensed}", report.selection)?;
        report.tables(focus).into_iter().try_for_each(|table| write_table(out, table, n_rows, report.selection))
    })
}

fn write_table(out: &mut fmt::Formatter, table: &Table, n_rows: usize, selection: &Selection) -> fmt::Result {
    let rows = || table.rows.iter().enumerate().filter(|(index, row)| row.transition.is_none() || *index < n_rows);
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
