//! Analyses for a suite's items from trees that have the same words.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::extract::source_name;
use super::{Analysis, Item};
use crate::corpus::{Corpus, Error, Location};
use crate::gcg::Grammar;
use crate::penn;
use crate::tree::Tree;

/// An analysis for each item, from Penn trees or derivations, and the errors met on the way. Of several trees with an
/// item's words, the first from the item's own source file counts, or else the first of all.
pub fn analyse_trees(items: &[Item], trees: &Corpus, grammar: &Grammar) -> (Vec<Analysis>, Vec<Error>) {
    let mut items_by_words: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, item) in items.iter().enumerate() {
        items_by_words.entry(key(item.tokens.iter().map(String::as_str))).or_default().push(index);
    }
    let analyse = |tree: &mut Tree, location: Location| {
        items_by_words.get(&key(penn::words(tree))).map(|indices| (indices, grammar.analyse(tree), location))
    };
    let mut analyses = vec![Analysis::Skipped; items.len()];
    let (mut ranks, mut errors) = (vec![None; items.len()], Vec::new());
    let Ok(()) = penn::map_trees(trees, analyse, |found| {
        match found {
            Ok(Some((indices, graph, location))) => {
                let analysis = graph.map(Analysis::Graph).unwrap_or_else(|fault| {
                    errors.push(location.clone().error(fault));
                    Analysis::Failed
                });
                for &index in indices {
                    let rank = Some(items[index].source == source_name(&location));
                    if rank > ranks[index] {
                        (ranks[index], analyses[index]) = (rank, analysis.clone());
                    }
                }
            }
            Ok(None) => {}
            Err(error) => errors.push(error),
        }
        Ok::<_, Infallible>(())
    });
    (analyses, errors)
}

fn key<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(penn::unescape).collect::<Vec<_>>().join(" ")
}
