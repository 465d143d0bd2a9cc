//! A chart over the spans and labels that one beam lets through.

use std::ops::Range;

use super::labels::{Inventory, Labels, follow};
use super::memo::Memo;
use super::scores::{Candidate, Distribution, Span};
use crate::category::Category;
use crate::gcg::Rules;
use crate::tree::Builder;

/// Ranking an item takes about as long as trying this many pairs.
const SORTING_COST: usize = 8;

/// How much of the search space a chart covers.
#[derive(Clone, Copy)]
pub struct Beam {
    /// How far a span or a label may be behind the best, in log probability.
    pub width: f32,
    /// How many categories a span keeps.
    pub n_categories: usize,
    /// How many derivations each of them keeps.
    pub n_best: usize,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub score: f32,
    pub top: Category,
    bottom: Category,
    /// The class of the chain from the bottom to the top.
    chain: u32,
    /// How many better items of this span have the same top.
    rank: u32,
    children: Option<(u32, u32)>,
}

pub struct Chart<'a> {
    rules: &'a Rules,
    labels: &'a Labels,
    beam: Beam,
    items: Vec<Item>,
    /// By start and end.
    cells: Vec<Range<u32>>,
    /// For each start, the ends of the cells that have items.
    ends: Vec<Vec<usize>>,
    /// The items that compete for the cell being filled, below their chains and above.
    bottoms: Vec<Item>,
    tops: Vec<Item>,
    /// The work done, in pairs of items tried.
    pub n_tries: usize,
}

impl<'a> Chart<'a> {
    pub fn new(rules: &'a Rules, labels: &'a Labels, beam: Beam, n_words: usize) -> Self {
        let (items, bottoms, tops) = Default::default();
        let (cells, ends) = (vec![0..0; n_words * (n_words + 1)], vec![Vec::new(); n_words]);
        Self { rules, labels, beam, items, cells, ends, bottoms, tops, n_tries: 0 }
    }

    fn range(&self, (start, end): Span) -> Range<u32> {
        self.cells[start * (self.ends.len() + 1) + end].clone()
    }

    /// A span's items, best first.
    pub fn cell(&self, span: Span) -> &[Item] {
        let range = self.range(span);
        &self.items[range.start as usize..range.end as usize]
    }

    /// The ends of the spans that start here and have items.
    pub fn ends(&self, start: usize) -> &[usize] {
        &self.ends[start]
    }

    pub fn add_word(&mut self, memo: &mut Memo, position: usize, [categories, chains]: [Distribution; 2]) {
        let item = |category, score| Item { score, top: category, bottom: category, chain: 0, rank: 0, children: None };
        for (class, score) in categories.best(self.beam.width, self.beam.n_categories) {
            self.bottoms.extend(self.labels.lexical.value(class).map(|&category| item(category, score)));
        }
        self.close(memo, (position, position + 1), chains);
        // Every word needs an item, if only to be a fragment.
        if self.ends[position].is_empty() {
            let best = categories.best(0.0, 1).first().and_then(|best| self.labels.lexical.value(best.0));
            self.tops.push(item(best.copied().unwrap_or(self.rules.unknown_word), -self.beam.width));
            self.store((position, position + 1));
        }
    }

    /// Shorter spans must have been added before.
    pub fn add_phrase(&mut self, memo: &mut Memo, candidate: Candidate, [local, non_local, chains]: [Distribution; 3]) {
        let (start, end) = candidate.span;
        let mut floor = f32::NEG_INFINITY;
        for &middle in &self.ends[start] {
            let rights = self.range((middle, end));
            for left_index in self.range((start, middle)).filter(|_| !rights.is_empty()) {
                let left = &self.items[left_index as usize];
                for right_index in rights.clone() {
                    let right = &self.items[right_index as usize];
                    let children_score = left.score + right.score + candidate.score;
                    // Labels only lower a score, and the items come best first.
                    if children_score < floor {
                        break;
                    }
                    self.n_tries += 1;
                    if (left.rank + 1) * (right.rank + 1) > self.beam.n_best as u32 {
                        continue;
                    }
                    for parent in memo.parents(self.rules, self.labels, left.top, right.top) {
                        let score = children_score
                            + local.score(parent.local as usize)
                            + non_local.score(parent.non_local as usize);
                        floor = floor.max(score - self.beam.cell_width());
                        let (category, children) = (parent.category, Some((left_index, right_index)));
                        let item = Item { score, top: category, bottom: category, chain: 0, rank: 0, children };
                        self.bottoms.extend((score >= floor).then_some(item));
                    }
                }
            }
        }
        self.n_tries += self.bottoms.len() * SORTING_COST;
        self.beam.prune(&mut self.bottoms);
        self.close(memo, candidate.span, chains);
    }

    fn chains(&self, is_word: bool) -> &'a Inventory<String> {
        if is_word { &self.labels.word_chains } else { &self.labels.phrase_chains }
    }

    /// Puts the likely chains on the bottoms, and the best results into the cell.
    fn close(&mut self, memo: &mut Memo, span: Span, chains: Distribution) {
        if self.bottoms.is_empty() {
            return;
        }
        let is_word = span.1 - span.0 == 1;
        for (class, chain_score) in chains.best(self.beam.width, self.beam.n_categories) {
            let Some(chain) = self.chains(is_word).value(class) else { continue };
            for bottom in &self.bottoms {
                let top = memo.top(self.rules, bottom.bottom, (is_word, class), chain);
                let score = bottom.score + chain_score;
                self.tops.extend(top.map(|top| Item { score, top, chain: class as u32, ..*bottom }));
            }
        }
        self.bottoms.clear();
        let is_root = |item: &Item| item.top == self.rules.root;
        if span == (0, self.ends.len()) && self.tops.iter().any(is_root) {
            self.tops.retain(is_root);
        }
        self.n_tries += self.tops.len() * SORTING_COST;
        self.beam.prune(&mut self.tops);
        self.store(span);
    }

    fn store(&mut self, (start, end): Span) {
        if !self.tops.is_empty() {
            let first = self.items.len() as u32;
            self.items.append(&mut self.tops);
            self.cells[start * (self.ends.len() + 1) + end] = first..self.items.len() as u32;
            self.ends[start].push(end);
        }
    }

    /// Writes an item's derivation over the next words. It recurses no deeper than the chart has words.
    pub fn build<'w>(&self, item: &Item, words: &mut impl Iterator<Item = &'w str>, builder: &mut Builder) {
        let chain = self.chains(item.children.is_none()).value(item.chain as usize);
        let steps = chain.and_then(|chain| follow(self.rules, item.bottom, chain)).unwrap_or_default();
        steps.iter().rev().chain([&item.bottom]).for_each(|category| builder.open(category.as_str()));
        match item.children {
            Some((left, right)) => {
                [left, right].into_iter().for_each(|child| self.build(&self.items[child as usize], words, builder));
            }
            None => builder.word(words.next().unwrap_or_default()),
        }
        (0..=steps.len()).for_each(|_| builder.close());
    }
}

impl Beam {
    /// An item with a gap pays for it at several nodes, so a cell allows more than a single choice does.
    fn cell_width(&self) -> f32 {
        2.0 * self.width
    }

    /// Sorts the items, best first, and keeps those within the beam.
    fn prune(&self, items: &mut Vec<Item>) {
        items.sort_by(|a, b| b.score.total_cmp(&a.score));
        let (mut n_kept, mut n_categories) = (0, 0);
        for index in 0..items.len() {
            let item = items[index];
            if item.score < items[0].score - self.cell_width() {
                break;
            }
            let rank = items[..n_kept].iter().filter(|kept| kept.top == item.top).count();
            if rank < self.n_best && (rank > 0 || n_categories < self.n_categories) {
                items[n_kept] = Item { rank: rank as u32, ..item };
                n_kept += 1;
                n_categories += usize::from(rank == 0);
            }
        }
        items.truncate(n_kept);
    }
}
