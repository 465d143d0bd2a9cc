//! The checks over a whole treebank.

use std::borrow::Cow;
use std::path::Path;

use rayon::prelude::*;

use super::{Document, Problem, Scheme, check, schemes_of};

#[derive(Debug, Default)]
pub struct Survey<'a> {
    pub faults: Vec<(&'a Document, Problem)>,
    pub n_faulty: usize,
    /// The documents with problems that were not counted as faults.
    pub n_irregular: usize,
    /// The documents whose labels went unchecked.
    pub n_without_scheme: usize,
}

impl<'a> Survey<'a> {
    /// Without a `scheme`, each folder's own is recognised. If `is_strict`, every problem is a fault.
    pub fn of(documents: &'a [Document], scheme: Option<&Scheme>, is_strict: bool) -> Self {
        let mut survey = Self::default();
        for folder in documents.chunk_by(|a, b| Path::new(&a.file).parent() == Path::new(&b.file).parent()) {
            let inspect = |(document, own): (_, Option<Cow<Scheme>>)| {
                let scheme = scheme.or(own.as_deref());
                (document, scheme.is_some(), check(document, scheme))
            };
            let inspected: Vec<_> = folder.par_iter().zip(schemes_of(folder)).map(inspect).collect();
            for (document, has_scheme, problems) in inspected {
                let (faults, others): (Vec<_>, Vec<_>) =
                    problems.into_iter().partition(|problem| is_strict || problem.rule.is_fault());
                survey.n_faulty += usize::from(!faults.is_empty());
                survey.n_irregular += usize::from(!others.is_empty());
                survey.n_without_scheme += usize::from(!has_scheme && document.arcs().next().is_some());
                survey.faults.extend(faults.into_iter().map(|problem| (document, problem)));
            }
        }
        survey
    }
}
