//! A corpus such as GUM holds each document in several formats. To be counted once, it is read in the fullest.

use rustc_hash::FxHashMap;

use super::{Document, Format};

/// How many letters of a text are kept, to tell it from another of the same name.
const OPENING_LEN: usize = 3000;
/// The first pieces of one text are looked for in the other, since a `.rels` file may pass over its first lines.
const N_PIECES: usize = 30;
const PIECE_LEN: usize = 12;

/// The formats that say the most about a tree come first.
const FULLEST: [Format; 7] =
    [Format::Rsd, Format::Tsv, Format::Scidtb, Format::Rs4, Format::Rs3, Format::Dis, Format::Conllu];

/// Enough of a document to find its copies, so that the rest need not be kept.
#[derive(Clone, Debug)]
pub struct Identity {
    name: String,
    opening: String,
    is_only_segmented: bool,
    /// The lower, the fuller its format.
    rank: usize,
}

impl Identity {
    pub fn of(document: &Document) -> Self {
        // Formats differ in their spaces and marks, and `.rels` has `_` for the words that no row shows.
        let letters = document.units().flat_map(|unit| unit.text.chars()).filter(|letter| letter.is_alphanumeric());
        let rank = |format| FULLEST.iter().position(|&own| own == format).unwrap_or(FULLEST.len() + format as usize);
        Self {
            name: crate::corpus::name_key(&document.name),
            opening: letters.take(OPENING_LEN).collect(),
            is_only_segmented: !document.is_meant_as_tree() && document.arcs().next().is_none(),
            rank: document.format().map_or(0, rank),
        }
    }

    /// Namesakes in one format are taken for two annotations, and both count.
    fn gives_way_to(&self, namesake: &Self) -> bool {
        (namesake.is_only_segmented, namesake.rank) < (self.is_only_segmented, self.rank) && self.is_in(namesake)
    }

    fn is_in(&self, other: &Self) -> bool {
        let letters = Vec::from_iter(self.opening.chars().take(N_PIECES * PIECE_LEN));
        let pieces = letters.chunks(PIECE_LEN).map(String::from_iter);
        2 * pieces.clone().filter(|piece| other.opening.contains(piece)).count() >= pieces.len()
    }
}

/// Removes each document that is also there, with the same name and text, in a fuller format. Returns how many.
pub fn remove_copies<T>(documents: &mut Vec<(Identity, T)>) -> usize {
    let mut namesakes = FxHashMap::<_, Vec<_>>::default();
    documents.iter().for_each(|(identity, _)| namesakes.entry(&identity.name).or_default().push(identity));
    let is_copy = |(own, _): &(Identity, T)| namesakes[&own.name].iter().any(|other| own.gives_way_to(other));
    let mut verdicts = Vec::from_iter(documents.iter().map(is_copy)).into_iter();
    documents.extract_if(.., |_| verdicts.next() == Some(true)).count()
}

/// As [`remove_copies`], for whole documents.
pub fn without_copies(documents: Vec<Document>) -> Vec<Document> {
    let mut documents = Vec::from_iter(documents.into_iter().map(|document| (Identity::of(&document), document)));
    remove_copies(&mut documents);
    documents.into_iter().map(|(_, document)| document).collect()
}

/// Keeps the documents that a study of trees counts: no copies, and beside trees none that are only segmented.
/// Returns a remark on each kind that was left out.
pub fn keep_distinct_trees<T>(documents: &mut Vec<(Identity, T)>) -> Vec<String> {
    let has_trees = documents.iter().any(|(identity, _)| !identity.is_only_segmented);
    let n_bare = documents.extract_if(.., |(identity, _)| has_trees && identity.is_only_segmented).count();
    let kinds = [(n_bare, "are only segmented"), (remove_copies(documents), "are also there in another format")];
    let kinds = kinds.into_iter().filter(|&(count, _)| count > 0);
    kinds.map(|(count, reason)| format!("documents left out because they {reason}: {count}")).collect()
}
