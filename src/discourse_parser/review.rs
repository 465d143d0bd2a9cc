//! An annotator's units held against the guideline's.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Division;
use crate::corpus::{Error, Location};
use crate::discourse::Document;
use crate::penn;

/// How many words are shown on each side of a difference.
const N_CONTEXT_WORDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub document: String,
    /// The unit that should be divided, or that should not start.
    pub unit: usize,
    /// Whether the rules ask for a boundary that the annotator left out, and not the reverse.
    pub is_missing: bool,
    /// The rule that asks for the boundary, or the exception that forbids it.
    pub rule: Option<String>,
    /// The words around it, with `|` at its place.
    pub context: String,
}

/// Compares documents with the divisions of the same sentences, in the same order.
///
/// A place is a count of letters and digits, so the two may differ in their tokens and in the spelling of punctuation.
pub fn review(documents: &[Document], sentences: &[Division]) -> Result<Vec<Difference>, Error> {
    let (mut ruled_text, mut required, mut forbidden) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for sentence in sentences {
        let places: Vec<_> = sentence.words.iter().map(|word| append(&mut ruled_text, word)).collect();
        required.extend(sentence.starts.iter().map(|start| (places[start.word], &start.rule)));
        forbidden.extend(sentence.exceptions.iter().map(|start| (places[start.word], &start.rule)));
    }

    let (mut text, mut differences) = (Vec::new(), Vec::new());
    for document in documents {
        // Each word, with its place and its unit.
        let mut words = Vec::new();
        for (id, unit) in document.ids().zip(document.units()) {
            let start = text.len();
            words.extend(unit.words().map(|word| (append(&mut text, word), id, word)));
            if ruled_text.get(start..text.len()) != Some(&text[start..]) {
                let message = format!("the trees do not go on with the words of unit {id}: `{}`", unit.text);
                return Err(Location::file(&*document.file).error(message));
            }
        }
        let mut previous = None;
        for (at, &(place, unit, _)) in words.iter().enumerate().filter(|(_, word)| has_letters(word.2)) {
            let starts_unit = previous.replace(unit) != Some(unit);
            if starts_unit != required.contains_key(&place) {
                let side = |from: usize, to: usize| words[from..to.min(words.len())].iter().map(|word| word.2);
                let before = side(at.saturating_sub(N_CONTEXT_WORDS), at);
                let context = before.chain(["|"]).chain(side(at, at + N_CONTEXT_WORDS)).collect::<Vec<_>>().join(" ");
                let rule = required.get(&place).or(forbidden.get(&place)).map(|&rule| rule.clone());
                let document = document.name.clone();
                differences.push(Difference { document, unit, is_missing: !starts_unit, rule, context });
            }
        }
    }
    match documents.last().filter(|_| text.len() < ruled_text.len()) {
        Some(last) => Err(Location::file(&*last.file).error("the trees go on after the last unit")),
        None => Ok(differences),
    }
}

fn has_letters(word: &str) -> bool {
    penn::unescape(word).contains(char::is_alphanumeric)
}

/// Adds a word's letters and digits, and returns their place.
fn append(text: &mut Vec<char>, word: &str) -> usize {
    let place = text.len();
    text.extend(penn::unescape(word).chars().filter(|letter| letter.is_alphanumeric()));
    place
}
