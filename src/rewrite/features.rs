//! Features, which stand at the end of a label, as in `NNS|Number=Plur`, so that patterns and examples can see them.

use crate::tree::{NodeId, Tree};

/// A label without its features.
pub fn bare(label: &str) -> &str {
    let starts_feature = |&at: &usize| at > 0 && label[at + 1..].split('|').next().is_some_and(is_feature);
    &label[..label.match_indices('|').map(|(at, _)| at).find(starts_feature).unwrap_or(label.len())]
}

/// The keys and values of a label's features, in the order in which they were set.
pub fn features(label: &str) -> impl Iterator<Item = (&str, &str)> {
    label[bare(label).len()..].split('|').filter_map(|feature| feature.split_once('='))
}

pub fn feature<'a>(label: &'a str, key: &str) -> Option<&'a str> {
    features(label).find_map(|(own, value)| (own == key).then_some(value))
}

pub(super) fn is_feature(text: &str) -> bool {
    text.split_once('=').is_some_and(|(key, _)| !key.is_empty())
}

/// Adds a feature to a label, unless it has one with that key.
pub(super) fn add(label: &mut String, key: &str, value: &str) {
    if feature(label, key).is_none() {
        // An empty label would otherwise begin with the bar, which is then no feature's.
        label.extend([if label.is_empty() { "ROOT|" } else { "|" }, key, "=", value]);
    }
}

/// As [`add`], on a node.
pub(super) fn set(tree: &mut Tree, node: NodeId, key: &str, value: &str) {
    if feature(tree.label(node), key).is_none() {
        let mut label = tree.label(node).to_owned();
        add(&mut label, key, value);
        tree.set_label(node, &label);
    }
}
