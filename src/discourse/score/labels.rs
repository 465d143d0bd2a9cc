//! Bringing every side of a comparison to the same labels.

use crate::discourse::{Document, Mapping, Scheme, SchemeError};

/// Maps the relations of each side to the `target`, or fails if no mapping leads there from some side. The first side is
/// the reference, and `source` its scheme if that is not to be recognised.
pub fn relabel(sides: &mut [Vec<Document>], source: Option<&Scheme>, target: &Scheme) -> Result<(), SchemeError> {
    let shared = source.or_else(|| Scheme::recognize(sides.first()?));
    for (position, documents) in sides.iter_mut().enumerate() {
        if documents.iter().all(|document| document.arcs().next().is_none()) {
            continue;
        }
        let if_it_fits = |scheme| Scheme::best_fit(Option::into_iter(scheme), &*documents);
        let own = Mapping::for_documents(&*documents, if position == 0 { source } else { if_it_fits(source) }, target);
        // A side with few labels may fit the wrong scheme best.
        let mapping = own.or_else(|error| if_it_fits(shared).ok_or(error)?.mapping_to(target))?;
        documents.iter_mut().for_each(|document| drop(mapping.convert(document)));
    }
    Ok(())
}
