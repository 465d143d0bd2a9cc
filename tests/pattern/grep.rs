//! `treeform grep`.

use fastrand::Rng;
use serde_json::json;
use treeform::pattern::{Budget, Pattern};
use treeform::tree::Tree;

use crate::common::{Run, Scratch, treeform};
use crate::random;

const TREES: &str =
    "(S (NP (NN rain)) (VP (VBZ falls)))\n(S (NP (JJ cold) (JJ wet) (NN rain)) (VP (VBD fell) (-NONE- *)))\n";

fn grep(args: &[&str], input: &str) -> Run {
    treeform(&[&["grep"], args].concat(), input)
}

#[test]
fn each_output_shows_what_it_says() {
    let cases: [(&[&str], &str); 13] = [
        (&["NP < NN !< JJ"], "(NP (NN rain))\n"),
        (&["-C", "NP < JJ"], "2\n"),
        (&["--count", "--once", "NP < JJ"], "1\n"),
        (&["-t", "-n", "VP"], "1:falls\n2:fell\n"),
        (&["--leaves", "VP < VBD"], "fell *\n"),
        (&["-NONE-", "-u", "-f", "-s"], "<stdin>:-NONE-\n"),
        (&["-w", "-t", "VBZ"], "rain falls\n"),
        (&["-x", "VP"], "1:5\n2:9\n"),
        (&["-w", "VBZ"], "(S (NP (NN rain)) (VP (VBZ falls)))\n"),
        (&["-w", "--color=always", "falls"], "(S (NP (NN rain)) (VP (VBZ \x1b[1;31mfalls\x1b[0m)))\n"),
        (&["-t", "--node", "j", "--node", "n", "NN=n ?$ JJ=j"], "\train\ncold\train\n"),
        (&["-t", "--frequency", "NN|JJ"], "2\train\n1\tcold\n1\twet\n"),
        (&["-u", "--frequency", "--json", "/^VB/"], "{\"VBD\":1,\"VBZ\":1}\n"),
    ];
    for (args, expected) in cases {
        assert_eq!(grep(args, TREES).ok(), expected, "{args:?}");
    }
}

#[test]
fn the_status_tells_no_match_from_trouble() {
    assert_eq!(grep(&["--count", "PP"], TREES), Run { status: 1, stdout: "0\n".into(), stderr: String::new() });
    let run = grep(&["-n", "NN"], "(S (NN a))\n(S (NN b)\n(S (NN c))\n");
    assert_eq!((run.status, &*run.stdout), (2, "1:(NN a)\n3:(NN c)\n"));
    assert!(run.stderr.contains("<stdin>:2:1"));
    assert!(grep(&["NP < (DT"], TREES).stderr.contains("<pattern>:1:9"));
    assert!(grep(&["--node", "x", "NP"], TREES).stderr.contains("no node is named `x`"));
}

#[test]
fn report_14_trees_in_memory_are_searched_in_process() {
    let (tree, pattern) =
        (treeform::penn::parse("(NP (NN rain))").unwrap(), treeform::pattern::Pattern::new("NP < NN"));
    assert_eq!(pattern.unwrap().find(&tree, &mut Default::default()).unwrap().unwrap().node(), tree.root());
}

#[test]
fn report_15_a_match_has_words_and_spans() {
    let found = grep(&["--json", "NP < JJ=mod"], "(NP (-NONE- *) (JJ cold) (NN rain))").json();
    assert_eq!([&found["words"], &found["span"], &found["tree"]], [&json!("cold rain"), &json!([0, 2]), &json!(1)]);
    assert_eq!([&found["names"]["mod"]["words"], &found["names"]["mod"]["span"]], [&json!("cold"), &json!([0, 1])]);
}

#[test]
fn report_16_a_match_is_shown_in_context() {
    let shown = grep(&["--highlight", "NN"], "(S (NP (NN rain)) (VP (VBZ falls)))").ok();
    assert_eq!(shown, "<stdin>:1:(S (NP [[(NN rain)]]) (VP (VBZ falls)))\n");
}

#[test]
fn report_17_back_references_need_no_macro() {
    assert_eq!(grep(&["NN=n : =n > NP"], "(NP (NN rain))").ok(), "(NN rain)\n");
}

#[test]
fn report_18_a_file_of_patterns_with_macros_runs_in_one_pass() {
    let scratch = Scratch::default();
    let macros = scratch.file("macros", "\u{feff}VERB\t/^VB/\r\n");
    let patterns = scratch.file("patterns", "# verbs\r\nVP <: VERB\r\n\r\nVERB\r\n  < fell|falls\r\n");
    let args = ["--macros", &macros, "--patterns", &patterns];
    assert_eq!(grep(&[&args[..], &["-u"]].concat(), TREES).ok(), "1\tVP\n2\tVBZ\n2\tVBD\n");
    assert_eq!(grep(&["-c", "-e", "NN", "-e", "VBD", &scratch.file("t", TREES)], "").ok(), "2\tNN\n1\tVBD\n");
}

#[test]
fn report_19_a_label_without_a_head_rule_warns_once() {
    let trees = "(XYZ (DT a) (NN fox))\n(XYZ-1 (NN fox) (DT a))\n";
    let run = grep(&["-n", "-u", "__ <# NN"], trees);
    assert_eq!(run.stderr.matches("no head rule covers `XYZ`").count(), 1);
    assert_eq!(run.ok(), "2:XYZ-1\n");
    let scratch = Scratch::default();
    let run = grep(&["-c", "--heads", &scratch.file("heads", "XYZ right NN"), "__ <# NN"], trees);
    assert_eq!((&*run.stdout, &*run.stderr), ("2\n", ""));
}

#[test]
fn trees_are_numbered_in_each_file_at_any_thread_count() {
    let scratch = Scratch::default();
    let file = scratch.file("many.mrg", "(S (NP (NN rain)) (VP (VBZ falls)))\n".repeat(9000) + "(S (UH oh))\n");
    for threads in ["1", "3"] {
        assert_eq!(grep(&["-n", "--threads", threads, "UH", &file, &file], "").ok(), "9001:(UH oh)\n".repeat(2));
    }
}

#[test]
fn more_matches_than_a_chunk_holds_still_come_in_order() {
    let tree = format!("(S{})\n", " a".repeat(1500));
    let expected: String = (1..=2).flat_map(|tree| (2..=1501).map(move |node| format!("{tree}:{node}\n"))).collect();
    assert_eq!(grep(&["-x", "a"], &tree.repeat(2)).ok(), expected);
}

#[test]
fn endless_backtracking_and_endless_depth_are_refused() {
    let run = grep(&["--max-steps", "5000", "__ : __ : __ : __ : __ : __"], &TREES.repeat(50));
    assert_eq!((run.status, &*run.stdout, run.stderr.matches("backtracks too much").count()), (2, "", 3));
    let run = grep(&[r"/^(a*)*\1(?=b)c/"], &format!("(S {})", "a".repeat(60)));
    assert!(run.status == 2 && run.stderr.contains("backtracks too much"), "{run:?}");
    let run = grep(&["-c", "NN"], &format!("{}x{}\n(NN a)\n", "(A ".repeat(1_000_000), ")".repeat(1_000_000)));
    assert!(run.status == 2 && run.stdout == "1\n" && run.stderr.contains("1000000 levels deep"), "{run:?}");
}

#[test]
fn a_tree_is_passed_over_by_its_text_only_if_it_has_no_match() {
    let generator = &mut Rng::with_seed(2);
    let trees: Vec<Tree> = (0..100).map(|_| random::tree(generator, 1).parse().unwrap()).collect();
    let patterns: Vec<_> = (0..500).map(|_| random::node(generator, 2)).collect();
    let count = |pattern: &String| -> usize {
        let pattern = Pattern::new(pattern).unwrap();
        trees.iter().map(|tree| pattern.find_all(tree, &mut Budget::default()).unwrap().len()).sum()
    };
    let (scratch, text) = (Scratch::default(), String::from_iter(trees.iter().map(|tree| format!("{tree}\n"))));
    let found = grep(&["--count", "--patterns", &scratch.file("all.patterns", patterns.join("\n"))], &text).stdout;
    assert_eq!(found, String::from_iter(patterns.iter().map(|pattern| format!("{}\t{pattern}\n", count(pattern)))));
}
