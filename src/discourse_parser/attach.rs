//! From the scores of arcs to a tree: first within each sentence, then between sentences (Zhou and Feng 2022).

use std::ops::Range;

use super::decode::{best_tree, softmax};
use super::network::{ArcScorer, Label, Pair};
use super::passage::Passage;
use crate::discourse::ROOT;
use crate::neural::{Pass, Result, Words};

/// How many pairs are scored at once, which bounds the memory that a long document takes.
const N_PAIRS_AT_ONCE: usize = 4096;

pub struct Attachment {
    pub head: usize,
    head_probability: f32,
    label_scores: Vec<f32>,
}

impl Attachment {
    /// The likeliest class of labels, as the index of one of them, and the probability of the head with that class.
    pub fn label<'a, C: PartialEq>(&self, labels: &'a [Label], class: impl Fn(&'a Label) -> C) -> (usize, f32) {
        let fitting: Vec<_> = (0..labels.len()).filter(|&at| labels[at].is_root == (self.head == ROOT)).collect();
        let shares = softmax(fitting.iter().map(|&at| self.label_scores[at]));
        let classes: Vec<_> = fitting.iter().map(|&at| class(&labels[at])).collect();
        let total =
            |own: &C| classes.iter().zip(&shares).filter(|(other, _)| *other == own).map(|one| one.1).sum::<f32>();
        let totals = fitting.iter().zip(&classes).map(|(&at, own)| (at, total(own)));
        let (label, share) = totals.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (label, self.head_probability * share)
    }
}

/// The attachment of each unit, from unit 1.
pub fn attach(scorer: &ArcScorer, passage: &Passage, words: &Words) -> Result<Vec<Attachment>> {
    let (pass, dependents) = (Pass::inference(), 1..passage.units.len());
    let roles = scorer.roles(&[passage], words, &pass)?;
    let score = |pairs: &[Pair]| scorer.scores(&[passage], &roles, pairs, &pass);
    let pair = |head, dependent| Pair { passage: 0, head, dependent };

    let pairs = dependents.clone().flat_map(|unit| passage.candidates(unit).map(move |head| pair(head, unit)));
    let mut scores = Vec::new();
    for pairs in pairs.collect::<Vec<_>>().chunks(N_PAIRS_AT_ONCE) {
        scores.extend(score(pairs)?.narrow(1, 0, 1)?.flatten_all()?.to_vec1::<f32>()?);
    }
    let mut scores = scores.into_iter();
    let choices = dependents.clone().map(|unit| {
        let shares = softmax(scores.by_ref().take(passage.candidates(unit).count()));
        passage.candidates(unit).zip(shares).collect()
    });
    let chances = Chances([Vec::new()].into_iter().chain(choices).collect());

    let heads = chances.tree(passage);
    let mut attachments = Vec::new();
    for pairs in dependents.map(|unit| pair(heads[unit], unit)).collect::<Vec<_>>().chunks(N_PAIRS_AT_ONCE) {
        attachments.extend(pairs.iter().zip(score(pairs)?.to_vec2::<f32>()?).map(|(pair, scores)| Attachment {
            head: pair.head,
            head_probability: chances.of(pair.dependent, &(pair.head..pair.head + 1)),
            label_scores: scores[1..].to_vec(),
        }));
    }
    Ok(attachments)
}

/// For each unit, its candidate heads in order, with their probabilities.
struct Chances(Vec<Vec<(usize, f32)>>);

impl Chances {
    /// The probability that a unit's head is one of these.
    fn of(&self, unit: usize, heads: &Range<usize>) -> f32 {
        let from = &self.0[unit][self.0[unit].partition_point(|one| one.0 < heads.start)..];
        from.iter().take_while(|one| one.0 < heads.end).fold(0.0, |sum, one| sum + one.1)
    }

    /// The heads, by unit, of the tree with the most right heads to be expected. One arc leaves each sentence.
    fn tree(&self, passage: &Passage) -> Vec<usize> {
        // Among heads that have no chance, the nearest is best.
        let gain = |unit: usize, heads: &Range<usize>| self.of(unit, heads) - 1e-7 * unit.abs_diff(heads.start) as f32;
        let (mut heads, mut sentences, mut roots) = (vec![ROOT], Vec::new(), Vec::new());
        for units in passage.units[1..].chunk_by(|a, b| a.sentence == b.sentence) {
            let units = heads.len()..heads.len() + units.len();
            let tree = best_tree(units.len(), &|head, dependent| match head {
                Some(head) => gain(units.start + dependent, &(units.start + head..units.start + head + 1)),
                None => 1.0 - self.of(units.start + dependent, &units),
            });
            roots.extend(tree.iter().position(Option::is_none).map(|root| units.start + root));
            heads.extend(tree.into_iter().map(|head| head.map_or(ROOT, |head| units.start + head)));
            sentences.push(units);
        }
        let tree = best_tree(sentences.len(), &|head, dependent| match head {
            Some(head) => gain(roots[dependent], &sentences[head]),
            None => gain(roots[dependent], &(ROOT..ROOT + 1)),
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
