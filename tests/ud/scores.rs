use crate::common::{Run, Scratch, treeform};

fn eval(kind: &str, extension: &str, gold: &str, test: &str) -> Run {
    let scratch = Scratch::default();
    let [gold, test] =
        [("gold", gold), ("test", test)].map(|(name, text)| scratch.file(&format!("{name}.{extension}"), text));
    treeform(&["eval", kind, "--json", &gold, &test], "")
}

fn counts(scores: &serde_json::Value, measure: &str) -> [u64; 3] {
    ["matched", "gold", "test"].map(|count| scores[measure][count].as_u64().unwrap())
}

/// From lines of `ID FORM LEMMA HEAD DEPREL DEPS`.
fn conllu(lines: &[&str]) -> String {
    let line = |line: &&str| match line.split(' ').collect::<Vec<_>>()[..] {
        [id, form, lemma, head, deprel, deps] => {
            format!("{id}\t{form}\t{lemma}\tX\t_\t_\t{head}\t{deprel}\t{deps}\t_\n")
        }
        _ => "\n".to_owned(),
    };
    lines.iter().map(line).collect::<String>() + "\n"
}

#[test]
fn words_are_paired_across_other_tokens_and_sentences() {
    let gold = conllu(&[
        "1 I I 4 nsubj 4:nsubj",
        "2-3 can't _ _ _ _",
        "2 ca can 4 aux 4:aux",
        "3 n't _ 4 advmod 4:advmod",
        "4 re-do redo 0 root 0:root|4.1:conj",
        "5 . . 4 punct 4:punct",
    ]);
    let test = conllu(&[
        "1 I i 2 nsubj:pass 2:nsubj:pass",
        "2 ca can 0 root 0:root",
        "3 n't not 2 advmod 2:advmod",
        "",
        "1 re re 2 dep 2:dep",
        "2 -do do 0 root 0:root",
        "3 . . 2 punct 2:punct",
    ]);
    let scores = eval("ud", "conllu", &gold, &test).json();
    assert_eq!(counts(&scores, "Tokens"), [2, 4, 6]);
    assert_eq!(counts(&scores, "Sentences"), [0, 1, 2]);
    assert_eq!(counts(&scores, "Words"), [4, 5, 6]);
    assert_eq!(counts(&scores, "Lemmas"), [3, 5, 6]);
    assert_eq!(counts(&scores, "LAS"), [0, 5, 6]);
    assert_eq!(counts(&eval("ud", "conllu", &gold, &gold).json(), "ELAS"), [5, 5, 5]);
}

#[test]
fn subtypes_count_only_in_the_enhanced_graph() {
    let sentence = |relation| conllu(&[&format!("1 it it 2 {relation} 2:{relation}"), "2 went go 0 root 0:root"]);
    let scores = eval("ud", "conllu", &sentence("nsubj"), &sentence("nsubj:pass")).json();
    assert_eq!(["LAS", "ELAS", "EULAS"].map(|measure| counts(&scores, measure)[0]), [2, 1, 2]);
}

#[test]
fn another_text_is_refused_with_its_place() {
    let run = eval("ud", "conllu", &conllu(&["1 rain rain 0 root _"]), &conllu(&["1 ruin ruin 0 root _"]));
    assert!(run.status == 2 && run.stderr.contains("sentence 1 of the reference, which has \"ain\""), "{run:?}");
}

#[test]
fn traces_are_scored_by_place_and_antecedent_in_any_spelling() {
    let tree = |filler: &str, inner: &str, trace: &str| {
        format!("( (SBAR ({filler} (WP what)) (, ,) (S ({inner} (PRP I)) (VP (VBD drew) {trace}))))")
    };
    let gold = tree("WHNP-1", "NP-SBJ", "(NP (-NONE- *T*-1))");
    let respelt = eval("penn", "mrg", &gold, &tree("WHNP-7", "NP-SBJ", "(NP-7 (-NONE- *T*))")).json();
    assert_eq!(counts(&respelt, "*T* with antecedents"), [1, 1, 1]);
    assert_eq!(counts(&respelt, "tags"), [3, 3, 3]);
    let mislinked = eval("penn", "mrg", &gold, &tree("WHNP", "NP-1", "(NP (-NONE- *T*-1))")).json();
    assert_eq!(["*T*", "*T* with antecedents", "function tags"].map(|it| counts(&mislinked, it)[0]), [1, 0, 0]);
    assert_eq!(counts(&mislinked, "brackets"), [5, 5, 5]);
    assert!(eval("penn", "mrg", &gold, "(NP (NN rain))").stderr.contains("tree 1 has 4 words"));
}
