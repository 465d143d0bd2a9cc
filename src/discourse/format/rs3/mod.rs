//! The XML of RSTTool and rstWeb: segments and groups that point to their parents, with signals and secondary edges.

mod read;
mod write;

pub use read::read;
pub use write::write;

use super::read::split_at;

pub fn split(text: &str) -> Vec<&str> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), "</rst>").map(|at| at + "</rst>".len());
    split_at(text, ends.filter(|&end| text[end..].contains("<rst")))
}

/// The attributes of a segment that the model has a place for.
const OWN_ATTRIBUTES: [&str; 3] = ["id", "parent", "relname"];

fn parse(text: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    roxmltree::Document::parse_with_options(text, roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() })
}
