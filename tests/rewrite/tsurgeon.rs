use crate::common::{self, Scratch, treeform};
use crate::rewritten;

#[track_caller]
fn check(pattern: &str, edits: &str, before: &str, after: &str) {
    assert_eq!(rewritten(&format!("{pattern}\n\n{edits}"), before), after);
}

#[track_caller]
fn check_fails(pattern: &str, edits: &str, before: &str, reason: &str) {
    let message = rewritten(&format!("{pattern}\n\n{edits}"), before);
    assert!(message.starts_with("rule at <script>:1 ") && message.contains(reason), "{message}");
}

#[test]
#[cfg(feature = "neural")]
fn every_conformance_case_gives_stanfords_result() {
    use sha2::{Digest, Sha256};

    let Some(folder) = common::data("tregex") else { return };
    let scratch = Scratch::default();
    for line in std::fs::read_to_string(format!("{folder}/tsurgeon.jsonl")).unwrap().lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let script = case["script"].as_str().unwrap();
        let run = treeform(&["rewrite", &scratch.file("case.ts", script), &format!("{folder}/trees.mrg")], "");
        if case.get("error").is_some() {
            assert_eq!(run.status, 2, "{script}");
            continue;
        }
        let lines: String =
            run.ok().lines().flat_map(|line| [if line.is_empty() { "null" } else { line }, "\n"]).collect();
        let hash: String = Sha256::digest(lines).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hash, case["sha256"], "{script}");
    }
}

#[test]
fn deleting_leaves_a_bare_label_and_pruning_does_not() {
    check("C=c", "delete c", "(A (B (C c)) (D d) (E ))", "(A B (D d) (E ))");
    check("C=c", "prune c", "(A (B (C c)) (D d))", "(A (D d))");
    check("C=c", "prune c", "(A (B (C c)))", "");
    check("A=a", "delete a", "(A a)", "");
}

#[test]
fn excise() {
    check("B=b < C=c", "excise b c", "(A (B (C x y) z) w)", "(A x y w)");
    check("A=a", "excise a a", "(A (B b))", "(B b)");
    check("A=a", "excise a a", "(A (B b) (C c))", "");
    check("B=b $+ C=c", "excise b c", "(A (B b) (C c))", "(A c (C c))");
}

#[test]
fn fixed_labels() {
    for (spelling, label) in [("NP-1", "NP-1"), ("/a\\/b/", "a/b"), ("/\\\\/", "\\"), ("|$+|", "|$+|"), ("/\\%/", "%")]
    {
        check("B=b", &format!("relabel b {spelling}"), "(A (B x))", &format!("(A ({label} x))"));
    }
}

#[test]
fn substitutions_are_javas() {
    let relabel = |substitution, label| check("Bob=b", &format!("relabel b {substitution}"), "(A Bob)", label);
    relabel("/.*/x/", "(A xx)");
    relabel("/o*/-/", "(A -B--b-)");
    relabel("/(B)(z)?/$2$10/", "(A B0ob)");
    relabel("/(?<first>.)ob/${first}_\\$\\//", "(A B_$/)");
    relabel("/(?<=B)o//", "(A Bb)");
    check("/^B-(.)$/#1\\%x=b $+ __=c", "relabel b /^.*$/\\%{x}={c}/", "(A (B-$ b) ($1 c))", "(A ($$1 b) ($1 c))");
}

#[test]
fn positions() {
    for (position, after) in [(">0", "N x y"), (">2", "x N y"), (">3", "x y N"), (">-1", "x y N"), (">-3", "N x y")] {
        check("A=a !< N < x", &format!("insert (N) {position} a"), "(A x y)", &format!("(A {after})"));
    }
    check("A=a <1 x=x", "move x >2 a", "(A x y z)", "(A y x z)");
    check_fails("A=a", "insert (N n) >4 a", "(A x y)", "too few children");
    check_fails("A=a", "insert (N n) $+ a", "(A x y)", "no parent");
    check_fails("B=b < C=c", "move b >1 c", "(A (B (C c)))", "into itself");
}

#[test]
fn inserted_nodes_can_be_named_and_marks_escaped() {
    check("A=a !< B", "insert (B=b (C=c x\\=y)) >1 a\ncoindex a c", "(A z-4)", "(A-5 (B (C-5 x=y)) z-4)");
    check("A=a !< B", "insert (B a\\@) >1 a", "(A z)", "(A (B a@) z)");
}

#[test]
fn moveprune_removes_what_it_empties() {
    check("B < (C < x=x) > A=a", "moveprune x >-1 a", "(A (B (C x)) y)", "(A y x)");
    check("C < x=x >> A=a", "move x >-1 a", "(A (B (C x)) y)", "(A (B C) y x)");
}

#[test]
fn replace() {
    check("B=b $+ C=c", "replace b c", "(A (B b) (C c))", "(A (C c) (C c))");
    check("A=a < B=b", "replace a b", "(A (B b) c)", "(B b)");
    check_fails("A=a", "replace a (B b) (C c)", "(A a)", "more than one node");
}

#[test]
fn adjoining_at_the_root() {
    check("A=a", "adjoin (B (C c) D=d@) a\nrelabel d E", "(A x y)", "(B (C c) (E x y))");
    check("A=a !< C", "adjoinH (B (C c) D@) a", "(A x y)", "(A (C c) (D x y))");
    check("A=a !> B", "adjoinF (B (C c) D@) a", "(A x y)", "(B (C c) (A x y))");
}

#[test]
fn create_subtree_takes_its_ends_in_either_order() {
    check("A < x=x < z=z", "createSubtree B z x", "(A w x y z)", "(A w (B x y z))");
    check_fails("A < x=x << z=z", "createSubtree B x z", "(A x (C z))", "not sisters");
}

#[test]
fn conditions_and_sequences() {
    let edits = "relabel a Z\nif exists b [relabel b /x/] [relabel a /y/]\nif not exists b insert (N n) >1 a";
    check("A=a ?< B=b", edits, "(S (A B) (A C))", "(S (y x) (Z (N n) C))");
    check("A=a", "[if exists nowhere delete a] [relabel a B]", "(A a)", "(B a)");
    check_fails("A=a ?< B=b", "delete b", "(A a)", "if exists b");
}

#[test]
fn files_as_people_save_them() {
    let script = "% why\r\n\r\nA=a\r\n% a comment ends no block\r\n  < pass \r\n \r\n\r\nrelabel a B % fine\r\n";
    assert_eq!(rewritten(script, "(A pass)"), "(B pass)");
    check("rule $+ __=next", "delete next", "(A rule x)", "(A rule)");
}

#[test]
fn every_kind_of_endless_rule_is_cut_off() {
    for edits in ["relabel a A", "relabel a /.+/$0$0/", "insert a >1 a", "adjoinF (B @) a", "coindex a"] {
        check_fails("/^A/=a", edits, "(A a)", "never stops");
    }
}

#[test]
fn words_are_edited_as_they_are_read_and_written_as_they_were_spelt() {
    let tree = r"(S (-LRB- -LRB-) (CD 3\/4) (SYM \*))";
    check("-LRB-=b", "relabel b PUNCT", tree, r"(S (PUNCT -LRB-) (CD 3\/4) (SYM \*))");
    check(r"/^3\/4/=w", r"relabel w /^3\//1\//", tree, r"(S (-LRB- -LRB-) (CD 1\/4) (SYM \*))");
}

#[test]
fn new_names_reach_as_far_as_in_tsurgeon_unless_the_rule_is_named() {
    let tree = "(VP (VBD turned))";
    check("VBD=a", "replace a (X=n y)\nrelabel n Z", tree, "(VP (X y))");
    check("VP=v !< RB", "insert (RB=r not) >1 v\nif exists r relabel v Z", tree, "(VP (RB not) (VBD turned))");
    let named = "rule new\n  match VBD=a\n  replace a (X=n y)\n  if exists n relabel n Z";
    assert_eq!(rewritten(named, tree), "(VP (Z y))");
}

#[test]
fn a_replacement_may_hold_a_slash() {
    check("VBD=a", "relabel a /VBD/X/Y/", "(VP (VBD turned))", "(VP (X/Y turned))");
}
