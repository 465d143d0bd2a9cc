//! DISRPT's `.rels`: one relation a row, between two ranges of tokens. It has no root, so it cannot give a tree back.

mod origin;
mod read;
mod rows;
mod write;

pub use origin::as_scored;
pub use read::{read, rows_by_document};
pub use rows::{RelsRow, rels_rows, with_rels_labels};
pub use write::write;

use super::header::position;
use super::read::{Fault, filled};
use super::signal::parse_ranges;
use crate::discourse::{Format, Scheme};

const COLUMNS: [&str; 15] = [
    "doc",
    "unit1_toks",
    "unit2_toks",
    "unit1_txt",
    "unit2_txt",
    "u1_raw",
    "u2_raw",
    "s1_toks",
    "s2_toks",
    "unit1_sent",
    "unit2_sent",
    "dir",
    "rel_type",
    "orig_label",
    "label",
];
/// Where `COLUMNS` has the direction, the corpus's own label, and the label that is scored.
const DIRECTION: usize = 11;
const OWN_LABEL: usize = 13;
const LABEL: usize = 14;
/// Stands between the parts of a discontinuous unit.
const GAP: &str = "<*>";
/// The relation between the parts of a discontinuous unit, where the scheme names none.
const SAME_UNIT: &str = "same-unit";

pub fn columns(layout: Format) -> impl Iterator<Item = &'static str> {
    COLUMNS.into_iter().filter(move |&column| match column {
        "u1_raw" | "u2_raw" => layout == Format::Rels,
        "rel_type" => layout != Format::Rels2023,
        _ => true,
    })
}

/// The layout that a header row belongs to.
pub fn layout(header: &str) -> Format {
    match (position(header, "u1_raw"), position(header, "rel_type")) {
        (Some(_), _) => Format::Rels,
        (None, Some(_)) => Format::Rels13,
        (None, None) => Format::Rels2023,
    }
}

pub fn header(layout: Format) -> String {
    columns(layout).collect::<Vec<_>>().join("\t") + "\n"
}

/// Nothing unless a header names columns after those of its layout. A row that is wider than its header is a fault, and stays.
pub fn without_extra_columns(text: &str, layout: Format) -> Option<String> {
    let (n_own, width) = (columns(layout).count(), |line: &str| line.trim_end().split('\t').count());
    let n_named = text.lines().filter(|line| !is_row(line)).map(width).max().filter(|&n_named| n_named > n_own)?;
    let narrowed = |line: &str| {
        let n_kept = if width(line) > n_named { usize::MAX } else { n_own };
        Vec::from_iter(line.split('\t').take(n_kept)).join("\t") + "\n"
    };
    Some(text.lines().map(narrowed).collect())
}

fn is_row(line: &&str) -> bool {
    !line.trim().is_empty() && !line.contains("doc\tunit1_toks")
}

/// A row's cells in the order of `COLUMNS`; empty where its layout has no such column.
fn cells(line: &str, layout: Format) -> Result<[&str; 15], Fault<'_>> {
    let (n_found, n_expected) = (line.trim_end().split('\t').count(), columns(layout).count());
    if n_found > n_expected || line.split('\t').count() < n_expected {
        return Err(Fault::at(
            line,
            format!("expected {n_expected} columns with tabs between them, but found {n_found}"),
        ));
    }
    let mut cells = columns(layout).zip(line.split('\t')).peekable();
    Ok(COLUMNS.map(|column| cells.next_if(|(name, _)| *name == column).map_or("", |(_, cell)| cell.trim())))
}

/// Arrows point at the head, except in the graphs of SDRT, which DISRPT names in its files' names.
fn arrows_point_at_dependents(file: &str, scheme: Option<&Scheme>) -> bool {
    file.contains(".sdrt.") || scheme.is_some_and(|scheme| scheme.graph)
}

fn tokens(cell: &str) -> Result<Vec<(usize, usize)>, Fault<'_>> {
    let is_usable =
        |ranges: &Vec<_>| !ranges.is_empty() && ranges.iter().all(|&(first, last)| first > 0 && last < usize::MAX);
    let fault = || Fault::at(cell, format!("expected tokens such as `4-9,12`, but found `{cell}`"));
    parse_ranges(cell).filter(is_usable).ok_or_else(fault)
}

/// The corpus's own label, or the scored one where that is blank.
fn relation<'a>(own_label: &'a str, label: &'a str) -> &'a str {
    filled(own_label).or(filled(label)).unwrap_or("_")
}
