//! The checks over a whole treebank.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{Documents, place};
use crate::discourse::{Problem, Scheme, Survey};
use crate::job::{Remarks, Result};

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
    let documents = documents.read(remarks)?;
    let Survey { faults, n_faulty, n_irregular, n_without_scheme } = Survey::of(&documents, scheme, is_strict);
    let faults =
        faults.into_iter().map(|(of, problem)| Fault { file: of.file.clone(), document: of.name.clone(), problem });
    Ok(Check {
        documents: documents.len(),
        faulty_documents: n_faulty,
        faults: faults.collect(),
        n_irregular,
        n_without_scheme,
    })
}

impl Check {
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
