//! Conditions that go on holding in the next sentence, by the grammar's rules.

use super::Found;
use super::sentence::Sentence;
use crate::condition::Kind;
use crate::text::japanese::Composed;

/// Takes the links found in each sentence, and gives a sentence that refers back or goes on those of the one before.
pub(super) fn carry_over(sentences: &[Sentence], text: &str, found: &mut [Vec<Found>]) {
    let mut standing: Vec<Found> = Vec::new();
    for (sentence, own) in sentences.iter().zip(found) {
        let (rules, written) = (&sentence.grammar.carry, with_events_marked(sentence, text));
        let marked = Composed::new(&written);
        if let Some(anaphor) = rules.anaphor.find(&marked.text).filter(|_| !standing.is_empty()) {
            let end = sentence.bytes.start + written[marked.original(anaphor.range())].replace('<', "").len();
            own.retain(|link| link.bytes.start >= end);
            inherit(sentence, end, &standing, own);
        } else if rules.sequel.is_match(&marked.text)
            && !rules.contrast.is_match(&marked.text)
            && setting(sentence, own).is_empty()
        {
            inherit(sentence, sentence.bytes.start, &standing, own);
        }
        standing = setting(sentence, own);
    }
}

fn with_events_marked(sentence: &Sentence, text: &str) -> String {
    let mut marked = text[sentence.bytes.clone()].to_owned();
    let mut starts: Vec<_> =
        sentence.events.iter().map(|event| sentence.bytes_of(event.first, event.last).start).collect();
    starts.sort_unstable();
    starts.iter().rev().for_each(|start| marked.insert(start - sentence.bytes.start, '<'));
    marked
}

/// The events from a byte on that are predicates of the sentence itself.
fn main_events(sentence: &Sentence, start: usize, links: &[Found]) -> Vec<usize> {
    let main = sentence.events.iter().filter(|event| {
        let at = sentence.words[event.last].bytes.start;
        sentence.phrase_of(event.last).is_main && at >= start && !links.iter().any(|link| link.bytes.contains(&at))
    });
    main.map(|event| event.event).collect()
}

/// What holds for the sentence as a whole: its conditions proper, and a time or a place that opens it or came before.
fn setting(sentence: &Sentence, links: &[Found]) -> Vec<Found> {
    /// More would let a long paragraph pile them up.
    const MAX_CARRIED: usize = 4;
    let main = main_events(sentence, 0, links);
    let mut setting: Vec<_> = links.iter().filter(|link| main.contains(&link.event)).cloned().collect();
    setting.retain(|link| link.kind == Kind::Condition || link.bytes.start <= sentence.bytes.start);
    setting.sort_by(|a, b| b.bytes.end.cmp(&a.bytes.end).then(b.confidence.total_cmp(&a.confidence)));
    setting.dedup_by_key(|link| link.bytes.end);
    setting.truncate(MAX_CARRIED);
    setting
}

fn inherit(sentence: &Sentence, start: usize, standing: &[Found], own: &mut Vec<Found>) {
    for event in main_events(sentence, start, own) {
        own.extend(standing.iter().map(|link| Found { event, ..link.clone() }));
    }
}
