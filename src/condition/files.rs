//! Folders of annotated documents.

use std::convert::identity;

use super::{Document, Types};
use crate::brat;
use crate::corpus::{Corpus, Error};

/// What a corpus of brat files holds.
pub struct Collection<T = Document> {
    pub documents: Vec<T>,
    /// Files and lines that are malformed.
    pub errors: Vec<Error>,
    /// Links that are well formed but do not join an event to a condition.
    pub faults: Vec<Error>,
}

impl Collection {
    pub fn read(corpus: &Corpus, types: &Types) -> Self {
        Self::map(corpus, types, identity)
    }
}

impl<T: Send> Collection<T> {
    /// Keeps only what `work` makes of each document.
    pub fn map(corpus: &Corpus, types: &Types, work: impl Fn(Document) -> T + Sync) -> Self {
        let (read, errors) = brat::map_documents(corpus, |brat| {
            let (document, faults) = Document::read(brat, types);
            (work(document), faults)
        });
        let (documents, faults): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        Self { documents, errors, faults: faults.concat() }
    }
}
