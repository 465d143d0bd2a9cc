use treeform::gcg::Grammar;
use treeform::penn;

use crate::common::treeform;

/// Checks that the tree's graph has each arc, written `head label dependent` with perhaps a construction. An arc after
/// `!` must be absent.
#[track_caller]
pub fn check(tree: &str, expected: &[&str]) {
    let graph = Grammar::english().analyse(&penn::parse(tree).unwrap()).unwrap();
    let spell = |arc: treeform::gcg::Arc| {
        let construction = arc.construction.map_or(String::new(), |construction| format!(" {construction}"));
        format!("{} {} {}{construction}", graph.token(arc.head), arc.label, graph.token(arc.dependent))
    };
    let arcs: Vec<String> = graph.arcs().map(spell).collect();
    for arc in expected {
        match arc.strip_prefix('!') {
            Some(arc) => assert!(!arcs.iter().any(|found| found.starts_with(arc)), "{arc} is among {arcs:?}"),
            None => assert!(arcs.iter().any(|found| found == arc), "{arc} is not among {arcs:?}"),
        }
    }
}

#[test]
fn an_embedded_subject_reaches_its_antecedent() {
    check(
        "(N (N (D the) (N-aD person)) (V-rN (N-rN who) (V-gN (N (N-aD officials))
            (V-aN-gN (V-aN-bC say) (C-gN (V-gN (V-aN (V-aN-bN stole) (N (N-aD millions)))))))))",
        &["stole 1 person embedded-subject", "say 2 stole", "say 1 officials", "stole 2 millions", "!stole 1 who"],
    );
}

#[test]
fn arguments_count_from_the_left_of_the_category() {
    check(
        "(S (NP-SBJ (NNP Bo)) (VP (VBD gave) (NP (NNP Ana)) (NP (JJ red) (NNS maps)) (PP (IN in) (NP (NN town)))) (. .))",
        &["gave 1 Bo", "gave 2 maps", "gave 3 Ana", "red 1 maps", "in 1 gave", "in 2 town", "!. 1"],
    );
}

#[test]
fn content_words_are_heads() {
    check(
        "(S (NP-SBJ (PRP I)) (VP (VBP know) (SBAR (IN that) (S (NP-SBJ (NNP Ana))
            (VP (MD will) (VP (VB be) (NP-PRD (DT a) (NN pilot))))))))",
        &["know 2 pilot", "pilot 1 Ana", "will 2 pilot", "be 2 pilot", "that 1 pilot", "a 1 pilot", "!pilot 1 a"],
    );
}

#[test]
fn a_passive_subject_keeps_its_number() {
    check(
        "(S (NP-SBJ-1 (NNS maps)) (VP (VBD were) (VP (VBN drawn) (NP (-NONE- *-1)))))",
        &["drawn 2 maps", "!drawn 1"],
    );
    check("(S (NP-SBJ-1 (PRP it)) (VP (VBD was) (VP (VBN paid) (PP (IN for) (NP (-NONE- *-1))))))", &["for 2 it"]);
    check("(S (NP-SBJ (PRP She)) (VP (VBZ 's) (VP (VBN sold) (NP (PRP it)))))", &["sold 1 She", "sold 2 it"]);
}

#[test]
fn control_follows_the_verb() {
    let tree = |verb| {
        format!(
            "(S (NP-SBJ (NNP Bo)) (VP (VBD {verb}) (NP (NNP Ana)) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB go))))))"
        )
    };
    check(&tree("asked"), &["go 1 Ana", "!go 1 Bo"]);
    check(&tree("promised"), &["go 1 Bo", "!go 1 Ana"]);
    check(&tree("used"), &["go 1 Bo", "!go 1 Ana"]);
}

#[test]
fn a_free_relative_is_headed_by_its_fronted_phrase() {
    let clause = |word| {
        format!("(SBAR (WHNP-1 (WDT {word}) (NN book)) (S (NP-SBJ (PRP she)) (VP (VBZ reads) (NP (-NONE- *T*-1)))))")
    };
    let object = |word| format!("(VP (VB know) {})", clause(word));
    check(&object("whatever"), &["know 2 book", "reads 2 book free-relative", "whatever 1 book", "!know 2 reads"]);
    check(&object("which"), &["know 2 reads", "reads 2 book question"]);
    check(&format!("(PP (IN in) {})", clause("Whichever")), &["in 2 book", "reads 2 book free-relative"]);
    check("(SBARQ (WHNP-1 (WP Whatever)) (SQ (NP-SBJ (-NONE- *T*-1)) (VP (VBD fell))))", &["fell 1 Whatever question"]);
}

#[test]
fn a_gap_may_be_in_only_one_conjunct() {
    check(
        "(NP (NP (NN ale)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP I))
            (VP (VP (VBD rose)) (, ,) (VP (VBD went)) (CC and) (VP (VBD bought) (NP (-NONE- *T*-1)))))))",
        &[
            "bought 2 ale object-relative",
            "rose 1 I",
            "went 1 I",
            "bought 1 I",
            "and 1 went",
            "and 2 bought",
            "!went 2",
        ],
    );
    check(
        "(S (S-TPC-1 (VP (VB Go))) (NP-SBJ (PRP he))
            (VP (MD will) (VP (VP (VB say) (S (-NONE- *T*-1))) (CC and) (VP (VB shrug)))))",
        &["say 2 Go topicalization", "will 2 say", "will 2 shrug", "shrug 1 he", "!and 1 he"],
    );
}

#[test]
fn a_small_clause_gives_the_verb_two_arguments() {
    check(
        "(NP (NP (NN dish)) (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (PRP they))
            (VP (VBP call) (S (NP-SBJ (-NONE- *T*-1)) (NP-PRD (NN soup)))))))",
        &["call 2 soup", "call 3 dish reduced-relative", "soup 1 dish embedded-subject"],
    );
    check(
        "(N (N dish) (V-gN (N they) (V-aN-gN (V-aN-bA call) (A-gN (A-aN (N soup))))))",
        &["call 2 soup", "call 3 dish embedded-subject"],
    );
    check(
        "(S (NP-SBJ (PRP I)) (VP (VBP find) (S (S (NP-SBJ (NN tea)) (ADJP-PRD (JJ hot))) (CC and)
            (S (NP-SBJ (NN ice)) (ADJP-PRD (JJ cold))))))",
        &["find 2 hot", "find 2 cold", "find 3 tea", "find 3 ice"],
    );
}

#[test]
fn a_fronted_predicate_has_a_subject() {
    check(
        "(SBARQ (WHNP-1 (WP What)) (SQ (VBZ is) (NP-SBJ (NN fever)) (NP-PRD (-NONE- *T*-1))) (. ?))",
        &["What 1 fever question", "is 2 What question"],
    );
    check(
        "(SBARQ (WHNP-1 (WP What)) (SQ (VBZ is) (NP-SBJ-2 (PRP it))
            (VP (VBN called) (S (NP-SBJ (-NONE- *-2)) (NP-PRD (-NONE- *T*-1))))))",
        &["called 2 What question", "called 3 it"],
    );
}

#[test]
fn pied_piping_keeps_the_preposition() {
    check(
        "(NP (NP (NN town)) (SBAR (WHPP-1 (IN in) (WHNP (WDT which))) (S (NP-SBJ (PRP I))
            (VP (VBP live) (PP-LOC (-NONE- *T*-1))))))",
        &["in 1 live adjunct-relative", "in 2 town"],
    );
    check(
        "(NP (NP (NNS kids)) (SBAR (WHNP-1 (WHNP (DT all)) (WHPP (IN of) (WHNP (WP whom))))
            (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left)))))",
        &["left 1 all subject-relative", "of 2 kids", "!left 1 kids"],
    );
}

#[test]
fn conjuncts_share_gaps() {
    check(
        "(NP (NP (NNS ropes) (CC and) (NNS nets)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP I))
            (VP (VP (VBD made) (NP (-NONE- *T*-1))) (CC or) (VP (VBD sold) (NP (-NONE- *T*-1)))))))",
        &["made 2 ropes object-relative", "sold 2 nets object-relative", "sold 1 I", "or 1 made", "or 2 sold"],
    );
    check(
        "(S (S (NP-SBJ (NNP Ana)) (VP (MD can) (VP (-NONE- *RNR*-1)))) (CC and)
            (S (NP-SBJ (NNP Bo)) (VP (MD must) (VP (-NONE- *RNR*-1)))) (VP-1 (VB row)))",
        &["can 2 row right-node-raising", "must 2 row right-node-raising", "row 1 Bo right-node-raising"],
    );
    check(
        "(S (NP-SBJ (PRP I)) (VP (VP (VBD made) (NP (-NONE- *RNR*-1))) (CC and) (VP (VBD sold) (NP-1 (NNS nets)))))",
        &["made 2 nets right-node-raising", "sold 2 nets right-node-raising"],
    );
    check("(NP (NN gold) (CC and) (JJ natural) (NN gas) (NNS stocks))", &["gold 1 stocks", "gas 1 stocks"]);
}

#[test]
fn tough_movement_binds_the_subject() {
    check(
        "(S (NP-SBJ (NNS maps)) (VP (VBP are) (ADJP-PRD (JJ hard) (SBAR (WHNP-1 (-NONE- 0))
            (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB draw) (NP (-NONE- *T*-1)))))))))",
        &["draw 2 maps tough", "hard 1 maps", "!draw 1"],
    );
}

#[test]
fn an_index_may_stand_on_the_phrase() {
    check(
        "(NP (NP (NN gene)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP we)) (VP (VBD found) (NP-1 (-NONE- *T*))))))",
        &["found 2 gene object-relative"],
    );
}

#[test]
fn a_tree_with_no_tags_or_traces_has_its_gaps_found() {
    check(
        "(ROOT (NP (NP (DT the) (NN pie)) (SBAR (WHNP (WDT that)) (S (NP (NNP Kim)) (VP (VBD ate))))))",
        &["ate 1 Kim", "ate 2 pie object-relative"],
    );
    check("(S (NP (PRP it)) (VP (VBZ is) (VP (VBN made) (CC and) (VBN sold))))", &["made 2 it", "sold 2 it"]);
}

#[test]
fn each_format_holds_the_graph() {
    let tree = "(N (N maps) (V-gN (N I) (V-aN-gN (V-aN-bN drew))))";
    let deps = |format| treeform(&["deps", "--to", format], tree);
    assert_eq!(deps("table").ok(), "maps I drew\n  drew_2 -1-> I_1\n  drew_2 -2-> maps_0  reduced-relative\n\n");
    assert_eq!(deps("json").json()["arcs"][0], serde_json::json!({"head": 2, "label": 1, "dependent": 1}));
    assert!(
        deps("conllu")
            .ok()
            .starts_with("# sent_id = 1\n# text = maps I drew\n1\tmaps\t_\tX\tN\t_\t3\tdep\t3:dep|3:dep:arg_two\tUnbounded=3:reduced-relative\n")
    );
}

#[test]
fn a_graph_from_elsewhere_serves_petgraph_and_conllu() {
    let json = r#"{"tokens": ["New\tYork", "won"], "arcs": [{"head": 1, "label": 1, "dependent": 0}]}"#;
    let graph: treeform::gcg::Graph = serde_json::from_str(json).unwrap();
    assert!(graph.as_petgraph().contains_edge(1.into(), 0.into()));
    assert!(graph.to_conllu().contains("1\tNew York\t_"));
}

#[test]
fn an_ill_typed_derivation_has_no_graph() {
    let run = treeform(&["deps"], "(V (V-aN see) (N it))");
    assert!(run.status == 2 && run.stdout.trim().is_empty() && run.stderr.contains("<stdin>:1:1: no rule"), "{run:?}");
}

#[test]
fn a_penn_tree_of_punctuation_alone_is_not_taken_for_a_derivation() {
    assert_eq!(treeform(&["deps"], "( (S (: --) (. .)))").ok(), "-- .\n\n");
}
