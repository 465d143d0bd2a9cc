use std::ops::Range;

/// Why a pattern was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The bytes of the pattern's text that are at fault.
    pub span: Range<usize>,
    pub message: String,
}
