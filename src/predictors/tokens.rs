//! An experiment's own table of tokens.

use csv::{ReaderBuilder, StringRecord};

use crate::corpus::{Error, Location};

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b' '];
const WORD_COLUMNS: [&str; 2] = ["word", "token"];

/// A table with a row for each token that readers saw, in the order of the text.
#[derive(Clone, Debug)]
pub struct Tokens {
    pub file: String,
    pub columns: Vec<String>,
    pub word_column: usize,
    /// Each row's line, and a cell for each column.
    pub rows: Vec<(usize, Vec<String>)>,
}

impl Tokens {
    /// Reads a table with a header, or a list of one token a line. Unless `word_column` names the column of the tokens,
    /// it is `word` or `token`.
    pub fn parse(file: &str, text: &str, word_column: Option<&str>) -> Result<Self, Error> {
        let names = word_column.as_ref().map_or(&WORD_COLUMNS[..], std::slice::from_ref);
        let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        for delimiter in DELIMITERS {
            let mut rows = rows(text, delimiter);
            let Some((_, columns)) = rows.next() else { continue };
            let position = |name: &&str| columns.iter().position(|column| column.trim().eq_ignore_ascii_case(name));
            if let Some(word_column) = names.iter().find_map(position) {
                let rows = rows.map(|row| padded(file, row, columns.len())).collect::<Result<_, _>>()?;
                return Ok(Self { file: file.into(), columns, word_column, rows });
            }
        }
        let is_table = |line: &str| line.contains(char::is_whitespace);
        let has_fields = |(_, line): (usize, &str)| line.trim_end_matches([',', ';']).contains([',', ';']);
        if word_column.is_some() || lines().any(|(_, line)| is_table(line)) || lines().all(has_fields) {
            let (line, names) = (lines().next().map_or(1, |(line, _)| line), names.join("` or `"));
            return Err(Location::line(file, line).error(format!("expected a header with a column named `{names}`")));
        }
        let rows = lines().map(|(line, token)| (line, vec![token.to_owned()])).collect();
        Ok(Self { file: file.into(), columns: vec![WORD_COLUMNS[0].into()], word_column: 0, rows })
    }

    pub fn words(&self) -> Vec<&str> {
        self.rows.iter().map(|(_, cells)| cells[self.word_column].trim()).collect()
    }
}

/// The rows that are not empty, with their lines.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).quoting(has_quoting(text, delimiter));
    let row = move |record: StringRecord| {
        let cells = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
        (record.position().map_or(1, |position| position.line() as usize), cells.map(str::to_owned).collect::<Vec<_>>())
    };
    // Text in memory with rows of any length gives the reader no cause for an error.
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten().map(row);
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty()))
}

/// Tables with tabs or spaces often have no quoting, and then a token may well start with a quote.
fn has_quoting(text: &str, delimiter: u8) -> bool {
    let is_quoted = |cell: &str| cell.len() > 1 && cell.starts_with('"') && cell.ends_with('"');
    let mut cells = text.split([char::from(delimiter), '\r', '\n']);
    !delimiter.is_ascii_whitespace()
        || text.starts_with('"')
        || cells.all(|cell| !cell.contains('"') || is_quoted(cell))
}

fn padded(
    file: &str,
    (line, mut cells): (usize, Vec<String>),
    n_columns: usize,
) -> Result<(usize, Vec<String>), Error> {
    if cells.iter().skip(n_columns).any(|cell| !cell.is_empty()) {
        let message = format!("this row has {} cells, but the header names {n_columns} columns", cells.len());
        return Err(Location::line(file, line).error(message));
    }
    cells.resize(n_columns, String::new());
    Ok((line, cells))
}
