//! A whole conversion: the relations, the attachment of nuclei, and the format.

use super::{Document, Format, Heads, Loss, Mapping, Scheme, SchemeError};

#[derive(Clone, Copy, Debug)]
pub struct Conversion<'a> {
    pub format: Format,
    /// The input's scheme, if it is not to be recognised from the labels.
    pub scheme: Option<&'a Scheme>,
    pub target_scheme: Option<&'a Scheme>,
    /// How the input attaches nuclei, and how the output is to.
    pub heads: (Heads, Heads),
    /// Spell out afresh even what could be repeated as it was read.
    pub tidy: bool,
}

impl Conversion<'_> {
    pub fn to(format: Format) -> Self {
        Self { format, scheme: None, target_scheme: None, heads: (Heads::Star, Heads::Star), tidy: false }
    }

    /// The converted text, and what it lacks.
    pub fn apply(&self, mut document: Document) -> Result<(String, Vec<Loss>), SchemeError> {
        let mut losses = Vec::new();
        if self.tidy {
            document.mark_changed();
        }
        let (from, to) = self.heads;
        if from != to || self.scheme.is_some() && self.format.needs_nuclearity() {
            let own = Scheme::for_editing(&document);
            let scheme = self.scheme.unwrap_or(&own);
            document.infer_nuclearity(Some(scheme));
            document.stars_from(from, scheme.loosest_multinuclear());
            let nuclei: Vec<usize> =
                document.arcs().filter(|arc| arc.is_multinuclear()).map(|arc| arc.dependent).collect();
            if to == Heads::Hirao && !nuclei.is_empty() {
                losses.push(Loss { what: "multinuclear relations", units: nuclei });
            }
            document.stars_to(to);
        }
        if let Some(target) = self.target_scheme {
            let units = Mapping::for_documents([&document], self.scheme, target)?.convert(&mut document);
            losses.extend(
                (!units.is_empty())
                    .then_some(Loss { what: "a counterpart for some labels, which are left as they were", units }),
            );
            if self.format.needs_nuclearity() {
                document.infer_nuclearity(Some(target));
            }
        }
        let (text, lost_in_writing) = self.format.convert(&document);
        losses.extend(lost_in_writing);
        Ok((text, losses))
    }
}
