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
use crate::corpus::has_extension;

pub const JSON: &[&str] = &["json", "jsonl"];

/// The format that the name of the file after `-o` stands for, among some extensions and their formats.
pub fn by_extension<T: Copy>(context: &Context, formats: &[(&[&str], T)]) -> Option<T> {
    formats.iter().find(|(extensions, _)| context.is_output_named(extensions)).map(|&(_, format)| format)
}

/// Reads the user's copy of a file in `grammars/`, if a flag names one. `parse` takes the file's name and its text.
pub fn own_copy<T, E: Into<anyhow::Error>>(
    context: &Context,
    path: Option<&PathBuf>,
    parse: impl FnOnce(&str, &str) -> Result<T, E>,
) -> anyhow::Result<Option<T>> {
    path.map(|path| parse(&path.to_string_lossy(), &context.read_text(path)?).map_err(Into::into)).transpose()
}

/// A chart is SVG, so a name that promises another kind of picture would hold the wrong bytes.
pub fn chart_path(name: &str) -> Result<PathBuf, &'static str> {
    match has_extension(name, &["png", "pdf", "jpg", "jpeg", "gif", "tif", "tiff", "webp", "eps", "ps", "tex"]) {
        true => Err("a chart is SVG; name it .svg, and convert that with a tool such as rsvg-convert"),
        false => Ok(name.into()),
    }
}

pub fn progress_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
