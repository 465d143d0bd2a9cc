//! Scoring the arcs of a passage, and choosing its tree.

use super::chances::{Candidate, Chances};
use super::consensus::Ballot;
use super::decode::softmax;
use super::inventory::Inventory;
use super::layout::Outline;
use super::network::Network;
use super::passage::Passage;
use super::scorer::{Pair, Roles, Scorer, nodes};
use crate::discourse::Arc;
use crate::neural::{Pass, Result, Words};

/// How many pairs are scored at once, which bounds the memory that a long document takes.
pub const N_PAIRS_AT_ONCE: usize = 1024;

/// An arc that is yet to be labelled.
pub struct Attachment {
    /// It has a nuclearity and a height if those are settled.
    pub arc: Arc,
    pub head_probability: f32,
    pub label_scores: Vec<f32>,
    /// The label that it is to have if the scheme's rules allow.
    pub preferred: Option<usize>,
}

/// A passage whose arcs can be scored in one scheme.
pub struct Scoring<'a> {
    pub(super) network: &'a Network,
    scorer: &'a Scorer,
    pub(super) passage: &'a Passage,
    pub(super) roles: Roles,
    pub(super) outline: Outline<'a>,
    pub(super) scheme: usize,
}

impl Network {
    /// Nothing for a segmenter.
    pub fn scoring<'a>(&'a self, passage: &'a Passage, words: &Words, scheme: usize) -> Result<Option<Scoring<'a>>> {
        let Some(scorer) = &self.scorer else { return Ok(None) };
        let roles = scorer.roles(&words.vectors, nodes(passage, 0), &Pass::inference())?;
        Ok(Some(Scoring { network: self, scorer, passage, roles, outline: Outline::new(passage), scheme }))
    }
}

impl Scoring<'_> {
    pub(super) fn inventory(&self) -> &Inventory {
        &self.network.repertoire.schemes[self.scheme]
    }

    /// The scorer's output for each label.
    pub(super) fn columns(&self) -> &[usize] {
        &self.network.scheme_columns[self.scheme]
    }

    /// What `read` makes of each head and dependent, with all their scores.
    pub(super) fn map<T>(&self, ends: &[(usize, usize)], read: impl Fn((usize, usize), &[f32]) -> T) -> Result<Vec<T>> {
        let (scheme, mut results) = (Some(self.scheme), Vec::with_capacity(ends.len()));
        let pair = |&(head, dependent)| Pair { head, dependent, layout: self.outline.of_arc(head, dependent), scheme };
        for ends in ends.chunks(N_PAIRS_AT_ONCE) {
            let scores =
                self.scorer.scores(&self.roles, &Vec::from_iter(ends.iter().map(pair)), None, &Pass::inference())?;
            let (width, scores) = (scores.dim(1)?, scores.flatten_all()?.to_vec1::<f32>()?);
            results.extend(ends.iter().zip(scores.chunks(width)).map(|(&ends, scores)| read(ends, scores)));
        }
        Ok(results)
    }

    /// The scores of given arcs.
    pub fn attachments(&self, arcs: Vec<Arc>) -> Result<Vec<Attachment>> {
        let ends = Vec::from_iter(arcs.iter().map(|arc| (arc.head, arc.dependent)));
        let scores =
            self.map(&ends, |_, scores| Vec::from_iter(self.columns().iter().map(|&column| scores[column])))?;
        let attachment = |(arc, label_scores)| Attachment { arc, head_probability: 1.0, label_scores, preferred: None };
        Ok(arcs.into_iter().zip(scores).map(attachment).collect())
    }

    /// The attachment of each unit, from unit 1. There must be a unit.
    pub fn tree(&self) -> Result<Vec<Attachment>> {
        let chances = self.chances()?;
        let (arcs, labels): (Vec<_>, Vec<_>) = if self.inventory().has_heights {
            let mut ballot = Ballot::default();
            self.vote_by_heads(&chances, &mut ballot)?;
            self.network.splitter.iter().try_for_each(|splitter| self.vote_by_splits(splitter, &mut ballot))?;
            ballot.tree(self.passage.units.len() - 1, &self.inventory().labels).into_iter().unzip()
        } else {
            let heads = chances.best(self.passage);
            (1..heads.len()).map(|unit| (Arc::new(heads[unit], unit, ""), None)).unzip()
        };
        let mut attachments = self.attachments(arcs)?;
        for (Attachment { arc, head_probability, preferred, .. }, label) in attachments.iter_mut().zip(labels) {
            (*head_probability, *preferred) = (chances.of(arc.dependent, &(arc.head..arc.head + 1)), label);
        }
        Ok(attachments)
    }

    fn chances(&self) -> Result<Chances> {
        let passage = self.passage;
        let ends = (1..passage.units.len()).flat_map(|unit| passage.candidates(unit).map(move |head| (head, unit)));
        let scored = self.map(&Vec::from_iter(ends), |(head, dependent), scores| (dependent, head, scores[0]))?;
        let candidates = scored.chunk_by(|a, b| a.0 == b.0).map(|own| {
            let candidate = |(&(_, head, _), probability)| Candidate { head, probability };
            own.iter().zip(softmax(own.iter().map(|&(.., score)| score))).map(candidate).collect()
        });
        Ok(Chances([Vec::new()].into_iter().chain(candidates).collect()))
    }
}
