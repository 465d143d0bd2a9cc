//! Agreement and progress over all the folder's documents that were annotated more than once.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::discourse::Third;
use super::place::{annotators, is_adjudicated, without_annotator};
use crate::condition;
use crate::corpus::name_key;
use crate::discourse::Document;
use crate::discourse::score::Comparison;
use crate::job::view::{Agreement, Overview, Twice};
use crate::workbench::folder::subfolder;
use crate::workbench::listing::Kind;
use crate::workbench::{Workbench, standoff};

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
    pub(in crate::workbench) fn overview(&self) -> anyhow::Result<Overview> {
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
        Ok(Overview::new(entries, &comparisons))
    }

    /// Nothing if the two only share a name.
    fn of_discourse<'a>(
        &self,
        index: usize,
        inputs: [&'a Document; 2],
        done: &BTreeSet<String>,
    ) -> Option<(Agreement, Comparison<'a>)> {
        let (comparison, paths) = (Comparison::new(inputs[0], inputs[1]).ok()?, inputs.map(|input| &input.file[..]));
        let third = Third::open(&self.folder, paths, inputs).ok()?;
        let adjudication = third.adjudication(inputs).ok()?;
        let disputed = adjudication.rows().iter().filter(|row| !row.differences.is_empty());
        let is_current = !third.outdated(&adjudication).ok()?.contains(&true);
        let text = Twice { document: index, is_discourse: true, ..twice(&inputs[0].name, paths) };
        let is_done = is_current && done.contains(&third.sheet.stored.path);
        let are_settled = disputed.map(|row| row.is_settled).collect();
        Some((Agreement::new(text, comparison.labelled(), are_settled, is_done), comparison))
    }

    fn of_conditions(&self, paths: [&str; 2], done: &BTreeSet<String>) -> Option<Agreement> {
        let is_annotated = |path: &&str| standoff::names(path).iter().any(|name| self.folder.has(name));
        let trio = paths.iter().all(is_annotated).then(|| self.trio(paths))?.ok()?;
        let (adjudication, _) = self.adjudication(&trio).ok()?;
        let disputed = adjudication.rows().into_iter().filter(|row| row.marks[0] != row.marks[1]);
        let (scores, _) = condition::compare(&trio.inputs[..1], &trio.inputs[1..]);
        let text = twice(&paths[0][subfolder(paths[0]).len()..], paths);
        let is_done = !adjudication.is_outdated() && done.contains(&trio.third.text.path);
        Some(Agreement::new(text, scores.link.counts, disputed.map(|row| row.outcome.is_some()).collect(), is_done))
    }
}

fn twice(name: &str, paths: [&str; 2]) -> Twice {
    let (name, annotators) = (without_annotator(name).0, annotators(paths));
    Twice { name, paths: paths.map(str::to_owned), document: 0, annotators, is_discourse: false }
}
