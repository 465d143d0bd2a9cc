//! Rows and summaries as a table, for a spreadsheet and as JSON.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::row::cell;
use super::{COLUMNS, Gap, Rate, Row, Summary};
use crate::table::delimited_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// The main columns, lined up
    Table,
    /// Every column
    Csv,
    /// The same with tabs
    Tsv,
    /// One object a line
    Json,
}

/// The table streams, so its columns have their widths beforehand. A longer cell pushes the rest of its row along.
const TABLE: [(&str, usize); 8] = [
    ("construction", 14),
    ("clause", 8),
    ("function", 18),
    ("filler", 12),
    ("host", 12),
    ("distance", 8),
    ("depth", 5),
    ("sentence", 0),
];

impl Format {
    /// What comes before the first row.
    pub fn header(self) -> String {
        match self {
            Self::Table => table_line(TABLE.map(|(name, _)| name.to_owned())),
            Self::Csv | Self::Tsv => self.line(COLUMNS.iter().map(|column| column.name.to_owned())),
            Self::Json => String::new(),
        }
    }

    /// One line, with its end.
    pub fn row(self, row: Row) -> String {
        let Row { sentence, gap } = row;
        match self {
            Self::Table => {
                let speaker =
                    sentence.speaker.as_ref().map(|speaker| format!(" {}:", speaker.code)).unwrap_or_default();
                let remarks = Some(gap.remarks().join(", ")).filter(|remarks| !remarks.is_empty());
                let remarks = remarks.map(|remarks| format!("  [{remarks}]")).unwrap_or_default();
                table_line([
                    gap.construction.to_string(),
                    gap.clause().to_owned(),
                    gap.function.to_string(),
                    format!("{}_{}", gap.filler_word, gap.filler),
                    format!("{}_{}", gap.host_word, gap.host),
                    gap.distance.to_string(),
                    gap.depth.to_string(),
                    format!("{}:{}:{speaker} {}{remarks}", sentence.file, sentence.number, sentence.text),
                ])
            }
            Self::Csv | Self::Tsv => self.line(COLUMNS.iter().map(|column| cell(&column.read(sentence, Some(gap))))),
            Self::Json => serde_json::to_string(&row).expect("a row is plain data") + "\n",
        }
    }

    pub fn summary(self, summary: &Summary) -> String {
        match self {
            Self::Table => summary.to_string(),
            Self::Csv | Self::Tsv => {
                let header = summary.by.iter().chain(&["gaps", "sentences", "per_1000", "low", "high"]);
                let line = |rate: &Rate| {
                    let counts = [rate.gaps, rate.sentences].map(|count| count.to_string());
                    let rates = [rate.per_1000, rate.interval.low, rate.interval.high].map(|rate| format!("{rate:.3}"));
                    self.line(summary.cells(rate).into_iter().chain(counts).chain(rates))
                };
                self.line(header.map(ToString::to_string)) + &summary.rows.iter().map(line).collect::<String>()
            }
            Self::Json => serde_json::to_string(summary).expect("a summary is plain data") + "\n",
        }
    }

    fn line(self, cells: impl IntoIterator<Item = String>) -> String {
        delimited_line(if self == Self::Tsv { b'\t' } else { b',' }, cells)
    }
}

fn table_line(cells: [String; TABLE.len()]) -> String {
    let mut line = String::new();
    for (cell, (_, width)) in cells.iter().zip(TABLE) {
        let _ = write!(line, "{cell}{:1$}", "", width.saturating_sub(cell.width()) + 2);
    }
    line.trim_end().to_owned() + "\n"
}

impl Gap {
    pub fn clause(&self) -> &'static str {
        if self.embedded { "embedded" } else { "matrix" }
    }

    /// What is unusual about the gap, in words.
    pub fn remarks(&self) -> Vec<String> {
        let remarks = [
            (self.overt == Some(false)).then(|| "no relative word".to_owned()),
            (!self.verbs.is_empty()).then(|| format!("through {}", self.verbs.join(" > "))),
            self.across_the_board.then(|| "across the board".to_owned()),
            self.parasitic.then(|| "parasitic".to_owned()),
        ];
        remarks.into_iter().flatten().chain(self.islands.iter().map(|island| format!("{island} island"))).collect()
    }
}
