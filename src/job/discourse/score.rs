//! Scoring discourse trees or segmentations, and ranking annotators.

use anyhow::{Context, anyhow, ensure};
use serde::Serialize;

use super::{Documents, place, print};
use crate::discourse::score::{self, Agreement, Annotator, Baseline, Dispute, Pairing, Report};
use crate::discourse::{Document, Scheme, without_copies};
use crate::job::{Remarks, Result};

/// What is held against the reference.
pub enum Opponent {
    /// Each with its name. They are paired with the reference's documents by name, and several are ranked.
    Systems(Vec<(String, Documents)>),
    Baseline(Baseline),
    /// The reference's own documents whose names agree up to this mark.
    Versions(String),
}

/// Which relations are compared.
#[derive(Clone, Copy, Default)]
pub enum Relabelling<'a> {
    #[default]
    AsGiven,
    /// The scheme's coarse classes.
    Coarse,
    To(&'a Scheme),
}

#[derive(Clone, Copy, Default)]
pub struct Scoring<'a> {
    /// The input's scheme, if it is not to be recognised from the labels.
    pub scheme: Option<&'a Scheme>,
    pub relabelling: Relabelling<'a>,
    /// Whether one system's report lists the units that it analyses differently. A ranking always does.
    pub lists_disagreements: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Scores<'a> {
    One {
        /// Which relation names were compared.
        labels: &'a str,
        #[serde(flatten)]
        report: Box<Report>,
        #[serde(skip_serializing_if = "Option::is_none")]
        disagreements: Option<Vec<Dispute<'a>>>,
    },
    Ranking {
        labels: &'a str,
        #[serde(flatten)]
        agreement: Agreement<'a>,
    },
}

impl Scores<'_> {
    /// `with_relations` adds the scores of each relation and the confusion table.
    pub fn to_text(&self, with_relations: bool) -> String {
        match self {
            Self::Ranking { labels, agreement } => print::agreement(agreement, labels, with_relations),
            Self::One { labels, report, disagreements } => {
                let relations = if with_relations { print::relations(report) } else { String::new() };
                print::report(report, labels)
                    + &relations
                    + &print::disputes(disagreements.as_deref().unwrap_or_default())
            }
        }
    }
}

impl Scoring<'_> {
    /// Lends the scores to `show`, since they quote the documents.
    pub fn run<T>(
        &self,
        (gold_name, gold): (String, Documents),
        mut opponent: Opponent,
        remarks: &Remarks,
        show: impl FnOnce(Scores) -> Result<T>,
    ) -> Result<T> {
        let (mut names, mut sets) = (vec![gold_name], vec![without_copies(gold.read(remarks)?)]);
        if let Opponent::Systems(systems) = &mut opponent {
            for (name, documents) in systems.drain(..) {
                names.push(name);
                sets.push(without_copies(documents.read(remarks)?));
            }
        }
        let labels = &self.relabel(&mut sets, remarks)?;
        if let Opponent::Baseline(baseline) = opponent {
            sets.push(baseline.analyse(&sets[0]));
        }
        names.resize(2.max(sets.len()), "the other".to_owned());
        let pairings: Vec<(&[Document], Pairing)> = match &opponent {
            Opponent::Versions(mark) => vec![(&sets[0], score::pair_versions(&sets[0], mark))],
            _ => sets[1..].iter().map(|test| (&test[..], score::pair(&sets[0], test))).collect(),
        };
        let mut annotators = Vec::new();
        for (name, (documents, pairing)) in names[1..].iter().zip(pairings) {
            report_unpaired(name, &pairing, sets.len() > 2, remarks)?;
            annotators.push(Annotator { name, documents, comparisons: pairing.comparisons });
        }
        ensure!(annotators.iter().any(|one| !one.comparisons.is_empty()), "there is no pair of documents to score");
        show(match &annotators[..] {
            [one] => {
                let disagreements = self.lists_disagreements.then(|| score::disputes(&annotators));
                Scores::One { labels, report: Report::of(&one.comparisons).into(), disagreements }
            }
            _ => Scores::Ranking { labels, agreement: Agreement::of(&names[0], &annotators) },
        })
    }

    /// Maps the relations if asked to, and names the result.
    fn relabel(&self, sets: &mut [Vec<Document>], remarks: &Remarks) -> Result<String> {
        if self.scheme.is_some() {
            sets.iter_mut().flatten().for_each(|document| document.infer_nuclearity(self.scheme));
        }
        let no_classes =
            || format!("these labels have no built-in coarse classes; use {}", remarks.style().option("relabel"));
        let target = match self.relabelling {
            Relabelling::AsGiven => return Ok("as given".to_owned()),
            Relabelling::To(target) => target,
            Relabelling::Coarse => {
                self.scheme.or_else(|| Scheme::recognize(&sets[0])).and_then(Scheme::coarse).with_context(no_classes)?
            }
        };
        score::relabel(sets, self.scheme, target)?;
        Ok(target.name.clone())
    }
}

/// A system must analyse every document. Annotators may each have done a part.
fn report_unpaired(name: &str, pairing: &Pairing, is_annotator: bool, remarks: &Remarks) -> Result<()> {
    remarks.faults(pairing.errors.iter().cloned())?;
    let missing =
        |gold: &&Document| anyhow!("{}: not scored, since {name} has no such document", place(&gold.file, &gold.name));
    match pairing.only_gold.len() {
        n_missing @ 1.. if is_annotator => {
            remarks.note(format_args!("{name} lacks {n_missing} of the reference's documents"))
        }
        _ => remarks.faults(pairing.only_gold.iter().map(missing))?,
    }
    if !pairing.only_test.is_empty() {
        remarks.note(format_args!("the reference lacks {} of the documents in {name}", pairing.only_test.len()));
    }
    Ok(())
}
