//! Where sentences end.

use super::{Lexicon, Sentence, Token};
use crate::corpus::after_blank_line;

pub(super) fn split(lexicon: &Lexicon, text: &str, tokens: Vec<Token>) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let mut current: Vec<Token> = Vec::new();
    let starts_capital = |token: Option<&Token>| token.is_some_and(|token| token.text.starts_with(char::is_uppercase));
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        if let Some(last) = current.last() {
            let gap = &text[last.bytes.end..token.bytes.start];
            let n_breaks = gap.matches('\n').count().max(gap.matches('\r').count());
            let is_bullet = token.text == "•" || (matches!(&*token.text, "-" | "*") && starts_capital(tokens.peek()));
            if n_breaks > 1
                || gap.contains(['\u{c}', '\u{2029}'])
                || (n_breaks == 1 && is_bullet)
                || (!gap.is_empty() && ends_before(lexicon, &current, &token))
            {
                sentences.push(Sentence { tokens: std::mem::take(&mut current) });
            }
        }
        current.push(token);
    }
    sentences.extend((!current.is_empty()).then_some(Sentence { tokens: current }));
    sentences
}

fn is_closing(token: &Token) -> bool {
    matches!(&*token.text, "''" | "'" | "-RRB-" | "-RSB-" | "-RCB-")
}

fn ends_before(lexicon: &Lexicon, sentence: &[Token], next: &Token) -> bool {
    if is_closing(next) || next.text.starts_with([',', ';', ':', '.', '?', '!']) {
        return false;
    }
    let n_closing = sentence.iter().rev().take(4).take_while(|token| is_closing(token)).count();
    let is_lower = next.text.starts_with(char::is_lowercase);
    match &sentence[..sentence.len() - n_closing] {
        [] => false,
        // The number of an item in a list.
        [number, stop] if stop.text == "." && number.text.len() < 3 && number.text.parse::<u8>().is_ok() => false,
        [.., last] if last.text == "." => n_closing == 0 || !is_lower,
        [.., last] if last.text.starts_with(['?', '!']) => !is_lower && next.text != "--",
        [.., last] => last.text.strip_suffix('.').is_some_and(|stem| {
            !lexicon.titles.contains(stem) && (lexicon.starters.contains(&next.text) || next.text == "``")
        }),
    }
}

/// Cuts a file after a paragraph, or else between two sentences: where a full stop follows a word too long to be an
/// abbreviation, and a capital follows that.
pub fn after_sentence(bytes: &[u8]) -> Option<usize> {
    const LONG_WORD: usize = 7;
    let is_end = |&stop: &usize| {
        let (word, rest) = (&bytes[stop.saturating_sub(LONG_WORD)..stop], &bytes[stop + 1..]);
        word.len() == LONG_WORD
            && word.iter().all(u8::is_ascii_lowercase)
            && rest.first().is_some_and(u8::is_ascii_whitespace)
            && rest.trim_ascii_start().first().is_some_and(u8::is_ascii_uppercase)
    };
    let after_stop = memchr::memrchr_iter(b'.', bytes).find(is_end).map(|stop| stop + 1);
    after_blank_line(bytes).max(after_stop)
}
