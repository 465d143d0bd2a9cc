//! RST trees that are drawn by chance from the top down, split by split.

use std::collections::BTreeMap;

use super::attach::{N_PAIRS_AT_ONCE, Scoring};
use super::consensus::Ballot;
use super::decode::softmax;
use super::split::{Span, Split};
use super::splitter::{Splitter, Views};
use crate::neural::{Pass, Result};

const N_DRAWS: usize = 64;

impl Scoring<'_> {
    /// Adds the votes of the splitter's trees.
    pub(super) fn vote_by_splits(&self, splitter: &Splitter, ballot: &mut Ballot) -> Result<()> {
        let pass = Pass::inference();
        let views = splitter.read(&self.roles.units, &self.outline, &pass)?;
        let (splits, counts): (Vec<_>, Vec<_>) = self.drawn_splits(splitter, &views)?.into_iter().unzip();
        let columns = self.network.repertoire.join_columns(self.scheme);
        for (splits, counts) in splits.chunks(N_PAIRS_AT_ONCE).zip(counts.chunks(N_PAIRS_AT_ONCE)) {
            let scores = splitter.joins(&views, &self.outline, splits, &pass)?.to_vec2::<f32>()?;
            for ((&split, &count), scores) in splits.iter().zip(counts).zip(scores) {
                let joins = softmax(columns.iter().map(|&column| scores[column]));
                ballot.add(split, count, &joins);
            }
        }
        Ok(())
    }

    /// How many trees have each split. They grow side by side, so that a level of them all is scored at once.
    fn drawn_splits(&self, splitter: &Splitter, views: &Views) -> Result<BTreeMap<Split, usize>> {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut counts, mut chances) = (BTreeMap::new(), BTreeMap::<Span, Vec<(Split, f32)>>::new());
        let mut level = BTreeMap::from([((1, self.passage.units.len() - 1), N_DRAWS)]);
        loop {
            level.retain(|(first, last), _| first < last);
            if level.is_empty() {
                return Ok(counts);
            }
            let new = level.keys().filter(|span| !chances.contains_key(span));
            let splits = Vec::from_iter(new.flat_map(|&span| Split::candidates(self.passage, span)));
            let mut scored = Vec::new();
            for splits in splits.chunks(N_PAIRS_AT_ONCE) {
                let scores = splitter.splits(views, &self.outline, splits, &Pass::inference())?;
                scored.extend(splits.iter().copied().zip(scores.flatten_all()?.to_vec1::<f32>()?));
            }
            for own in scored.chunk_by(|a, b| a.0.span() == b.0.span()) {
                let shares = softmax(own.iter().map(|&(_, score)| score));
                chances.insert(own[0].0.span(), own.iter().map(|&(split, _)| split).zip(shares).collect());
            }
            for (span, n_trees) in std::mem::take(&mut level) {
                for (split, count) in share_out(&chances[&span], n_trees, random.f32()) {
                    *counts.entry(split).or_default() += count;
                    split.parts().into_iter().for_each(|part| *level.entry(part).or_default() += count);
                }
            }
        }
    }
}

/// Gives each split its share of the trees. `offset`, from 0 to 1, decides how the shares are rounded.
fn share_out(chances: &[(Split, f32)], n_trees: usize, offset: f32) -> impl Iterator<Item = (Split, usize)> {
    let (mut total, mut n_given) = (0.0, 0);
    let counts = (1..).zip(chances).map(move |(number, &(split, share))| {
        total += share;
        let n_due = if number == chances.len() { n_trees } else { (total * n_trees as f32 + offset) as usize };
        let n_due = n_due.clamp(n_given, n_trees);
        (split, n_due - std::mem::replace(&mut n_given, n_due))
    });
    counts.filter(|&(_, count)| count > 0)
}
