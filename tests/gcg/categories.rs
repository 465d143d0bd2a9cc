use proptest::prelude::*;
use treeform::category::{Bindings, Category, Marked, Role, Template, Variables};

use crate::common::seeded;
use crate::strategies;

#[test]
fn spellings_come_back_identical() {
    for text in ["N", "Pup", ",", "-LRB-", "V-aN-bN", "X-cX-dX", "N-b{V-g{R-aN}}", "L-aN-vN-hN-iN-rN"] {
        assert_eq!(text.parse::<Category>().unwrap().to_string(), text);
    }
}

#[test]
fn a_mistake_has_its_place() {
    for (text, offset) in [("", 0), ("NP", 1), ("V-xN", 2), ("V-a", 3), ("V-b{B-aN", 8), ("V-a$X", 3), ("N*", 1)] {
        assert_eq!(text.parse::<Category>().unwrap_err().offset, offset, "{text}");
    }
    assert!(format!("{}N", "N-b{".repeat(100_000)).parse::<Category>().unwrap_err().message.contains("at most"));
}

#[test]
fn templates_match_structures_not_strings() {
    let rewrite = |from, to, category: &str| {
        let (mut variables, mut bindings) = (Variables::default(), Bindings::default());
        let pattern = Template::pattern(from, &mut variables).unwrap();
        let builder = Template::builder(to, &variables).unwrap();
        pattern.matches(category.parse().unwrap(), &mut bindings).then(|| builder.build(&bindings).as_str())
    };
    assert_eq!(rewrite("$X-b$Y", "$Y-g$X", "V-aN-b{B-aN}"), Some("B-aN-g{V-aN}"));
    assert_eq!(rewrite("$X-aN", "$X", "V-aN-b{B-aN}"), None);
    assert_eq!(rewrite("$X-c$X", "$X", "V-aN-c{V-aN}"), Some("V-aN"));
    assert_eq!(rewrite("$X-c$X", "$X", "V-aN-cN"), None);
    assert_eq!(rewrite("$X:N*|D", "$X-iN", "N-aD"), Some("N-aD-iN"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn categories_round_trip(category in strategies::category()) {
        prop_assert_eq!(category.to_string().parse::<Category>(), Ok(category));
    }
}

#[test]
fn marks_come_off_a_label_wherever_they_stand() {
    let cases = [
        ("V-aN-bN", "V-aN-bN", None),
        ("A-aN-x-c{A-aN-x}", "A-aN-c{A-aN}", None),
        ("V-aN-pPc-c{V-aN}", "V-aN-c{V-aN}", None),
        ("N-lA-n-10217", "N", Some(Role::Argument)),
        ("-LRB--lM", "-LRB-", Some(Role::Modifier)),
        ("V-gN-lG", "V-gN", Some(Role::NonLocal)),
        ("S-lS", "S", None),
    ];
    for (label, bare, role) in cases {
        let marked = Marked::new(label);
        assert_eq!((marked.bare(), marked.role()), (bare, role), "{label}");
    }
}
