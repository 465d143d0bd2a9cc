//! The labels of a tree's arcs, chosen so that the tree keeps its scheme's rules.

use rustc_hash::FxHashSet;

use super::attach::Attachment;
use super::decode::softmax;
use super::inventory::{Inventory, Label};
use super::passage::Passage;
use crate::discourse::{Arc, Nuclearity, ROOT, Relation};

pub struct Labeller<'a> {
    inventory: &'a Inventory,
    /// What each label will be called, if that is known.
    relations: Vec<Option<&'a Relation>>,
}

impl<'a> Labeller<'a> {
    pub fn new(inventory: &'a Inventory, relations: Option<Vec<Option<&'a Relation>>>) -> Self {
        Self { inventory, relations: relations.unwrap_or_else(|| vec![None; inventory.labels.len()]) }
    }

    /// The arcs, each with the probability of its head and its label together.
    pub fn arcs(&self, passage: &Passage, attachments: Vec<Attachment>) -> Vec<(Arc, f64)> {
        let labels = self.choose(passage, &attachments);
        let arc = |(Attachment { arc, head_probability, .. }, (label, share)): (_, (usize, f32))| {
            let Label { relation, nuclearity, .. } = &self.inventory.labels[label];
            let arc = Arc { relation: relation.clone(), nuclearity: arc.nuclearity.or(*nuclearity), ..arc };
            (arc, f64::from(share * head_probability))
        };
        attachments.into_iter().zip(labels).map(arc).collect()
    }

    /// Each arc's label and its probability. The surest arcs choose first, since some labels may occur only once.
    pub fn choose(&self, passage: &Passage, attachments: &[Attachment]) -> Vec<(usize, f32)> {
        let rankings: Vec<_> = attachments.iter().map(|own| self.ranking(passage, own)).collect();
        let mut chosen: Vec<_> = rankings.iter().map(|ranking| ranking.first().copied().unwrap_or_default()).collect();
        let (mut order, mut used) = (Vec::from_iter(0..chosen.len()), FxHashSet::default());
        order.sort_by(|&a, &b| chosen[b].1.total_cmp(&chosen[a].1));
        for at in order {
            let Arc { head, dependent, .. } = attachments[at].arc;
            // Only what follows its head can be made a chain, so one such arc at most may precede it.
            let mut is_free = |relation: &'a Relation| match relation {
                Relation { once: true, name, .. } => used.insert((name, None)),
                Relation { chain: true, name, .. } if dependent < head => used.insert((name, Some(head))),
                _ => true,
            };
            let free = rankings[at].iter().find(|&&(label, _)| self.relations[label].is_none_or(&mut is_free));
            chosen[at] = free.copied().unwrap_or(chosen[at]);
        }
        chosen
    }

    /// The labels that an arc may have, likeliest first. Those that get the same name pool their probability.
    fn ranking(&self, passage: &Passage, attachment: &Attachment) -> Vec<(usize, f32)> {
        let (labels, &Arc { head, dependent, nuclearity, .. }) = (&self.inventory.labels, &attachment.arc);
        let leaves_sentence = passage.units[head].sentence != passage.units[dependent].sentence;
        let fits = |&at: &usize| {
            let has_wrong_role = match (labels[at].nuclearity, nuclearity) {
                (Some(own), Some(given)) => own != given,
                (own, _) => own == Some(Nuclearity::Nucleus) && dependent < head,
            };
            let is_misplaced =
                |relation: &Relation| relation.root != (head == ROOT) || relation.within_sentence && leaves_sentence;
            labels[at].is_root == (head == ROOT) && !has_wrong_role && !self.relations[at].is_some_and(is_misplaced)
        };
        let mut fitting: Vec<_> = (0..labels.len()).filter(fits).collect();
        if fitting.is_empty() {
            fitting.extend(0..labels.len());
        }
        fitting.sort_by(|&a, &b| attachment.label_scores[b].total_cmp(&attachment.label_scores[a]));
        let class =
            |at: usize| (self.relations[at].map_or(&labels[at].relation, |own| &own.name), labels[at].nuclearity);
        let mut ranking: Vec<(usize, f32)> = Vec::new();
        for (&at, share) in fitting.iter().zip(softmax(fitting.iter().map(|&at| attachment.label_scores[at]))) {
            match ranking.iter_mut().find(|(other, _)| class(*other) == class(at)) {
                Some((_, total)) => *total += share,
                None => ranking.push((at, share)),
            }
        }
        let is_preferred = |at: usize| attachment.preferred.is_some_and(|preferred| class(preferred) == class(at));
        ranking.sort_by(|a, b| is_preferred(b.0).cmp(&is_preferred(a.0)).then(b.1.total_cmp(&a.1)));
        ranking
    }
}
