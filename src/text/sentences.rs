//! Where sentences end.

use super::abbreviations::is_preposition_like;
use super::lines::{self, Gap};
use super::marks::{
    OTHER_STOPS, after_marker, is_bullet, is_capital, is_closing, is_judgement, is_only_markers, is_ornament, is_stop,
    starts_with_note, starts_with_reference, without_trailing_marks,
};
use super::{Lexicon, Sentence, Token};
use crate::corpus::after_blank_line;

pub(super) fn split(lexicon: &Lexicon, text: &str, tokens: Vec<Token>) -> Vec<Sentence> {
    let words: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    let gaps = lines::gaps(lexicon, text, &tokens, &words);
    let (mut ends, mut aside_end) = (Vec::new(), 0);
    for next in 1..=words.len() {
        let sentence = &words[ends.last().copied().unwrap_or(0)..next];
        aside_end = aside_end.max(next + aside_length(sentence, &words[next..]));
        let is_end = match gaps[next] {
            Gap::Paragraph => true,
            Gap::Line => !is_only_markers(sentence),
            _ if next < aside_end => false,
            gap => {
                // The question mark of "?Who left" belongs to the sentence after it.
                let is_judged = gap != Gap::Nothing && gaps[next + 1] == Gap::Nothing && is_judgement(words[next]);
                let rest = &words[next + usize::from(is_judged && words[next].starts_with('?'))..];
                ends_between(lexicon, sentence, gap, rest)
            }
        };
        if is_end {
            ends.push(next);
            aside_end = 0;
        }
    }
    let starts_paragraph = [false].into_iter().chain(ends_paragraph(&ends, &gaps, &words));
    let (mut tokens, mut start) = (tokens.into_iter(), 0);
    let sentence = |(end, starts_paragraph): (usize, bool)| Sentence {
        tokens: tokens.by_ref().take(end - std::mem::replace(&mut start, end)).collect(),
        starts_paragraph,
    };
    ends.into_iter().zip(starts_paragraph).map(sentence).collect()
}

/// Whether each sentence ends a paragraph. Lines that have one sentence each are no paragraphs, unless they are the
/// whole text and have a heading among them.
fn ends_paragraph(ends: &[usize], gaps: &[Gap], words: &[&str]) -> Vec<bool> {
    let lacks_stop = |end: usize| !without_trailing_marks(&words[..end]).last().is_some_and(|last| is_stop(last));
    let mut ends_paragraph = Vec::new();
    for block in ends.split_inclusive(|&end| gaps[end] == Gap::Paragraph) {
        let has_fuller_lines = block.iter().any(|&end| gaps[end] < Gap::Line);
        let has_heading =
            block.len() == ends.len() && block.iter().any(|&end| gaps[end] == Gap::Line && lacks_stop(end));
        let least = if has_fuller_lines || has_heading { Gap::Line } else { Gap::Paragraph };
        ends_paragraph.extend(block.iter().map(|&end| gaps[end] >= least));
    }
    ends_paragraph
}

/// If the sentence's last token opens an aside, how many more tokens that has. Brackets around whole sentences are none.
fn aside_length(sentence: &[&str], rest: &[&str]) -> usize {
    const LONGEST: usize = 80;
    let (opener, closer) = match sentence[sentence.len() - 1] {
        "-LRB-" => ("-LRB-", "-RRB-"),
        "-LSB-" => ("-LSB-", "-RSB-"),
        _ => return 0,
    };
    let mut depth = 1;
    let closes = |&word: &&str| {
        depth += i32::from(word == opener) - i32::from(word == closer);
        depth == 0
    };
    let Some(end) = rest.iter().take(LONGEST).position(closes) else { return 0 };
    let has_sentences =
        sentence.len() == 1 && without_trailing_marks(&rest[..end]).last().is_some_and(|last| is_stop(last));
    if has_sentences { 0 } else { end + 1 }
}

fn ends_between(lexicon: &Lexicon, sentence: &[&str], gap: Gap, rest: &[&str]) -> bool {
    let last = sentence[sentence.len() - 1];
    match gap {
        Gap::Nothing => {
            (last == "." && lexicon.starters.contains(rest[0]) && !is_only_markers(sentence))
                || (last.starts_with(OTHER_STOPS) && rest[0].starts_with(char::is_alphanumeric))
        }
        _ if starts_with_note(rest) && !is_bullet(rest[0]) => false,
        Gap::Space => ends_in_stop(lexicon, sentence, rest),
        _ => ends_with_line(lexicon, sentence, rest) || ends_in_stop(lexicon, sentence, rest),
    }
}

/// Whether a line that may be wrapped is a heading, or comes before one or an item of a list.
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
    if is_closing(next)
        || next.starts_with([',', ';', ':', '.', '?', '!'])
        || starts_with_reference(rest)
        || is_only_markers(sentence)
    {
        return false;
    }
    let (is_quoted, is_lower) = (
        is_closing(sentence[sentence.len() - 1]),
        next.starts_with(char::is_lowercase) && after_marker(rest).is_none(),
    );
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
        [.., last] => last.strip_suffix('.').is_some_and(|stem| ends_in_abbreviation(lexicon, stem, rest)),
    }
}

fn ends_in_abbreviation(lexicon: &Lexicon, stem: &str, rest: &[&str]) -> bool {
    let is_letter = match rest {
        ["A", next, ..] => is_preposition_like(lexicon, next) || matches!(*next, "." | "," | "-RRB-"),
        _ => false,
    };
    let is_reference = is_letter || rest[0] == "A" && lexicon.before_numbers.contains(stem);
    let opens_speech = rest[0] == "``" && !lexicon.languages.contains(stem);
    !lexicon.titles.contains(stem) && !is_reference && (lexicon.starters.contains(rest[0]) || opens_speech)
}

/// Whether the words say who spoke, as "Dr. Li asked" does after a question.
fn is_report(lexicon: &Lexicon, words: &[&str]) -> bool {
    const LONGEST_NAME: usize = 3;
    let is_name = |word: &&&str| is_capital(word) && (**word == "I" || !lexicon.starters.contains(word));
    let n_names = words.iter().take(LONGEST_NAME).take_while(is_name).count();
    n_names > 0 && words.get(n_names).is_some_and(|verb| lexicon.reporting_verbs.contains(verb))
}

/// Cuts a file after a paragraph, or else between two sentences: at a full stop that stands apart from its word or
/// follows one too long to be an abbreviation, where another word comes next.
pub fn after_sentence(bytes: &[u8]) -> Option<usize> {
    const LONG_WORD: usize = 7;
    /// Lines and asides are shorter, unless a line is a paragraph.
    const REACH: usize = 500;
    let is_end = |&stop: &usize| {
        let (before, rest) = (&bytes[stop.saturating_sub(REACH)..stop], &bytes[stop + 1..]);
        // One letter may be the marker of a list's item.
        let is_apart = matches!(before, [.., a, b, b' '] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
        let is_in_aside =
            || before.iter().rfind(|byte| b"()[]".contains(byte)).is_some_and(|byte| b"([".contains(byte));
        // What is left of a wrapped line would pass for a heading.
        let keeps_lines = || matches!(rest[0], b'\r' | b'\n') || !before.contains(&b'\n');
        (is_apart || before.last_chunk::<LONG_WORD>().is_some_and(|word| word.iter().all(u8::is_ascii_lowercase)))
            && rest.first().is_some_and(u8::is_ascii_whitespace)
            && rest.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
            && keeps_lines()
            && !is_in_aside()
    };
    let after_stop = || memchr::memrchr_iter(b'.', bytes).find(is_end).map(|stop| stop + 1);
    let mut after_blanks = std::iter::successors(after_blank_line(bytes.trim_ascii_end()), |&at| {
        after_blank_line(bytes[..at].trim_ascii_end())
    });
    let is_page_break = |at: usize| {
        let (start, end) = (bytes[..at].trim_ascii_end().len(), bytes.len() - bytes[at..].trim_ascii_start().len());
        bytes[start..end].contains(&b'\x0c')
    };
    after_blanks.find(|&at| !is_page_break(at)).or_else(after_stop)
}
