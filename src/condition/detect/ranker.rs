//! The detector's own method. It finds a condition's cue, then the events it holds for, and only then its other edge,
//! so a condition is always one whole span.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::linear::{Code, Features, Weights};
use super::sentence::{Mention, Paragraph, Sentence};
use super::{Found, Grammar, carry};
use crate::condition::Kind;

pub struct Ranker {
    pub(super) grammar: Grammar,
    pub(super) habits: Habits,
    /// The keys of words that can be cues.
    pub(super) cues: FxHashSet<Code>,
    pub(super) weights: Weights,
}

/// What the training data showed of its annotators' ways.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Habits {
    /// How many sentences back a condition was seen to lie. None if the data had next to no paragraphs to show it,
    /// and then the grammar's rules carry conditions over.
    pub reach: Option<usize>,
    pub links_in_headings: bool,
}

impl Ranker {
    pub(super) fn find_events(&self, sentence: &Sentence) -> Vec<Range<usize>> {
        let probability = |word: usize| {
            let own = self.weights.probability(sentence.event_features(word));
            let other =
                sentence.opinion.as_ref().and_then(|opinion| opinion.word_before(sentence.words[word].bytes.end));
            other.map_or(own, |other| own.midpoint(other.event))
        };
        let is_event = |word: usize| !sentence.words[word].is_punctuation && probability(word) > 0.45;
        let (mut events, mut is_taken) = (Vec::new(), false);
        for (index, word) in sentence.words.iter().enumerate() {
            // The endings of an event, like せ in 着用させる, are no further events.
            is_taken &= word.is_function && !word.is_punctuation && !sentence.is_reversed();
            if !is_taken && is_event(index) {
                events.push(word.bytes.clone());
                is_taken = true;
            }
        }
        events.sort_by_key(|bytes| bytes.start);
        events
    }

    fn find_cues(&self, sentence: &Sentence, threshold: f32) -> Vec<(usize, f32)> {
        let best = sentence.phrases.iter().filter_map(|phrase| {
            let (cues, options) = sentence.cue_options(&self.cues, phrase);
            let probabilities = self.weights.probabilities(&options);
            cues.into_iter().zip(probabilities.into_iter().skip(1)).max_by(|a, b| a.1.total_cmp(&b.1))
        });
        best.filter(|&(_, probability)| probability >= threshold).collect()
    }

    pub(super) fn find_links(&self, paragraph: &Paragraph, text: &str, threshold: f32) -> Vec<Found> {
        if paragraph.is_heading && !self.habits.links_in_headings {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (index, sentence) in paragraph.sentences.iter().enumerate() {
            let mut own = Vec::new();
            let cues = self.find_cues(sentence, threshold);
            for &(cue, probability) in &cues {
                let reached =
                    paragraph.sentences[index..].iter().take(self.habits.reach.unwrap_or(0).saturating_add(1));
                let mut links: Vec<_> = link_candidates(sentence, cue, reached)
                    .map(|(distance, event, features)| {
                        (distance, event, probability * self.weights.probability(features))
                    })
                    .filter(|&(.., confidence)| confidence >= threshold)
                    .collect();
                links.sort_by(|a, b| b.2.total_cmp(&a.2));
                if links.is_empty() {
                    continue;
                }
                let event = links.iter().find(|&&(distance, ..)| distance == 0).map(|&(_, event, _)| event);
                let bytes = sentence.bytes_of(self.find_edge(sentence, cue, event, &cues), cue);
                let kind = Kind::ALL[self.weights.best(&sentence.kind_options(cue))];
                for (distance, mention, confidence) in links {
                    // No event is a condition of itself.
                    if distance > 0 || !bytes.contains(&sentence.words[mention.last].bytes.start) {
                        own.push(Found { event: mention.event, bytes: bytes.clone(), kind, confidence });
                    }
                }
            }
            if let Some(opinion) = &sentence.opinion {
                own.retain(|link| sentence.events.iter().all(|mention| mention.event != link.event));
                own.extend(self.joint_links(sentence, opinion, threshold));
            }
            found.push(own);
        }
        if self.habits.reach.is_none() {
            carry::carry_over(&paragraph.sentences, text, &mut found);
        }
        found.concat()
    }

    fn likeliest_start(&self, sentence: &Sentence, cue: usize, event: Option<&Mention>) -> usize {
        let (mut going_on, mut best) = (1.0, (cue, 0.0));
        for start in sentence.starts(cue) {
            let stop = match sentence.is_first(start) {
                true => 1.0,
                false => self.weights.probability(sentence.edge_features(cue, event, start)),
            };
            if going_on * stop > best.1 {
                best = (start, going_on * stop);
            }
            going_on *= 1.0 - stop;
            if going_on < best.1 {
                break;
            }
        }
        best.0
    }

    /// The condition's first word. An alternative just before it, unless it is a condition itself, is taken in.
    fn find_edge(&self, sentence: &Sentence, mut cue: usize, event: Option<&Mention>, cues: &[(usize, f32)]) -> usize {
        loop {
            let start = self.likeliest_start(sentence, cue, event);
            let before = &sentence.phrases[..sentence.words[start].phrase];
            // A conjunction may stand between.
            let mut nearest =
                before.iter().rev().take(2).take_while(|one| cues.iter().all(|(cue, _)| !one.words.contains(cue)));
            match nearest.find(|one| !sentence.words[one.head].is_alone).filter(|one| one.role == "alternative") {
                Some(alternative) => cue = alternative.words.end - 1,
                None => return start,
            }
        }
    }
}

/// Each event in the cue's sentence and those after it, with its distance in sentences and the features of the link.
pub(super) fn link_candidates<'a>(
    sentence: &'a Sentence,
    cue: usize,
    reached: impl Iterator<Item = &'a Sentence<'a>>,
) -> impl Iterator<Item = (usize, &'a Mention, Features)> {
    reached.enumerate().flat_map(move |(distance, later)| {
        later.events.iter().map(move |event| match distance {
            0 => (distance, event, sentence.link_features(cue, event)),
            _ => (distance, event, sentence.carry_features(cue, later, event, distance)),
        })
    })
}
