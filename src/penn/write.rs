//! Trees to one line of brackets.

use super::escape;
use crate::tree::{NodeId, Step, Tree};

/// Appends a subtree on one line, with single spaces.
pub fn write(out: &mut String, tree: &Tree, top: NodeId) {
    for step in tree.walk(top) {
        match step {
            Step::Enter(node) => {
                if node != top {
                    out.push(' ');
                }
                if !tree.is_word(node) {
                    out.push('(');
                }
                out.push_str(&escape(tree.label(node)));
            }
            Step::Leave(node) if tree.is_word(node) => {}
            Step::Leave(node) => out.push_str(if tree.is_leaf(node) { " )" } else { ")" }),
        }
    }
}

/// A whole tree on one line.
pub fn to_string(tree: &Tree) -> String {
    let mut out = String::new();
    write(&mut out, tree, tree.root());
    out
}
