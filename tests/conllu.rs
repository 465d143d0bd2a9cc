mod common;

use proptest::prelude::*;
use treeform::conllu::{self, Id, Reader, Sentence, Token};
use treeform::corpus::{Chunk, Corpus};

const FRENCH: &str = "# sent_id = 1\n#no space\n# text = au lit\n\
    1-2\tau\t_\t_\t_\t_\t_\t_\t_\t_\n\
    1\tà\tà\tADP\t_\t_\t3\tcase\t3:case\t_\n\
    2\tle\tle\tDET\t_\tDefinite=Def|Number=Sing\t3\tdet\t3:det\t_\n\
    2.1\tva\taller\tVERB\t_\t_\t_\t_\t0:root\tCopyOf=-1\n\
    3\tlit\tlit\tNOUN\t_\t_\t0\troot\t2.1:obl\tSpaceAfter=No|Gloss=a=b\tARG1\t_\n\n";

/// Each sentence as it is written back, or its error.
fn rewritten(text: &str) -> Vec<String> {
    let chunk = Chunk::new("x", text);
    Reader::new(&chunk).map(|read| read.map_or_else(|error| error.to_string(), |s| s.to_string())).collect()
}

#[test]
fn ranges_empty_nodes_comments_and_extra_columns_are_written_back() {
    assert_eq!(rewritten(FRENCH), [FRENCH]);
}

#[test]
fn the_three_kinds_of_id_stay_apart() {
    let chunk = Chunk::new("x", FRENCH);
    let sentence = Reader::new(&chunk).next().unwrap().unwrap();
    let ids: Vec<Id> = sentence.tokens.iter().map(|token| token.id).collect();
    let json = r#"[{"range":[1,2]},{"word":1},{"word":2},{"empty":[2,1]},{"word":3}]"#;
    assert_eq!(serde_json::to_string(&ids).unwrap(), json);
    assert!(sentence.words().map(|word| word.form).eq(["à", "le", "lit"]));
    assert_eq!(sentence.metadata("text"), Some("au lit"));
    assert_eq!(sentence.tokens[2].feature("Number"), Some("Sing"));
    assert_eq!(sentence.tokens[4].misc_value("Gloss"), Some("a=b"));
}

#[test]
fn untidy_files_read_as_clean_ones() {
    let untidy = format!("\u{feff}\n\n{}", FRENCH.replace('\n', " \t\r\n"));
    assert_eq!(rewritten(&untidy), [FRENCH]);
    let joined = format!("{}\n\u{feff}{}", FRENCH.trim_end(), FRENCH.trim_end());
    assert_eq!(rewritten(&joined), [FRENCH, FRENCH]);
}

#[test]
fn a_fault_costs_one_sentence_and_has_a_place() {
    for (line, error) in [
        ("1 a _ _ _ _ 0 root _ _", "x:2:1: expected 10 columns with tabs between them, but found 1"),
        ("a\ta\t_\t_\t_\t_\t0\troot\t_\t_", "x:2:1: expected an id such as 2, 2-3 or 2.1, but found `a`"),
        ("2\ta\t_\t_\t_\t_\t0\troot\t_\t_", "x:2:1: expected word 1 or an empty line, but found word 2"),
        ("1\té\t_\t_\t_\t_\t-1\troot\t_\t_", "x:2:13: expected a head's number or `_`, but found `-1`"),
        ("1\ta\t_\t_\t_\t_\t2\troot\t_\t_", "x:2:1: the head of word 1 is outside this sentence of 1 words"),
    ] {
        assert_eq!(rewritten(&format!("# bad\n{line}\n\n{FRENCH}")), [error, FRENCH]);
    }
}

#[test]
fn a_treebank_is_written_back_as_it_was() {
    let Some(path) = common::data("gum/dev/dep/GUM_bio_byron.conllu") else { return };
    let mut text = String::new();
    let corpus = Corpus::new([&path]).with_chunk_bytes(4096);
    conllu::map_sentences(&corpus, |sentence, _| sentence.to_string(), |read| read.map(|s| text.push_str(&s))).unwrap();
    assert_eq!(text.trim_end(), std::fs::read_to_string(path).unwrap().trim_end());
}

proptest! {
    #![proptest_config(common::seeded(64))]

    #[test]
    fn reading_undoes_writing(forms in prop::collection::vec("[a-c#_ é|=.-]{1,4}", 1..6), comment in "[a-c#= ]{0,5}x") {
        let token = |(number, form)| Token { head: Some(number - 1), ..Token::new(Id::Word(number), form) };
        let tokens = (1..).zip(forms.iter().map(String::as_str)).map(token).collect();
        let sentence = Sentence { comments: vec![&comment], tokens };
        let chunk = Chunk::new("x", &sentence.to_string());
        prop_assert_eq!(Reader::new(&chunk).collect::<Vec<_>>(), [Ok(sentence)]);
    }

    #[test]
    fn no_text_causes_a_panic(text in "([0-2_.#é-]{0,2}[\t\t\t\t\n]){0,40}") {
        prop_assert!(rewritten(&text).len() <= text.lines().count());
    }
}
