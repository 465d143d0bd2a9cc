use treeform::penn;
use treeform::rewrite::Script;

use crate::rewritten;

/// The labels of the nodes in the order in which a pass reaches them, while it also does `rule`.
fn visits(order: &str, rule: &str, tree: &str) -> String {
    let script = format!("pass p {order}\nrule mark\n  match /^[A-Z]$/=n\n  relabel n /$/'/\n{rule}");
    let mut order = String::new();
    let note = |change: treeform::rewrite::Change| {
        order.extend(change.before.chars().nth(1).filter(|_| change.rule == "mark"))
    };
    Script::parse(&script).unwrap().explain(&mut penn::parse(tree).unwrap(), note).unwrap();
    order
}

#[test]
fn passes_visit_in_their_order() {
    let tree = "(A (B (C c) (D d)) (E e))";
    assert_eq!(visits("top-down", "", tree), "ABCDE");
    assert_eq!(visits("bottom-up", "", tree), "CDBEA");
}

#[test]
fn no_node_is_missed_when_rules_change_the_way() {
    let tree = "(A (B (C c) (D d)) (E (F f)) (G g))";
    for (pattern, edit, top_down, bottom_up) in [
        ("/B'/=b", "excise b b", "ABCDEFG", "CDBFEGA"),
        ("/C'/ > __=b", "delete b", "ABCEFG", "CFEGA"),
        ("/B'/=b $+ /E/=e", "move b $- e", "ABCDEFG", "CDBFEGA"),
        ("/E'/=e $- /B/=b", "move e $+ b", "ABCDEFG", "CDBFEGA"),
        ("/B'/=b !> /N/", "adjoinF (N @) b", "ABNCDEFG", "CDBNFEGA"),
        ("/A'/=a !> /N/", "adjoinF (N @) a", "ANBCDEFG", "CDBFEGAN"),
    ] {
        let rule = format!("rule other\n  match {pattern}\n  {edit}");
        assert_eq!(
            [visits("top-down", &rule, tree), visits("bottom-up", &rule, tree)],
            [top_down, bottom_up],
            "{edit}"
        );
    }
}

#[test]
fn an_ordered_pass_does_not_go_back() {
    let rule = "rule lift\n  match X=x < Y\n  relabel x Y";
    assert_eq!(rewritten(&format!("pass p top-down\n{rule}"), "(X (X Y))"), "(X (Y Y))");
    assert_eq!(rewritten(&format!("pass p bottom-up\n{rule}"), "(X (X Y))"), "(Y (Y Y))");
    assert_eq!(rewritten(&format!("pass p\n{rule}"), "(X (X Y))"), "(Y (Y Y))");
}

#[test]
fn marked_rules_say_what_they_matched() {
    let rules = "rule odd\n  unknown\n  match @X\nrule mend\n  guess\n  match A=a\n  relabel a B\n";
    for order in ["", "top-down", "bottom-up"] {
        let script = Script::parse(&format!("pass p {order}\n{rules}")).unwrap();
        let mut tree = penn::parse("(S (X-1 x) (A a b) (A c))").unwrap();
        let doubts = script.apply(&mut tree).unwrap().doubts;
        assert_eq!(penn::to_string(&tree), "(S (X-1 x) (B a b) (B c))");
        assert_eq!(doubts.unknown_labels, [("X".into(), "x".into())].into());
        assert_eq!(doubts.guesses, [("mend".into(), "a b".into())].into());
    }
    let script = Script::parse("pass p top-down from {S}\nrule any\n  guess\n  __ {S} -> [__] {N} [__] {N}").unwrap();
    let doubts = script.apply(&mut penn::parse("(S (A a) (B b))").unwrap()).unwrap().doubts;
    assert_eq!(doubts.guesses, [("any".into(), "a b".into())].into());
}

#[test]
fn definitions_stop_at_regular_expressions() {
    let script = "define Tag NN\ndefine Noun (Tag < /Tag/)\nrule r\n  match NP=p\n    < Noun\n  relabel p /NP/Tag/";
    assert_eq!(rewritten(script, "(S (NP (NN Tag)) (NP (NN NN)))"), "(S (Tag (NN Tag)) (NP (NN NN)))");
}

#[test]
fn with_keywords_a_comment_follows_a_space() {
    let script = "rule r % why\n  match /^A-(.)/#1%index=a\n  relabel a /.+/B%{index}/ % how";
    assert_eq!(rewritten(script, "(A-1 a)"), "(B1 a)");
}

const GRAMMAR: &str = "
define Verb /^VB/
define Trace (__ <: -NONE-)
pass split top-down from {S}
rule subject
  (@S < /-SBJ/) {S} -> [/-SBJ/] {N}
                       [...] as VP {V-aN}
rule gap
  @VP {$X} -> [...] {$X-gN} {$X-bN} [Trace] {}
rule object
  @VP {$X} -> [... Verb] {$X-bN} [@NP] {N}
rule adjective
  @NP {N} -> [DT? JJ+] {A-aN} [__+] {N}
rule only-child
  __ {$X} -> [__] {$X}
rule bare-noun
  /^NN/ {N} -> {N-aD}
";

#[test]
fn productions_split_rows_and_hand_down_categories() {
    assert_eq!(
        rewritten(GRAMMAR, "(S (NP-SBJ (NNS kids)) (MD can) (VB draw) (NP (JJ old) (JJ red) (NNS maps)))"),
        "(S (N (N-aD kids)) (V-aN (V-aN-bN (MD can) (VB draw)) (N (A-aN (JJ old) (JJ red)) (N (N-aD maps)))))"
    );
    assert_eq!(
        rewritten(GRAMMAR, "(S (NP-SBJ Ada Byron) (VBD drew) (NP (-NONE- *T*)))"),
        "(S (N Ada Byron) (V-aN (V-aN-gN (V-aN-bN drew))))"
    );
    assert_eq!(rewritten(GRAMMAR, "(S (NP-SBJ a) b)"), "(S (N a) (V-aN b))");
}

#[test]
fn a_node_that_repeats_its_only_childs_category_is_dropped() {
    let script = "pass p top-down from {S}\nrule down\n  (__ !> B) {$X} -> [__] {$X}";
    assert_eq!(rewritten(script, "(A (B (C (D (E e)))))"), "(S (D (E e)))");
}

#[test]
fn the_outcome_holds_the_categories() {
    let mut tree = penn::parse("(S (NP-SBJ (PRP I)) (VBP go))").unwrap();
    let outcome = Script::parse(GRAMMAR).unwrap().apply(&mut tree).unwrap();
    for node in tree.preorder(tree.root()) {
        let label = (!tree.is_word(node)).then(|| tree.label(node));
        assert_eq!(outcome.categories[node.index()].map(|category| category.as_str()), label);
    }
}

#[test]
fn endless_productions_are_cut_off() {
    for production in ["__ {$X} -> {$X}", "__ {$X} -> {$X-b$X}", "__ {$X} -> [...] {$X}"] {
        let message = rewritten(&format!("pass p top-down from {{S}}\nrule loop\n  {production}"), "(A a b)");
        assert!(message.starts_with("rule `loop` (<script>:2) never stops"), "{message}");
    }
}

#[test]
fn a_long_row_is_matched_without_blowing_up() {
    let script = "pass p top-down from {S}\nrule r\n  A {S} -> [... ... ... ...] {N} [... ... ... y] {N}";
    assert!(rewritten(script, &format!("(A{})", " x".repeat(5000))).starts_with("(S x x"));
}
