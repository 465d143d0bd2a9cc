mod common;

use proptest::prelude::*;
use treeform::text::{Sentence, Tokenizer, after_sentence, foreign_sentence, foreign_text, tokenized_lines};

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
fn wrapping_ends_no_sentence() {
    check("A title\r\n \r\nIt was\r\nwrapped.\r\n1. One\r\n• two", "A title | It was wrapped . | 1 . One | • two");
    check(" \n", "");
}

#[test]
fn a_word_is_whole_however_it_was_typed_or_laid_out() {
    check("It´s fine, it`s ok, itʼs good, I‘m in", "It 's fine , it 's ok , it 's good , I 'm in");
    check("\u{200e}Lon\u{200b}don's\u{a0}co\u{ad}op\u{2060} \u{200b}\"won\"\u{200f}.", "London 's coop `` won '' .");
    check("a well- \r\n known co\u{ad}\nop", "a well-known coop");
    check(
        "1990–1995, a non‑stop run – late, −5, 1,000-2,000 at 9:00-5:30",
        "1990-1995 , a non-stop run -- late , -5 , 1,000-2,000 at 9:00-5:30",
    );
    check("‘10 more’ in `code`", "` 10 more ' in ` code `");
}

#[test]
fn addresses_tags_and_emoji_are_one_token() {
    check(
        "(at http://x.org/Cat_(film)) or x.com/a?b=1.",
        "-LRB- at http://x.org/Cat_-LRB-film-RRB- -RRB- or x.com/a?b=1 .",
    );
    check("a+b@x.co.uk is #1 on #maps", "a+b@x.co.uk is # 1 on #maps");
    check("👩\u{200d}👧🇬🇧👍🏽 :-) ;D (thus:)", "👩\u{200d}👧 🇬🇧 👍🏽 :--RRB- ;D -LRB- thus : -RRB-");
}

#[test]
fn a_speaker_stays_with_the_question() {
    check("\"Why?\" Dr. Li asked. \"Go!\" I said.", "`` Why ? '' Dr. Li asked . | `` Go ! '' I said .");
    check("\"Why?\" Ana left. \"Go!\" He said nothing.", "`` Why ? '' | Ana left . | `` Go ! '' | He said nothing .");
}

#[test]
fn footnotes_and_emoji_stay_with_the_sentence_before() {
    check(
        "It rose.[1] Some ran. [2][3] Bo sat.² Fun! 😀 We left.",
        "It rose . -LSB- 1 -RSB- | Some ran . -LSB- 2 -RSB- -LSB- 3 -RSB- | Bo sat . ² | Fun ! 😀 | We left .",
    );
}

#[test]
fn careless_and_foreign_stops_end_sentences() {
    check("so good :) We left", "so good :-RRB- | We left");
    check("why not? i use Yahoo! at home.Then . . . no", "why not ? | i use Yahoo ! at home . | Then ... no");
    check("I have MS. It is in CA. She knows MR. LI.", "I have MS . | It is in CA . | She knows MR. LI .");
    check("行った。来た。 है। Yes", "行った 。 | 来た 。 | है । | Yes");
}

#[test]
fn headings_and_items_end_with_their_line() {
    check("Buy:\n- tea\n- green figs", "Buy : | - tea | - green figs");
    check(
        "Steps\n1. Open it\n2. Shut it\n(a) fast\nb) slow",
        "Steps | 1 . Open it | 2 . Shut it | -LRB- a -RRB- fast | b -RRB- slow",
    );
    check("Sit. Then rest\n2. Go. See Table\n3. It helps", "Sit . | Then rest | 2 . Go . | See Table 3 . | It helps");
    check("so far\n## Plans\nMaps sell.", "so far | # # Plans | Maps sell .");
    check("Council backs plan\nThe vote was close.", "Council backs plan | The vote was close .");
    check(
        "We met in\nThe Hague and\nI paid\n42. Bo took\n(a) tea\n- not ale.",
        "We met in The Hague and I paid 42 . | Bo took -LRB- a -RRB- tea - not ale .",
    );
}

#[test]
fn spelling_changes_no_token_and_offsets_stay_true() {
    check(
        "The oﬃcials ﬁled ﬁg. 2 at the cafe\u{301} in Ｒｏｍｅ, 5 µm²",
        "The officials filed fig. 2 at the café in Rome , 5 µm ²",
    );
    assert_eq!(Tokenizer::english().tokens("ﬁve ﬂed")[1].chars, 4..7);
}

#[test]
fn casual_spellings_are_split_as_careful_ones_are() {
    check("Dont worry, im fine and theyre on IM.", "Do nt worry , i m fine and they re on IM .");
    check("'Cause it's somethin', so say 'come within'", "'Cause it 's somethin' , so say ` come within '");
}

#[test]
fn context_shows_an_abbreviation_that_no_list_has() {
    for sentence in [
        "Review Fig. A for details",
        "It follows from Prop. 3 and Thm. 2 that we win",
        "It appeared in Proc. Natl. Acad. Sci. last year",
        "Read Eph. 2:8 aloud",
        "Add two tbsp. of milk, incl. cream",
        "Cllr. Morse met Msgr. Knox",
    ] {
        check(sentence, &sentence.replace(',', " ,"));
    }
    check("We left Paris. 20 people stayed. Fine. Bo sat.", "We left Paris . | 20 people stayed . | Fine . | Bo sat .");
    check("We ate. then we left. good food. nice", "We ate . | then we left . | good food . | nice");
}

#[test]
fn a_clipped_word_in_lower_case_may_stand_before_its_number() {
    check("It is in ex. 3 and in sect. 4 of the paper.", "It is in ex. 3 and in sect. 4 of the paper .");
    check(
        "The facts in ex. (3) follow by lem. 2 and no more.",
        "The facts in ex. -LRB- 3 -RRB- follow by lem. 2 and no more .",
    );
    check("We went to bed. 20 people stayed.", "We went to bed . | 20 people stayed .");
}

#[test]
fn no_sentence_ends_inside_an_aside() {
    check("He left (why? Nobody knows) at six.", "He left -LRB- why ? Nobody knows -RRB- at six .");
    check("Is that all? (Matt. 5:9) No.", "Is that all ? -LRB- Matt. 5:9 -RRB- | No .");
    check("(He ran. She sat.) We left.", "-LRB- He ran . | She sat . -RRB- | We left .");
}

#[test]
fn a_page_may_end_within_a_sentence() {
    check("We met the\n\u{c}new team. It\n\n\u{c}won.\n\u{c}We left.", "We met the new team . | It won . | We left .");
    assert_eq!(after_sentence(b"One.\n\nWe met\n\n\x0cthe team"), Some(6));
}

#[test]
fn bullets_and_numbered_examples_start_sentences() {
    check(
        "\u{f0b7}\ttea\r\no\tgreen figs\r\nPrices\r\nAll rose.\u{b}Few fell.",
        "• tea | o green figs | Prices | All rose . | Few fell .",
    );
    check(
        "(12) a. *Who saw Bill and?\n     b. ?What fell?\n(13') ii. Bo left",
        "-LRB- 12 -RRB- a . * Who saw Bill and ? | b . ? What fell ? | -LRB- 13 ' -RRB- ii . Bo left",
    );
}

#[test]
fn the_name_of_a_language_may_be_clipped() {
    check("It is like Ger. Haus and Du. huis.", "It is like Ger. Haus and Du. huis .");
    check("Compare It. casa, Lat. *domus* or Ger. “Haus”.", "Compare It. casa , Lat. * domus * or Ger. `` Haus '' .");
    check("It is from Lat. The rest is not.", "It is from Lat. | The rest is not .");
    check("I work in IT. Bo read It. Ana read It.", "I work in IT . | Bo read It . | Ana read It .");
}

#[test]
fn paragraphs_read_alike_on_one_line_apart_or_wrapped() {
    let paragraphs = [
        "Ferry strike ends after nine days",
        "Monday, March 3",
        "Crews went back to work at dawn, after a long night of talks with Harbour Master Ana Reyes and the City Council. Both sides were tired.",
        "Boats left at six. They were full.",
    ];
    let read = |text: String| {
        let starts: Vec<bool> = Tokenizer::english().sentences(&text).iter().map(|it| it.starts_paragraph).collect();
        (lines(&text), starts)
    };
    let expected = read(paragraphs.join("\n\n"));
    assert_eq!(expected.1, [false, true, true, false, true, false]);
    assert_eq!(read(paragraphs.join("\r\n")), expected);
    for width in 36..90 {
        let wrap = regex::Regex::new(&format!("(.{{1,{width}}})(?: |$)")).unwrap();
        let wrapped = paragraphs.map(|paragraph| wrap.replace_all(paragraph, "$1\n"));
        assert_eq!(read(wrapped.join("\n")), expected, "{width}");
    }
    assert_eq!(read("We ran.\nThey sat.\n\nIt rained.".into()).1, [false, false, true]);
}

#[test]
fn ready_made_tokens_may_end_their_lines_in_cr() {
    assert_eq!(tokenized_lines("Go .\rStop .").len(), 2);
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
            covered.extend(text[token.bytes].split_whitespace());
        }
        prop_assert_eq!(covered, text.split_whitespace().collect::<String>());
    }

    #[test]
    fn cutting_a_file_changes_no_sentence(text in "(sentence|a| \\. |\\. |\\.|The|Mr|I|1|#|:|-|said|\\?|\"| |\n\n){0,30}") {
        let (first, rest) = text.split_at(after_sentence(text.as_bytes()).unwrap_or(0));
        prop_assert_eq!([lines(first), lines(rest)].concat(), lines(&text));
    }
}

#[test]
fn english_is_seldom_taken_for_another_language_and_other_languages_often_are() {
    let Some(treebanks) = common::data("treebanks") else { return };
    let percent_foreign = |path: String, least_words: usize| {
        let text = common::treeform(&["cat", "--words", &path], "").ok();
        let lines: Vec<_> = text.lines().filter(|line| line.split(' ').count() >= least_words).step_by(2).collect();
        let foreign: Vec<_> = lines.iter().filter_map(|line| Some((foreign_sentence(line)?, line))).collect();
        println!("{path}: {} of {}, such as {:?}", foreign.len(), lines.len(), &foreign[..foreign.len().min(5)]);
        (100.0 * foreign.len() as f64 / lines.len() as f64, foreign_text(&text[..text.floor_char_boundary(4000)]))
    };
    let english = ["ptb-sample", "masc", "craft"].map(|name| percent_foreign(format!("{treebanks}/{name}"), 1));
    let (percent, of_file) = percent_foreign(format!("{treebanks}/icepahc"), 10);
    assert!(english.iter().all(|&(percent, of_file)| percent < 0.3 && of_file.is_none()), "{english:?}");
    assert!(percent > 80.0 && of_file.is_some(), "{percent}");
}
