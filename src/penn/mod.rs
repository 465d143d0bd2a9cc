//! Trees in brackets, as the Penn Treebank and CorpusSearch write them, read and written without loss.
//!
//! ```
//! let tree = treeform::penn::parse("((S\n  (NP (NN rain))))")?;
//! assert_eq!(treeform::penn::to_string(&tree), "( (S (NP (NN rain))))");
//! # Ok::<(), treeform::corpus::Error>(())
//! ```

mod indent;
mod outline;
mod read;
mod stretch;
mod traits;
mod words;
mod write;

pub use indent::write_indented;
pub(crate) use read::has_filler;
pub use read::{Reader, cut};
pub(crate) use words::bracket_in_word;
pub use words::{
    BACKSLASH_ESCAPES, escape, excerpt, is_empty_element, is_wrapper, plain_text, sentence_root, unescape,
    without_debris, word_nodes, words,
};
pub(crate) use write::write_marked;
pub use write::{to_string, write};

use crate::corpus::{Chunk, Corpus, Error, Kind, Location};
pub use crate::tree::MAX_DEPTH;
use crate::tree::Tree;

/// Reads a text that holds exactly one tree.
pub fn parse(text: &str) -> Result<Tree, Error> {
    let chunk = Chunk::new("<text>", text);
    let mut reader = Reader::new(&chunk);
    let tree = reader.next().ok_or_else(|| Location::file("<text>").error("expected a tree"))??;
    match reader.next().transpose()? {
        Some(_) => Err(reader.location().error("expected one tree, but another starts here")),
        None => Ok(tree),
    }
}

/// Runs `work` on each chunk's trees in parallel and gives the results to `sink` in input order.
pub fn map_chunks<T: Send, E>(
    corpus: &Corpus,
    work: impl Fn(&mut Reader) -> T + Sync,
    sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
) -> Result<(), E> {
    corpus.clone().with_kinds(&[Kind::Trees]).map_chunks(read::cut, |chunk| work(&mut Reader::new(&chunk)), sink)
}

/// Runs `work` on each tree in parallel and gives the results, and the errors, to `sink` in input order.
pub fn map_trees<T: Send, E>(
    corpus: &Corpus,
    work: impl Fn(&mut Tree, Location) -> T + Sync,
    mut sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let work_on_chunk = |reader: &mut Reader| {
        let mut results = Vec::new();
        while let Some(read) = reader.advance() {
            results.push(read.map(|()| {
                let location = reader.location();
                work(reader.tree(), location)
            }));
        }
        results
    };
    map_chunks(corpus, work_on_chunk, |results| match results {
        Ok(results) => results.into_iter().try_for_each(&mut sink),
        Err(error) => sink(Err(error)),
    })
}

/// Every tree of a corpus, and every error, in order.
pub fn read_all(corpus: &Corpus) -> Vec<Result<Tree, Error>> {
    let mut trees = Vec::new();
    let keep = |tree| {
        trees.push(tree);
        Ok::<_, std::convert::Infallible>(())
    };
    let Ok(()) = map_trees(corpus, |tree, _| tree.clone(), keep);
    trees
}
