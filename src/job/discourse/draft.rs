//! The parser's tree as the place where an annotator starts.

use super::Parsing;
use crate::discourse::{Document, Scheme};
use crate::discourse_parser::Input;
use crate::job::{Models, Result};

pub struct Draft {
    pub document: Document,
    /// Why the relations are the parser's own, if they could not be mapped to the scheme. The heads still help.
    pub warning: Option<String>,
}

/// Replaces a document's tree with the parser's, after dividing bare English sentences into units. Its secondary arcs
/// are kept. By default the scheme is the one that its labels fit.
pub fn draft(document: &Document, scheme: Option<&Scheme>, models: &Models) -> Result<Draft> {
    let scheme = scheme.or_else(|| Scheme::recognize([document]));
    let mut input = Input::Units(document.clone());
    let warning = if input.is_japanese() {
        Scheme::named("japanese").zip(scheme).and_then(|(own, other)| Some(own.mapping_to(other).err()?.to_string()))
    } else {
        let parser = models.discourse_parser()?;
        if let (true, Input::Units(sentences)) = (is_bare(document), &mut input) {
            parser.segment_units(sentences)?;
        }
        parser.check(scheme).err().map(|error| error.to_string())
    };
    let mut parsed = Parsing { scheme: scheme.filter(|_| warning.is_none()), ..Parsing::new(models) }.parse(input)?;
    document.arcs().filter(|arc| arc.is_secondary).try_for_each(|arc| parsed.add_arc(arc.clone()))?;
    Ok(Draft { document: parsed, warning })
}

/// Whether it has nothing but a unit for each sentence.
fn is_bare(document: &Document) -> bool {
    let has_only_units = document.fields().is_empty() && document.arcs().next().is_none();
    has_only_units && document.units().all(|unit| unit.ends_sentence && unit.fields.is_empty())
}
