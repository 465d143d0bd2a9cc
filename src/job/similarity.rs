//! Comparing documents by their discourse trees.

use std::fmt::{self, Display};

use anyhow::ensure;

use super::discourse::Documents;
use super::kernel::{self, Shared};
use super::{Remarks, Result};
use crate::discourse::{self, Identity};
use crate::kernel::{Format, Kernel};
use crate::similarity::{Document, Finding, GroupTest, Settings, Study, View};
use crate::table::table;

/// Beyond this many documents a matrix is too wide for the report.
const MAX_PRINTED: usize = 16;

/// The documents to compare, each once however many formats hold it. Their nodes are units, or sentences.
pub fn read(documents: Documents, by_sentence: bool, remarks: &Remarks) -> Result<Vec<Document>> {
    let mut documents =
        documents.map(remarks, |document| (Identity::of(&document), Document::new(&document, by_sentence)))?;
    discourse::keep_distinct_trees(&mut documents).iter().for_each(|remark| remarks.note(remark));
    remarks.all_ok(documents.into_iter().map(|(_, document)| document))
}

pub fn study(documents: &[Document], settings: &Settings, remarks: &Remarks) -> Result<Study> {
    ensure!(documents.len() >= 2, "expected at least two documents, found {}", documents.len());
    let study = Study::new(documents, settings)?;
    for Document { name, .. } in documents.iter().filter(|document| !document.has_structure()) {
        remarks.note(format_args!("{name} has no relation within a paragraph, and so no structure to compare"));
    }
    let n_uncut = documents.iter().filter(|document| document.paragraphs.len() == 1).count();
    if (1..documents.len()).contains(&n_uncut) {
        remarks.note(format_args!("documents with no paragraph boundary, each compared as one tree: {n_uncut}"));
    }
    if settings.grouping.is_some() {
        let ungrouped: Vec<_> = study.documents.iter().filter(|document| document.group.is_none()).collect();
        if let Some(Finding { name, .. }) = ungrouped.first() {
            remarks
                .note(format_args!("documents in no group, left out of the test: {}, such as {name}", ungrouped.len()));
        }
        if study.relations.group_test.is_none() {
            remarks.report("the test needs at least two groups, and one with at least two documents");
        }
    }
    Ok(study)
}

/// The shared fragments that weigh most for two documents.
pub fn explain(documents: &[Document], kernel: &Kernel, view: View, limit: usize) -> Result<Vec<Shared>> {
    ensure!(documents.len() == 2, "an explanation takes two documents, not {}", documents.len());
    kernel::explain(&view.gram(kernel, documents)?, (0, 1), limit)
}

/// One of a study's matrices as tab-separated rows.
pub fn matrix(study: &Study, view: View) -> Vec<u8> {
    Format::Tsv.rows(&Vec::from_iter(study.view(view).matrix.iter().map(Vec::as_slice).enumerate()), |_| "")
}

impl Display for Study {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names = self.short_names();
        let header =
            ["document", "paragraphs", "relations", "z", "shape", "z", "unusual in"].map(String::from).to_vec();
        let row = |(at, document): (usize, &Finding)| {
            let mut row = vec![names[at].to_owned(), document.profile.paragraphs.to_string()];
            for view in [&self.relations, &self.shape] {
                row.extend([number(view.means[at]), format!("{:.1}", view.z_scores[at])]);
            }
            row.extend(document.unusual_in.map(|view| view_name(view).to_owned()));
            row
        };
        write_table(out, "Mean similarity to the other documents", header, self.documents.iter().enumerate().map(row))?;

        for view in [View::Relations, View::Shape] {
            let comparison = self.view(view);
            if names.len() <= MAX_PRINTED {
                let header = std::iter::once(String::new()).chain((1..=names.len()).map(|at| at.to_string())).collect();
                let rows = comparison.matrix.iter().enumerate().map(|(at, values)| {
                    std::iter::once(format!("{} {}", at + 1, names[at]))
                        .chain(values.iter().copied().map(number))
                        .collect()
                });
                write_table(out, &format!("\nSimilarity in {}", view_name(view)), header, rows)?;
            }
            if let Some(GroupTest { within, between, p_value, permutations, groups }) = &comparison.group_test {
                let (name, within, between) = (view_name(view), number(*within), number(*between));
                let title = format!(
                    "\nGroups in {name}: {within} within, {between} between, p = {} by {permutations} permutations",
                    number(*p_value)
                );
                let rows = groups.iter().map(|it| {
                    vec![
                        it.name.clone(),
                        it.documents.to_string(),
                        it.within.map_or("-".into(), number),
                        number(it.between),
                    ]
                });
                write_table(out, &title, ["group", "documents", "within", "between"].map(String::from).to_vec(), rows)?;
            }
        }

        let corpus = &self.corpus;
        for (name, Finding { unusual_in, profile, .. }) in names.iter().zip(&self.documents) {
            let Some(view) = unusual_in else { continue };
            let shape = [
                ("units per paragraph", profile.units_per_paragraph, corpus.units_per_paragraph),
                ("depth", profile.depth, corpus.depth),
                ("branching %", profile.branching, corpus.branching),
            ];
            let shares = profile
                .departures(corpus)
                .into_iter()
                .take(3)
                .map(|(relation, own, usual)| (format!("{relation} %"), own, usual));
            let rows = shape.into_iter().map(|(measure, own, usual)| (measure.to_owned(), own, usual)).chain(shares);
            let rows = rows.map(|(measure, own, usual)| vec![measure, format!("{own:.1}"), format!("{usual:.1}")]);
            let title = format!("\n{name} is unusual in its {}", view_name(*view));
            write_table(out, &title, ["", "here", "corpus"].map(String::from).to_vec(), rows)?;
        }
        Ok(())
    }
}

fn view_name(view: View) -> &'static str {
    if view == View::Shape { "shape" } else { "relations" }
}

fn number(value: f64) -> String {
    if value == 0.0 || (1e-4..1e6).contains(&value) { format!("{value:.4}") } else { format!("{value:.2e}") }
}

fn write_table(
    out: &mut fmt::Formatter,
    title: &str,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    write!(out, "{title}\n{}", table(1, std::iter::once(header).chain(rows)))
}
