//! Which group, such as an author or a genre, each document is in.

use std::collections::HashMap;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Document;
use crate::corpus::{Error, Location, name_key};

const GROUP_COLUMNS: [&str; 3] = ["group", "author", "genre"];
const DOCUMENT_COLUMNS: [&str; 6] = ["document", "doc", "file", "filename", "path", "name"];

/// How a document's group is found from its file's path or its own name.
#[derive(Clone, Debug)]
pub enum Grouping {
    /// The first capture, or else the whole match.
    Pattern(Regex),
    /// By the name, or by the path or the end of it, with or without extensions.
    Table(HashMap<String, String>),
}

impl Grouping {
    /// Reads lines of a document and its group. A header may name their columns. Groups that differ only in spelling
    /// are one.
    pub fn table(file: &str, text: &str) -> Result<Self, Error> {
        let is_row = |line: &str| {
            !line.trim_start().starts_with('#') && line.contains(|c: char| !c.is_whitespace() && !",;".contains(c))
        };
        let (mut table, mut spellings, mut places) = (HashMap::new(), HashMap::new(), None);
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| is_row(line) && !line.starts_with("sep=")) {
            let (error, cells) = (|message| Location::line(file, number).error(message), cells(line));
            let cell = |at: usize| cells.get(at).filter(|cell| !cell.is_empty()).cloned();
            let [Some(name), Some(group)] = places.get_or_insert_with(|| columns(&cells)).map(cell) else {
                return Err(error("expected a document, a tab and its group"));
            };
            let spelling = group.trim_end_matches('.').nfkc().collect::<String>().to_lowercase();
            let group = spellings.entry(spelling).or_insert(group).clone();
            if table.insert(name_key(&name), group.clone()).is_some_and(|earlier| earlier != group) {
                return Err(error("this document is already in another group"));
            }
        }
        Ok(Self::Table(table))
    }

    pub fn group_of<'a>(&'a self, document: &'a Document) -> Option<&'a str> {
        let Document { name, file, .. } = document;
        match self {
            Self::Pattern(pattern) => {
                let found = pattern.captures(name).or_else(|| pattern.captures(file))?;
                found.get(1).or(found.get(0)).map(|group| group.as_str())
            }
            Self::Table(table) => [&name[..]]
                .into_iter()
                .chain(short_forms(file))
                .find_map(|form| table.get(&name_key(form)))
                .map(String::as_str),
        }
    }
}

/// The ways to refer to a file, longest first: `a/b.c`, `a/b`, `b.c`, `b`.
fn short_forms(name: &str) -> impl Iterator<Item = &str> {
    let ends = std::iter::once(name).chain(name.match_indices(['/', '\\']).map(|(at, _)| &name[at + 1..]));
    ends.flat_map(|end| {
        std::iter::successors(Some(end), |end| {
            end.rsplit_once('.').filter(|(_, tail)| !tail.contains('/')).map(|(stem, _)| stem)
        })
    })
}

/// The cells of a line, between tabs, or else between whichever of commas and semicolons comes first, or else at a space.
fn cells(line: &str) -> Vec<String> {
    let mut outside_quotes = line.split('"').step_by(2).flat_map(str::bytes);
    let delimiter = line.contains('\t').then_some(b'\t').or_else(|| outside_quotes.find(|byte| b",;".contains(byte)));
    let tidy = |cell: &str| cell.trim().trim_matches('"').to_owned();
    let Some(delimiter) = delimiter else { return line.trim().splitn(2, ' ').map(tidy).collect() };
    let reader = csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(line.as_bytes());
    let cells = reader.into_records().flatten().flat_map(|record| Vec::from_iter(record.iter().map(tidy)));
    // Tabs may be repeated to line the columns up.
    cells.filter(|cell| delimiter != b'\t' || !cell.is_empty() || line.starts_with('\t')).collect()
}

/// Where the document and its group stand, by the first row. R and pandas put a column with no name first.
fn columns(first_row: &[String]) -> [usize; 2] {
    let named =
        |names: &[&str]| names.iter().find_map(|name| first_row.iter().position(|it| it.eq_ignore_ascii_case(name)));
    let first_but = |taken| (0..first_row.len()).find(|&at| !first_row[at].is_empty() && Some(at) != taken);
    let group = named(&GROUP_COLUMNS);
    let document = named(&DOCUMENT_COLUMNS).or_else(|| first_but(group)).unwrap_or(0);
    [document, group.or_else(|| first_but(Some(document))).unwrap_or(1)]
}
