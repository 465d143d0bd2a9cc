//! Bringing every side of a comparison to the same labels.

use crate::discourse::{Document, Mapping, Scheme, SchemeError};

/// Maps the relations of each side to the `target`. The first side is the reference, and `source` its scheme and the
/// others' if that is not to be recognised.
pub fn relabel(sides: &mut [Vec<Document>], source: Option<&Scheme>, target: &Scheme) -> Result<(), SchemeError> {
    let shared = source.or_else(|| Scheme::recognize(sides.first()?));
    for documents in sides {
        // A side with few labels may fit no scheme, or the wrong one.
        let own = Mapping::for_documents(&*documents, source, target);
        let mapping = own.or_else(|error| shared.ok_or(error)?.mapping_to(target))?;
        documents.iter_mut().for_each(|document| drop(mapping.relabel(document)));
    }
    Ok(())
}
