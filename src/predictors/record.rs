//! A row of the table, as a line and as a map.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Count(usize),
    Text(&'a str),
    /// A cell of the user's table. It is written as it was, and serialised as a number if it is one.
    Copied(&'a str),
    Missing,
}

/// It displays as a tab-separated line, and serialises as a map.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    pub columns: &'a [String],
    pub cells: Vec<Cell<'a>>,
}

/// The row that names the columns.
pub fn header(columns: &[String]) -> Record<'_> {
    Record { columns, cells: columns.iter().map(|name| Cell::Text(name)).collect() }
}

impl Record<'_> {
    /// With its line end.
    pub fn to_csv(&self) -> String {
        crate::table::csv_line(self.cells.iter().map(|cell| match *cell {
            Cell::Count(count) => count.to_string(),
            Cell::Text(text) | Cell::Copied(text) => text.to_owned(),
            Cell::Missing => "NA".to_owned(),
        }))
    }
}

impl Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // One write for the row costs far less than one for each digit and tab.
        let mut line = String::with_capacity(256);
        for cell in &self.cells {
            match *cell {
                Cell::Count(count) => line += itoa::Buffer::new().format(count),
                // R, pandas and spreadsheets would read on from a lone quote through the rows after it.
                Cell::Text(text) | Cell::Copied(text) if text.contains(['"', '\t', '\n', '\r']) => {
                    line.extend(["\"", &text.replace('"', "\"\""), "\""]);
                }
                Cell::Text(text) | Cell::Copied(text) => line += text,
                Cell::Missing => line += "NA",
            }
            line.push('\t');
        }
        line.pop();
        f.write_str(&line)
    }
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.columns.iter().zip(&self.cells))
    }
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Count(count) => count.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Missing | Self::Copied("" | "NA") => serializer.serialize_none(),
            Self::Copied(text) => match text.parse::<serde_json::Number>() {
                Ok(number) => number.serialize(serializer),
                Err(_) => text.serialize(serializer),
            },
        }
    }
}
