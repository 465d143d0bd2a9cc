//! Telling a sentence's words from a tree's other leaves.

use std::borrow::Cow;

use crate::corpus::Escapes;
use crate::tree::{NodeId, Tree};

const EMPTY_TAG: &str = "-NONE-";
/// The labels of a root that only wraps the sentence.
const WRAPPERS: [&str; 3] = ["", "ROOT", "TOP"];

/// Brackets in words as NLTK writes them, for [`Corpus::with_escapes`](crate::corpus::Corpus::with_escapes).
pub const BACKSLASH_ESCAPES: Escapes = &[(r"\(", "-LRB-"), (r"\)", "-RRB-")];

/// Whether a leaf is a trace or another element that is not pronounced. MASC has some whose tag lost its brackets, as
/// in `(NP -NONE- *-1)`. The CHILDES Treebank adds the kind of movement to the tag, and has `*NULL*` under a word's tag.
pub fn is_empty_element(tree: &Tree, leaf: NodeId) -> bool {
    let is_tag = |node| tree.label_bytes(node) == EMPTY_TAG.as_bytes();
    let is_like_tag =
        |node| tree.label_length(node) >= 5 && tree.label(node).trim_start_matches('-').starts_with("NONE-");
    tree.parent(leaf).is_some_and(is_like_tag)
        || is_tag(leaf)
        || tree.label_bytes(leaf) == b"*NULL*"
        || tree.previous_sibling(leaf).is_some_and(|node| tree.is_word(node) && is_tag(node))
}

/// The words under a node: its leaves without empty elements, childless phrases and CorpusSearch's sentence `ID`.
pub fn word_nodes(tree: &Tree, top: NodeId) -> impl Iterator<Item = NodeId> {
    let is_id = |node| is_id(tree, node);
    tree.preorder(top).filter(move |&leaf| {
        tree.is_word(leaf) && !is_empty_element(tree, leaf) && !tree.parent(leaf).is_some_and(is_id)
    })
}

#[inline]
fn is_id(tree: &Tree, node: NodeId) -> bool {
    tree.parent(node) == Some(tree.root()) && tree.label(node) == "ID" && tree.is_preterminal(node)
}

/// A copy without childless phrases and the sentence `ID`, or nothing if the tree has no words.
pub fn without_debris(tree: &Tree) -> Option<Tree> {
    words(tree).next()?;
    let mut copy = tree.clone();
    let is_debris = |copy: &Tree, node| (copy.is_leaf(node) & !copy.is_word(node)) || is_id(tree, node);
    if tree.preorder(tree.root()).any(|node| is_debris(tree, node)) {
        for node in tree.postorder(tree.root()) {
            if is_debris(&copy, node) {
                copy.detach(node);
            }
        }
    }
    Some(copy)
}

/// The sentence's words as the tree spells them.
pub fn words(tree: &Tree) -> impl Iterator<Item = &str> {
    word_nodes(tree, tree.root()).map(|word| tree.label(word))
}

/// The words of the smallest phrase at or above a node that has any, shortened in the middle.
pub fn excerpt(tree: &Tree, node: NodeId) -> String {
    let words_of = |node| word_nodes(tree, node).map(|word| tree.label(word)).collect::<Vec<_>>();
    let upwards = std::iter::successors(Some(node), |&node| tree.parent(node));
    let mut words = upwards.map(words_of).find(|words| !words.is_empty()).unwrap_or_default();
    if words.len() > 12 {
        words.splice(6..words.len() - 5, ["…"]);
    }
    words.join(" ")
}

/// The sentence's words with their brackets restored, and a space between them.
pub fn plain_text(tree: &Tree) -> String {
    words(tree).map(unescape).collect::<Vec<_>>().join(" ")
}

/// Whether a root with this label only wraps the sentence.
pub fn is_wrapper(label: &str) -> bool {
    WRAPPERS.contains(&label)
}

/// The root, or the one phrase inside its wrappers.
pub fn sentence_root(tree: &Tree) -> NodeId {
    let mut node = tree.root();
    while is_wrapper(tree.label(node))
        && let Some(child) = tree.only_child(node).filter(|&child| !tree.is_word(child))
    {
        node = child;
    }
    node
}

/// A word with a childless phrase straight after it, as `(NNS cat(s))` is read.
pub fn bracket_in_word(tree: &Tree) -> Option<&str> {
    let childless = tree.preorder(tree.root()).filter(|&node| !tree.is_word(node) & tree.is_leaf(node));
    let word = childless.filter_map(|node| tree.previous_sibling(node)).find(|&node| tree.is_word(node))?;
    Some(tree.label(word))
}

/// Spells a token so that it can stand in a tree: round brackets become `-LRB-` and `-RRB-`, white space `_`.
#[inline]
pub fn escape(token: &str) -> Cow<'_, str> {
    if !token.bytes().any(|byte| matches!(byte, b'(' | b')') || byte.is_ascii_whitespace()) {
        return token.into();
    }
    token.replace('(', "-LRB-").replace(')', "-RRB-").replace(|c: char| c.is_ascii_whitespace(), "_").into()
}

/// Restores the brackets in a token, for plain text.
pub fn unescape(token: &str) -> Cow<'_, str> {
    const BRACKETS: [(&str, &str); 6] =
        [("-LRB-", "("), ("-RRB-", ")"), ("-LSB-", "["), ("-RSB-", "]"), ("-LCB-", "{"), ("-RCB-", "}")];
    if !token.contains("B-") {
        return token.into();
    }
    BRACKETS.iter().fold(token.to_owned(), |token, (name, bracket)| token.replace(name, bracket)).into()
}
