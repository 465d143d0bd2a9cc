//! Where sentences end.

use super::{Lexicon, Sentence, Token};
use crate::corpus::after_blank_line;

/// Full stops of other scripts, which need no space after them.
const OTHER_STOPS: [char; 6] = ['。', '！', '？', '؟', '।', '۔'];

pub(super) fn split(lexicon: &Lexicon, text: &str, tokens: Vec<Token>) -> Vec<Sentence> {
    let words: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    let (mut lengths, mut start) = (Vec::new(), 0);
    for next in 1..=words.len() {
        let is_end = tokens.get(next).is_none_or(|token| {
            let gap = &text[tokens[next - 1].bytes.end..token.bytes.start];
            ends_between(lexicon, &words[start..next], gap, &words[next..])
        });
        if is_end {
            lengths.push(next - std::mem::replace(&mut start, next));
        }
    }
    let mut tokens = tokens.into_iter();
    lengths.into_iter().map(|length| Sentence { tokens: tokens.by_ref().take(length).collect() }).collect()
}

fn ends_between(lexicon: &Lexicon, sentence: &[&str], gap: &str, rest: &[&str]) -> bool {
    let last = sentence[sentence.len() - 1];
    if gap.is_empty() {
        return (last == "." && lexicon.starters.contains(rest[0]))
            || (last.starts_with(OTHER_STOPS) && rest[0].starts_with(char::is_alphanumeric));
    }
    match gap.matches('\n').count().max(gap.matches('\r').count()) {
        _ if gap.contains(['\u{c}', '\u{2029}']) => true,
        0 => !starts_with_note(rest) && ends_in_stop(lexicon, sentence, rest),
        1 => ends_with_line(lexicon, sentence, rest) || ends_in_stop(lexicon, sentence, rest),
        _ => true,
    }
}

/// Whether a line break is more than wrapping: it follows a heading, or comes before one or an item of a list.
fn ends_with_line(lexicon: &Lexicon, sentence: &[&str], rest: &[&str]) -> bool {
    let last = sentence[sentence.len() - 1];
    let is_heading = |words: &[&str]| matches!(words, ["#", next, ..] if !next.starts_with(char::is_numeric));
    let is_in_list = last == ":" || after_marker(sentence).is_some();
    match rest {
        _ if is_heading(sentence) || is_heading(rest) => true,
        [bullet, ..] if is_bullet(bullet) => true,
        _ if is_in_list && after_marker(rest).is_some() => true,
        ["-" | "*", next, ..] | ["1", ".", next, ..] => is_capital(next),
        // Prose spells small numbers out, except after the likes of "Figure".
        [digit, ".", next, ..] if matches!(digit.as_bytes(), [b'2'..=b'9']) => is_capital(next) && !is_capital(last),
        // "The council" and "It was" do not stand inside a sentence, as "The Hague" and "I" do.
        [first, next, ..] => {
            last.ends_with(char::is_alphanumeric)
                && first.ends_with(char::is_lowercase)
                && lexicon.starters.contains(first)
                && next.starts_with(char::is_lowercase)
        }
        _ => false,
    }
}

fn ends_in_stop(lexicon: &Lexicon, sentence: &[&str], rest: &[&str]) -> bool {
    let next = rest[0];
    if is_closing(next) || next.starts_with([',', ';', ':', '.', '?', '!']) || after_marker(sentence) == Some(&[]) {
        return false;
    }
    let (is_quoted, is_lower) = (is_closing(sentence[sentence.len() - 1]), next.starts_with(char::is_lowercase));
    match without_trailing_marks(sentence) {
        [] => false,
        [.., "."] => !(is_quoted && is_lower),
        [.., last] if last.starts_with(OTHER_STOPS) => true,
        [earlier @ .., last] if last.starts_with(['?', '!']) => match is_quoted {
            _ if next == "--" => false,
            true => !is_lower && !is_report(lexicon, rest),
            // A name may end in such a mark, as "Yahoo!" does.
            false => !(is_lower && earlier.last().is_some_and(|word| is_capital(word))),
        },
        _ if is_ornament(sentence[sentence.len() - 1]) && next != "I" && lexicon.starters.contains(next) => true,
        [.., last] => last
            .strip_suffix('.')
            .is_some_and(|stem| !lexicon.titles.contains(stem) && (lexicon.starters.contains(next) || next == "``")),
    }
}

/// Whether the words say who spoke, as "Dr. Li asked" does after a question.
fn is_report(lexicon: &Lexicon, words: &[&str]) -> bool {
    const LONGEST_NAME: usize = 3;
    let is_name = |word: &&&str| is_capital(word) && (**word == "I" || !lexicon.starters.contains(word));
    let n_names = words.iter().take(LONGEST_NAME).take_while(is_name).count();
    n_names > 0 && words.get(n_names).is_some_and(|verb| lexicon.reporting_verbs.contains(verb))
}

/// What follows the marker of a list's item, such as `-`, `2.1.` or `(a)`, if the words start with one.
fn after_marker<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let is_number = |word: &str| word.split('.').all(|part| part.len() < 3 && part.parse::<u8>().is_ok());
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'a'..=b'z']);
    match words {
        [mark, rest @ ..] if is_bullet(mark) || matches!(*mark, "-" | "--" | "*") => Some(rest),
        ["-LRB-", label, "-RRB-", rest @ ..] | [label, "." | "-RRB-", rest @ ..] => {
            (is_number(label) || is_letter(label)).then_some(rest)
        }
        _ => None,
    }
}

/// Whether a footnote's mark or an emoji comes first. It belongs to the sentence before it.
fn starts_with_note(words: &[&str]) -> bool {
    match words {
        ["-LSB-", number, "-RSB-", ..] => number.starts_with(char::is_numeric),
        [first, ..] => is_ornament(first),
        [] => false,
    }
}

fn without_trailing_marks<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    const MAX_MARKS: usize = 12;
    for _ in 0..MAX_MARKS {
        words = match words {
            [earlier @ .., "-LSB-", number, "-RSB-"] if number.starts_with(char::is_numeric) => earlier,
            [earlier @ .., last] if is_closing(last) || is_ornament(last) => earlier,
            _ => break,
        };
    }
    words
}

fn is_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn is_closing(word: &str) -> bool {
    matches!(word, "''" | "'" | "-RRB-" | "-RSB-" | "-RCB-")
}

fn is_bullet(word: &str) -> bool {
    word.starts_with(['•', '◦', '▪', '‣', '●', '○', '■'])
}

/// An emoji, an emoticon or a raised digit.
fn is_ornament(word: &str) -> bool {
    word.starts_with(|c| matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}' | '¹' | '²' | '³' | '⁰'..='⁹'))
        || (word.len() > 1 && word.starts_with([':', ';']))
}

/// Cuts a file after a paragraph, or else between two sentences: at a full stop that stands apart from its word or
/// follows one too long to be an abbreviation, where another word comes next.
pub fn after_sentence(bytes: &[u8]) -> Option<usize> {
    const LONG_WORD: usize = 7;
    let is_end = |&stop: &usize| {
        let (before, rest) = (&bytes[..stop], &bytes[stop + 1..]);
        // One letter may be the marker of a list's item.
        let is_apart = matches!(before, [.., a, b, b' '] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
        (is_apart || before.last_chunk::<LONG_WORD>().is_some_and(|word| word.iter().all(u8::is_ascii_lowercase)))
            && rest.first().is_some_and(u8::is_ascii_whitespace)
            && rest.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
    };
    let after_stop = memchr::memrchr_iter(b'.', bytes).find(is_end).map(|stop| stop + 1);
    after_blank_line(bytes).max(after_stop)
}
