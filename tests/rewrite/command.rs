use crate::common::{Scratch, treeform};

#[test]
fn a_word_beside_phrases_is_binarised_and_restored() {
    let tree = "(NP (NP tea) or (NP milk))\n";
    let binary = treeform(&["rewrite", "binarise"], tree).ok();
    assert_eq!(binary, "(NP (NP tea) (@NP or (NP milk)))\n");
    assert_eq!(treeform(&["rewrite", "unbinarise"], binary).ok(), tree);
}

#[test]
fn an_endless_insertion_names_rule_and_tree_and_suggests_a_guard() {
    let scratch = Scratch::default();
    let script = scratch.file("not.ts", "VP=v\n\ninsert (RB not) >1 v\n");
    let trees = "(NP (NN rain))\n(VP (VB go))\n(NP (NN snow))\n";
    let run = treeform(&["rewrite", &script], trees);
    assert_eq!((run.status, &*run.stdout), (2, trees));
    assert!(
        [":2:1: rule at ", "not.ts:1 never stops", "guard"].iter().all(|part| run.stderr.contains(part)),
        "{run:?}"
    );

    let run = treeform(&["rewrite", &script, "-o", &scratch.path("out")], trees.repeat(20_000));
    assert!(run.stderr.ends_with("stopped, since rules were cut off on 5 trees\n"), "{run:?}");
    assert!(!std::path::Path::new(&scratch.path("out")).exists());
}

#[test]
fn a_deleted_tree_is_an_empty_line() {
    assert_eq!(treeform(&["rewrite", "strip-traces"], "(S (-NONE- *))\n(S (A a))").ok(), "\n(S (A a))\n");
}

#[test]
fn includes_are_found_beside_the_file_and_among_the_standard_transforms() {
    let scratch = Scratch::default();
    scratch.file("parts/labels.tf", "\u{feff}define Noun /^NN/\r\n");
    scratch.file("parts/all.tf", "include \"labels.tf\"\ninclude \"strip-traces\"\n");
    let script = scratch.file("main.tf", "include \"parts/all.tf\"\npass p\nrule r\n\tmatch Noun=n\n\trelabel n N\n");
    assert_eq!(treeform(&["rewrite", &script], "(S-1 (NNS a) (-NONE- *))").ok(), "(S (N a))\n");
}

#[test]
fn macros_and_head_rules_are_tregexs() {
    let scratch = Scratch::default();
    let (macros, heads) = (scratch.file("macros", "@Noun\t/^NN/\n"), scratch.file("heads", "NP left\n"));
    let script = scratch.file("s.ts", "NP <# @Noun=head\n\nrelabel head H");
    let run =
        |more: &[&str]| treeform(&[&["rewrite", &script, "--macros", &macros], more].concat(), "(NP (NN a) (NN b))");
    assert_eq!(run(&[]).ok(), "(NP (H a) (H b))\n");
    assert_eq!(run(&["--heads", &heads]).ok(), "(NP (H a) (NN b))\n");
}

#[test]
fn mistakes_are_shown_before_any_tree_is_read() {
    let scratch = Scratch::default();
    let script = scratch.file("bad.ts", "NP=n\n\ndelete m\n\nVP=v\n\nprune w\n");
    let run = treeform(&["rewrite", &script, "no-such-file"], "");
    assert_eq!((run.status, run.stderr.matches("error: no node is named").count()), (2, 2), "{run:?}");
    assert!(run.stderr.contains("3 | delete m\n  |        ^") && !run.stderr.contains("no-such-file"), "{run:?}");
    assert!(treeform(&["rewrite", "binarice"], "").stderr.contains("strip-traces, "));
}

#[test]
fn explain_and_diff_show_only_what_changed() {
    let trees = "(S (A a))\n(S (NP-SBJ (NN rain)) (VP (VBZ falls)))";
    let run = treeform(&["rewrite", "strip-function-tags", "--explain", "--diff"], trees);
    assert!(run.stderr.ends_with("strip-function-tags/drop-function-tag: (NP-SBJ (NN rain)) => (NP (NN rain))\n"));
    assert!(run.stdout.ends_with("@@\n (S\n-  (NP-SBJ\n+  (NP\n     (NN rain)\n   (VP\n"), "{run:?}");
    assert_eq!(run.stdout.matches("--- ").count(), 1);
}

#[test]
fn a_failing_example_is_status_1() {
    let scratch = Scratch::default();
    let rule = "rule r\n  example (A a) => (B a)\n  example (A a)\n  => (C a)\n  match A=a\n  relabel a B";
    let run = treeform(&["rewrite", "--examples", &scratch.file("r.tf", rule)], "");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("r.tf:3: the example of `r` fails") && run.stdout.ends_with("1 of 2 examples pass\n"));
}

#[test]
fn verify_shrinks_each_failure() {
    let scratch = Scratch::default();
    let script = "pass p top-down\nrule a\n  match WHNP-1=w\n  prune w\nrule b\n  match S=s <: VP\n  relabel s VP";
    let script = scratch.file("lossy.tf", script);
    let tree = "(NP (NP (DT a) (NN map)) (SBAR (WHNP-1 (WDT that)) (S (S (VP (VBD fell) (NP (-NONE- *T*-1)))))))";
    let run = treeform(&["rewrite", "--verify", &script], tree);
    let smallest: Vec<_> = run.stdout.lines().filter_map(|line| line.trim().strip_prefix("smallest ")).collect();
    let expected = ["(WHNP-1 (WDT that))", "(SBAR (WHNP-1 (WDT that)) (-NONE- *T*-1))", "(S (S (VP (-NONE- *T*-1))))"];
    assert_eq!((run.status, &smallest[..]), (1, &expected[..]), "{}", run.stdout);
    assert!(treeform(&["rewrite", "--verify=words,traces", "binarise"], tree).ok().ends_with("trees checked: 1\n"));
}
