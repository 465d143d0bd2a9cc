//! From the chances of heads to a tree: first within each sentence, then between sentences (Zhou and Feng 2022).

use std::cell::RefCell;
use std::ops::Range;

use super::passage::Passage;
use crate::discourse::ROOT;
use crate::spanning::best_tree;

/// A head that a unit may have.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub head: usize,
    pub probability: f32,
}

/// For each unit, its candidates in order.
pub struct Chances(pub Vec<Vec<Candidate>>);

impl Chances {
    fn among(&self, unit: usize, heads: &Range<usize>) -> impl Iterator<Item = &Candidate> + use<'_> {
        let end = heads.end;
        let from = &self.0[unit][self.0[unit].partition_point(|one| one.head < heads.start)..];
        from.iter().take_while(move |one| one.head < end)
    }

    /// The probability that a unit's head is one of these.
    pub fn of(&self, unit: usize, heads: &Range<usize>) -> f32 {
        self.among(unit, heads).fold(0.0, |sum, one| sum + one.probability)
    }

    /// The heads, by unit, of the tree with the most right heads to be expected.
    pub fn best(&self, passage: &Passage) -> Vec<usize> {
        // Among heads that have no chance, the nearest is best.
        self.tree(passage, |probability, distance| probability - 1e-7 * distance as f32)
    }

    /// The heads of a tree that is drawn by chance: the best one after noise is added (Papandreou and Yuille 2011).
    pub fn draw(&self, passage: &Passage, random: &mut fastrand::Rng) -> Vec<usize> {
        const HOPELESS: f32 = 1e-5;
        let random = RefCell::new(random);
        self.tree(passage, |probability, distance| match probability {
            HOPELESS.. => probability.ln() + gumbel(&mut random.borrow_mut()),
            _ => HOPELESS.ln() - 1e-3 * distance as f32,
        })
    }

    /// One arc leaves each sentence. `gain` takes an arc's probability and its length.
    fn tree(&self, passage: &Passage, gain: impl Fn(f32, usize) -> f32) -> Vec<usize> {
        let gain_of = |unit: usize, heads: &Range<usize>| gain(self.of(unit, heads), unit.abs_diff(heads.start));
        let (mut heads, mut sentences, mut roots) = (vec![ROOT], Vec::new(), Vec::new());
        for units in passage.units[1..].chunk_by(|a, b| a.sentence == b.sentence) {
            let units = heads.len()..heads.len() + units.len();
            let tree = best_tree(units.len(), &|head, dependent| match head {
                Some(head) => gain_of(units.start + dependent, &(units.start + head..units.start + head + 1)),
                None => gain(1.0 - self.of(units.start + dependent, &units), 0),
            });
            roots.extend(tree.iter().position(Option::is_none).map(|root| units.start + root));
            heads.extend(tree.into_iter().map(|head| head.map_or(ROOT, |head| units.start + head)));
            sentences.push(units);
        }
        let tree = best_tree(sentences.len(), &|head, dependent| match head {
            Some(head) => gain_of(roots[dependent], &sentences[head]),
            None => gain_of(roots[dependent], &(ROOT..ROOT + 1)),
        });
        for (&unit, sentence) in roots.iter().zip(tree) {
            // A sentence nearly always hangs on the root of another, so another of its units must be far likelier.
            let merit =
                |head: usize, root| (self.of(unit, &(head..head + 1)) + 1e-6) * if head == root { 3.0 } else { 1.0 };
            let best =
                |at: usize| sentences[at].clone().max_by(|&a, &b| merit(a, roots[at]).total_cmp(&merit(b, roots[at])));
            heads[unit] = sentence.and_then(best).unwrap_or(ROOT);
        }
        heads
    }
}

/// With this noise, each score is the highest as often as its softmax says.
pub fn gumbel(random: &mut fastrand::Rng) -> f32 {
    -(-random.f32().max(1e-9).ln()).ln()
}
