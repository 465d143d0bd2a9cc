//! Flags that several commands share.

#[cfg(feature = "neural")]
mod encoder;
mod grammar;
#[cfg(feature = "neural")]
mod parser;
mod pattern;
pub mod shard;
mod splitting;

use std::path::PathBuf;

#[cfg(feature = "neural")]
pub use encoder::{EncoderArgs, hub};
pub use grammar::GrammarArgs;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
#[cfg(feature = "neural")]
pub use parser::ParserArgs;
pub use pattern::PatternArgs;
pub use splitting::SplittingArgs;

use super::Context;
use crate::corpus::{has_extension, without_gz};

pub const JSON: &[&str] = &["json", "jsonl"];

/// The format that the name of the file after `-o` stands for, among some extensions and their formats.
pub fn by_extension<T: Copy>(context: &Context, formats: &[(&[&str], T)]) -> Option<T> {
    let name = context.output_path().filter(|path| !path.is_dir())?.to_string_lossy();
    formats.iter().find(|(extensions, _)| has_extension(without_gz(&name), extensions)).map(|&(_, format)| format)
}

/// Reads the user's copy of a file in `grammars/`, if a flag names one. `parse` takes the file's name and its text.
pub fn own_copy<T, E: Into<anyhow::Error>>(
    context: &Context,
    path: Option<&PathBuf>,
    parse: impl FnOnce(&str, &str) -> Result<T, E>,
) -> anyhow::Result<Option<T>> {
    path.map(|path| parse(&path.to_string_lossy(), &context.read_text(path)?).map_err(Into::into)).transpose()
}

pub fn progress_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
