//! Folders of annotated documents.

use rayon::prelude::*;

use super::{Document, Types};
use crate::brat;
use crate::corpus::{Corpus, Error};

/// What a corpus of brat files holds.
pub struct Collection {
    pub documents: Vec<Document>,
    /// Files and lines that are malformed.
    pub errors: Vec<Error>,
    /// Links that are well formed but do not join an event to a condition.
    pub faults: Vec<Error>,
}

impl Collection {
    pub fn read(corpus: &Corpus, types: &Types) -> Self {
        let (documents, errors) = brat::read_all(corpus);
        let (documents, faults): (Vec<_>, Vec<_>) =
            documents.into_par_iter().map(|brat| Document::read(brat, types)).unzip();
        Self { documents, errors, faults: faults.concat() }
    }
}
