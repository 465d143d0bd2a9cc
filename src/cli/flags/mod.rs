//! Flags that several commands share.

#[cfg(feature = "neural")]
mod encoder;
mod grammar;
#[cfg(feature = "neural")]
mod parser;
mod pattern;
pub mod shard;

use std::path::PathBuf;

#[cfg(feature = "neural")]
pub use encoder::{EncoderArgs, hub, progress_bar};
pub use grammar::GrammarArgs;
#[cfg(feature = "neural")]
pub use parser::ParserArgs;
pub use pattern::PatternArgs;

use super::Context;

/// Reads the user's copy of a file in `grammars/`, if a flag names one. `parse` takes the file's name and its text.
pub fn own_copy<T, E: Into<anyhow::Error>>(
    context: &Context,
    path: Option<&PathBuf>,
    parse: impl FnOnce(&str, &str) -> Result<T, E>,
) -> anyhow::Result<Option<T>> {
    path.map(|path| parse(&path.to_string_lossy(), &context.read_text(path)?).map_err(Into::into)).transpose()
}
