//! The Gram matrix of some files, each row's nearest columns, and the fragments behind a value.

use std::borrow::Cow;
use std::fmt::{self, Display};

use anyhow::{bail, ensure};
use serde::Serialize;

use super::{Remarks, Result, json_line};
use crate::corpus::{Corpus, Shard};
use crate::kernel::{Collection, Format, Fragment, Gram, Kernel};
use crate::penn;
use crate::similarity::{Origin, Reading};

/// How many fragments are listed by default.
pub const N_FRAGMENTS: usize = 20;

/// Adds the examples of some files to a collection, and gives their origins.
pub fn collect(
    corpus: &Corpus,
    reading: Reading,
    collection: &mut Collection,
    remarks: &Remarks,
) -> Result<Vec<Origin>> {
    let (origins, errors): (Vec<_>, Vec<_>) = reading.read(corpus, collection).into_iter().partition(Result::is_ok);
    remarks.faults(errors.into_iter().filter_map(Result::err))?;
    let origins = Vec::from_iter(origins.into_iter().flatten());
    remarks.count_items(origins.iter().filter(|origin| !origin.is_lost).count());
    Ok(origins)
}

/// A Gram matrix that knows where its examples came from. The row and the column of a malformed one are NaN.
pub struct Matrix {
    pub gram: Gram,
    rows: Vec<Origin>,
    columns: Vec<Origin>,
    /// The rows before the shard's.
    n_skipped: usize,
}

#[derive(Serialize)]
struct Neighbours {
    row: usize,
    location: String,
    neighbours: Vec<Neighbour>,
}

#[derive(Serialize)]
struct Neighbour {
    column: usize,
    value: f64,
    location: String,
}

impl Matrix {
    /// The columns are the examples that it is `against`, or else the rows. A shard takes its share of the rows.
    pub fn read(
        (corpus, against): (&Corpus, Option<&Corpus>),
        kernel: &Kernel,
        reading: Reading,
        shard: Option<Shard>,
        remarks: &Remarks,
    ) -> Result<Self> {
        let mut collection = Collection::default();
        let mut read = |corpus| {
            let origins = collect(corpus, reading, &mut collection, remarks)?;
            ensure!(origins.iter().any(|origin| !origin.is_lost), "there are no trees to compare");
            Ok(origins)
        };
        let rows = read(corpus)?;
        let columns = against.map_or_else(|| Ok(rows.clone()), read)?;
        let (share, end) = (shard.map_or(0..rows.len(), |shard| shard.range(rows.len())), collection.len());
        let gram = Gram::new(kernel, collection, share.clone(), end - columns.len()..end)?;
        Ok(Self { gram, rows, columns, n_skipped: share.start })
    }

    /// The rows' classes for LIBSVM: those of a file, given with its name, or else the examples' own.
    pub fn classes(&self, file: Option<(&str, &str)>) -> Result<Vec<String>> {
        let Some((name, text)) = file else {
            return Ok(self.rows.iter().map(|row| row.class.clone().unwrap_or("0".into())).collect());
        };
        let classes: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
        if let Some(class) = classes.iter().find(|class| class.parse::<f64>().is_err()) {
            bail!("{name}: LIBSVM's classes are numbers, and `{class}` is not one");
        }
        ensure!(classes.len() == self.rows.len(), "{name} has {} classes for {} rows", classes.len(), self.rows.len());
        Ok(classes)
    }

    /// Gives `sink` the matrix in pieces, each with the number of rows that are done.
    pub fn write(
        &self,
        format: Format,
        classes: &[String],
        mut sink: impl FnMut(Vec<u8>, usize) -> Result<()>,
    ) -> Result<()> {
        sink(format.header(self.gram.n_rows(), self.gram.n_columns()), 0)?;
        self.map_rows(|rows| format.rows(rows, |row| &classes[row]), sink)
    }

    /// As [`write`](Self::write), for each row's nearest columns: one a line, or a line of JSON for each row.
    pub fn write_nearest(
        &self,
        count: usize,
        as_json: bool,
        sink: impl FnMut(Vec<u8>, usize) -> Result<()>,
    ) -> Result<()> {
        let describe = |&(row, values): &(usize, &[f64])| {
            let neighbours = self.gram.nearest(row - self.n_skipped, values, count).into_iter().map(|near| Neighbour {
                column: near.column + 1,
                value: near.value,
                location: self.columns[near.column].location.to_string(),
            });
            let record = Neighbours {
                row: row + 1,
                location: self.rows[row].location.to_string(),
                neighbours: neighbours.collect(),
            };
            if as_json { json_line(&record) } else { record.to_string() }
        };
        self.map_rows(|rows| rows.iter().map(describe).collect::<String>().into_bytes(), sink)
    }

    /// `work` gets blocks of rows with their numbers in the whole matrix.
    fn map_rows(
        &self,
        work: impl Fn(&[(usize, &[f64])]) -> Vec<u8> + Sync,
        sink: impl FnMut(Vec<u8>, usize) -> Result<()>,
    ) -> Result<()> {
        let lost_columns = Vec::from_iter((0..self.columns.len()).filter(|&column| self.columns[column].is_lost));
        let on_block = |block: &[(usize, &[f64])]| {
            let rows = Vec::from_iter(block.iter().map(|&(row, values)| {
                let (row, mut values) = (self.n_skipped + row, Cow::Borrowed(values));
                lost_columns.iter().for_each(|&column| values.to_mut()[column] = f64::NAN);
                if self.rows[row].is_lost {
                    values.to_mut().fill(f64::NAN);
                }
                (row, values)
            }));
            work(&Vec::from_iter(rows.iter().map(|(row, values)| (*row, &**values))))
        };
        self.gram.map_rows(on_block, sink)
    }
}

impl Display for Neighbours {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.neighbours.iter().try_for_each(|Neighbour { column, value, location }| {
            writeln!(f, "{}\t{column}\t{value:?}\t{}\t{location}", self.row, self.location)
        })
    }
}

/// A fragment that two examples share.
#[derive(Clone, Debug, Serialize)]
pub struct Shared {
    pub fragment: String,
    pub weight: f64,
    pub counts: [u64; 2],
    pub radius: Option<usize>,
}

/// The shared fragments that weigh most in the value at a row and a column, counted from 0.
pub fn explain(gram: &Gram, (row, column): (usize, usize), limit: usize) -> Result<Vec<Shared>> {
    let record =
        |Fragment { tree, radius, weight, counts }| Shared { fragment: penn::to_string(&tree), weight, counts, radius };
    Ok(gram.explain(row, column, limit)?.into_iter().map(record).collect())
}

impl Display for Shared {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { fragment, weight, counts: [first, second], radius } = self;
        let weight = if *weight < 1e-4 { format!("{weight:.2e}") } else { format!("{weight:.6}") };
        let radius = radius.map(|radius| format!("\tradius {radius}")).unwrap_or_default();
        writeln!(f, "{weight}\t{first}\t{second}\t{fragment}{radius}")
    }
}
