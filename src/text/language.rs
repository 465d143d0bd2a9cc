//! Telling text that is plainly not English.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use whatlang::{Detector, Lang, Script};

const SOURCE_CODE: &str = "source code";

static ENGLISH_WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("../../grammars/language/english-words.txt").lines();
    lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
});

/// What most of a text seems to be, such as "German" or "source code", if it is plainly not English.
pub fn foreign_text(text: &str) -> Option<&'static str> {
    /// A line may be too short to judge.
    const PASSAGE_BYTES: usize = 200;
    /// One short English sentence in a thousand looks foreign.
    const MIN_ASCII_BYTES: usize = 120;
    if text.len() < MIN_ASCII_BYTES && text.is_ascii() && !is_code(text) {
        return None;
    }
    let (mut rest, mut found) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        let least = rest.ceil_char_boundary(PASSAGE_BYTES);
        let end = rest[least..].find(char::is_whitespace).map_or(rest.len(), |offset| least + offset);
        found.push((foreign_sentence(&rest[..end]), end));
        rest = &rest[end..];
    }
    let size_of = |name| found.iter().filter(|passage| passage.0 == name).map(|passage| passage.1).sum::<usize>();
    // Source code has English in its comments and strings.
    let is_foreign = 4 * size_of(None) < text.len() || 2 * size_of(Some(SOURCE_CODE)) > text.len();
    found.iter().filter_map(|passage| passage.0).max_by_key(|&name| size_of(Some(name))).filter(|_| is_foreign)
}

/// The same for a sentence. One that is too short to tell counts as English.
pub fn foreign_sentence(text: &str) -> Option<&'static str> {
    const MIN_LETTERS: usize = 4;
    const MIN_SMALL_WORDS: usize = 4;
    if is_code(text) {
        return Some(SOURCE_CODE);
    }
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let n_english = words().filter(|word| ENGLISH_WORDS.contains(&*word.to_ascii_lowercase())).count();
    if 7 * n_english >= words().count() && text.is_ascii() {
        return None;
    }
    if whatlang::detect_script(text)? != Script::Latin {
        let is_enough = text.chars().filter(|c| c.is_alphabetic()).count() >= MIN_LETTERS;
        return whatlang::detect_lang(text).filter(|_| is_enough).map(Lang::eng_name);
    }
    // Names and symbols say little about the language around them.
    let small_words: Vec<_> = words().filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase)).collect();
    if 7 * n_english >= words().count() || small_words.len() < MIN_SMALL_WORDS {
        return None;
    }
    let language = whatlang::detect_lang(text).filter(|&language| language != Lang::Eng)?;
    // It need not be sure which other language this is.
    let rival = Detector::with_allowlist(vec![Lang::Eng, language]).detect(&small_words.join(" "))?;
    (rival.lang() == language && rival.is_reliable()).then(|| language.eng_name())
}

/// Whether it is dense with braces, calls, assignments and names with underscores.
fn is_code(text: &str) -> bool {
    const MIN_MARKS: usize = 3;
    let is_mark = |bytes: &&[u8]| match **bytes {
        [before, b'(', after] => {
            before.is_ascii_lowercase() && (after.is_ascii_alphabetic() || b")\"'&".contains(&after))
        }
        [before, b'_', after] => before.is_ascii_lowercase() && after.is_ascii_lowercase(),
        [_, b'=', after] => b"=> ".contains(&after),
        [_, b':', b':'] | [b')', b';', _] | [_, b';', b'\n' | b'\r'] | [_, b'{' | b'}', b' ' | b'\n' | b'\r'] => true,
        _ => false,
    };
    let has_call = || text.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'z', b'(' | b'_'] | b"+="));
    let n_marks = text.as_bytes().windows(3).filter(is_mark).count();
    n_marks >= MIN_MARKS && 5 * n_marks >= text.split_whitespace().count() && has_call()
}
