//! Converting Penn trees to derivations, and type-checking derivations.

use std::fmt::{self, Display, Write};

use serde::{Serialize, Serializer};

use super::{Remarks, Result, Trees};
use crate::corpus::Location;
use crate::gcg::{Dialect, Grammar, Summary};
use crate::penn;
use crate::tree::Tree;

/// Gives `sink` each tree's derivation on one line. That of a tree that has no words, or fails, is empty. If it
/// `explains`, each change that the script makes is a comment.
pub fn convert(
    trees: &impl Trees,
    grammar: &Grammar,
    dialect: Dialect,
    explains: bool,
    remarks: &Remarks,
    mut sink: impl FnMut(&str) -> Result<()>,
) -> Result<Summary> {
    let convert = |tree: &Tree, location: &Location| {
        let (mut explanation, mut summary) = (String::new(), Summary::default());
        let conversion = match explains {
            true => grammar.explain(tree, |change| _ = writeln!(explanation, "{change}")),
            false => grammar.convert(tree),
        }?;
        summary.add(conversion.as_ref(), || location.clone());
        let written = conversion.map(|conversion| grammar.written(tree, conversion, dialect)).transpose()?;
        let line = written.as_ref().map(penn::to_string);
        Ok((line.unwrap_or_default(), explanation, summary))
    };
    let mut total = Summary::default();
    let deliver = |converted: Option<(String, String, Summary)>| {
        let (line, explanation, summary) = converted.unwrap_or_default();
        explanation.lines().for_each(|change| remarks.comment(change));
        total.merge(summary);
        sink(&line)
    };
    match trees.as_corpus() {
        Some(corpus) => grammar.screen(corpus).map(remarks, convert, deliver),
        None => trees.map(remarks, convert, deliver),
    }?;
    Ok(total)
}

/// A node that follows from no rule.
#[derive(Clone, Debug, Serialize)]
pub struct TypeFault {
    #[serde(flatten)]
    pub location: Location,
    /// Of its derivation, from 0.
    pub index: usize,
    pub message: String,
}

impl Display for TypeFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.message)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Check {
    pub derivations: usize,
    pub ill_typed: usize,
    #[serde(serialize_with = "as_lines")]
    pub faults: Vec<TypeFault>,
}

fn as_lines<S: Serializer>(faults: &[TypeFault], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(faults.iter().map(TypeFault::to_string))
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.faults.iter().try_for_each(|fault| writeln!(f, "{fault}"))?;
        writeln!(f, "{} checked, {} ill-typed", self.derivations, self.ill_typed)
    }
}

/// The report has the faults that `sink` gives back. One that prints them keeps the memory bounded.
pub fn check(
    derivations: &impl Trees,
    grammar: &Grammar,
    remarks: &Remarks,
    mut sink: impl FnMut(TypeFault) -> Result<Option<TypeFault>>,
) -> Result<Check> {
    let (mut report, mut indices) = (Check::default(), 0..);
    let check = |tree: &Tree, location: &Location| Ok((grammar.faults(tree), location.clone()));
    derivations.map(remarks, check, |checked| {
        let Some((index, (faults, location))) = indices.next().zip(checked) else { return Ok(()) };
        report.derivations += 1;
        report.ill_typed += usize::from(!faults.is_empty());
        for fault in faults {
            report.faults.extend(sink(TypeFault { location: location.clone(), index, message: fault.message })?);
        }
        Ok(())
    })?;
    Ok(report)
}
