//! The pattern language, through the library.

use treeform::pattern::{Budget, Exhausted, Macros, Pattern};
use treeform::penn;
use treeform::tree::{HeadRules, NodeId, Place, Tree, basic_category};

/// For each match, the label of the node named `x`, or of the match if the pattern has no such name.
fn labels(pattern: &str, tree: &Tree) -> String {
    let pattern = Pattern::new(pattern).unwrap();
    let matches = pattern.find_all(tree, &mut Budget::default()).unwrap();
    let shown = matches.iter().map(|found| pattern.name_index("x").map_or(Some(found.node()), |x| found.named(x)));
    shown.map(|node| node.map_or("-", |node| tree.label(node))).collect::<Vec<_>>().join(" ")
}

/// The same tree with its nodes out of preorder and a detached node in its arena.
fn edited(tree: &Tree) -> Tree {
    let mut edited = Tree::new("B");
    let copies: Vec<NodeId> = tree.children(tree.root()).rev().map(|child| edited.graft(tree, child)).collect();
    let root = edited.new_phrase(tree.label(tree.root()));
    copies.into_iter().for_each(|copy| edited.attach(copy, Place::FirstChildOf(root)));
    edited.set_root(root);
    edited
}

#[track_caller]
fn check(tree: &str, cases: &[(&str, &str)]) {
    let tree = penn::parse(tree).unwrap();
    for &(pattern, expected) in cases {
        assert_eq!(labels(pattern, &tree), expected, "{pattern}");
        assert_eq!(labels(pattern, &edited(&tree)), expected, "{pattern}, after edits");
    }
}

const TREE: &str = "(S (A a) (B (C c) (D d) (E e) (F f) (G g)) (H (I i)))";

#[test]
fn relations_offer_their_nodes_in_tregexs_order() {
    let cases = [
        ("S < __=x", "A B H"),
        ("H << __=x", "I i"),
        ("c >> __=x", "C B S"),
        ("H <= __=x", "H I"),
        ("S <<< __=x", "a c d e f g i"),
        ("S <<<2 __=x", "c"),
        ("S <<<-2 __=x", "g"),
        ("a <<< __=x", ""),
        ("B <-2 __=x", "F"),
        ("__ >-1 S", "H"),
        ("__ >3 B", "E"),
        ("S <<, __=x", "A a"),
        ("S <<` __=x", "H I i"),
        ("g >>- __=x", "G B"),
        ("c >>, __=x", "C B"),
        ("H <<: __=x", "I i"),
        ("i >>: __=x", "I H"),
        ("E $ __=x", "C D F G"),
        ("E $++ __=x", "G F"),
        ("E $-- __=x", "C D"),
        ("E $. __=x", "F"),
        ("E $, __=x", "D"),
        ("G . __=x", "H I i"),
        ("I , __=x", "B G g"),
        ("E .. __=x", "H I i F f G g"),
        ("E ,, __=x", "A a D d C c"),
        ("S <+(B|E) __=x", "A B C D E e F G H"),
        ("c >+(C) __=x", "C B"),
        ("D .+(E|e) __=x", "e f F E"),
        ("F ,+[!D|d] __=x", "e d D E"),
        ("A : (/^[A-Z]/=x > H)", "I"),
    ];
    check(TREE, &cases);
}

#[test]
fn connectives_count_as_tregexs_do() {
    let cases = [
        ("B ?< __=x", "C"),
        ("B ?< Z=x", "-"),
        ("B ?[< C=x | < D=x]", "C D"),
        ("B ?(< C=x < Z)", "-"),
        ("B [< D=x | < C=x] & > S", "D C"),
        ("/^[BH]/ ![< C | < Z]", "H"),
        ("/^[BH]/ ![< C < Z]", "B H"),
        ("/^[BH]/ !!< C", "B"),
        ("(H < I) | (A < a) | Z", "A H"),
        ("(H < I=x) | (A < a=x)", "a I"),
        ("B < Z | < C", "B"),
        ("S <... { A ; (B < C) ; __=x }", "H"),
        ("S <... { A ; B }", ""),
        ("B=b < (C > =b)", "B"),
    ];
    check(TREE, &cases);
}

#[test]
fn links_and_variables_are_taken_back_on_backtracking() {
    let cases = [
        ("__=a $++ ~a=x", "NP-2"),
        ("NP-1=a $ @~a=x", "NP-2 NP-2"),
        ("NP-1=a $ (@NP=x == !~a)", "NP-2 NP-2"),
        (r"/-(\d)$/#1%i $++ /-(\d)$/#1%i=x", "VP-1 NP-2"),
        ("@NP#0%c $+ @__#0%c=x", "NP-2 NP-2"),
        (r"/^VP-(\d)/#1%i $ !/-(\d)/#1%i=x", "NP-2 NP-2"),
    ];
    check("(S (NP-1 a) (NP-2 b) (NP-2 c) (VP-1 d))", &cases);
}

#[test]
fn regular_expressions_are_javas() {
    let cases = [
        (r"/^\d$/", "7"),
        (r"/^\p{Upper}{2}$/", "VB MD"),
        (r"/^\p{InHiragana}+$/", "あ"),
        (r"/\Q*T*\E/", "*T*"),
        (r"/^\<b\>$/", "<b>"),
        (r"/a\/b/", "a/b"),
        (r"/^(?!VB)[A-Z]++$/", "X MD AMD"),
        (r"/^[[^a-z]&&[A-M]]D/", "MD"),
        ("/(?i)^vb$/", "VB"),
        (r"/\bb\b/", "<b> a/b"),
        ("/^.$/", "."),
        ("/^VB|MD/", "VB MD"),
        ("/^(VB)|MD/", "VB MD AMD"),
        ("/^a-very-long-(?:label|word)-indeed.?$/", "a-very-long-word-indeed"),
    ];
    check("(X 7 ７ VB MD AMD あ *T* <b> a/b . a-very-long-word-indeed)", &cases);
}

#[test]
fn a_bad_pattern_is_rejected_with_its_place() {
    let cases = [
        ("NP < (DT", "", "expected `)`"),
        ("NP < DT)", ")", "expected a relation"),
        ("NP < /(/", "/(/", "regular expression"),
        ("NP <<2 DT", "2", "takes no number"),
        ("NP <0 DT", "0", "count from 1"),
        ("NP < =x", "x", "no node before"),
        ("NP [< A=a | < =a]", "a", "no node before"),
        ("NP=a < DT=a", "a", "already names"),
        ("NP !< DT=d", "d", "under `!`"),
        ("NP !?< DT", "?", "negated and optional"),
        ("/(a)/#2%v", "2", "no group 2"),
        ("PRP$ < its", "<", "/^PRP"),
        ("", "", "expected a node"),
        (&"(".repeat(100_000), "(", "levels of brackets"),
    ];
    for (text, place, message) in cases {
        let error = Pattern::new(text).unwrap_err();
        assert!(error.message.contains(message), "{error}");
        assert_eq!(&text[error.span], place, "{}", error.message);
    }
}

#[test]
fn the_largest_patterns_fit_on_a_threads_stack() {
    check("(A a)", &[(&format!("A{}", " <: a".repeat(499)), "A")]);
    check("(A a)", &[(&format!("{}A{}", "A == (".repeat(32), ")".repeat(32)), "A")]);
}

#[test]
fn a_search_stops_at_its_budget() {
    let (tree, pattern) = (penn::parse(TREE).unwrap(), Pattern::new("__ : __ : __ : __ : Z").unwrap());
    assert_eq!(pattern.find(&tree, &mut Budget::new(1000)), Err(Exhausted));
}

#[test]
fn a_label_can_decide_a_pattern_and_has_a_basic_category() {
    let pattern = Pattern::new("(@NP < DT) | /^V/").unwrap();
    assert!(!pattern.is_label_only() && Pattern::new("!@NP").unwrap().is_label_only());
    let labels = ["-NONE-", "-LRB--1", "NP=2", "ADVP|PRT", "NP^S", "PRP$", "#"];
    assert_eq!(labels.map(basic_category), ["-NONE-", "-LRB-", "NP", "ADVP", "NP", "PRP$", "#"]);
}

#[test]
fn heads_follow_collinss_table() {
    let cases = [
        ("(NP (DT a) (NN b) (NNS c))", "c"),
        ("(NP (NN a) (CC b) (NN c))", "a"),
        ("(NP (NN a) (, b) (CC c) (NN d))", "d"),
        ("(NP (PRP a) (CC b) (PRP c))", "c"),
        ("(VP (VB a) (TO b))", "b"),
        ("(NML (JJ a) (NN b) (HYPH c))", "b"),
        ("( (CODE a) (S-1 (NP (NN b)) (VP (VBZ c))))", "c"),
    ];
    for (text, word) in cases {
        let tree = penn::parse(text).unwrap();
        let heads = std::iter::successors(Some(tree.root()), |&node| HeadRules::collins().head_child(&tree, node));
        assert_eq!(tree.label(heads.last().unwrap()), word, "{text}");
    }
    assert_eq!(HeadRules::parse("% x\nNP up NN").unwrap_err().line, 2);
}

#[test]
fn macros_are_replaced_in_order() {
    let macros = Macros::parse("m", "# verbs\r\n@GAP\t(@V \\$+ /^\\\\*/)\r\n\r\n@V\t/^VB/\r\n").unwrap();
    assert_eq!(macros.expand("VP < @GAP").unwrap(), r"VP < (/^VB/ $+ /^\*/)");
    assert!(Macros::parse("m", &"a\taaaaaaaaaa\n".repeat(20)).unwrap().expand("a").is_err());
}

#[test]
fn words_are_matched_without_their_escapes_and_keep_them() {
    let cases = [
        (r"CD < /^[0-9]+\/[0-9]+$/", "CD"),
        (r"/^3\/4$/", r"3\/4"),
        (r"/^\*$/", r"\*"),
        ("-LRB- < __=x", "-LRB-"),
        ("-LRB- !< __", ""),
        (r"/^\($/ > __=x", "-LRB-"),
        (r"/^:\)/", ":-RRB-"),
    ];
    check(r"(S (-LRB- -LRB-) (CD 3\/4) (SYM \*) (NFP :-RRB-))", &cases);
}

#[test]
fn javas_blocks_line_ends_and_graphemes_are_known() {
    let cases = [
        (r"/^\p{InCyrillic}+$/", "да"),
        (r"/\p{InGreek}|\p{block=Hangul_Syllables}/", "λ 한"),
        (r"/^\X$/ !< __", "λ 한 e\u{301}"),
        (r"/a\Rb/", "a\u{2028}b"),
    ];
    check("(S да λ 한 e\u{301} a\u{2028}b)", &cases);
}
