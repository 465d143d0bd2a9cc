//! Control, and the constructions that go beyond one gap with one filler.

use treeform::gcg::Grammar;
use treeform::penn;

use crate::common::treeform;
use crate::dependencies::check;

/// The tree of the sample that starts with these words.
fn sample(start: &str) -> &'static str {
    let words = |tree: &str| penn::words(&penn::parse(tree).unwrap()).collect::<Vec<_>>().join(" ");
    include_str!("../../corpora/sample/syntax.mrg").lines().find(|tree| words(tree).starts_with(start)).unwrap()
}

#[test]
fn a_clause_that_modifies_has_a_subject_too() {
    check(sample("Ana went to sleep"), &["sleep 1 Ana", "sleep 0 went", "!sleep 1 went"]);
    check(sample("Ana left , followed"), &["followed 2 Ana", "followed 0 left", "!followed 2 left"]);
    check(sample("Ana won by trying"), &["trying 1 Ana", "by 1 won", "by 2 trying"]);
    check(
        "(S (S-ADV (NP-SBJ (-NONE- *-1)) (ADJP-PRD (JJ Hungry))) (, ,) (NP-SBJ-1 (NNP Bo)) (VP (VBD ate)))",
        &["Hungry 1 Bo", "Hungry 0 ate"],
    );
    check(
        "(SQ (VBD Did) (NP-SBJ-1 (NNP Bo)) (VP (VB fall) (SBAR-TMP (IN while) (S (NP-SBJ-2 (-NONE- *-1))
            (VP (VBN chased) (NP (-NONE- *-2)))))))",
        &["chased 2 Bo", "while 1 fall", "while 2 chased"],
    );
}

#[test]
fn the_index_chooses_the_controller() {
    check(sample("Ana appealed"), &["leave 1 Bo", "!leave 1 Ana", "to 1 appealed", "to 2 Bo"]);
    check(sample("Ana asked"), &["excused 2 Ana", "!excused 2 Bo", "asked 2 excused", "asked 3 Bo"]);
    check(sample("Ana prevented"), &["leaving 1 them", "!leaving 1 Ana"]);
    let passive = |subject| {
        format!(
            "(S (NP-SBJ-1 (NNS men)) (VP (VBD were) (VP (VBN sent) (NP (-NONE- *-1))
                (S-PRP (NP-SBJ (-NONE- {subject})) (VP (TO to) (VP (VB help)))))))"
        )
    };
    check(&passive("*-1"), &["help 1 men", "help 0 sent"]);
    check(&passive("*"), &["!help 1", "help 0 sent"]);
}

#[test]
fn an_expletive_or_an_equated_phrase_is_no_understood_subject() {
    check(sample("It is hard"), &["hard 1 It", "It 1 sleep extraposition", "!sleep 1", "!sleep 0"]);
    check("(S (NP (PRP It)) (VP (VBZ is) (ADJP (JJ hard) (S (VP (TO to) (VP (VB sleep)))))))", &["!sleep 1"]);
    check(sample("What Ana did"), &["did 2 What free-relative", "was 2 draw", "!draw 1"]);
}

#[test]
fn like_gaps_stay_apart_unless_they_have_one_filler() {
    check(sample("Which violin"), &["play 2 sonata tough", "on 2 violin question", "!play 2 violin", "!on 2 sonata"]);
    check(sample("What did Ana file"), &["file 2 What question", "reading 2 What question", "reading 1 Ana"]);
    check(
        "(NP (NP (NN map)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP I)) (VP (VBP wonder)
            (SBAR (WHNP-2 (WP who)) (S (NP-SBJ (-NONE- *T*-2)) (VP (VBD drew) (NP (-NONE- *T*-1)))))))))",
        &["drew 1 who question", "drew 2 map object-relative", "!drew 1 map", "!drew 2 who"],
    );
}

#[test]
fn crossing_gaps_are_never_read_as_nested() {
    let nested = sample("Which violin");
    let crossing = nested.replace("*T*-1", "*T*-0").replace("*T*-2", "*T*-1").replace("*T*-0", "*T*-2");
    treeform(&["convert", "--strict"], nested).ok();
    let run = treeform(&["convert", "--strict"], &crossing);
    assert!(run.status == 1 && run.stdout.starts_with("(FRAGMENTS"), "{run:?}");
    let graph = Grammar::english().analyse(&crossing.parse().unwrap()).unwrap();
    let unbounded = graph.arcs().filter(|arc| arc.construction.is_some());
    let wrong = [("play", "sonata"), ("on", "violin")];
    assert!(unbounded.map(|arc| (graph.token(arc.head), graph.token(arc.dependent))).all(|arc| !wrong.contains(&arc)));
}

#[test]
fn a_parasitic_gap_may_stand_beside_another_filler_s_gap() {
    check(
        "(NP (NP (NN man)) (SBAR (WHNP-2 (WP whom)) (S (NP-SBJ (NP (NN everyone)) (SBAR (WHNP-1 (WP who))
            (S (NP-SBJ (-NONE- *T*-1)) (VP (VBZ meets) (NP (-NONE- *T*-2)))))) (VP (VBZ likes) (NP (-NONE- *T*-2))))))",
        &["meets 1 everyone subject-relative", "meets 2 man object-relative", "likes 2 man object-relative"],
    );
}

#[test]
fn a_shared_phrase_reaches_every_conjunct() {
    check(
        "(S (NP-SBJ (PRP He)) (VP (VBD bought) (NP (-NONE- *RNR*-1))
            (PRN (: --) (CC and) (VP (VBD sold) (NP (-NONE- *RNR*-1))) (: --)) (NP-1 (NNS maps))))",
        &["bought 2 maps right-node-raising", "sold 2 maps right-node-raising", "sold 1 He"],
    );
    check(
        "(S (NP-SBJ (PRP He)) (VP (VP (VBZ has) (VP (-NONE- *RNR*-1))) (CC or) (VP (VBD had) (VP (-NONE- *RNR*-1)))
            (VP-1 (VBN left))))",
        &["has 2 left right-node-raising", "had 2 left right-node-raising", "!left 2"],
    );
    check(
        "(PP (PP (IN from) (NP (JJ inner) (NML (-NONE- *RNR*-1)))) (PP (TO to) (NP (JJ outer) (NML (-NONE- *RNR*-1))))
            (NML-1 (NNS zones)))",
        &["inner 1 zones right-node-raising", "outer 1 zones right-node-raising", "!from 2 inner"],
    );
}

#[test]
fn remnants_of_gapping_are_arguments_of_the_verb() {
    check(sample("Ana drew maps and"), &["drew 1 Bo", "drew 2 charts", "drew 1 Ana", "drew 2 maps", "!charts 1"]);
    check(sample("Ana gave"), &["gave 3 Cy", "gave 2 charts", "!gave 1 Cy"]);
    check(
        "(S (S (NP-SBJ-1 (NN tea)) (VP (VBD was) (VP (VBN sold) (NP (-NONE- *-1)) (PP-2 (IN in) (NP (NNP Rome))))))
            (CC and) (S (NP-SBJ=1 (NN ale)) (PP=2 (IN at) (NP (NN sea)))))",
        &["sold 2 ale", "at 1 sold"],
    );
}

#[test]
fn a_comparative_or_a_cleft_fills_its_gap() {
    check(sample("Ana drew more"), &["sold 2 maps comparative", "than 1 maps"]);
    check(
        "(ADJP (ADJP (JJR taller)) (SBAR (IN than) (S (NP-SBJ (NNP Bo)) (VP (VBZ is) (ADJP-PRD (-NONE- *?*))))))",
        &["is 2 taller comparative"],
    );
    check(sample("It was maps"), &["drew 2 maps cleft"]);
    check(sample("It was in Rome"), &["in 1 drew cleft"]);
}

#[test]
fn heads_and_antecedents_are_the_content_words() {
    check(sample("That the pilot"), &["suspected 2 lied", "!suspected 2 That"]);
    check(sample("We spent"), &["spent 2 money", "had 2 money free-relative", "what 1 money"]);
    check(sample("the pilot that he"), &["was 2 pilot object-relative", "pilot 1 he"]);
    check(sample("Ana left , which"), &["hurt 1 left subject-relative"]);
}

#[test]
fn only_a_noun_phrase_or_a_whole_clause_is_an_antecedent() {
    let combines = |left: &str, right: &str| {
        !Grammar::english().rules().binary(left.parse().unwrap(), right.parse().unwrap()).is_empty()
    };
    assert!(combines("N", "V-rN") && combines("V", "V-rV"));
    for (left, right) in [("B-aN-gN", "V-rN"), ("V-aN", "V-rN"), ("V", "V-rN"), ("V-aN", "V-rV"), ("N", "V-rV")] {
        assert!(!combines(left, right), "{left} {right}");
    }
}

#[test]
fn a_stored_derivation_with_a_verb_as_antecedent_is_still_read() {
    let derivation = "(S (V (N I) (V-aN (V-aN left) (V-rN (N-rN which) (V-gN (V-aN hurt))))))";
    treeform(&["check"], derivation).ok();
    check(derivation, &["hurt 1 left subject-relative"]);
}
