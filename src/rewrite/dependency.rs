//! Dependency trees in brackets: a node is named after its relation, and holds its own tagged word and its dependents.
//!
//! ```text
//! (root (nsubj (det (DT the)) (NN rain)) (VBZ falls))
//! ```

use super::features::{add, bare, feature, features, set};
use crate::tree::{NodeId, Place, Tree};

/// The feature that names a child's relation to the head of its phrase.
const RELATION: &str = "Rel";
const HEAD: &str = "head";
/// The feature that a tag shares with its copies.
pub const ID: &str = "Id";
/// The feature of a further arc's node, whose word is a copy.
pub const COPY: &str = "Copy";

/// Turns the phrases under `top` into a dependency tree.
pub fn fold(tree: &mut Tree, top: NodeId) {
    let is_phrase = |tree: &Tree, node| !tree.is_leaf(node) && !tree.is_preterminal(node);
    let phrases: Vec<_> = tree.postorder(top).filter(|&node| is_phrase(tree, node)).collect();
    for phrase in phrases {
        let children: Vec<_> = tree.children(phrase).filter(|&child| !tree.is_leaf(child)).collect();
        let with = |relation| children.iter().find(|&&child| feature(tree.label(child), RELATION) == relation);
        let head = with(Some(HEAD)).or_else(|| with(None)).or(children.first()).copied();
        for &child in &children {
            match (Some(child) == head, tree.is_preterminal(child)) {
                (true, true) => drop_relation(tree, child),
                (true, false) => dissolve(tree, child, phrase),
                (false, _) => name_after_relation(tree, child),
            }
        }
    }
    name_after_relation(tree, top);
}

fn with_features_of(label: &str, name: &str) -> String {
    let mut new = name.to_owned();
    features(label).filter(|(key, _)| *key != RELATION).for_each(|(key, value)| add(&mut new, key, value));
    new
}

fn drop_relation(tree: &mut Tree, tag: NodeId) {
    let label = with_features_of(tree.label(tag), bare(tree.label(tag)));
    tree.set_label(tag, &label);
}

/// Gives a head's children and features to its phrase.
fn dissolve(tree: &mut Tree, head: NodeId, phrase: NodeId) {
    let label = with_features_of(tree.label(head), tree.label(phrase));
    tree.set_label(phrase, &label);
    while let Some(child) = tree.first_child(head) {
        tree.attach(child, Place::Before(head));
    }
    tree.detach(head);
}

fn name_after_relation(tree: &mut Tree, node: NodeId) {
    let label = tree.label(node).to_owned();
    let relation = feature(&label, RELATION).unwrap_or(bare(&label));
    if tree.is_preterminal(node) {
        drop_relation(tree, node);
        tree.wrap(node, node, relation);
    } else {
        tree.set_label(node, &with_features_of(&label, relation));
    }
}

/// Adds a further arc: a last child of `head`, with a copy of the word of `dependent`, if that has one.
pub fn link(tree: &mut Tree, relation: &str, head: NodeId, dependent: NodeId) {
    let Some(tag) = tree.children(dependent).find(|&child| tree.is_preterminal(child)) else { return };
    if feature(tree.label(tag), ID).is_none() {
        let ids = tree.preorder(tree.root()).filter_map(|node| feature(tree.label(node), ID)?.parse::<u32>().ok());
        let id = u64::from(ids.max().unwrap_or(0)) + 1;
        set(tree, tag, ID, &id.to_string());
    }
    let (arc, word) = (tree.new_phrase(relation), tree.subtree(tag));
    set(tree, arc, COPY, "Yes");
    let copy = tree.graft(&word, word.root());
    tree.attach(copy, Place::LastChildOf(arc));
    tree.attach(arc, Place::LastChildOf(head));
}
