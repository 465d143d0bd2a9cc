//! Fitting the ranker to annotated documents.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::linear::{Code, Examples, Features, Weights};
use super::ranker::{Habits, link_candidates};
use super::sentence::{Paragraph, Sentence};
use super::{Error, Grammar, Placed, Ranker, Tools, mark_events, placed_events, within};
use crate::condition::{Document, Kind};
use crate::corpus::map_in_order;

/// The furthest back, in sentences, that a learnt link goes.
const MAX_REACH: usize = 8;

/// An annotated condition as the words of a sentence.
struct Gold {
    start: usize,
    cue: usize,
    kind: Kind,
    events: Vec<usize>,
}

/// A sentence, those after it in its paragraph, and its conditions.
struct Lesson<'a> {
    onward: &'a [Sentence<'a>],
    is_heading: bool,
    conditions: Vec<Gold>,
}

impl Ranker {
    pub fn train(documents: &[Document], grammar: Grammar, tools: &Tools) -> Result<Self, Error> {
        // A text with no event marked, such as a folder's notes, is not annotated at all.
        let documents: Vec<_> = documents.iter().filter(|document| !document.events().is_empty()).collect();
        let read = |document: &Document| {
            grammar.language.expect_in(document)?;
            let (mut paragraphs, marked) = (tools.paragraphs(&grammar, document)?, placed_events(document));
            let sentences = paragraphs.iter().flat_map(|paragraph| &paragraph.sentences);
            let words = Vec::from_iter(sentences.flat_map(|one| event_examples(one, within(&marked, &one.bytes))));
            mark_events(&mut paragraphs, document);
            Ok((paragraphs, words))
        };
        let (mut texts, mut events) = (Vec::new(), Examples::default());
        let keep = |read: Result<(_, Vec<_>), Error>| {
            let (paragraphs, words) = read?;
            texts.push(paragraphs);
            words.into_iter().for_each(|(features, is_event)| events.add_yes_or_no(features, is_event));
            Ok::<_, Error>(())
        };
        map_in_order(|send| documents.iter().copied().try_for_each(send), read, keep)?;
        let lessons: Vec<_> =
            documents.iter().zip(&texts).flat_map(|(document, text)| lessons(document, text)).collect();
        if lessons.iter().all(|lesson| lesson.conditions.is_empty()) {
            return Err(Error::NoLinks);
        }
        let (habits, cues) = (habits(&lessons), cue_keys(&lessons));
        let fit_links = || {
            let mut stages: [Examples; 4] = Default::default();
            lessons.iter().for_each(|lesson| teach_links(lesson, &cues, habits, &mut stages));
            // Cues and links are annotated less consistently than the rest, so their weights are held smaller.
            let stages = stages.into_par_iter().zip([10.0, 10.0, 5.0, 5.0]);
            stages.map(|(examples, penalty)| examples.fit(penalty)).collect::<Vec<_>>()
        };
        let (of_events, of_links) = rayon::join(|| events.fit(2.0), fit_links);
        let mut weights = Weights::default();
        for (feature, weight) in [of_events].into_iter().chain(of_links).flat_map(|stage| stage.0) {
            *weights.0.entry(feature).or_default() += weight;
        }
        Ok(Self { grammar, habits, cues, weights })
    }
}

/// The features of each word, and whether it is an event. An event is learnt as its last content word.
fn event_examples(sentence: &Sentence, events: &[Placed]) -> Vec<(Features, bool)> {
    let head = |words| sentence.head_of(words);
    let heads: Vec<_> = events.iter().filter_map(|(_, bytes)| sentence.words_at(bytes)).map(head).collect();
    let words = (0..sentence.words.len()).filter(|&word| !sentence.words[word].is_punctuation);
    words.map(|word| (sentence.event_features(word), heads.contains(&word))).collect()
}

fn lessons<'a>(document: &Document, paragraphs: &'a [Paragraph<'a>]) -> Vec<Lesson<'a>> {
    let mut lessons = Vec::new();
    for Paragraph { sentences, is_heading } in paragraphs {
        let lesson = |index| Lesson { onward: &sentences[index..], is_heading: *is_heading, conditions: Vec::new() };
        lessons.extend((0..sentences.len()).map(lesson));
    }
    let mut linked = vec![Vec::new(); document.conditions().len()];
    for (index, event) in document.events().iter().enumerate() {
        event.links.iter().for_each(|link| linked[link.condition].push(index));
    }
    for (condition, events) in document.conditions().iter().zip(linked).filter(|(_, events)| !events.is_empty()) {
        let bytes = document.text().bytes(condition.span.clone());
        let index = lessons.partition_point(|lesson| lesson.onward[0].bytes.start < bytes.end);
        if let Some(lesson) = lessons[..index].last_mut()
            && let Some((start, cue)) = lesson.onward[0].words_at(&bytes)
        {
            lesson.conditions.push(Gold { start, cue, kind: condition.kind, events });
        }
    }
    lessons
}

fn habits(lessons: &[Lesson]) -> Habits {
    let reach_of = |lesson: &Lesson| {
        let is_linked = |event| lesson.conditions.iter().any(|gold| gold.events.contains(&event));
        let mut reached = lesson.onward.iter().take(MAX_REACH + 1);
        reached.rposition(|sentence| sentence.events.iter().any(|mention| is_linked(mention.event))).unwrap_or(0)
    };
    let n_followed = lessons.iter().filter(|lesson| lesson.onward.len() > 1).count();
    Habits {
        reach: lessons.iter().map(reach_of).max().filter(|_| 10 * n_followed >= lessons.len()),
        links_in_headings: lessons.iter().any(|lesson| lesson.is_heading && !lesson.conditions.is_empty()),
    }
}

/// The keys that end a condition at least once in 200 times.
fn cue_keys(lessons: &[Lesson]) -> FxHashSet<Code> {
    let mut counts: FxHashMap<Code, (usize, usize)> = FxHashMap::default();
    for Lesson { onward, conditions, .. } in lessons {
        onward[0].words.iter().for_each(|word| counts.entry(word.key).or_default().1 += 1);
        conditions.iter().for_each(|gold| counts.entry(onward[0].words[gold.cue].key).or_default().0 += 1);
    }
    counts.into_iter().filter(|(_, (n_cues, n_words))| 200 * n_cues >= *n_words).map(|(key, _)| key).collect()
}

fn teach_links(
    lesson: &Lesson,
    keys: &FxHashSet<Code>,
    habits: Habits,
    [cues, links, edges, kinds]: &mut [Examples; 4],
) {
    let (sentence, reached) = (&lesson.onward[0], lesson.onward.iter().take(habits.reach.unwrap_or(0) + 1));
    if reached.clone().all(|sentence| sentence.events.is_empty()) {
        return;
    }
    for phrase in &sentence.phrases {
        let (words, options) = sentence.cue_options(keys, phrase);
        let right = words.iter().rposition(|&word| lesson.conditions.iter().any(|gold| gold.cue == word));
        if !words.is_empty() {
            cues.add(options, right.map_or(0, |index| index + 1));
        }
    }
    for Gold { start, cue, kind, events } in &lesson.conditions {
        for (_, mention, features) in link_candidates(sentence, *cue, reached.clone()) {
            links.add_yes_or_no(features, events.contains(&mention.event));
        }
        let event = sentence.events.iter().find(|mention| events.contains(&mention.event));
        for word in sentence.starts(*cue).take_while(|&word| word >= *start && !sentence.is_first(word)) {
            edges.add_yes_or_no(sentence.edge_features(*cue, event, word), word == *start);
        }
        kinds.add(sentence.kind_options(*cue), *kind as usize);
    }
}
