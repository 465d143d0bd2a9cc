mod common;

use proptest::prelude::*;
use treeform::text::{Sentence, Tokenizer, after_sentence};

fn lines(text: &str) -> Vec<String> {
    let line = |sentence: &Sentence| sentence.words().collect::<Vec<_>>().join(" ");
    Tokenizer::english().sentences(text).iter().map(line).collect()
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(lines(text).join(" | "), expected);
}

#[test]
fn contractions_are_split() {
    check("She didn't go.", "She did n't go .");
    check("I CAN’T, and he’d've said we cannot.", "I CA N'T , and he 'd 've said we can not .");
    check("The dogs' o'clock walk isn't Al's.", "The dogs ' o'clock walk is n't Al 's .");
    check("Tell 'em the U.S.'s '90s are over", "Tell 'em the U.S. 's '90s are over");
}

#[test]
fn quotes_brackets_and_dashes_get_their_treebank_spelling() {
    check("“Go (now),” he said—\"it's 'late'…\"", "`` Go -LRB- now -RRB- , '' he said -- `` it 's ` late ' ... ''");
    check("a--b [c] -LRB- d", "a -- b -LSB- c -RSB- -LRB- d");
}

#[test]
fn numbers_addresses_and_hyphenated_words_stay_whole() {
    check(
        "A well-known $1,200.50 fee, -5% at 3:30 (.45).",
        "A well-known $ 1,200.50 fee , -5 % at 3:30 -LRB- .45 -RRB- .",
    );
    check("See https://example.org/a?b=1, or a.b@example.org.", "See https://example.org/a?b=1 , or a.b@example.org .");
}

#[test]
fn abbreviations_end_a_sentence_only_before_a_starter() {
    check(
        "Dr. J. A. Li left Acme Inc. in Jan. The U.S. Army won.",
        "Dr. J. A. Li left Acme Inc. in Jan. | The U.S. Army won .",
    );
    check("See Fig. 2. I said no. Take plan B. Then go.", "See Fig. 2 . | I said no . | Take plan B . | Then go .");
}

#[test]
fn closing_marks_stay_with_their_sentence() {
    check(
        "\"Why?\" she asked. \"Go.\" He went! (Fast.) Yes",
        "`` Why ? '' she asked . | `` Go . '' | He went ! | -LRB- Fast . -RRB- | Yes",
    );
}

#[test]
fn only_a_blank_line_or_a_bullet_ends_a_sentence() {
    check("A title\r\n \r\nIt was\r\nwrapped.\r\n1. One\r\n• two", "A title | It was wrapped . | 1 . One | • two");
    check(" \n", "");
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn tokens_cover_the_text(text in "([a-cA-C1é語.,'’\"“(?$@/ \n-]|n't|cannot|Mr|'s){0,30}") {
        let chars: Vec<char> = text.chars().collect();
        let mut covered = String::new();
        for token in Tokenizer::english().sentences(&text).into_iter().flat_map(|sentence| sentence.tokens) {
            prop_assert!(!token.text.is_empty());
            prop_assert_eq!(chars[token.chars].iter().collect::<String>(), &text[token.bytes.clone()]);
            covered += &text[token.bytes];
        }
        prop_assert_eq!(covered, text.split_whitespace().collect::<String>());
    }

    #[test]
    fn cutting_a_file_changes_no_sentence(text in "(sentence|\\. |\\.|The|Mr|I|\"| |\n){0,30}") {
        let (first, rest) = text.split_at(after_sentence(text.as_bytes()).unwrap_or(0));
        prop_assert_eq!([lines(first), lines(rest)].concat(), lines(&text));
    }
}
