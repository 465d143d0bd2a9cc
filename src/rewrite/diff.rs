//! The difference between a tree and its rewritten form.

use crate::penn;
use crate::tree::{NodeId, Step, Tree};

fn text(tree: &Tree, node: NodeId) -> String {
    let mut text = String::new();
    penn::write(&mut text, tree, node);
    text
}

/// The smallest phrase that holds every difference, before and after. None stands for a deleted tree.
pub fn narrow(before: &Tree, after: Option<&Tree>) -> (String, String) {
    let Some(after) = after else { return (penn::to_string(before), String::new()) };
    let (mut old, mut new) = (before.root(), after.root());
    while before.label(old) == after.label(new) && before.children(old).count() == after.children(new).count() {
        let pairs = before.children(old).zip(after.children(new));
        let mut changed = pairs.filter(|&(old, new)| !shape(before, old).eq(shape(after, new)));
        match (changed.next(), changed.next()) {
            (Some(pair), None) if !before.is_word(pair.0) => (old, new) = pair,
            _ => break,
        }
    }
    (text(before, old), text(after, new))
}

fn shape(tree: &Tree, top: NodeId) -> impl Iterator<Item = Option<&str>> {
    tree.walk(top).map(|step| match step {
        Step::Enter(node) => Some(tree.label(node)),
        Step::Leave(_) => None,
    })
}

/// The hunks of a unified diff between the two trees, laid out with a phrase to a line. Empty if they are the same.
pub fn diff(before: &Tree, after: Option<&Tree>) -> String {
    if after == Some(before) {
        return String::new();
    }
    let (before, after) = (indented(before), after.map(indented).unwrap_or_default());
    let diff = similar::TextDiff::configure().diff_lines(&before, &after);
    let mut hunks = diff.unified_diff();
    hunks.context_radius(2).to_string()
}

/// Closing brackets are left out, since a change in their number is no change to the line they are on.
fn indented(tree: &Tree) -> String {
    let (mut lines, mut depth) = (String::new(), 0);
    for step in tree.walk(tree.root()) {
        match step {
            Step::Enter(node) => {
                if !tree.parent(node).is_some_and(|parent| tree.is_preterminal(parent)) {
                    let is_whole = tree.is_leaf(node) || tree.is_preterminal(node);
                    let line = if is_whole { text(tree, node) } else { format!("({}", tree.label(node)) };
                    lines += &format!("{}{line}\n", "  ".repeat(depth));
                }
                depth += 1;
            }
            Step::Leave(_) => depth -= 1,
        }
    }
    lines
}
