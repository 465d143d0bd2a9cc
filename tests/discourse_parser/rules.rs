use proptest::prelude::*;
use treeform::discourse_parser::{Guideline, best_tree};
use treeform::gcg::Grammar;
use treeform::penn;

use crate::common::{Scratch, seeded, treeform};

const TREES: &str = include_str!("../../corpora/discourse/units.mrg");

#[test]
fn each_rule_divides_its_examples_in_both_notations() {
    let guideline: toml::Table = toml::from_str(include_str!("../../grammars/english-units.toml")).unwrap();
    let trees: Vec<_> = TREES.lines().map(|line| penn::parse(line).unwrap()).collect();
    let derivations = treeform(&["convert"], TREES).ok();
    let mut faults = Vec::new();
    for rule in ["rules", "exceptions"].iter().flat_map(|kind| guideline[*kind].as_array().unwrap()) {
        for example in rule["examples"].as_array().unwrap().iter().map(|example| example.as_str().unwrap()) {
            let words = || example.split(' ').filter(|word| *word != "|");
            let index = trees.iter().position(|tree| penn::words(tree).eq(words())).expect(example);
            let derivation = penn::parse(derivations.lines().nth(index).unwrap()).unwrap();
            assert!(Grammar::english().is_derivation(&derivation));
            for tree in [&trees[index], &derivation] {
                let division = Guideline::english().divide(tree).unwrap();
                let (units, names): (Vec<_>, Vec<_>) = division.units().unzip();
                let is_named = names[1..].iter().all(|name| name.ends_with(rule["name"].as_str().unwrap()));
                if units.join(" | ") != example || !is_named {
                    faults.push(format!("{units:?} by {names:?} from {}", penn::to_string(tree)));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_annotation_is_checked_against_the_rules() {
    let scratch = Scratch::default();
    let trees: String =
        TREES.split_inclusive('\n').filter(|tree| tree.contains("due") || tree.contains("think")).collect();
    let check = |units: &str| treeform(&["discourse", "rules", "--against", &scratch.file("a.edu", units)], &trees);
    assert_eq!(check("We left\ndue to rain.\nWe think that it works.\n").ok(), "");

    let run = check("We left due to rain.\nWe think\nthat it works.\n");
    let expected = "a: unit 1: split (discourse-marker): We left | due to rain. We\n\
                    a: unit 3: join (clausal-argument): to rain. We think | that it works.\n";
    assert_eq!((run.status, &*run.stdout), (1, expected));

    let run = check("We left\ndue to snow.\n");
    assert!(run.status == 2 && run.stderr.contains("unit 2"), "{run:?}");
}

#[test]
fn a_faulty_pattern_is_reported_with_its_place() {
    let scratch = Scratch::default();
    let file = scratch.file("mine.toml", "openers = []\n[[rules]]\nname = 'a'\npenn = ['S <']\n");
    let run = treeform(&["discourse", "rules", "--rules", &file], TREES);
    assert!(run.status == 2 && run.stderr.contains("mine.toml:4:"), "{run:?}");
}

fn is_projective_tree(heads: &[Option<usize>]) -> bool {
    let path = |node| std::iter::successors(Some(node), |&node| heads[node]).take(heads.len() + 1);
    let covers = |node: usize, head: usize| (node.min(head)..node.max(head)).all(|at| path(at).any(|up| up == head));
    heads.iter().filter(|head| head.is_none()).count() == 1
        && (0..heads.len()).all(|node| path(node).count() <= heads.len())
        && (0..heads.len()).all(|node| heads[node].is_none_or(|head| covers(node, head)))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_tree_scores_more_than_the_one_found(n in 1..6usize, scores in prop::collection::vec(-9i8..9, 25)) {
        let score = |head: Option<usize>, dependent: usize| f32::from(scores[5 * dependent + head.unwrap_or(dependent)]);
        let total = |heads: &[Option<usize>]| heads.iter().zip(0..).map(|(&head, at)| score(head, at)).sum::<f32>();
        let head = |code: usize, at: usize| Some(code / n.pow(at as u32) % n).filter(|&head| head != at);
        let all = (0..n.pow(n as u32)).map(|code| (0..n).map(|at| head(code, at)).collect::<Vec<_>>());
        let best = all.filter(|heads| is_projective_tree(heads)).map(|heads| total(&heads)).fold(f32::MIN, f32::max);
        let found = best_tree(n, &score);
        prop_assert!(is_projective_tree(&found));
        prop_assert_eq!(total(&found), best);
    }
}

#[test]
fn many_nodes_still_make_one_tree() {
    assert!(is_projective_tree(&best_tree(300, &|head, at| ((head.unwrap_or(5) * 31 + at * 17) % 13) as f32)));
}
