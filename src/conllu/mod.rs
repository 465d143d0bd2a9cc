//! CoNLL-U, read and written without loss: comments, multiword ranges, empty nodes, MISC and any further columns.
//!
//! A [`Sentence`] borrows its text, so reading copies nothing. It is written with [`Display`](std::fmt::Display).
//!
//! ```
//! use treeform::{conllu, corpus::Chunk};
//!
//! let text = "# text = Rain\n1\tRain\train\tNOUN\tNN\tNumber=Sing\t0\troot\t_\t_\n\n";
//! let chunk = Chunk::new("rain.conllu", text);
//! let sentence = conllu::Reader::new(&chunk).next().unwrap()?;
//! assert_eq!(sentence.tokens[0].feature("Number"), Some("Sing"));
//! assert_eq!(sentence.to_string(), text);
//! # Ok::<(), treeform::corpus::Error>(())
//! ```

mod analysis;
mod read;
mod sentence;

pub(crate) use analysis::with_id;
pub use analysis::{Analysis, Joint, ROOT, UNSPECIFIED, Word};
pub use read::Reader;
pub use sentence::{Id, Sentence, Token};

use crate::corpus::{Corpus, Error, Kind, Location, after_blank_line};

/// Runs `work` on each sentence in parallel and gives the results, and the errors, to `sink` in input order.
pub fn map_sentences<T: Send, E>(
    corpus: &Corpus,
    work: impl Fn(&Sentence, Location) -> T + Sync,
    mut sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let work_on_chunk = |chunk| {
        let mut reader = Reader::new(&chunk);
        std::iter::from_fn(|| Some(reader.next()?.map(|sentence| work(&sentence, reader.location()))))
            .collect::<Vec<_>>()
    };
    corpus.clone().with_kinds(&[Kind::Conllu]).map_chunks(after_blank_line, work_on_chunk, |results| match results {
        Ok(results) => results.into_iter().try_for_each(&mut sink),
        Err(error) => sink(Err(error)),
    })
}
