//! What every kind of input becomes: words with heads and roles, and the clauses found among them.

use std::iter::successors;
use std::ops::Range;

use serde::Deserialize;

use super::language::Forms;
use super::{Class, Language, group};

/// What a word is to its head, as far as tense is concerned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Role {
    Auxiliary,
    Passive,
    Copula,
    Conjunct,
    Subject,
    PassiveSubject,
    Object,
    /// Infinitival *to* or a subordinator.
    Marker,
    /// A clause that is said, thought or the like.
    Complement,
    /// The root, or a clause set beside it.
    Main,
    Punctuation,
    #[default]
    Other,
}

impl Role {
    pub fn is_auxiliary(self) -> bool {
        matches!(self, Self::Auxiliary | Self::Passive | Self::Copula)
    }
}

/// A word as its input describes it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub lemma: Option<&'a str>,
    pub forms: Forms,
    /// Whether the input says that the word is no imperative.
    pub is_indicative: bool,
    /// Whether the input would have given the word the role of a passive auxiliary if it were one.
    pub marks_voice: bool,
    pub head: Option<usize>,
    pub role: Role,
}

/// A predicate with its verb group. Positions count the sentence's words from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub head: usize,
    pub class: Class,
    /// The words that decided the class, shared auxiliaries included.
    pub verbs: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// Where the word ends in the sentence's text.
    end: usize,
    head: Option<usize>,
    role: Role,
    is_free_relative: bool,
}

/// A sentence with the class of each of its clauses.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// The name that the input gives it.
    pub id: Option<String>,
    text: String,
    nodes: Vec<Node>,
    clauses: Vec<Clause>,
}

impl Sentence {
    pub(super) fn new(words: &[Word], language: &Language) -> Self {
        let mut text = String::with_capacity(8 * words.len());
        let node = |word: &Word| {
            text.extend([word.text, " "]);
            let is_free_relative = language.verbs.free_relatives.contains(word.text);
            Node { end: text.len() - 1, head: word.head, role: word.role, is_free_relative }
        };
        let nodes = words.iter().map(node).collect();
        Self { id: None, text, nodes, clauses: group::clauses(words, language) }
    }

    pub fn n_words(&self) -> usize {
        self.nodes.len()
    }

    pub fn word(&self, position: usize) -> &str {
        self.words(position..position + 1)
    }

    /// A stretch of the text.
    pub fn words(&self, span: Range<usize>) -> &str {
        let start = |position: usize| position.checked_sub(1).map_or(0, |previous| self.nodes[previous].end + 1);
        self.text[start(span.start)..start(span.end)].trim_ascii_end()
    }

    /// The words with spaces between them.
    pub fn text(&self) -> &str {
        self.text.trim_end()
    }

    /// The words that decided a clause's class, with spaces between them.
    pub fn verbs(&self, clause: &Clause) -> String {
        clause.verbs.iter().map(|&position| self.word(position)).collect::<Vec<_>>().join(" ")
    }

    /// Every clause that has a verb, in the order of their heads.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.clauses.iter()
    }

    /// The clause of the root, which is tenseless if it has no verb.
    pub fn main_clause(&self) -> Clause {
        self.clause_of(std::slice::from_ref(&(0..self.n_words())))
    }

    /// The clause that heads some stretches of the sentence: that of their highest word, and of equals the first.
    pub fn clause_of(&self, spans: &[Range<usize>]) -> Clause {
        let is_inside = |position: &usize| spans.iter().any(|span| span.contains(position));
        let has_clause = |position| self.clauses.binary_search_by_key(&position, |clause| clause.head).is_ok();
        let tops =
            spans.iter().cloned().flatten().filter(|&at| !self.nodes[at].head.is_some_and(|head| is_inside(&head)));
        let rank = |&at: &usize| {
            let Node { head, role, .. } = self.nodes[at];
            // Some parsers leave words unattached.
            let is_stray = role == Role::Punctuation || (head.is_none() && role != Role::Main);
            let depth = successors(head, |&above| self.nodes[above].head).take(self.n_words()).count();
            (is_stray, depth, !role.is_auxiliary(), !has_clause(at))
        };
        // An auxiliary cut off from its predicate, as in *the problem is*, still stands for the clause.
        let predicate =
            |top: usize| self.nodes[top].head.filter(|_| self.nodes[top].role.is_auxiliary()).unwrap_or(top);
        let head = tops.min_by_key(rank).map_or(0, predicate);
        // In *the point is that it rained* one word heads two clauses.
        let candidates = || self.clauses.iter().filter(|clause| clause.head == head);
        let has_verb_inside = |clause: &&Clause| clause.verbs.iter().any(is_inside);
        let is_relative =
            |clause: &&Clause| self.nodes[head].is_free_relative && self.nodes[clause.head].head == Some(head);
        let relative = || self.clauses.iter().filter(is_relative).find(has_verb_inside);
        let clause = candidates().find(has_verb_inside).or_else(relative).or_else(|| candidates().next());
        clause.cloned().unwrap_or(Clause { head, class: Class::Tenseless, verbs: Vec::new() })
    }

    /// The paper's test for reported speech: a clausal complement arc from the rest of the sentence into the stretches.
    pub fn is_reported(&self, spans: &[Range<usize>]) -> bool {
        let is_outside = |position| !spans.iter().any(|span| span.contains(&position));
        let mut nodes = spans.iter().flat_map(|span| &self.nodes[span.clone()]);
        nodes.any(|node| node.role == Role::Complement && node.head.is_some_and(is_outside))
    }
}
