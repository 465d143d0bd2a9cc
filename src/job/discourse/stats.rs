//! Counting one treebank, or several side by side.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Documents;
use crate::corpus::Location;
use crate::discourse::{self, Document, Identity, Mapping, Scheme, Stats, Tally};
use crate::draw;
use crate::job::{Remarks, Result};
use crate::table::{row, table};

#[derive(Clone, Debug, Serialize)]
pub struct Column {
    pub name: String,
    #[serde(flatten)]
    pub stats: Stats,
    /// The parts of a total.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub corpora: Vec<Column>,
}

/// The total of some named corpora, and if there are several the counts of each. A document counts once, however many
/// formats hold it. Relations are first mapped to the `target`, from the `scheme` or the one that is recognised.
pub fn stats(
    corpora: Vec<(String, Documents)>,
    scheme: Option<&Scheme>,
    target: Option<&Scheme>,
    remarks: &Remarks,
) -> Result<Column> {
    let count = |mut document: Document| {
        let (identity, mut tally) = (Identity::of(&document), Tally::default());
        let target = target.filter(|_| document.arcs().next().is_some());
        let mapping = target.map(|target| Mapping::for_documents([&document], scheme, target)).transpose();
        if let Ok(Some(mapping)) = &mapping {
            mapping.convert(&mut document);
        }
        tally.add(&document);
        ((identity, tally), mapping.map_err(|error| Location::file(&*document.file).error(error)).err())
    };
    let total = |documents: &[(Identity, Tally)]| documents.iter().map(|(_, tally)| tally).sum::<Tally>().stats();
    let (are_apart, mut all, mut columns) = (corpora.len() > 1, Vec::new(), Vec::new());
    for (name, documents) in corpora {
        let (mut tallies, errors): (Vec<_>, Vec<_>) = documents.map(remarks, count)?.into_iter().unzip();
        remarks.faults(errors.into_iter().flatten())?;
        discourse::keep_distinct_trees(&mut tallies).iter().for_each(|remark| remarks.note(remark));
        columns.extend(are_apart.then(|| Column { name, stats: total(&tallies), corpora: Vec::new() }));
        all.append(&mut tallies);
    }
    if let n_copies @ 1.. = discourse::remove_copies(&mut all) {
        remarks.note(format_args!("left out of the total because another column has them: {n_copies}"));
    }
    Ok(Column { name: "all".to_owned(), stats: total(&all), corpora: columns })
}

impl Column {
    /// The relations and the distances of each corpus, in SVG.
    pub fn chart(&self) -> String {
        let shown = if self.corpora.is_empty() { std::slice::from_ref(self) } else { &self.corpora };
        draw::discourse::chart(&Vec::from_iter(shown.iter().map(Self::named)))
    }

    fn named(&self) -> (&str, &Stats) {
        (&self.name, &self.stats)
    }
}

impl Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&table(1, rows(&Vec::from_iter(self.corpora.iter().chain([self]).map(Self::named)))))
    }
}

fn rows(columns: &[(&str, &Stats)]) -> Vec<Vec<String>> {
    let corpora: Vec<&Stats> = columns.iter().map(|&(_, stats)| stats).collect();
    let count = |name, get: fn(&Stats) -> usize| row(name, corpora.iter().map(|stats| get(stats)));
    let mean = |name, get: fn(&Stats) -> Option<f64>| {
        row(name, corpora.iter().map(|stats| get(stats).map_or("-".to_owned(), |mean| format!("{mean:.3}"))))
    };
    let mut rows = vec![
        row("", columns.iter().map(|(name, _)| name)),
        count("documents", |stats| stats.documents),
        count("units", |stats| stats.edus),
        mean("units per document", |stats| stats.edus_per_document),
        mean("distance", |stats| stats.mean_distance),
        mean("  without root arcs", |stats| stats.mean_distance_without_root),
        mean("  mean of documents", |stats| stats.mean_document_distance),
        mean("root position", |stats| stats.mean_root_position),
        mean("depth", |stats| stats.mean_depth),
        count("  greatest", |stats| stats.max_depth),
        count("crossing pairs of arcs", |stats| stats.crossing_pairs),
        count("  in documents", |stats| stats.documents_with_crossings),
        count("secondary edges", |stats| stats.secondary_edges),
        Vec::new(),
    ];
    let shares = discourse::relation_table(&corpora).into_iter();
    rows.extend(shares.map(|(relation, shares)| row(relation, shares.iter().map(|share| format!("{share:.1}%")))));
    rows
}
