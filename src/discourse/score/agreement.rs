//! Several annotators: how near each is to a reference and to the others, and where they differ.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Comparison, Report, pair};
use crate::discourse::Document;

pub struct Annotator<'a> {
    pub name: &'a str,
    pub documents: &'a [Document],
    /// Against the reference.
    pub comparisons: Vec<Comparison<'a>>,
}

/// The scores of `test` against `gold`, on the documents that both have.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing<'a> {
    pub gold: &'a str,
    pub test: &'a str,
    #[serde(flatten)]
    pub report: Report,
}

/// A unit of the reference that someone analyses differently.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dispute<'a> {
    pub file: &'a str,
    pub document: &'a str,
    pub unit: usize,
    pub text: &'a str,
    /// As `head relation`.
    pub reference: String,
    /// The analyses that differ, by annotator, in each one's own numbering.
    pub others: BTreeMap<&'a str, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Agreement<'a> {
    /// By LAS against the reference, best first.
    pub ranking: Vec<Standing<'a>>,
    pub pairs: Vec<Standing<'a>>,
    pub disagreements: Vec<Dispute<'a>>,
}

impl<'a> Agreement<'a> {
    pub fn of(reference: &'a str, annotators: &[Annotator<'a>]) -> Self {
        let standing = |gold, test, comparisons: &[Comparison]| {
            (!comparisons.is_empty()).then(|| Standing { gold, test, report: Report::of(comparisons) })
        };
        let mut ranking: Vec<_> =
            annotators.iter().filter_map(|one| standing(reference, one.name, &one.comparisons)).collect();
        let merit = |Standing { report, .. }: &Standing| {
            report.trees.as_ref().map_or(report.segmentation.f1, |trees| trees.las)
        };
        ranking.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let pairs = annotators
            .iter()
            .enumerate()
            .flat_map(|(at, one)| annotators[at + 1..].iter().map(move |other| (one, other)));
        let pairs = pairs.filter_map(|(one, other)| {
            standing(one.name, other.name, &pair(one.documents, other.documents).comparisons)
        });
        Self { ranking, pairs: pairs.collect(), disagreements: disputes(annotators) }
    }
}

/// In the order of the reference's files and units.
pub fn disputes<'a>(annotators: &[Annotator<'a>]) -> Vec<Dispute<'a>> {
    let mut disputes = BTreeMap::new();
    for (name, Comparison { gold, test, .. }) in
        annotators.iter().flat_map(|one| one.comparisons.iter().map(|it| (one.name, it)))
    {
        let document: &'a Document = gold.document;
        let both_have_arcs = !gold.links.is_empty() && !test.links.is_empty();
        for unit in document.ids() {
            let span = gold.span(unit);
            let other = match test.unit_at(span) {
                Some(other) if both_have_arcs && gold.links_of(span) != test.links_of(span) => {
                    analysis(test.scored(), other)
                }
                Some(_) => continue,
                None => "segmented differently".to_owned(),
            };
            let (file, text, reference) =
                (&document.file[..], &document.unit(unit).text, analysis(gold.scored(), unit));
            let dispute = Dispute { file, document: &document.name, unit, text, reference, others: BTreeMap::new() };
            disputes.entry((file, dispute.document, unit)).or_insert(dispute).others.insert(name, other);
        }
    }
    disputes.into_values().collect()
}

fn analysis(document: &Document, unit: usize) -> String {
    let arcs = document.arcs_into(unit).into_iter().filter(|arc| !arc.is_secondary);
    let arcs: Vec<String> = arcs.map(|arc| format!("{} {}", arc.head, arc.relation)).collect();
    if arcs.is_empty() { "unattached".to_owned() } else { arcs.join(", ") }
}
