//! Features, which stand at the end of a label, as in `NNS|Number=Plur`, so that patterns and examples can see them.

use crate::tree::{NodeId, Tree};

/// A label without its features.
pub fn bare(label: &str) -> &str {
    let starts_feature = |&at: &usize| at > 0 && parts(&label[at + 1..]).next().is_some_and(is_feature);
    let mut bars = label.bytes().enumerate().filter(|&(_, byte)| byte == b'|').map(|(at, _)| at);
    &label[..bars.find(starts_feature).unwrap_or(label.len())]
}

/// The keys and values of a label's features, in the order in which they were set.
pub fn features(label: &str) -> impl Iterator<Item = (&str, &str)> {
    parts(&label[bare(label).len()..]).filter_map(key_and_value)
}

// Labels are too short for the search for one `char` to pay, so these give it as an array.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['|'])
}

fn key_and_value(feature: &str) -> Option<(&str, &str)> {
    feature.split_once(['='])
}

pub fn feature<'a>(label: &'a str, key: &str) -> Option<&'a str> {
    features(label).find_map(|(own, value)| (own == key).then_some(value))
}

pub(super) fn is_feature(text: &str) -> bool {
    key_and_value(text).is_some_and(|(key, _)| !key.is_empty())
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
