//! A condition that goes on holding in the next sentence.

use regex::Regex;

use super::rules::Carry;
use super::{Link, Sentence};
use crate::condition::Kind;

/// Takes the sentences of one paragraph.
pub fn carry_over(sentences: &mut [Sentence], text: &str, rules: &Carry<Regex>, threshold: f32) {
    // From the end, so that a condition is carried once only.
    for index in (1..sentences.len()).rev() {
        let Some(setting) = sentences[index - 1].setting(threshold).cloned() else { continue };
        let is_opening = setting.bytes.start == sentences[index - 1].bytes.start;
        // The marker of a list's item stands between two sentences.
        let is_new_item = !text[sentences[index - 1].bytes.end..sentences[index].bytes.start].trim().is_empty();
        let next = &mut sentences[index];
        let (start, marked) = (next.bytes.start, next.with_commands_marked(text));
        let anaphor_end = rules.anaphor.find(&text[next.bytes.clone()]).map(|anaphor| start + anaphor.end());
        let goes_on = is_opening
            && !is_new_item
            && rules.sequel.is_match(&marked)
            && rules.lasting.is_match(&text[setting.bytes.clone()])
            && !rules.contrast.is_match(&marked)
            && !next.main_links(threshold).any(|link| link.kind == Kind::Condition || link.bytes.start == start);
        let Some(end) = anaphor_end.or(goes_on.then_some(start)) else { continue };
        for event in next.events.iter_mut().filter(|event| event.is_main) {
            event.links.retain(|link| link.bytes.start >= end);
            event.links.push(Link { confidence: setting.confidence * rules.share, ..setting.clone() });
        }
    }
}

impl Sentence {
    fn main_links(&self, threshold: f32) -> impl Iterator<Item = &Link> {
        let links = self.events.iter().filter(|event| event.is_main).flat_map(|event| &event.links);
        links.filter(move |link| link.confidence >= threshold)
    }

    /// What opens the sentence, or else its condition proper.
    fn setting(&self, threshold: f32) -> Option<&Link> {
        let opening = self.main_links(threshold).find(|link| link.bytes.start == self.bytes.start);
        opening.or_else(|| self.main_links(threshold).find(|link| link.kind == Kind::Condition))
    }

    fn with_commands_marked(&self, text: &str) -> String {
        let mut marked = text[self.bytes.clone()].to_owned();
        let commands = self.events.iter().filter(|event| event.is_main && event.is_command);
        let mut starts = Vec::from_iter(commands.filter_map(|event| event.bytes.start.checked_sub(self.bytes.start)));
        starts.sort_unstable();
        starts.dedup();
        starts.iter().rev().for_each(|&start| marked.insert(start, '<'));
        marked
    }
}
