//! One tree for each Japanese paragraph, in the ten relations of Sato, Kanagawa and Okadome.
//!
//! After Kurohashi and Nagao (1994), each sentence in turn collects points for every earlier sentence and relation,
//! from cue expressions, from chains of topics and foci, from likeness, and from the relations that a network sees
//! between their clauses. The highest total wins.

mod cues;
#[cfg(feature = "neural")]
mod reader;
#[cfg_attr(not(feature = "neural"), expect(dead_code))]
mod relations;
mod sentence;
mod trees;

pub use cues::Cues;
#[cfg(feature = "neural")]
pub use reader::Reader;
pub use relations::Related;

use self::sentence::Sentence;
use crate::discourse::{Arc, Document, ROOT, Unit};
use crate::text::japanese::{Analyzer, Layout};

/// How many sentences back a head is looked for.
const REACH: usize = 20;

/// Replaces the arcs of a document whose units are sentences, with no network. Each of its paragraphs hangs on the root.
///
/// A sentence's [`confidence`](super::confidence) is its share of the points' softmax, and no probability.
pub fn parse(document: &mut Document, cues: &Cues, analyzer: &Analyzer) {
    trees::attach(document, cues, analyzer, None);
}

/// Cues are written without the spaces of tokenised text. Those beside Latin words and after an item's marker stay.
fn running_text(unit: &Unit) -> String {
    let is_latin = |letter: char| letter.is_ascii();
    let (mut words, is_item) = (unit.words(), Layout::built_in().is_item(&unit.text));
    let mut text = words.next().unwrap_or_default().to_owned();
    for (index, word) in words.enumerate() {
        let is_apart = text.ends_with(is_latin) || word.starts_with(is_latin) || is_item && index == 0;
        text.extend([if is_apart { " " } else { "" }, word]);
    }
    text
}

/// The best claim for each head and relation.
#[derive(Default)]
struct Votes<'a>(Vec<(usize, &'a str, f32)>);

impl<'a> Votes<'a> {
    fn add(&mut self, head: usize, relation: &'a str, points: f32) {
        match self.0.iter_mut().find(|vote| (vote.0, vote.1) == (head, relation)) {
            Some(vote) => vote.2 = vote.2.max(points),
            None => self.0.push((head, relation, points)),
        }
    }
}

/// The attachment of the last of `sentences`, given the arcs of the others. Sentence `id` has the index `id - 1`.
struct Step<'a> {
    cues: &'a Cues,
    sentences: &'a [Sentence<'a>],
    arcs: &'a [(Arc, f64)],
    /// The first sentence that may be its head.
    earliest: usize,
    /// What a network sees between it and earlier sentences.
    related: &'a [Related],
}

impl<'a> Step<'a> {
    fn vote(&self, votes: &mut Votes<'a>) {
        let (Cues { points, relations, .. }, id) = (self.cues, self.sentences.len());
        let (new, previous) = (&self.sentences[id - 1], &self.sentences[id - 2]);
        if new.is_item {
            // The first item hangs on the sentence that leads into the list, and the others beside it.
            let same_list = (self.earliest..id).rev().find(|&other| self.sentences[other - 1].is_item);
            let same_list = same_list.filter(|_| previous.is_item || !self.cues.lead_in.is_match(&previous.text));
            let (head, relation) = same_list.map_or((id - 1, &*relations.detail), |item| self.arc(item));
            return votes.add(head, relation, 0.0);
        }

        let own_cues: Vec<_> = self.cues.cues.iter().filter(|cue| cue.sentence.is_match(&new.text)).collect();
        let open: Vec<_> = std::iter::successors(Some(id - 1), |&at| Some(self.arc(at).0).filter(|&head| head != ROOT))
            .take(REACH)
            .collect();
        for head in (self.earliest..id).rev() {
            let old = &self.sentences[head - 1];
            let (topic, focus, likeness) = (new.shares_topic(old), new.takes_up_focus(old), new.likeness(old));
            let remoteness = match open.iter().position(|&at| at == head) {
                Some(n_steps) => points.step * n_steps as f32,
                None => points.closed + points.step * (id - head) as f32,
            };
            let ground = points.shared_words * new.shares_words(old) - remoteness;
            let chained = ground + points.chain_under_cue * topic.max(focus);

            votes.add(head, &relations.detail, ground);
            if topic > 0.0 {
                votes.add(head, &relations.topic_chain, ground + points.topic_chain * topic);
            }
            if focus > 0.0 {
                votes.add(head, &relations.focus_chain, ground + points.focus_chain * focus);
            }
            if likeness > points.alike {
                let bonus = points.likeness * likeness * (1.0 - topic);
                match new.is_negated != old.is_negated || self.arc(head).0 == ROOT {
                    true => votes.add(head, &relations.contrast, ground + bonus),
                    false => votes.add(self.arc(head).0, self.arc(head).1, ground + bonus),
                }
            }
            for related in self.related.iter().filter(|related| related.clauses[0] + 1 == head) {
                let rules = self.cues.clause_rules();
                let points = rules.points + rules.points_for_confidence * related.confidence;
                votes.add(head, rules.label(related, false), chained + points);
            }
            for cue in own_cues.iter().filter(|cue| cue.fits(&old.text, self.arc(head).1, id - head)) {
                let total = chained + cue.points + cue.likeness * likeness;
                match cue.relation.as_deref() {
                    Some(relation) if relation == relations.initial => votes.add(ROOT, relation, cue.points),
                    Some(relation) => votes.add(head, relation, total),
                    None if self.arc(head).0 == ROOT => {}
                    None => votes.add(self.arc(head).0, self.arc(head).1, total),
                }
            }
        }
    }

    fn arc(&self, id: usize) -> (usize, &'a str) {
        let (arc, _) = &self.arcs[id - 1];
        (arc.head, &arc.relation)
    }
}
