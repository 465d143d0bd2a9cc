//! Penn Treebank tokens.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Lexicon, Offsets, Token};

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        (?: (?:https?|ftp):// | www\. ) [^\s<>"“”()]* [^\s<>"“”().,;:!?'’\]]
        | -[LR][RSC]B- | [A-Z]{1,3}\$ | [A-Z]\+\+ | (?-u:\B)\.[0-9]+
        | (?: [0-9]+(?:[,:][0-9]+)+ | [-‐‑\u{ad}/&.'’@]\w | \w )+
        | \.{2,} | -{2,} | [?!]+ | `` | '' | \*+ | =+
        | [^\s\p{Cc}\u{200b}\u{feff}] [\u{fe0f}\u{1f3fb}-\u{1f3ff}]*
    "#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub(super) fn split(lexicon: &Lexicon, text: &str) -> Vec<Token> {
    let mut offsets = Offsets::new(text);
    let mut tokens = Vec::new();
    let mut position = 0;
    while let Some(piece) = PIECE.find_at(text, position) {
        let mut span = piece.range();
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let first_len = piece.as_str().ceil_char_boundary(1);
        if piece.as_str().starts_with(['-', '‐', '‑', '\u{ad}', '/', '&', '.', '\'', '’', '@'])
            && piece.as_str()[first_len..].starts_with(char::is_alphanumeric)
            && !keeps_first_mark(lexicon, before, piece.as_str())
        {
            span.end = span.start + first_len;
        } else if after.starts_with('.') && !after.starts_with("..") && keeps_stop(lexicon, piece.as_str(), &after[1..])
        {
            span.end += 1;
        }
        position = span.end;
        for part in parts(lexicon, text, span) {
            tokens.push(offsets.token(spell(text, part.clone()), part));
        }
    }
    tokens
}

/// Whether a mark belongs to the word after it, as in `-5`, `.45`, `@name` and `'90s`.
fn keeps_first_mark(lexicon: &Lexicon, before: &str, piece: &str) -> bool {
    let piece = piece.replace('’', "'");
    let is_year = |rest: &str| rest.trim_end_matches('s').len() == 2 && rest.starts_with(|c: char| c.is_ascii_digit());
    match piece.split_at(piece.ceil_char_boundary(1)) {
        ("'", rest) => lexicon.elisions.contains(&piece) || lexicon.clitics.contains(&piece) || is_year(rest),
        ("-", rest) if rest.ends_with("B-") => true,
        ("-" | ".", rest) => is_opening(before) && rest.starts_with(|c: char| c.is_ascii_digit()),
        (mark, _) => mark == "@",
    }
}

fn keeps_stop(lexicon: &Lexicon, word: &str, after: &str) -> bool {
    let next = after.trim_start();
    let next_word = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_letters = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_initial = word.chars().count() == 1 && word.starts_with(char::is_uppercase);
    if is_initial {
        // "Plan B. Then" and "so do I." end in a full stop of their own.
        let is_next_initial = next_word.len() == 1 && next[1..].starts_with('.');
        return is_next_initial || !(next_word.is_empty() || word == "I" || lexicon.starters.contains(next_word));
    }
    lexicon.titles.contains(word)
        || lexicon.abbreviations.contains(word)
        || (word.contains('.') && word.rsplit('-').next().is_some_and(|end| end.split('.').all(is_letters)))
        || (lexicon.before_numbers.contains(word) && next.starts_with(|c: char| c.is_ascii_digit()))
}

/// A word cut before its clitics, or between the halves of a fused form.
fn parts(lexicon: &Lexicon, text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut cuts = vec![span.end];
    // No word has more clitics than "I'd've".
    for _ in 0..2 {
        let word = &text[span.start..cuts[cuts.len() - 1]];
        let fused = lexicon.fusions.iter().filter_map(|fusion| fusion.split_once('|'));
        let fused = fused.filter_map(|(first, last)| {
            without_suffix(word, last).filter(|stem| without_suffix(stem, first) == Some(""))
        });
        let stem = lexicon.clitics.iter().filter_map(|clitic| without_suffix(word, clitic)).chain(fused).next();
        match stem {
            Some(stem) if !stem.is_empty() => cuts.push(span.start + stem.len()),
            _ => break,
        }
    }
    cuts.into_iter().rev().scan(span.start, |start, end| Some(std::mem::replace(start, end)..end))
}

/// Ignores letter case and the shape of apostrophes.
fn without_suffix<'a>(word: &'a str, suffix: &str) -> Option<&'a str> {
    suffix.chars().rev().try_fold(word, |word, wanted| {
        word.strip_suffix(|c: char| c.eq_ignore_ascii_case(&wanted) || (c, wanted) == ('’', '\''))
    })
}

fn is_opening(before: &str) -> bool {
    let before = before.trim_end_matches(['"', '\'', '*', '_']);
    before.chars().next_back().is_none_or(|c| c.is_whitespace() || "([{“‘`$".contains(c))
}

fn spell(text: &str, span: Range<usize>) -> String {
    let opens = || {
        let (before, next) = (&text[..span.start], text[span.end..].chars().next());
        let follows_dash = before.ends_with(['-', '—', '–', ':']) && next.is_some_and(char::is_alphanumeric);
        follows_dash || (is_opening(before) && next.is_some_and(|c| !c.is_whitespace()))
    };
    let spelling = match &text[span.clone()] {
        "\"" if opens() => "``",
        "'" if opens() => "`",
        "“" | "„" | "«" => "``",
        "\"" | "”" | "»" => "''",
        "‘" => "`",
        "(" => "-LRB-",
        ")" => "-RRB-",
        "[" => "-LSB-",
        "]" => "-RSB-",
        "{" => "-LCB-",
        "}" => "-RCB-",
        "—" | "–" | "―" => "--",
        "…" => "...",
        word => return word.replace('’', "'"),
    };
    spelling.to_owned()
}
