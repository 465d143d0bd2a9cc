//! A script skips the nodes whose surroundings rule a pattern out. It must skip no match.

use fastrand::Rng;
use treeform::pattern::{Budget, Pattern};
use treeform::rewrite::Script;
use treeform::tree::Tree;

use crate::random::{node, tree};

#[test]
fn a_rule_matches_wherever_its_pattern_does() {
    let random = &mut Rng::with_seed(1);
    let trees: Vec<Tree> = (0..30).map(|_| tree(random, 2).parse().unwrap()).collect();
    let mut n_matched = 0;
    for _ in 0..6 {
        // More rules than one block holds.
        let patterns: Vec<_> = (0..100).map(|_| Pattern::new(&node(random, 2)).unwrap()).collect();
        let rule = |(at, pattern): (usize, &Pattern)| format!("rule r{at}\n  guess\n  match {}\n", pattern.as_str());
        let rules: String = patterns.iter().enumerate().map(rule).collect();
        let script = Script::parse(&format!("pass p top-down\n{rules}")).unwrap();
        for tree in &trees {
            let guesses = script.apply(&mut tree.clone()).unwrap().doubts.guesses;
            for (at, pattern) in patterns.iter().enumerate() {
                let is_found = pattern.find(tree, &mut Budget::default()).unwrap().is_some();
                assert_eq!(guesses.contains_key(&format!("r{at}")), is_found, "{} in {tree}", pattern.as_str());
                n_matched += usize::from(is_found);
            }
        }
    }
    assert!((4000..16_000).contains(&n_matched), "{n_matched} of 18,000 is too lopsided to test much");
}

#[test]
fn a_rule_sees_what_the_rules_before_it_have_changed() {
    let script = "pass one top-down\nrule empty\n  match x=word\n  delete word\n\
                  pass two top-down\nrule leaf\n  match B=leaf !< __ $ C\n  relabel leaf D\n";
    let mut tree: Tree = "(A (B x) (C y))".parse().unwrap();
    Script::parse(script).unwrap().apply(&mut tree).unwrap();
    assert_eq!(tree.to_string(), "(A D (C y))");
}
