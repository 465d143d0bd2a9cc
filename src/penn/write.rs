//! Trees to one line of brackets.

use super::escape;
use crate::tree::{NodeId, Step, Tree};

/// Appends a subtree on one line, with single spaces.
pub fn write(out: &mut String, tree: &Tree, top: NodeId) {
    write_marked(out, tree, top, None);
}

/// As [`write()`], with a text before and a text after one of the nodes.
#[inline]
pub fn write_marked(out: &mut String, tree: &Tree, top: NodeId, marked: Option<(NodeId, [&str; 2])>) {
    let mark = |out: &mut String, node, side: usize| {
        out.extend(marked.filter(|&(marked, _)| marked == node).map(|(_, marks)| marks[side]));
    };
    for step in tree.walk(top) {
        match step {
            Step::Enter(node) => {
                if node != top {
                    out.push(' ');
                }
                mark(out, node, 0);
                if !tree.is_word(node) {
                    out.push('(');
                }
                out.push_str(&escape(tree.label(node)));
            }
            Step::Leave(node) => {
                if !tree.is_word(node) {
                    if tree.is_leaf(node) {
                        out.push(' ');
                    }
                    out.push(')');
                }
                mark(out, node, 1);
            }
        }
    }
}

/// A whole tree on one line.
pub fn to_string(tree: &Tree) -> String {
    let mut out = String::new();
    write(&mut out, tree, tree.root());
    out
}
