//! Dividing parsed sentences by a written guideline, and holding an annotation against it.

use std::fmt::{self, Display};

use super::Documents;
use crate::discourse_parser::{self, Difference, Division, Guideline};
use crate::job::{Remarks, Result, Trees, json_line};

/// Gives `sink` each sentence's units, one a line after the rule that starts it, or the sentence as a line of JSON.
pub fn divide(
    trees: &impl Trees,
    guideline: &Guideline,
    as_json: bool,
    remarks: &Remarks,
    mut sink: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let lines = |division: Division| division.units().map(|(text, rule)| format!("{rule}\t{text}\n")).collect();
    trees.map(
        remarks,
        |tree, _| Ok(guideline.divide(tree)?),
        |division| sink(&if as_json { json_line(&division) } else { division.map_or("\n".to_owned(), lines) }),
    )
}

/// Where an annotation of the same sentences departs from the guideline.
pub fn review(
    trees: &impl Trees,
    guideline: &Guideline,
    annotation: Documents,
    remarks: &Remarks,
) -> Result<Vec<Difference>> {
    let mut sentences = Vec::new();
    let keep = |division| {
        sentences.extend(division);
        Ok(())
    };
    trees.map(remarks, |tree, _| Ok(guideline.divide(tree)?), keep)?;
    Ok(discourse_parser::review(&annotation.read(remarks)?, &sentences)?)
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { document, unit, is_missing, rule, context } = self;
        let advice = if *is_missing && rule.is_some() { "split" } else { "join" };
        writeln!(f, "{document}: unit {unit}: {advice} ({}): {context}", rule.as_deref().unwrap_or("no rule"))
    }
}
