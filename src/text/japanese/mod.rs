//! Japanese text: paragraphs and sentences, and morphemes by vibrato with IPADIC. Ranges are bytes of the text.
//!
//! ```
//! let text = "「止まれ。」と言った。車は止まった。";
//! let paragraphs = treeform::text::japanese::Layout::built_in().paragraphs(text);
//! assert_eq!(&text[paragraphs[0].sentences[1].bytes.clone()], "車は止まった。");
//! ```

mod composed;
#[cfg(feature = "japanese")]
mod dictionary;
mod layout;
#[cfg(feature = "japanese")]
mod morphemes;

pub use composed::Composed;
#[cfg(feature = "japanese")]
pub use dictionary::{DICTIONARY_VARIABLE, DictionaryError};
pub use layout::{Layout, Paragraph, Sentence};
#[cfg(feature = "japanese")]
pub use morphemes::{Analyzer, Morpheme};

/// Whether kana and kanji make up much of a text's letters. Many kanji with no kana among them are Chinese.
pub fn is_japanese(text: &str) -> bool {
    let n_kana = text.chars().filter(|letter| matches!(letter, '\u{3040}'..='\u{30ff}')).count();
    let n_kanji = text.chars().filter(|letter| matches!(letter, '\u{3400}'..='\u{9fff}')).count();
    // A Latin word takes about three times the letters of a Japanese one.
    (n_kana > 0 || n_kanji < 20) && 3 * (n_kana + n_kanji) > text.bytes().filter(u8::is_ascii_alphabetic).count()
}
