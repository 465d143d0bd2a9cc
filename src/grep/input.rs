//! What is searched: bracketed trees, and discourse files as trees.

use crate::corpus::{Chunk, Corpus, Cut, Error, Kind, has_extension, map_in_order, whole_file};
use crate::{discourse, penn};

/// A chunk as brackets, and the errors that kept parts of it out.
pub struct Brackets {
    pub chunk: Chunk,
    /// Whether the brackets were made from discourse files, so that their lines are not the file's.
    pub is_made: bool,
    pub errors: Vec<Error>,
}

fn holds_trees(name: &str, head: &str) -> bool {
    Kind::of(name, head).is_among(&[Kind::Trees])
}

/// CoNLL-U is mostly syntax, so it counts as discourse only on request.
fn holds_discourse(name: &str, head: &str) -> bool {
    !matches!(Kind::of(name, head), Kind::Trees | Kind::Conllu) && discourse::holds_documents(name, head)
}

/// Runs `work` on each chunk in parallel, and gives the results to `sink` in order. A corpus such as GUM has both
/// kinds of file, so folders give their discourse files only if they have no trees, or `as_discourse`.
pub fn map_brackets<T: Send, E>(
    corpus: &Corpus,
    as_discourse: bool,
    work: impl Fn(Brackets) -> T + Sync,
    sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let folders =
        corpus.paths().iter().filter(|path| path.is_dir() || has_extension(&path.to_string_lossy(), &["zip"]));
    let has = |filter| Corpus::new(folders.clone()).with_filter(filter).head().is_some();
    let filter = match as_discourse {
        true => discourse::holds_documents,
        false if !has(holds_trees as _) && has(holds_discourse as _) => holds_discourse,
        false => holds_trees,
    };
    let cuts = |kind| -> Cut {
        let is_whole = as_discourse || matches!(kind, Kind::Discourse | Kind::Json | Kind::Markup | Kind::Table);
        if is_whole { whole_file } else { penn::cut }
    };
    map_in_order(
        |send| corpus.clone().with_filter(filter).for_each_chunk(cuts, send),
        |chunk: Result<Chunk, Error>| Ok(work(brackets(chunk?, as_discourse))),
        sink,
    )
}

fn brackets(chunk: Chunk, as_discourse: bool) -> Brackets {
    let made = |text: &str, errors| Brackets { chunk: Chunk::new(chunk.name(), text), is_made: true, errors };
    let refusal = chunk.expect(&[Kind::Trees]).err();
    if refusal.is_none() && !as_discourse {
        return Brackets { chunk, is_made: false, errors: Vec::new() };
    }
    if chunk.is_lead_in() || !chunk.starts_file() {
        return made("", Vec::new());
    }
    if !as_discourse && !holds_discourse(chunk.name(), chunk.lossy_text()) {
        return made("", Vec::from_iter(refusal));
    }
    let (mut text, mut errors) = (String::new(), Vec::new());
    for document in discourse::read(&chunk) {
        match document {
            Ok(document) => text.extend([&document.to_brackets(), "\n"]),
            Err(error) => errors.push(error),
        }
    }
    made(&text, errors)
}
