//! `treeform tregex`, `treeform tsurgeon` and `treeform evalb`.

use crate::common::{Scratch, treeform};

const TREES: &str = "(S (NP (JJ cold) (JJ grey) (NN rain) (CC and) (NN wind)) (VP (VBD came)))\n(S (VP (VB Go)))\n";

#[test]
fn tregexs_flags_give_its_output() {
    let phrase = "(NP (JJ cold) (JJ grey) (NN rain)\n  (CC and)\n  (NN wind))\n\n";
    for (flags, expected) in [
        ("-o", phrase),
        ("-q -w -t", "cold grey rain and wind came\n\n"),
        ("-C", "2\n"),
        ("-v", "(S\n  (VP (VB Go)))\n\n"),
        ("-s -n -h a -encoding UTF-8", "1: (JJ cold)\n1: (JJ grey)\n"),
        ("-u -hf edu.stanford.nlp.trees.CollinsHeadFinder", "NP\nNP\n"),
    ] {
        let arguments = [&["tregex"], &Vec::from_iter(flags.split(' '))[..], &["-filter", "NP < JJ=a"]].concat();
        assert_eq!(treeform(&arguments, TREES).ok(), expected, "{flags}");
    }
    assert_eq!(treeform(&["tregex", "-s", "-filter", "-NONE-"], TREES).ok(), "");
    assert_eq!(treeform(&["tregex", "-filter", "NP <"], TREES).status, 1);
}

#[test]
fn tregex_numbers_trees_through_all_files() {
    let scratch = Scratch::default();
    let [_, second, _] = ["a.mrg", "b.mrg", "c.psd"].map(|name| scratch.file(&format!("trees/{name}"), TREES));
    let (pattern, macros) = (scratch.file("pattern", "Verb\n"), scratch.file("macros", "Verb\tVB\n"));
    let run = treeform(&["tregex", "-x", "-e", "mrg", "-macros", &macros, "-i", &pattern, &scratch.path("trees")], "");
    assert_eq!(run.ok(), "2:3\n4:3\n");
    assert_eq!(treeform(&["tregex", "-f", "-s", "VB", &second], "").ok(), format!("# {second}\n(VB Go)\n"));
}

#[test]
fn tsurgeons_flags_give_its_output() {
    let scratch = Scratch::default();
    let trees = scratch.file("trees", "(S (VP (VB Go)))\n(X (-NONE- *))");
    let [first, second] =
        [("a", "VB=v\n\nrelabel v V"), ("b", "V=v\n\nrelabel v W")].map(|it| scratch.file(it.0, it.1));
    let run = |flags: &[&str]| treeform(&[&["tsurgeon", "-treeFile", &trees], flags].concat(), "").ok();
    assert_eq!(run(&[&first, &second]), "(S\n  (VP (W Go)))\n\n(X (-NONE- *))\n\n");
    let matched = run(&["-s", "-m", "-po", "-NONE-=e", "prune e"]);
    assert_eq!(matched, "(S (VP (VB Go)))\nOperated on: \n(X (-NONE- *))\nResult: \nnull\n");
    assert!(run(&["-s", "-po", "/^V(B)$/#1%x=v", "relabel v /^.*$/%{x}/"]).starts_with("(S (VP (B Go)))"));
}

#[test]
fn evalb_prints_what_evalb_prints() {
    let [params, gold, test] = ["quotes.prm", "gold.mrg", "test.mrg"].map(|name| format!("tests/pattern/evalb/{name}"));
    assert_eq!(treeform(&["evalb", "-p", &params, &gold, &test], "").ok(), include_str!("evalb/output.txt"));
    assert_eq!(treeform(&["evalb", &gold, "nowhere"], "").status, 1);
    let scratch = Scratch::default();
    let [gold, test] = ["ADVP", "PRT"].map(|label| scratch.file(label, format!("(TOP ({label} (RB up)) (. .))")));
    assert!(treeform(&["evalb", &gold, &test], "").ok().contains(" 50.00  50.00      1     2     2      0      2 "));
}

#[test]
fn our_own_commands_say_what_to_type_instead() {
    for (arguments, advice) in [
        ("grep -h x NP=x", "--node NAME"),
        ("grep -macros m NP", "--macros"),
        ("grep NP -v", "treeform tregex -v"),
        ("rewrite -treeFile a b", "treeform tsurgeon"),
    ] {
        let run = treeform(&Vec::from_iter(arguments.split(' ')), TREES);
        assert!(run.status == 2 && run.stderr.contains(advice), "{run:?}");
    }
    assert!(treeform(&["grep", "-h"], "").ok().contains("Usage"));
}
