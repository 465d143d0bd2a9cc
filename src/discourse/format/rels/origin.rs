//! The rows behind a document's arcs. A row says more than its arc, so it is what is written back and scored.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{DIRECTION, LABEL, OWN_LABEL, cells, is_row, read};
use crate::discourse::format::RELS;
use crate::discourse::{Arc, Document, Format};

pub struct Origin<'a> {
    /// In the file's order, each with its arc as that is now. A row whose arc was removed is left out.
    pub rows: Vec<([&'a str; 15], &'a Arc)>,
    /// The arcs that were added after reading.
    pub new_arcs: Vec<&'a Arc>,
}

impl<'a> Origin<'a> {
    /// Nothing unless the document was read from rows and still has the units that they gave it.
    pub fn of(document: &'a Document) -> Option<Self> {
        let source = document.source.as_ref().filter(|source| RELS.contains(&source.format))?;
        let rows = source.text.lines().filter(is_row).flat_map(|row| cells(row, source.format));
        if source.is_current {
            return Some(Self { rows: rows.zip(document.arcs()).collect(), new_arcs: Vec::new() });
        }
        let original = read(&document.file, &source.text, source.format).ok()?;
        if !original.units().map(|unit| &unit.text).eq(document.units().map(|unit| &unit.text)) {
            return None;
        }
        let ends = |arc: &Arc| (arc.dependent, arc.head);
        let mut unclaimed = FxHashMap::<_, VecDeque<&Arc>>::default();
        document.arcs().for_each(|arc| unclaimed.entry(ends(arc)).or_default().push_back(arc));
        let successors: Vec<_> = original.arcs().map(|old| unclaimed.get_mut(&ends(old))?.pop_front()).collect();
        let mut new_arcs: Vec<&Arc> = unclaimed.into_values().flatten().collect();
        new_arcs.sort_by_key(|arc| ends(arc));
        Some(Self { rows: rows.zip(successors).filter_map(|(row, arc)| Some((row, arc?))).collect(), new_arcs })
    }
}

impl Document {
    /// Where its rows stand in their file, if it was read from rows and is to be written as rows.
    pub fn row_offsets(&self, target: Format) -> Option<&[usize]> {
        let source = self.source.as_ref().filter(|source| RELS.contains(&source.format) && RELS.contains(&target))?;
        Some(&source.offsets)
    }
}

/// If both documents were read from rows, copies with one arc a row. The arcs bear the `label`, which is what DISRPT
/// scores, unless the relations have been mapped to another scheme.
pub fn as_scored(documents: [&Document; 2]) -> Result<Option<[Document; 2]>, &'static str> {
    let [Some(gold), Some(test)] = documents.map(Origin::of) else { return Ok(None) };
    let is_mapped = documents.iter().any(|document| document.source.as_ref().is_some_and(|source| !source.is_current));
    let is_prediction = |((gold, _), (test, _)): (&([&str; 15], _), &([&str; 15], _))| {
        gold[..=OWN_LABEL] == test[..=OWN_LABEL] && gold[LABEL] != test[LABEL]
    };
    if is_mapped && gold.rows.iter().zip(&test.rows).any(is_prediction) {
        return Err("its `label` differs from the reference's where its `orig_label` does not, and only `orig_label` \
                    can be mapped to another scheme; score the labels as they are");
    }
    Ok(Some([(documents[0], gold), (documents[1], test)].map(|(document, origin)| {
        let arc = |(row, arc): &([&str; 15], &Arc)| {
            // A system's labels need not tell which way the corpus reads its arrows.
            let (first, second) = (arc.head.min(arc.dependent), arc.head.max(arc.dependent));
            let (head, dependent) = if row[DIRECTION] == "1>2" { (second, first) } else { (first, second) };
            Arc::new(head, dependent, if is_mapped { &arc.relation } else { row[LABEL] })
        };
        let mut copy = document.clone();
        copy.rearrange(|_, arcs| {
            *arcs = origin.rows.iter().map(arc).chain(origin.new_arcs.into_iter().cloned()).collect()
        });
        copy
    })))
}
