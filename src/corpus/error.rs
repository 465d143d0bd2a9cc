//! A fault in the user's input, with its place.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::Serialize;

/// Something wrong with a file or with one item in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{location}: {message}")]
pub struct Error {
    #[serde(flatten)]
    pub location: Location,
    pub message: String,
}

/// A file, and perhaps a line and a column in it. Both count from 1, and columns count characters.
/// In a record it is `file` and `line`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub file: Arc<str>,
    pub line: Option<usize>,
    #[serde(skip)]
    pub column: Option<usize>,
}

impl Location {
    pub fn file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), line: None, column: None }
    }

    pub fn line(file: impl Into<Arc<str>>, line: usize) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    /// The place of a byte offset in a file's text.
    pub fn in_text(file: impl Into<Arc<str>>, text: &str, offset: usize) -> Self {
        Self { file: file.into(), line: Some(1), column: Some(1) }.after(&text[..text.floor_char_boundary(offset)])
    }

    /// The place reached by reading `text` from here.
    pub fn after(&self, text: &str) -> Self {
        let mut location = self.clone();
        location.advance(text);
        location
    }

    /// Moves on by reading `text`.
    pub fn advance(&mut self, text: &str) {
        let last_break = memchr::memrchr(b'\n', text.as_bytes());
        let (lines, last_line) = text.split_at(last_break.map_or(0, |at| at + 1));
        let first_column = if lines.is_empty() { self.column.unwrap_or(1) } else { 1 };
        // For a line or two this is quicker than the iterator's own `count`.
        self.line = Some(
            self.line.unwrap_or(1) + memchr::memchr_iter(b'\n', lines.as_bytes()).fold(0, |n_breaks, _| n_breaks + 1),
        );
        self.column = Some(first_column + last_line.chars().count());
    }

    pub(crate) fn next_line(&mut self) {
        (self.line, self.column) = (Some(self.line.unwrap_or(1) + 1), Some(1));
    }

    pub(super) fn starts_file(&self) -> bool {
        (self.line, self.column) == (Some(1), Some(1))
    }

    pub fn error(self, message: impl Display) -> Error {
        Error { location: self, message: message.to_string() }
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.file)?;
        [self.line, self.column].iter().flatten().try_for_each(|number| write!(f, ":{number}"))
    }
}
