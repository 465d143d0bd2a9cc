mod common;

use proptest::prelude::*;
use treeform::text::japanese::{Analyzer, DictionaryError, Layout, is_japanese};

/// Paragraphs parted by `¶` and sentences by `|`, with `#` before a heading and `>` before a list item.
fn split(text: &str) -> String {
    let paragraphs = Layout::built_in().paragraphs(text).into_iter().map(|paragraph| {
        let sentences = paragraph.sentences.into_iter();
        let marked =
            sentences.map(|sentence| [if sentence.is_item { ">" } else { "" }, &text[sentence.bytes]].concat());
        [if paragraph.is_heading { "#" } else { "" }, &marked.collect::<Vec<_>>().join("|")].concat()
    });
    paragraphs.collect::<Vec<_>>().join("¶")
}

#[test]
fn any_line_end_parts_paragraphs() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(
            split(&["第1節　雨の日", "傘を差す。", "", "家に帰る。"].join(end)),
            "#第1節　雨の日¶傘を差す。¶家に帰る。"
        );
    }
}

#[test]
fn stops_end_sentences_outside_brackets() {
    for expected in [
        "雨だ。|ところが、行く！？|本当だ。",
        "彼は「止まれ。危ない。」と言った。|車は止まった。",
        "「止まれ。」|「なぜだ。」と聞いた。",
        "速度（時速３．５キロ。表1）を測る．|次に止める．",
        "「閉じない引用。|次の文。",
    ] {
        assert_eq!(split(&expected.replace('|', "")), expected);
    }
}

#[test]
fn headings_items_and_indents_shape_paragraphs() {
    let text =
        "\u{feff}第1章　運転\n　次を守る。\n・止まる\n(2)　見る。よく見る。\n　雨の日は、\n減速する。 \n\n終わりだ。\n";
    let expected = "#第1章　運転¶次を守る。|>・止まる|>(2)　見る。|よく見る。¶雨の日は、\n減速する。¶終わりだ。";
    assert_eq!(split(text), expected);
    assert_eq!(split(&text.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
}

#[test]
fn one_paragraph_a_line_reads_as_with_blank_lines() {
    let paragraphs = ["雨の日", "傘を差す。歩いて行く。", "次を守る。\n・止まる", "帰り道", "家に帰る。"];
    assert_eq!(split(&paragraphs.join("\n")), split(&paragraphs.join("\n\n")));
    assert_eq!(split("傘を差す。\n歩いて行く。"), "傘を差す。|歩いて行く。");
}

#[test]
fn decomposed_kana_change_no_link_and_no_relation() {
    use unicode_normalization::UnicodeNormalization;
    if let Err(error @ DictionaryError::Missing(_)) = Analyzer::load(None) {
        return eprintln!("skipped: {error}");
    }
    let text = "地震が起きたときは、机の下に隠れてください。頭を両手で守ってください。だが、外へは出ない。";
    let read = |text: String| {
        let links = common::treeform(&["conditions", "detect", "--json"], &text).ok().matches("\"kind\"").count();
        let tree = common::treeform(&["discourse", "parse", "--to", "rsd"], &text).ok();
        (links, Vec::from_iter(tree.lines().map(|row| row.split('\t').skip(6).collect::<String>())))
    };
    assert_eq!(read(text.nfd().collect()), read(text.to_owned()));
}

#[test]
fn a_quotation_may_run_over_lines() {
    assert_eq!(
        split("「鳴った！\n・確認中！\n急げ！」\n係員は叫んだ。"),
        "「鳴った！\n・確認中！\n急げ！」|係員は叫んだ。"
    );
    assert_eq!(split("「急げ！」\nと叫んだ。\n「閉じない。\n\n次だ」"), "「急げ！」\nと叫んだ。|「閉じない。¶次だ」");
}

#[test]
fn decomposed_and_narrow_kana_are_read_as_usual() {
    use unicode_normalization::UnicodeNormalization;
    let text = "雨が降れば\n「止まれ。」で止まる。「行け。」どうぞ。";
    assert_eq!(split(&text.nfd().collect::<String>()).nfc().collect::<String>(), split(text));
    let analyzer = match Analyzer::load(None) {
        Err(error @ DictionaryError::Missing(_)) => return eprintln!("skipped: {error}"),
        loaded => loaded.unwrap(),
    };
    let text = "ﾄﾞｱか\u{3099}開けは\u{3099}";
    let found: Vec<_> =
        analyzer.morphemes(text, 0..text.len()).into_iter().map(|m| (m.surface, &text[m.bytes])).collect();
    let expected = [("ドア", "ﾄﾞｱ"), ("が", "か\u{3099}"), ("開け", "開け"), ("ば", "は\u{3099}")];
    assert_eq!(found, expected.map(|(surface, written)| (surface.to_owned(), written)));
}

#[test]
fn a_damaged_dictionary_cache_is_made_again() {
    let scratch = common::Scratch::default();
    scratch.file("dictionary/words.csv", "雨,0,0,1,名詞,一般,*,*,*,*,雨\n");
    scratch.file("dictionary/matrix.def", "1 1\n0 0 0\n");
    scratch.file("dictionary/char.def", "DEFAULT 0 1 0\nSPACE 0 1 0\n0x0020 SPACE\n");
    scratch.file("dictionary/unk.def", "DEFAULT,0,0,9,記号,一般,*,*,*,*,*\nSPACE,0,0,9,記号,空白,*,*,*,*,*\n");
    let text = scratch.file("a.txt", "雨が降る。");
    let run = || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_treeform"));
        command.env("TREEFORM_IPADIC", scratch.path("dictionary")).env("TREEFORM_CACHE", scratch.path("cache"));
        assert!(command.args(["discourse", "parse", "--model", "fast", &text]).output().unwrap().status.success());
        let path = std::fs::read_dir(scratch.path("cache")).unwrap().next().unwrap().unwrap().path();
        (std::fs::read(&path).unwrap(), path)
    };
    let (sound, path) = run();
    let mut damaged = sound.clone();
    damaged[sound.len() / 2] ^= 0xff;
    std::fs::write(path, damaged).unwrap();
    assert!(run().0 == sound);
}

#[test]
fn the_language_is_told_by_its_letters() {
    assert!(is_japanese("BERT で分類する。"));
    assert!(!is_japanese("The word 雨 means rain."));
}

#[test]
fn a_missing_dictionary_says_how_to_install_it() {
    let error = Analyzer::load(Some("src".as_ref())).err().unwrap().to_string();
    assert!(error.contains("sudo apt-get install mecab-ipadic") && error.contains("TREEFORM_IPADIC"), "{error}");
}

#[test]
fn morphemes_keep_their_offsets_across_wrapped_lines() {
    let analyzer = match Analyzer::load(None) {
        Err(error @ DictionaryError::Missing(_)) => return eprintln!("skipped: {error}"),
        loaded => loaded.unwrap(),
    };
    let text = "前。車を　運\r\n転した";
    let morphemes = analyzer.morphemes(text, 6..text.len());
    let found: Vec<_> = morphemes.iter().map(|m| (&text[m.bytes.clone()], m.lemma(), m.part_of_speech())).collect();
    let expected = [("車", "車", "名詞"), ("を", "を", "助詞"), ("運\r\n転", "運転", "名詞"), ("し", "する", "動詞")];
    assert_eq!(found[..4], expected);

    let endless = "雨が降る".repeat(6000);
    let morphemes = analyzer.morphemes(&endless, 0..endless.len());
    assert_eq!(morphemes.iter().map(|m| &endless[m.bytes.clone()]).collect::<String>(), endless);
    assert_eq!(morphemes.last().unwrap().bytes.end, endless.len());
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn sentences_hold_all_the_text(text in "[雨とは。．！「」（）1a・#　 \r\n]{0,30}") {
        let sentences = Layout::built_in().paragraphs(&text).into_iter().flat_map(|paragraph| paragraph.sentences);
        let pieces: Vec<_> = sentences.map(|sentence| &text[sentence.bytes]).collect();
        prop_assert!(pieces.iter().all(|piece| !piece.is_empty()));
        prop_assert_eq!(pieces.concat().split_whitespace().collect::<String>(), text.split_whitespace().collect::<String>());
    }
}
