//! Agreement and progress over all the folder's documents that were annotated more than once.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::discourse::Third;
use super::place::{annotators, is_adjudicated, without_annotator};
use crate::condition;
use crate::corpus::name_key;
use crate::discourse::Document;
use crate::discourse::score::{Comparison, Report, rate};
use crate::score::Counts;
use crate::workbench::folder::subfolder;
use crate::workbench::listing::Kind;
use crate::workbench::{Workbench, standoff};

/// Two annotations of one text.
#[derive(Serialize)]
struct Entry {
    name: String,
    paths: [String; 2],
    /// Its place in the first file.
    document: usize,
    annotators: [String; 2],
    is_discourse: bool,
    /// Of labelled arcs, or of links to conditions.
    #[serde(skip)]
    counts: Counts,
    agreement: f64,
    n_differences: usize,
    n_settled: usize,
    is_done: bool,
}

/// Every two items that have the same name.
fn namesakes<T>(items: &[T], name: impl Fn(&T) -> &str) -> Vec<[&T; 2]> {
    let mut groups: BTreeMap<String, Vec<&T>> = BTreeMap::new();
    items.iter().for_each(|item| groups.entry(name_key(&without_annotator(name(item)).0)).or_default().push(item));
    let mut pairs = Vec::new();
    for group in groups.values() {
        for (at, &first) in group.iter().enumerate() {
            pairs.extend(group[at + 1..].iter().map(|&second| [first, second]));
        }
    }
    pairs
}

impl Workbench {
    /// In each table the worst comes first.
    pub(in crate::workbench) fn overview(&self) -> anyhow::Result<Value> {
        let done = self.folder.notes()?.done;
        let inputs = |kind| Vec::from_iter(self.folder.files_of(kind).filter(|path| !is_adjudicated(path)));
        let read = |path: &String| Vec::from_iter(self.folder.documents(path).into_iter().enumerate());
        let documents: Vec<_> = inputs(Kind::Discourse).par_iter().flat_map_iter(read).collect();
        let pairs = namesakes(&documents, |(_, document)| &document.name).into_par_iter();
        let pairs = pairs.filter(|[(_, first), (_, second)]| first.file != second.file);
        let (mut entries, comparisons): (Vec<_>, Vec<_>) =
            pairs.filter_map(|[(index, first), (_, second)]| self.of_discourse(*index, [first, second], &done)).unzip();
        let texts = inputs(Kind::Text);
        let pairs = namesakes(&texts, |path| &path[subfolder(path).len()..]);
        entries.extend(pairs.into_iter().filter_map(|paths| self.of_conditions(paths.map(String::as_str), &done)));
        entries.iter_mut().for_each(|entry| entry.is_done &= entry.n_settled == entry.n_differences);
        entries.sort_by(|a, b| a.agreement.total_cmp(&b.agreement));

        let mut by_annotators: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
        for entry in &entries {
            by_annotators.entry((&entry.annotators, entry.is_discourse)).or_default().push(entry);
        }
        let pooled = |own: &[&Entry]| rate(own.iter().map(|entry| entry.counts).sum());
        let mut by_annotators = Vec::from_iter(by_annotators.into_values());
        by_annotators.sort_by(|a, b| pooled(a).total_cmp(&pooled(b)));
        let annotators = by_annotators.iter().map(|own| {
            json!({
                "annotators": own[0].annotators,
                "is_discourse": own[0].is_discourse,
                "agreement": pooled(own),
                "n_documents": own.len(),
                "n_done": own.iter().filter(|entry| entry.is_done).count(),
            })
        });

        let mut relations = Report::of(&comparisons).trees.map(|trees| trees.relations).unwrap_or_default();
        relations.sort_by(|a, b| a.scores.f1.total_cmp(&b.scores.f1));
        let relations = relations.iter().map(|row| {
            let Counts { gold, test, .. } = row.scores.counts;
            json!({"relation": row.relation, "agreement": row.scores.f1, "n_uses": gold + test})
        });
        Ok(json!({
            "documents": entries,
            "annotators": annotators.collect::<Value>(),
            "relations": relations.collect::<Value>(),
        }))
    }

    /// Nothing if the two only share a name.
    fn of_discourse<'a>(
        &self,
        index: usize,
        inputs: [&'a Document; 2],
        done: &BTreeSet<String>,
    ) -> Option<(Entry, Comparison<'a>)> {
        let (comparison, paths) = (Comparison::new(inputs[0], inputs[1]).ok()?, inputs.map(|input| &input.file[..]));
        let third = Third::open(&self.folder, paths, inputs).ok()?;
        let adjudication = third.adjudication(inputs).ok()?;
        let disputed = adjudication.rows().iter().filter(|row| !row.differences.is_empty());
        let is_current = !third.outdated(&adjudication).ok()?.contains(&true);
        let entry = Entry {
            name: without_annotator(&inputs[0].name).0,
            document: index,
            is_discourse: true,
            is_done: is_current && done.contains(&third.sheet.stored.path),
            ..Entry::new(paths, comparison.labelled(), disputed.map(|row| row.is_settled).collect())
        };
        Some((entry, comparison))
    }

    fn of_conditions(&self, paths: [&str; 2], done: &BTreeSet<String>) -> Option<Entry> {
        let is_annotated = |path: &&str| standoff::names(path).iter().any(|name| self.folder.has(name));
        let trio = paths.iter().all(is_annotated).then(|| self.trio(paths))?.ok()?;
        let (adjudication, _) = self.adjudication(&trio).ok()?;
        let disputed = adjudication.rows().into_iter().filter(|row| row.marks[0] != row.marks[1]);
        let (scores, _) = condition::compare(&trio.inputs[..1], &trio.inputs[1..]);
        Some(Entry {
            is_done: !adjudication.is_outdated() && done.contains(&trio.third.text.path),
            ..Entry::new(paths, scores.link.counts, disputed.map(|row| row.outcome.is_some()).collect())
        })
    }
}

impl Entry {
    fn new(paths: [&str; 2], counts: Counts, are_settled: Vec<bool>) -> Self {
        Self {
            name: without_annotator(&paths[0][subfolder(paths[0]).len()..]).0,
            paths: paths.map(str::to_owned),
            document: 0,
            annotators: annotators(paths),
            is_discourse: false,
            counts,
            agreement: rate(counts),
            n_differences: are_settled.len(),
            n_settled: are_settled.into_iter().filter(|&is_settled| is_settled).count(),
            is_done: false,
        }
    }
}
