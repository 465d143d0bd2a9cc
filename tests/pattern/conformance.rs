//! Stanford Tregex's own results.

use std::fmt::Write;

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use treeform::pattern::{Budget, Match, Pattern};
use treeform::penn;
use treeform::tree::Tree;

use crate::common;

fn results(pattern: &Pattern, trees: &[Tree]) -> Value {
    let in_tree = |(number, tree)| {
        pattern.find_all(tree, &mut Budget::default()).unwrap().into_iter().map(move |found| (number, found))
    };
    let matches: Vec<(usize, Match)> = trees.iter().enumerate().flat_map(in_tree).collect();
    let mut listing = String::new();
    matches.iter().for_each(|(tree, found)| writeln!(listing, "{tree} {}", found.node().index()).unwrap());
    let bindings = matches.iter().take(20).map(|(_, found)| {
        let named = |(index, name): (usize, &String)| Some((name.clone(), json!(found.named(index)?.index())));
        pattern.names().iter().enumerate().filter_map(named).collect::<Map<_, _>>()
    });
    let sha256: String = Sha256::digest(listing).iter().map(|byte| format!("{byte:02x}")).collect();
    json!({"count": matches.len(), "sha256": sha256, "bindings": bindings.collect::<Vec<_>>()})
}

#[test]
fn every_pattern_gives_stanfords_matches_in_stanfords_order() {
    let Some(folder) = common::data("tregex") else { return };
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let trees: Vec<Tree> = read("trees.mrg").lines().map(|line| penn::parse(line).unwrap()).collect();
    let mut differences = Vec::new();
    for line in read("tregex.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["pattern"].as_str().unwrap();
        let ours = Pattern::new(text).map_or(json!({"error": "compile"}), |pattern| results(&pattern, &trees));
        let keys = ["error", "count", "sha256", "bindings"].into_iter();
        let wrong = keys.filter(|key| case.get(key).is_some_and(|expected| *expected != ours[key]));
        differences.extend(wrong.map(|key| format!("{text}: {key} is {}, not {}", ours[key], case[key])));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
