//! The rows of a `.rels` file put together again into the texts that they were cut from.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::pairs::Given;
use crate::discourse::RelsRow;

/// Stands between the parts of a discontinuous span.
const GAP: &str = "<*>";

/// Words with their numbers in a text.
type Numbered<'a> = Vec<(usize, &'a str)>;

/// The words of one text that are known, by their numbers.
#[derive(Default)]
pub struct Excerpt<'a> {
    pub words: BTreeMap<usize, &'a str>,
    /// The numbers at which a span or a sentence starts, or before which one ends.
    pub starts: BTreeSet<usize>,
    pub sentence_starts: BTreeSet<usize>,
    pub pairs: Vec<Given>,
}

/// A row's two spans, and those of its sentences that can be placed.
struct Shown<'a> {
    spans: [Numbered<'a>; 2],
    sentences: Vec<Numbered<'a>>,
}

impl<'a> Shown<'a> {
    fn of(row: &RelsRow<'a>) -> Option<Self> {
        if row.units.iter().any(|(text, _)| words(text).next().is_none()) {
            return None;
        }
        if let [Some(head), Some(dependent)] = row.units.each_ref().map(numbered) {
            return Some(Self {
                spans: [head, dependent],
                sentences: row.sentences.iter().filter_map(numbered).collect(),
            });
        }
        // The numbers do not fit the words, so they tell only which span comes first.
        let [head, dependent] = &row.units;
        let starts = if head.1 <= dependent.1 { [0, words(head.0).count()] } else { [words(dependent.0).count(), 0] };
        let spans = [0, 1].map(|end| (starts[end] + 1..).zip(words(row.units[end].0)).collect());
        Some(Self { spans, sentences: Vec::new() })
    }

    fn cells(&self) -> impl Iterator<Item = &Numbered<'a>> {
        self.sentences.iter().chain(&self.spans)
    }
}

/// Whether a row has underscores in place of its words, as those of corpora with licensed texts do.
pub fn is_redacted(row: &RelsRow) -> bool {
    let mut words = row.units.iter().flat_map(|(text, _)| words(text)).peekable();
    words.peek().is_some() && words.all(|word| word.bytes().all(|byte| byte == b'_'))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(' ').filter(|word| !matches!(*word, GAP | ""))
}

/// Nothing unless the ranges are in order and have as many tokens as the text.
fn numbered<'a>((text, ranges): &(&'a str, Vec<(usize, usize)>)) -> Option<Numbered<'a>> {
    let mut numbers = ranges.iter().flat_map(|&(first, last)| first..=last);
    let words: Numbered = words(text).map(|word| Some((numbers.next()?, word))).collect::<Option<_>>()?;
    (numbers.next().is_none() && words.is_sorted_by(|a, b| a.0 < b.0)).then_some(words)
}

fn edges(cell: &Numbered) -> impl Iterator<Item = usize> {
    cell.chunk_by(|a, b| a.0 + 1 == b.0).flat_map(|run| [run[0].0, run[run.len() - 1].0 + 1])
}

impl<'a> Excerpt<'a> {
    fn agrees_with(&self, shown: &Shown) -> bool {
        shown.cells().flatten().all(|(number, word)| self.words.get(number).is_none_or(|known| known == word))
    }

    fn add(&mut self, row: usize, kind: &str, shown: &Shown<'a>) {
        self.words.extend(shown.cells().flatten().copied());
        self.starts.extend(shown.cells().flat_map(edges));
        self.sentence_starts.extend(shown.sentences.iter().flat_map(edges));
        let ends = shown.spans.each_ref().map(|span| span.iter().map(|&(number, _)| number).collect());
        self.pairs.push(Given { row, ends, kind: kind.to_owned() });
    }
}

/// An excerpt for each document, and the rows that show no words. A row that disagrees with the earlier rows of its
/// document is an excerpt of its own.
pub fn excerpts<'a>(rows: &[RelsRow<'a>]) -> (Vec<Excerpt<'a>>, Vec<usize>) {
    let (mut excerpts, mut unreadable, mut positions) = (Vec::<Excerpt>::new(), Vec::new(), FxHashMap::default());
    for (index, row) in rows.iter().enumerate() {
        let Some(shown) = Shown::of(row) else {
            unreadable.push(index);
            continue;
        };
        let own = *positions.entry(row.doc).or_insert(excerpts.len());
        let at = if excerpts.get(own).is_some_and(|own| own.agrees_with(&shown)) { own } else { excerpts.len() };
        excerpts.resize_with(excerpts.len().max(at + 1), Excerpt::default);
        excerpts[at].add(index, row.rel_type, &shown);
    }
    (excerpts, unreadable)
}
