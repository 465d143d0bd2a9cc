//! A sentence's topic, its other noun phrases, and its likeness to another.

use std::borrow::Cow;

use similar::{Algorithm, DiffOp};

use super::Cues;
use crate::score::Counts;
use crate::text::japanese::{Analyzer, Composed, Layout};

/// Sentences are compared by at most this many morphemes from their ends, where the predicate is.
const MOST_COMPARED: usize = 200;

/// The lemmas of a run of nouns.
type Phrase = Vec<String>;

pub struct Sentence<'a> {
    /// With its kana composed.
    pub text: Cow<'a, str>,
    pub is_item: bool,
    pub is_negated: bool,
    topic: Option<Phrase>,
    foci: Vec<Phrase>,
    /// Sorted, each once.
    content_words: Vec<String>,
    /// The lemmas, with an empty one for each run of nouns.
    frame: Vec<String>,
}

impl<'a> Sentence<'a> {
    pub fn read(text: &'a str, cues: &Cues, analyzer: &Analyzer) -> Self {
        let text = Composed::new(text).text;
        let morphemes = analyzer.morphemes(&text, 0..text.len());
        let morphemes: Vec<_> = morphemes.iter().map(|one| (cues.noun.is_match(one.features), one)).collect();
        let is_full = |lemma: &&str| !cues.empty_words.iter().any(|empty| empty == lemma);
        let (mut topic, mut foci, mut frame) = (None, Vec::new(), Vec::new());
        for run in morphemes.chunk_by(|a, b| a.0 && b.0) {
            let (is_noun, last) = run[run.len() - 1];
            frame.push(if is_noun { String::new() } else { last.lemma().to_owned() });
            let phrase: Phrase = run.iter().map(|one| one.1.lemma()).filter(is_full).map(str::to_owned).collect();
            if is_noun && !phrase.is_empty() {
                match topic {
                    None if cues.topic_marker.is_match(&text[last.bytes.end..]) => topic = Some(phrase),
                    _ => foci.push(phrase),
                }
            }
        }
        let content = morphemes.iter().filter(|one| cues.content_word.is_match(one.1.features));
        let mut content_words: Vec<_> = content.map(|one| one.1.lemma()).filter(is_full).map(str::to_owned).collect();
        content_words.sort_unstable();
        content_words.dedup();
        frame.drain(..frame.len().saturating_sub(MOST_COMPARED));
        let (is_item, is_negated) = (Layout::built_in().is_item(&text), cues.negation.is_match(&text));
        Self { text, is_item, is_negated, topic, foci, content_words, frame }
    }

    /// This and the following measures run from 0 to 1.
    pub fn shares_topic(&self, earlier: &Self) -> f32 {
        self.topic.as_ref().zip(earlier.topic.as_ref()).map_or(0.0, |(own, other)| sameness(own, other))
    }

    pub fn takes_up_focus(&self, earlier: &Self) -> f32 {
        let matches = self.topic.iter().flat_map(|topic| earlier.foci.iter().map(move |focus| sameness(topic, focus)));
        matches.fold(0.0, f32::max)
    }

    pub fn shares_words(&self, earlier: &Self) -> f32 {
        let [own, other] = [self, earlier].map(|sentence| sentence.content_words.iter().collect());
        Counts::between(own, other).f1() as f32 / 100.0
    }

    /// The share of the two frames that lies in their longest common subsequence.
    pub fn likeness(&self, earlier: &Self) -> f32 {
        let steps = similar::capture_diff_slices(Algorithm::Myers, &self.frame, &earlier.frame);
        let n_common: usize =
            steps.iter().map(|step| if let DiffOp::Equal { len, .. } = step { *len } else { 0 }).sum();
        2.0 * n_common as f32 / (self.frame.len() + earlier.frame.len()).max(1) as f32
    }
}

/// A phrase is often taken up again by its last nouns alone. Two that only share some are different things.
fn sameness(a: &Phrase, b: &Phrase) -> f32 {
    match () {
        () if a == b => 1.0,
        () if a.ends_with(b) || b.ends_with(a) => 0.7,
        () if a.starts_with(b) || b.starts_with(a) => 0.4,
        () => 0.0,
    }
}
