//! The tokens of bracketed text.

use std::hint::select_unpredictable;
use std::ops::Range;

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(utf8 = false, skip br"[ \t\n\r\x0c]+")]
pub enum Token {
    #[token(b"(", open_bracket)]
    Open(Opening),
    #[regex(br"\) ?")]
    Close,
    #[regex(br"(?-u:[^() \t\n\r\x0c])+")]
    Word,
}

/// What a token takes in after its `(`: a label, and in the usual layout also ` word)))`. Whether a word follows
/// cannot be predicted, and a token for each case would make reading twice as slow.
#[derive(Clone, Copy, PartialEq)]
pub struct Opening {
    pub label_length: u32,
    pub word_length: u8,
    /// At least one if there is a word, and otherwise none.
    pub n_closes: u8,
}

/// The first token from an offset on, with its place. The commonest kind is read without a call to the lexer.
#[inline(always)]
pub fn token_at(bytes: &[u8], start: usize) -> Option<(Token, Range<usize>)> {
    if let [b'(', rest @ ..] = &bytes[start..]
        && let Some((opening, length)) = rest.first_chunk().and_then(usual_opening)
    {
        return Some((Token::Open(opening), start..start + 1 + length));
    }
    let mut lexer = Token::lexer(&bytes[start..]);
    Some((lexer.next()?.ok()?, start + lexer.span().start..start + lexer.span().end))
}

const WINDOW: usize = 24;

#[inline(always)]
fn open_bracket(lexer: &mut Lexer<Token>) -> Opening {
    let rest = &lexer.source()[lexer.span().end..];
    let (opening, length) = rest.first_chunk().and_then(usual_opening).unwrap_or_else(|| {
        let length = rest.iter().take_while(|byte| !matches!(byte, b'(' | b')') && !byte.is_ascii_whitespace()).count();
        (Opening { label_length: length as u32, word_length: 0, n_closes: 0 }, length)
    });
    lexer.bump(length);
    opening
}

/// Reads `NP ` before a bracket, or `NN rain)) `, and also gives its length. The bytes go on a little past the window.
#[inline(always)]
fn usual_opening(bytes: &[u8; WINDOW + 16]) -> Option<(Opening, usize)> {
    let ends = possible_ends(bytes.first_chunk()?);
    let label_end = ends.trailing_zeros() as usize;
    if bytes[label_end] != b' ' {
        return None;
    }
    let word_end = (ends & ends.wrapping_sub(1)).trailing_zeros() as usize;
    let after_word = u64::from_le_bytes(*bytes[word_end..].first_chunk()?);
    let n_closes = (after_word ^ u64::from_le_bytes([b')'; 8])).trailing_zeros() as usize / 8;
    let (word_length, end) = (word_end - label_end - 1, word_end + n_closes);
    let has_word = (n_closes > 0) & (label_end > 0) & (word_length > 0) & (word_end < WINDOW);
    let if_word = |count: usize| select_unpredictable(has_word, count as u8, 0);
    let opening =
        Opening { label_length: label_end as u32, word_length: if_word(word_length), n_closes: if_word(n_closes) };
    Some((opening, select_unpredictable(has_word, end + usize::from(bytes[end] == b' '), label_end + 1)))
}

/// A bit for each byte up to `)`, which takes in the brackets and white space, and bits past the window's end.
#[inline(always)]
fn possible_ends(window: &[u8; WINDOW]) -> u32 {
    const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    window.as_chunks().0.iter().rev().fold(u32::MAX, |bits, &eight| {
        let eight = u64::from_le_bytes(eight);
        let flags = !(((eight | HIGH_BITS) - u64::from_le_bytes([b')' + 1; 8])) | eight) & HIGH_BITS;
        // The product gathers the eight high bits in its top byte.
        bits << 8 | (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    })
}
