//! Weighing the phrases of a sentence as conditions of its events.

use std::ops::Range;

use super::syntax::{Attachment, Syntax};
use super::{Link, Rules};
use crate::condition::overlap;
use crate::pattern::Exhausted;

/// How many words of a phrase the rules see.
const N_SHOWN: usize = 5;

pub struct Candidates<'a> {
    syntax: &'a Syntax<'a>,
    rules: &'a Rules,
    /// What the rules call the parser.
    parser: &'a str,
    in_tree: Vec<Attachment<'a>>,
    in_dependencies: Vec<Attachment<'a>>,
}

impl<'a> Candidates<'a> {
    pub fn new(syntax: &'a Syntax<'a>, rules: &'a Rules, parser: &'a str) -> Result<Self, Exhausted> {
        let (in_tree, in_dependencies) = (syntax.in_tree(rules)?, syntax.in_dependencies(rules));
        Ok(Self { syntax, rules, parser, in_tree, in_dependencies })
    }

    /// The links of the event with these words. Of phrases that overlap, the likeliest is kept.
    pub fn links(&self, event: &Range<usize>) -> Vec<Link> {
        let word = self.syntax.top(event);
        let predicate = self.syntax.predicate(word);
        let attached = self.in_tree.iter().chain(&self.in_dependencies).filter(|one| one.predicate == predicate);
        let apart = attached.filter(|one| !overlap(&one.words, event) && !one.words.contains(&predicate));
        let judge = |Attachment { words, .. }: &Attachment| {
            let (kind, confidence) = self.rules.judge(&self.describe(word, words))?;
            Some(Link { bytes: self.syntax.bytes(words), kind, confidence })
        };
        let (mut judged, mut links) = (Vec::from_iter(apart.filter_map(judge)), Vec::<Link>::new());
        judged.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        for link in judged {
            if !links.iter().any(|likelier| overlap(&likelier.bytes, &link.bytes)) {
                links.push(link);
            }
        }
        links
    }

    fn describe(&self, event: usize, phrase: &Range<usize>) -> String {
        let (syntax, parser) = (self.syntax, self.parser);
        let [tree, arc] =
            [&self.in_tree, &self.in_dependencies].map(|all| opinion(all, syntax.predicate(event), phrase));
        let side = if phrase.start < event { "before" } else { "after" };
        let [event, head] = [event, syntax.top(phrase)].map(|word| &syntax.words[word]);
        let [event, head] = [event, head].map(|word| format!("{}/{}", word.upos, word.lemma.to_lowercase()));
        let shown = syntax.tokens[phrase.clone()].iter().take(N_SHOWN);
        let words: String = shown.map(|token| token.text.to_lowercase() + " ").collect();
        format!("parser={parser} tree={tree} arc={arc} event={event} side={side} head={head} | {words}")
    }
}

/// What one analysis makes of a phrase, as the rules spell it.
fn opinion(attachments: &[Attachment], predicate: usize, phrase: &Range<usize>) -> String {
    let alike = attachments.iter().filter(|one| one.words.start == phrase.start);
    match alike.min_by_key(|one| (one.predicate != predicate, one.words != *phrase)) {
        None => "-".to_owned(),
        Some(one) if one.predicate != predicate => format!("!{}", one.label),
        Some(one) if one.words != *phrase => format!("~{}", one.label),
        Some(one) => one.label.to_owned(),
    }
}
