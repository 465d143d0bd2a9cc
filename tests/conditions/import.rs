use crate::common::{Scratch, treeform};

fn convert(format: &str, input: &str) -> String {
    treeform(&["conditions", "convert", "--from", format], input).ok()
}

const KEYAKI: &str = "( (IP-MAT (NP-SBJ *pro*) (NP-TMP (N 明日)) (IP-ADV (PP (NP (N 雨)) (P が)) (NP-SBJ *が*) (VB 降れ) (P ば)) \
    (CND *) (PU 、) (IP-ADV (VB 帰っ) (P て)) (CONJ *) (VB 寝る) (PU 。)) (ID 1_sample;JP))";

#[test]
fn keyaki_conditions_hold_for_each_conjunct() {
    let expected = "stdin:8 帰っ <- 明日 (time)\nstdin:8 帰っ <- 雨が降れば (condition)\n\
        stdin:11 寝る <- 明日 (time)\nstdin:11 寝る <- 雨が降れば (condition)\n";
    assert_eq!(convert("keyaki", KEYAKI), expected);
}

#[test]
fn cue_rules_add_phrases_that_keyaki_leaves_unmarked() {
    let tree = "( (IP-MAT (PP (NP (IP-EMB (VB 乗る)) (N とき)) (P に) (P は)) (PU 、) (VB 座る)))";
    assert_eq!(
        (convert("keyaki", tree), convert("keyaki-cues", tree)),
        ("".into(), "stdin:7 座る <- 乗るとき (condition)\n".into())
    );
}

#[test]
fn penn_conditions_pass_by_auxiliaries() {
    let tree = "(S (SBAR-ADV (IN If) (S (NP (PRP it)) (VP (VBZ rains)))) (, ,) (NP (PRP we)) \
        (VP (VBP are) (VP (VBG staying) (ADVP-TMP (RB now)) (PP-LOC (IN at) (NP (NN home))))))";
    assert_eq!(
        convert("penn", tree),
        "stdin:21 staying <- at home (place)\nstdin:21 staying <- If it rains (condition)\n"
    );
}

#[test]
fn a_propbank_argument_is_the_subtree_of_its_head() {
    let rows = "1 If if SCONJ _ _ 3 mark _ _ _ _ _\n2 it it PRON _ _ 3 nsubj _ _ _ _ _\n\
        3 rains rain VERB _ _ 5 advcl _ SpaceAfter=No rain.01 V ARGM-ADV\n4 , , PUNCT _ _ 3 punct _ _ _ _ _\n\
        5 stay stay VERB _ _ 0 root _ _ stay.01 _ V\n\n";
    assert_eq!(convert("propbank", &rows.replace(' ', "\t")), "stdin:13 stay <- If it rains (condition)\n");
}

#[test]
fn an_exported_folder_reads_back_the_same() {
    let scratch = Scratch::default();
    let (trees, folder) = (scratch.file("in/a.psd", KEYAKI), scratch.path("out"));
    treeform(&["conditions", "convert", "--from", "keyaki", &trees, "-o", &folder], "").ok();
    let direct = treeform(&["conditions", "convert", "--from", "keyaki", "--json", &trees], "").ok();
    assert_eq!(treeform(&["conditions", "convert", "--json", &folder], "").ok(), direct);
    assert!(
        direct.starts_with(
            "{\"document\":\"a\",\"event\":{\"start\":4,\"end\":6,\"text\":\"降れ\"},\"conditions\":[]}\n"
        )
    );
    let config = std::fs::read_to_string(scratch.path("out/annotation.conf")).unwrap();
    assert!(config.contains("Requires\tArg1:Event, Arg2:Condition|Time|Place\n"));
}
