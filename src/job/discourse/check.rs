//! The checks over a whole treebank.

use std::convert::identity;
use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use super::{Documents, place};
use crate::discourse::{Document, Problem, Scheme, Survey, map_documents};
use crate::job::{Remarks, Result};

/// A large folder's scheme is recognised from runs of at least so many documents, so that it need not be held whole.
const N_TOGETHER: usize = 100;

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub file: String,
    pub document: String,
    #[serde(flatten)]
    pub problem: Problem,
}

/// Its text lists the faults.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Check {
    pub documents: usize,
    pub faulty_documents: usize,
    pub faults: Vec<Fault>,
    /// The documents with problems that were not counted as faults.
    #[serde(skip)]
    pub n_irregular: usize,
    /// The documents whose labels went unchecked.
    #[serde(skip)]
    pub n_without_scheme: usize,
}

/// Without a `scheme`, each folder's own is recognised. If `is_strict`, every problem is a fault.
pub fn check(documents: Documents, scheme: Option<&Scheme>, is_strict: bool, remarks: &Remarks) -> Result<Check> {
    let (mut report, mut waiting) = (Check::default(), Vec::new());
    let mut take = |document: Document| {
        waiting.push(document);
        if waiting.len() == 2 * N_TOGETHER {
            // The last folder's documents wait for their neighbours, unless they are all there is.
            let folder = |index: usize| Path::new(&waiting[index].file).parent();
            let last_start = (1..waiting.len()).rfind(|&index| folder(index) != folder(index - 1));
            let n_done = last_start.unwrap_or(N_TOGETHER);
            report.add(&Vec::from_iter(waiting.drain(..n_done)), scheme, is_strict);
        }
    };
    match documents {
        Documents::Held(documents) => documents.into_iter().for_each(take),
        Documents::Files(corpus) => map_documents(&corpus, identity, |document| {
            remarks.ok(document).map(|read| read.into_iter().for_each(&mut take))
        })?,
    }
    report.add(&waiting, scheme, is_strict);
    Ok(report)
}

impl Check {
    fn add(&mut self, documents: &[Document], scheme: Option<&Scheme>, is_strict: bool) {
        let Survey { faults, n_faulty, n_irregular, n_without_scheme } = Survey::of(documents, scheme, is_strict);
        let record =
            |(of, problem): (&Document, _)| Fault { file: of.file.clone(), document: of.name.clone(), problem };
        self.faults.extend(faults.into_iter().map(record));
        self.documents += documents.len();
        self.faulty_documents += n_faulty;
        self.n_irregular += n_irregular;
        self.n_without_scheme += n_without_scheme;
    }

    /// Says what was not counted, after the totals if they are wanted.
    pub fn summarise(&self, with_totals: bool, remarks: &Remarks) {
        let Self { documents, faulty_documents, n_irregular, n_without_scheme, .. } = *self;
        let (strict, scheme) = (remarks.style().switch("strict"), remarks.style().option("scheme"));
        if with_totals {
            remarks.comment(format_args!("documents: {documents}, with faults: {faulty_documents}"));
        }
        if n_irregular > 0 {
            remarks.note(format_args!("with irregularities such as crossing arcs: {n_irregular}; {strict} lists them"));
        }
        if n_without_scheme > 0 {
            remarks.note(format_args!(
                "in no known scheme, so that labels went unchecked: {n_without_scheme}; see {scheme}"
            ));
        }
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.faults.iter().try_for_each(|Fault { file, document, problem }| {
            writeln!(f, "{}: unit {}: {}", place(file, document), problem.unit, problem.message)
        })
    }
}
