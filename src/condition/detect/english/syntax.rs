//! A parsed sentence, and the phrases that each of its two analyses attaches to each predicate.

use std::ops::Range;

use super::Rules;
use crate::condition::{overlap, subtrees};
use crate::conllu::Word;
use crate::pattern::{Budget, Exhausted};
use crate::penn;
use crate::text::Token;
use crate::tree::Tree;

/// Pairs of marks, as a treebank spells them.
const BRACKETS: [(&str, &str); 4] = [("``", "''"), ("`", "'"), ("-LRB-", "-RRB-"), ("-LSB-", "-RSB-")];

pub struct Syntax<'a> {
    pub tokens: &'a [Token],
    pub words: &'a [Word],
    pub tree: &'a Tree,
}

/// A phrase with the predicate that it modifies.
pub struct Attachment<'a> {
    pub predicate: usize,
    pub words: Range<usize>,
    pub label: &'a str,
}

impl<'a> Syntax<'a> {
    pub fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.tokens[words.start].bytes.start..self.tokens[words.end - 1].bytes.end
    }

    /// The words that share a byte with a range.
    pub fn words_at(&self, bytes: &Range<usize>) -> Option<Range<usize>> {
        let is_inside = |token: &Token| overlap(&token.bytes, bytes);
        Some(self.tokens.iter().position(is_inside)?..self.tokens.iter().rposition(is_inside)? + 1)
    }

    fn head(&self, word: usize) -> Option<usize> {
        self.words[word].head.checked_sub(1)
    }

    /// Without its subtype.
    fn relation(&self, word: usize) -> &str {
        self.words[word].deprel.split(':').next().unwrap_or_default()
    }

    fn dependents(&self, head: usize) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(move |&word| self.head(word) == Some(head))
    }

    /// The word by which some words hang on the rest.
    pub fn top(&self, words: &Range<usize>) -> usize {
        let tops = words.clone().filter(|&word| !self.head(word).is_some_and(|head| words.contains(&head)));
        tops.min_by_key(|&word| self.relation(word) == "punct").unwrap_or(words.start)
    }

    /// An auxiliary or a copula stands for its head.
    pub fn predicate(&self, word: usize) -> usize {
        self.head(word).filter(|_| matches!(self.relation(word), "aux" | "cop")).unwrap_or(word)
    }

    /// Whether a predicate is the root or is coordinated with it.
    pub fn is_main(&self, predicate: usize) -> bool {
        let is_conjunct = matches!(self.relation(predicate), "conj" | "parataxis");
        self.head(predicate).is_none_or(|head| is_conjunct && self.head(head).is_none())
    }

    pub fn is_command(&self, word: usize) -> bool {
        self.words[word].feats.contains("Mood=Imp")
    }

    pub fn events(&self, rules: &Rules) -> Vec<usize> {
        let leaves = penn::word_nodes(self.tree, self.tree.root());
        let tags = leaves.map(|leaf| self.tree.parent(leaf).map_or("", |tag| self.tree.label(tag)));
        let is_event = |(tag, Word { deprel, upos, lemma, .. }): (&str, &Word)| {
            rules.is_event(&format!("tag={tag} arc={deprel} word={upos}/{}", lemma.to_lowercase()))
        };
        tags.zip(self.words).enumerate().filter(|&(_, word)| is_event(word)).map(|(position, _)| position).collect()
    }

    pub fn in_tree(&self, rules: &Rules) -> Result<Vec<Attachment<'a>>, Exhausted> {
        let (tree, mut attachments) = (self.tree, Vec::new());
        let spans = tree.spans(|leaf| tree.is_word(leaf) && !penn::is_empty_element(tree, leaf));
        for rule in &rules.phrases {
            let matches = rule.pattern.find_all(tree, &mut Budget::default())?;
            attachments.extend(matches.iter().filter_map(|found| {
                let (phrase, verb) = (found.named(rule.phrase)?, found.named(rule.verb)?);
                let [words, verb] = [phrase, verb].map(|node| spans[node.index()].0..spans[node.index()].1);
                let label = tree.label(phrase).trim_end_matches(|last: char| last.is_ascii_digit() || last == '-');
                Some(Attachment { predicate: self.predicate(verb.min()?), words: self.tidy(words)?, label })
            }));
        }
        Ok(attachments)
    }

    pub fn in_dependencies(&self, rules: &Rules) -> Vec<Attachment<'a>> {
        let (subtrees, mut attachments) = (subtrees(self.words.len(), |word| self.head(word)), Vec::new());
        for (word, Word { deprel, .. }) in self.words.iter().enumerate() {
            let head = self.head(word).filter(|_| rules.relations.is_match(deprel));
            let Some((head, words)) = head.and_then(|head| Some((head, self.tidy(subtrees[word].clone())?))) else {
                continue;
            };
            attachments.push(Attachment { predicate: head, words: words.clone(), label: deprel });
            for conjunct in self.dependents(head).filter(|&other| word < head && self.relation(other) == "conj") {
                let has_subject = self.dependents(conjunct).any(|other| self.relation(other).ends_with("subj"));
                let label = if has_subject { "shared-subject" } else { "shared" };
                attachments.push(Attachment { predicate: conjunct, words: words.clone(), label });
            }
        }
        attachments
    }

    /// A phrase without the stops at its edges, and with both marks of a pair or neither.
    fn tidy(&self, mut words: Range<usize>) -> Option<Range<usize>> {
        let text = |word: usize| self.tokens[word].text.as_str();
        let count = |words: &Range<usize>, mark: &str| words.clone().filter(|&word| text(word) == mark).count();
        let is_loose = |words: &Range<usize>, word: usize| {
            let lacks = |mark, partner| text(word) == mark && count(words, mark) > count(words, partner);
            // A lone apostrophe is a possessive.
            let is_unpaired = |&(open, close)| lacks(open, close) || close != "'" && lacks(close, open);
            text(word).chars().all(|mark| ",.;:!?-".contains(mark)) || BRACKETS.iter().any(is_unpaired)
        };
        while is_loose(&words, words.clone().next()?) {
            words.start += 1;
        }
        while is_loose(&words, words.clone().next_back()?) {
            words.end -= 1;
        }
        let next = self.tokens.get(words.end).map_or("", |token| &token.text);
        let is_closed_next = |&(open, close)| next == close && count(&words, open) > count(&words, close);
        Some(words.start..words.end + usize::from(BRACKETS.iter().any(is_closed_next)))
    }
}
