use treeform::gcg::{ENGLISH_FILES, Grammar};
use treeform::rewrite::ExampleResult;

use crate::common::treeform;

/// The name of the rule that makes `parent` from the children.
fn rule(children: &str, parent: &str) -> Option<&'static str> {
    let rules = Grammar::english().rules();
    let inferences = match children.split(' ').map(|text| text.parse().unwrap()).collect::<Vec<_>>()[..] {
        [child] => rules.unary(child),
        [left, right] => rules.binary(left, right),
        _ => unreachable!(),
    };
    inferences.iter().find(|(_, result)| result.as_str() == parent).map(|(rule, _)| rules.name(*rule))
}

#[test]
fn each_rule_applies() {
    for (children, parent, name) in [
        ("N V-aN-gN", "V-gN", "Aa"),
        ("D-iN N-aD", "N-iN", "Aa"),
        ("V-aN-bC C-gN", "V-aN-gN", "Ab"),
        ("N-b{V-gN} V-gN", "N", "Ab"),
        ("A-aN N-aD", "N-aD", "Ma"),
        ("V-aN R-aN-gN", "V-aN-gN", "Mb"),
        ("S .", "S", "Mb"),
        ("X-cX-dX V-aN-hN", "V-aN-c{V-aN}-hN", "Cc"),
        ("N N-cN", "N-cN", "Cb"),
        ("V-hN V-cV-hN", "V-hN", "Ca"),
        ("V-aN", "V-gN", "Ga"),
        ("L-aN-bN", "L-aN-vN", "Ga"),
        ("V-aN", "V-aN-g{R-aN}", "Gb"),
        ("N-rN V-gN", "V-rN", "F-arg"),
        ("R-aN-iN Q-g{R-aN}", "Q-iN", "F-mod"),
        ("N V-gN", "N", "F-bare"),
        ("N V-rN", "N", "R"),
        ("V-aN-gN R-aN-gN", "V-aN-gN", "Mb"),
        ("V-aN-gN R-aN-gN", "V-aN-gN-gN", "Mb"),
        ("R-aN-dN N", "R-aN", "Ab"),
        ("V-aN-bN", "V-aN-hN", "H-intro"),
        ("V-aN-hN N", "V-aN", "H"),
        ("L-aN-gN-vN", "A-aN-gN", "passive"),
        ("V-aN-b{B-aN}", "Q-b{B-aN}-bN", "inverted-auxiliary"),
        ("V-gN", "C-gN", "omitted-that"),
    ] {
        assert_eq!(rule(children, parent), Some(name), "{children} => {parent}");
    }
}

#[test]
fn no_rule_loses_a_need_or_ignores_a_side() {
    for (children, parent) in [
        ("V-aN N", "V"),
        ("N V-aN-bN", "V-bN"),
        ("N V-aN-gN", "V"),
        ("R-aN N-aD", "N-aD"),
        ("V-aN A-aN", "V-aN"),
        ("V-gN V-cV", "V-gN"),
        ("N V-cV", "V"),
        ("V-aN-bN", "V-aN"),
        ("V-gN", "S"),
        ("D", "V"),
        ("V-gN V-cV-gN", "V-gN-gN"),
        ("V-aN-gN-gN R-aN-gN", "V-aN-gN-gN-gN"),
    ] {
        assert_eq!(rule(children, parent), None, "{children} => {parent}");
    }
}

#[test]
fn type_changes_are_few_and_name_their_source() {
    let rules: toml::Table = ENGLISH_FILES[0].1.parse().unwrap();
    let changes = rules["type_changes"].as_array().unwrap();
    assert!(changes.len() <= 30);
    assert!(changes.iter().all(|change| change["from"].as_str().unwrap().starts_with(char::is_uppercase)));
}

#[test]
fn check_names_the_faulty_node() {
    assert_eq!(
        treeform(&["check"], "(V (N I) (V-aN see))\n(FRAGMENTS (D a) (V-aN see))").ok(),
        "2 checked, 0 ill-typed\n"
    );
    for (derivation, message) in [
        ("(V (V-aN see) (N it))", "no rule makes `V` from `V-aN` and `N`"),
        ("(V-gN (N I) (V-aN-gN (V-aN-bN saw)))", "the root `V-gN` has a gap that nothing fills"),
        ("(S (NP it))", "`NP` is not a category"),
        ("(V (N I) (V-aN see) (N it))", "3 children"),
        ("(V (N I) see)", "a word beside other children"),
        ("(FRAGMENTS (N (D a)))", "no rule makes `N` from `D`"),
    ] {
        let run = treeform(&["check"], derivation);
        assert!(run.status == 1 && run.stdout.contains(message), "{run:?}");
    }
}

#[test]
fn every_rule_has_an_example_that_uses_it() {
    for (file, text) in ENGLISH_FILES.iter().filter(|(file, _)| file.ends_with(".tf") && !file.contains("modelblocks"))
    {
        for rule in text.split("\nrule ").skip(1) {
            assert!(rule.contains("\n  example "), "{file}: {rule}");
        }
    }
    // These rules only watch.
    let watches = |result: &&ExampleResult| result.place.starts_with("expected.tf");
    let mut idle = Grammar::english().script().run_examples();
    idle.retain(|result| result.changes.iter().all(|change| change.rule != result.rule));
    let places: Vec<_> = idle.iter().filter(|result| !watches(result)).map(|result| &result.place).collect();
    assert!(places.is_empty(), "{places:?}");
}
