//! Which document is to be scored against which.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Comparison;
use crate::corpus::{Error, name_key};
use crate::discourse::Document;

#[derive(Default)]
pub struct Pairing<'a> {
    pub comparisons: Vec<Comparison<'a>>,
    /// Pairs whose texts are not the same text.
    pub errors: Vec<Error>,
    pub only_gold: Vec<&'a Document>,
    pub only_test: Vec<&'a Document>,
}

impl<'a> Pairing<'a> {
    fn of(pairs: Vec<(&'a Document, &'a Document)>) -> Self {
        let mut pairing = Self::default();
        for result in pairs.into_par_iter().map(|(gold, test)| Comparison::new(gold, test)).collect::<Vec<_>>() {
            match result {
                Ok(comparison) => pairing.comparisons.push(comparison),
                Err(error) => pairing.errors.push(error),
            }
        }
        pairing
    }
}

/// Pairs documents by name, and namesakes by their paths. Two files that share no name are paired in order.
pub fn pair<'a>(gold: &'a [Document], test: &'a [Document]) -> Pairing<'a> {
    let mut namesakes: BTreeMap<String, [Vec<&Document>; 2]> = BTreeMap::new();
    for (side, documents) in [gold, test].into_iter().enumerate() {
        documents
            .iter()
            .for_each(|document| namesakes.entry(name_key(&document.name)).or_default()[side].push(document));
    }
    let is_one_file = |documents: &[Document]| documents.iter().all(|document| document.file == documents[0].file);
    let share_names = namesakes.values().any(|[gold, test]| !gold.is_empty() && !test.is_empty());
    if !share_names && gold.len() == test.len() && is_one_file(gold) && is_one_file(test) {
        return Pairing::of(gold.iter().zip(test).collect());
    }
    let (mut pairs, mut only_gold, mut only_test) = (Vec::new(), Vec::new(), Vec::new());
    for [mut gold, mut test] in namesakes.into_values() {
        // The closest paths go first, so that a stray namesake cannot take another's partner.
        while let Some((_, g, t)) = (gold.iter().enumerate())
            .flat_map(|(g, a)| test.iter().enumerate().map(move |(t, b)| (std::cmp::Reverse(closeness(a, b)), g, t)))
            .min()
        {
            pairs.push((gold.remove(g), test.remove(t)));
        }
        only_gold.append(&mut gold);
        only_test.append(&mut test);
    }
    Pairing { only_gold, only_test, ..Pairing::of(pairs) }
}

/// How many of the innermost folders have the same names, and whether the format is the same.
fn closeness(a: &Document, b: &Document) -> (usize, bool) {
    let [own, other] = [a, b].map(|document| document.file.rsplit(['/', '\\']).skip(1));
    (own.zip(other).take_while(|(own, other)| name_key(own) == name_key(other)).count(), a.format() == b.format())
}

/// Every two documents whose names agree up to a mark, such as `P14-1024_anno1` and `P14-1024_anno2` up to `_anno`.
pub fn pair_versions<'a>(documents: &'a [Document], mark: &str) -> Pairing<'a> {
    let mut versions: BTreeMap<String, Vec<&Document>> = BTreeMap::new();
    for document in documents {
        versions
            .entry(name_key(document.name.rsplit_once(mark).map_or(&document.name, |(name, _)| name)))
            .or_default()
            .push(document);
    }
    let pairs = versions
        .values()
        .flat_map(|all| (0..all.len()).flat_map(move |at| all[at + 1..].iter().map(move |&later| (all[at], later))));
    Pairing::of(pairs.collect())
}
