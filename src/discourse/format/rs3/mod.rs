//! The XML of RSTTool and rstWeb: segments and groups that point to their parents, with signals and secondary edges.

mod read;
mod write;

pub use read::{mistyped_groups, read};
pub use write::write;

use super::read::split_at;

pub fn split(text: &str) -> Vec<&str> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), "</rst>").map(|at| at + "</rst>".len());
    split_at(text, ends.filter(|&end| text[end..].contains("<rst")))
}

/// The attributes of a segment that the model has a place for.
const OWN_ATTRIBUTES: [&str; 3] = ["id", "parent", "relname"];

/// Whether a file has comments, elements or attributes that are not written back. The header's other parts are.
pub fn has_extras(text: &str) -> bool {
    let is_extra = |node: roxmltree::Node| {
        let known: &[&str] = match node.tag_name().name() {
            "rel" if node.has_attribute("type") => &["name", "type"],
            _ if node.ancestors().any(|above| above.has_tag_name("header")) => return false,
            "segment" => return false,
            "group" => &["id", "type", "parent", "relname"],
            "secedge" => &["id", "source", "target", "relname"],
            "signal" => &["source", "type", "subtype", "tokens", "status"],
            "rst" | "body" | "secedges" | "signals" => &[],
            _ => return node.is_element() || node.is_comment() || node.is_pi(),
        };
        node.attributes().any(|attribute| !known.contains(&attribute.name()))
    };
    parse(text).is_ok_and(|xml| xml.descendants().any(is_extra))
}

fn parse(text: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    roxmltree::Document::parse_with_options(text, roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() })
}
