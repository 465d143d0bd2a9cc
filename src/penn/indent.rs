//! Trees over several lines, as Stanford's tools lay them out.

use super::escape;
use crate::tree::{NodeId, Step, Tree};

/// Appends a subtree with each phrase on a line of its own. Tagged words share their line, except around a conjunction.
pub fn write_indented(out: &mut String, tree: &Tree, top: NodeId) {
    let is_plain_tag = |node| tree.is_preterminal(node) && !tree.label(node).starts_with("CC");
    let stays_in_line = |node| match tree.previous_sibling(node) {
        Some(left) => is_plain_tag(left) && is_plain_tag(node),
        None => tree.is_preterminal(node) || tree.parent(node).is_some_and(|tag| tree.is_preterminal(tag)),
    };
    let mut depth = 0;
    for step in tree.walk(top) {
        match step {
            Step::Enter(node) => {
                match node {
                    _ if node == top => {}
                    _ if stays_in_line(node) => out.push(' '),
                    _ => out.extend(["\n"].into_iter().chain(std::iter::repeat_n("  ", depth))),
                }
                out.extend([if tree.is_word(node) { "" } else { "(" }, &escape(tree.label(node))]);
                depth += 1;
            }
            Step::Leave(node) => {
                out.extend((!tree.is_word(node)).then_some(')'));
                depth -= 1;
            }
        }
    }
}
