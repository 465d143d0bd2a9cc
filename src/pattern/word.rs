//! Words as Tregex reads them. A tree keeps them as they were spelt.

use std::borrow::Cow;

use crate::tree::{NodeId, Tree};

/// Each spelling, with the character that it stands for.
pub(super) const ESCAPES: [(&str, &str); 4] = [(r"\/", "/"), (r"\*", "*"), ("-LRB-", "("), ("-RRB-", ")")];

/// What a pattern sees of a node. The tag `-LRB-` stays as it is, and the word `-LRB-` is a round bracket.
#[inline(always)]
pub fn label_as_read(tree: &Tree, node: NodeId) -> Cow<'_, str> {
    if tree.is_leaf(node) { as_read(tree.label(node)) } else { tree.label(node).into() }
}

#[inline]
fn as_read(word: &str) -> Cow<'_, str> {
    let may_be_escaped = word.bytes().any(|byte| matches!(byte, b'\\' | b'B'));
    if may_be_escaped { unescaped(word) } else { word.into() }
}

#[cold]
fn unescaped(word: &str) -> Cow<'_, str> {
    let used = ESCAPES.iter().filter(|(spelling, _)| word.contains(spelling));
    used.fold(word.into(), |word, (spelling, character)| word.replace(spelling, character).into())
}

/// A word that was made from another, with the escapes that the other has.
pub fn spelt_like(word: &str, other: &str) -> String {
    let used = ESCAPES.iter().filter(|(spelling, _)| other.contains(spelling));
    used.fold(word.to_owned(), |word, (spelling, character)| {
        word.replace(spelling, character).replace(character, spelling)
    })
}

/// The longest part of a text that a word can spell in only one way.
pub(super) fn longest_unescaped(text: &[u8]) -> &[u8] {
    let has_escape = |&byte: &u8| ESCAPES.iter().any(|(_, character)| character.as_bytes() == [byte]);
    text.split(has_escape).max_by_key(|part| part.len()).unwrap_or_default()
}
