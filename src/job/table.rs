//! Counts of patterns as a table with a row for each file.

use std::fmt::{self, Display};

use anyhow::{Context as _, ensure};
use serde::Serialize;
use serde_json::{Map, Value};

use super::grep::warn_of_guessed_head;
use super::{Remarks, Result};
use crate::corpus::{Corpus, Location};
use crate::grep::{Event, Hit, Query, split_patterns};
use crate::pattern::{Budget, Pattern};
use crate::table::csv_line;

const FILE: &str = "file";

/// The patterns of a table, and what its columns make of their counts.
#[derive(Default)]
pub struct Columns {
    columns: Vec<(String, Column)>,
    /// Each with the column that it counts towards.
    patterns: Vec<(Pattern, usize)>,
    /// The column of the last heading, which takes the next patterns.
    open: Option<usize>,
}

enum Column {
    Count,
    Ratio(usize, usize),
}

impl Columns {
    /// Takes the patterns and the headings of a file. `compile` gets each pattern with its file and line.
    pub fn add_file(
        &mut self,
        (file, text): (&str, &str),
        compile: impl Fn((&str, usize), &str) -> Result<Pattern>,
    ) -> Result<()> {
        for (line, item) in split_patterns(text) {
            match item.trim_start().starts_with('[') {
                true => self.add_heading(&item).map_err(|error| Location::line(file, line).error(error))?,
                false => self.add_pattern(compile((file, line), &item)?),
            }
        }
        self.open = None;
        Ok(())
    }

    fn add_heading(&mut self, line: &str) -> Result<()> {
        let inside = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let inside = inside.context("expected a heading such as `[NAME]` or `[NAME = COLUMN / COLUMN]`")?;
        let (name, formula) = inside.split_once('=').map_or((inside, None), |(name, formula)| (name, Some(formula)));
        let name = name.trim();
        ensure!(!name.is_empty() && name != FILE && self.position(name).is_none(), "a column needs a name of its own");
        let earlier =
            |name: &str| self.position(name.trim()).with_context(|| format!("no earlier column is `{}`", name.trim()));
        let column =
            match formula.map(|formula| formula.split_once(" / ").context("expected `COLUMN / COLUMN`")).transpose()? {
                Some((dividend, divisor)) => Column::Ratio(earlier(dividend)?, earlier(divisor)?),
                None => Column::Count,
            };
        self.open = matches!(column, Column::Count).then_some(self.columns.len());
        self.columns.push((name.to_owned(), column));
        Ok(())
    }

    /// A pattern under no heading is a column by itself.
    pub fn add_pattern(&mut self, pattern: Pattern) {
        let name = pattern.as_str().replace('\n', " ");
        let is_repeated = self.open.is_none() && self.position(&name).is_some();
        let name = if is_repeated { format!("{name} ({})", self.patterns.len() + 1) } else { name };
        let column = self.open.unwrap_or_else(|| {
            self.columns.push((name, Column::Count));
            self.columns.len() - 1
        });
        self.patterns.push((pattern, column));
    }

    pub fn patterns(&self) -> Vec<Pattern> {
        self.patterns.iter().map(|(pattern, _)| pattern.clone()).collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|(own, _)| own == name)
    }

    /// Counts each node once for each pattern that matches at it.
    pub fn table(&self, corpus: &Corpus, budget: Budget, remarks: &Remarks) -> Result<Table> {
        // The roots count the trees.
        let patterns = [self.patterns(), vec![Pattern::new("_ROOT_")?]].concat();
        let mut files: Vec<(String, Vec<usize>)> = Vec::new();
        let query = Query { once: true, budget, ..Query::new(patterns) };
        let totals = query.run(corpus, Some(&|_: Hit| ()), |event| match event {
            Event::File(name) => {
                files.push((name.to_owned(), vec![0; self.columns.len()]));
                Ok(())
            }
            Event::Match(origin, ()) => {
                if let Some(((_, column), (_, counts))) = self.patterns.get(origin.pattern_index).zip(files.last_mut())
                {
                    counts[*column] += 1;
                }
                Ok(())
            }
            Event::GuessedHead(category) => {
                warn_of_guessed_head(category, remarks);
                Ok(())
            }
            Event::Trouble(error) => remarks.fault(error),
        })?;
        remarks.count_items(totals[self.patterns.len()]);
        let names = [FILE].into_iter().chain(self.columns.iter().map(|(name, _)| &**name)).map(str::to_owned).collect();
        Ok(Table { names, rows: files.into_iter().map(|(file, counts)| self.row(file, &counts)).collect() })
    }

    fn row(&self, file: String, counts: &[usize]) -> Map<String, Value> {
        let mut values: Vec<Value> = Vec::new();
        for ((_, column), &count) in self.columns.iter().zip(counts) {
            let number = |column: usize| values[column].as_f64().unwrap_or(f64::NAN);
            values.push(match *column {
                Column::Count => count.into(),
                // What is no finite number becomes null.
                Column::Ratio(dividend, divisor) => ((1e4 * number(dividend) / number(divisor)).round() / 1e4).into(),
            });
        }
        let cells = self.columns.iter().map(|(name, _)| name.clone()).zip(values);
        [(FILE.to_owned(), file.into())].into_iter().chain(cells).collect()
    }
}

/// As JSON it is an array of rows, and as text CSV.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Table {
    #[serde(skip)]
    names: Vec<String>,
    pub rows: Vec<Map<String, Value>>,
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        f.write_str(&csv_line(self.names.iter().cloned()))?;
        self.rows.iter().try_for_each(|row| f.write_str(&csv_line(row.values().map(cell))))
    }
}
