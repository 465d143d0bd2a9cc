//! A chart over the spans and labels that one beam lets through.

use std::ops::Range;

use smallvec::SmallVec;

use super::confidence::Cost;
use super::labels::Labels;
use super::memo::{Id, Memo};
use super::scores::{Candidate, Distribution, Span};
use crate::gcg::Rules;
use crate::tree::Builder;

/// Ranking an item takes about as long as trying this many pairs.
const RANKING_COST: usize = 8;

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
    top: Id,
    bottom: Id,
    /// The class of the chain from the bottom to the top.
    chain: u32,
    /// How many better items of this span have the same top.
    rank: u32,
    children: Option<(u32, u32)>,
}

impl Item {
    fn new(score: f32, category: Id, children: Option<(u32, u32)>) -> Self {
        Self { score, top: category, bottom: category, chain: 0, rank: 0, children }
    }
}

pub struct Chart<'a> {
    rules: &'a Rules,
    labels: &'a Labels,
    beam: Beam,
    root: Id,
    items: Vec<Item>,
    /// By start and end.
    cells: Vec<Range<u32>>,
    /// For each start, the ends of the cells that have items.
    ends: Vec<SmallVec<[usize; 8]>>,
    /// The items that compete for the cell being filled, below their chains and above.
    bottoms: Vec<Item>,
    tops: Vec<Item>,
    /// The work done, in pairs of items tried.
    pub n_tries: usize,
}

impl<'a> Chart<'a> {
    pub fn new(rules: &'a Rules, labels: &'a Labels, memo: &mut Memo, beam: Beam, n_words: usize) -> Self {
        let (items, bottoms, tops) = Default::default();
        let (cells, ends) = (vec![0..0; n_words * (n_words + 1)], vec![SmallVec::new(); n_words]);
        Self { rules, labels, beam, root: memo.id(labels, rules.root), items, cells, ends, bottoms, tops, n_tries: 0 }
    }

    fn range(&self, (start, end): Span) -> Range<u32> {
        self.cells[start * (self.ends.len() + 1) + end].clone()
    }

    /// A span's items, best first.
    pub fn cell(&self, span: Span) -> &[Item] {
        let range = self.range(span);
        &self.items[range.start as usize..range.end as usize]
    }

    /// The whole derivations, best first.
    pub fn roots(&self) -> impl Iterator<Item = &Item> {
        self.cell((0, self.ends.len())).iter().filter(|item| item.top == self.root)
    }

    /// The ends of the spans that start here and have items.
    pub fn ends(&self, start: usize) -> &[usize] {
        &self.ends[start]
    }

    pub fn add_word(&mut self, memo: &mut Memo, position: usize, [categories, chains]: [Distribution; 2]) {
        for (class, score) in categories.best(self.beam.width, self.beam.n_categories) {
            let category = self.labels.lexical.value(class).map(|&category| memo.id(self.labels, category));
            self.bottoms.extend(category.map(|category| Item::new(score, category, None)));
        }
        let likeliest = self.bottoms.first().copied();
        self.close(memo, (position, position + 1), chains, self.beam.cell_width(0.0));
        // Every word needs an item, if only to be a fragment.
        if self.ends[position].is_empty() {
            let category = likeliest.map_or_else(|| memo.id(self.labels, self.rules.unknown_word), |item| item.bottom);
            self.tops.push(Item::new(-self.beam.width, category, None));
            self.store((position, position + 1));
        }
    }

    /// Shorter spans must have been added before.
    pub fn add_phrase(&mut self, memo: &mut Memo, candidate: Candidate, [local, non_local, chains]: [Distribution; 3]) {
        let (start, end) = candidate.span;
        let width = self.beam.cell_width(candidate.regret);
        let mut floor = f32::NEG_INFINITY;
        for &middle in &self.ends[start] {
            let rights = self.range((middle, end));
            for left_index in self.range((start, middle)).filter(|_| !rights.is_empty()) {
                let left = &self.items[left_index as usize];
                for right_index in rights.clone() {
                    let right = &self.items[right_index as usize];
                    let unlabelled = left.score + right.score + candidate.score;
                    // Labels only lower a score, and the items come best first.
                    if unlabelled < floor {
                        break;
                    }
                    self.n_tries += 1;
                    if (left.rank + 1) * (right.rank + 1) > self.beam.n_best as u32 {
                        continue;
                    }
                    for parent in memo.parents(self.rules, self.labels, left.top, right.top) {
                        let score = unlabelled
                            + local.score(parent.local as usize)
                            + non_local.score(parent.non_local as usize);
                        if score >= floor {
                            floor = floor.max(score - width);
                            self.bottoms.push(Item::new(score, parent.id, Some((left_index, right_index))));
                        }
                    }
                }
            }
        }
        self.n_tries += self.bottoms.len() * RANKING_COST;
        self.beam.prune(&mut self.bottoms, floor);
        self.close(memo, candidate.span, chains, width);
    }

    /// Puts the likely chains on the bottoms, and the best results into the cell.
    fn close(&mut self, memo: &mut Memo, span: Span, chains: Distribution, width: f32) {
        if self.bottoms.is_empty() {
            return;
        }
        let (is_word, is_sentence) = (span.1 - span.0 == 1, span == (0, self.ends.len()));
        let mut floor = f32::NEG_INFINITY;
        for (class, chain_score) in chains.best(self.beam.width, self.beam.n_categories) {
            for bottom in &self.bottoms {
                let (score, chain) = (bottom.score + chain_score, class as u32);
                if score < floor {
                    break;
                }
                let top = memo.top(self.rules, self.labels, bottom.bottom, is_word, chain);
                if let Some(top) = top.filter(|&top| !is_sentence || top == self.root) {
                    floor = floor.max(score - width);
                    self.tops.push(Item { score, top, chain, ..*bottom });
                }
            }
        }
        // A phrase over all the words that is no sentence may still be the best fragment.
        if is_sentence && self.tops.is_empty() {
            self.tops.extend(self.bottoms.iter().find(|item| item.top != self.root));
        }
        self.bottoms.clear();
        self.n_tries += self.tops.len() * RANKING_COST;
        self.beam.prune(&mut self.tops, floor);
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

    /// Writes an item's derivation over the next words, and its nodes' costs. It recurses no deeper than the chart has words.
    pub fn build<'w>(
        &self,
        memo: &mut Memo,
        item: &Item,
        words: &mut impl Iterator<Item = &'w str>,
        (out, costs): (&mut Builder, &mut Vec<Cost>),
    ) {
        let mut chain = SmallVec::<[Id; 6]>::from_slice(&[item.bottom]);
        for name in self.labels.steps(item.children.is_none(), item.chain) {
            chain.extend(memo.step(self.rules, self.labels, chain[chain.len() - 1], name));
        }
        chain.iter().rev().for_each(|&id| out.open(memo.category(id).as_str()));
        let start = costs.last().map_or(0, |last| last.span.1);
        let (mut end, mut cost) = (start + 1, -item.score);
        match item.children {
            Some((left, right)) => {
                for child in [left, right].map(|child| &self.items[child as usize]) {
                    self.build(memo, child, words, (out, costs));
                    (end, cost) = (costs[costs.len() - 1].span.1, cost + child.score);
                }
            }
            None => out.word(words.next().unwrap_or_default()),
        }
        let is_inner_compound = end - start > 1
            && matches!(chain[..], [bottom, top] if self.rules.is_noun_as_modifier(memo.category(bottom), memo.category(top)));
        costs.push(Cost { span: (start, end), cost, is_inner_compound });
        chain.iter().for_each(|_| out.close());
    }
}

impl Beam {
    /// How far an item may be behind the best of its span. One with a gap pays for that at several nodes, so this is
    /// more than a single choice is allowed; an unlikely span has used up some of it.
    fn cell_width(&self, regret: f32) -> f32 {
        1.5 * self.width - regret
    }

    /// Sorts the items, best first, and keeps those within the beam.
    fn prune(&self, items: &mut Vec<Item>, floor: f32) {
        items.retain(|item| item.score >= floor);
        items.sort_by(|a, b| b.score.total_cmp(&a.score));
        let (mut n_kept, mut n_categories) = (0, 0);
        for index in 0..items.len() {
            let item = items[index];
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
