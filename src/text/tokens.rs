//! Penn Treebank tokens.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::abbreviations::keeps_stop;
use super::{Lexicon, Offsets, Token};

/// What people type for an apostrophe, and for a hyphen, inside a word.
const APOSTROPHES: &str = "'’ʼ´‘`";
const HYPHENS: &str = "-‐‑–−";
/// Marks of layout and direction, which stand for nothing wherever they are.
const INVISIBLE: &str = "\u{ad}\u{200b}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{2060}\u{2066}\u{2069}\u{feff}";

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[a-z0-9]+ (?: [.-] [a-z0-9]+ )*";
    let (bracketed, not_in_address) = (r"\( [^\s()]+ \)", r#"\s<>"“”()"#);
    let address = format!(
        r"(?: (?:https?|ftp):// | www\. | {name} \.(?:com|org|net|edu|gov|io)/ )
          (?: [^{not_in_address}] | {bracketed} )* (?: [^{not_in_address}.,;:!?'’\]] | {bracketed} )
        | {name} \+ [a-z0-9]+ @ {name}"
    );
    let (letter, joiner) = (r"(?: [0-9]+(?:[,:][0-9]+)+ | \w )", format!(r"[{HYPHENS}{APOSTROPHES}/&.@\#]"));
    let word = format!(
        r"{joiner}? {letter} (?: (?: {joiner} | [{INVISIBLE}]+ | [-‐\xad] [\ \t]* \r?\n [\ \t]* )? {letter} )*"
    );
    let emoticon = r"(?-u:\B) [:;] -? (?: [()] (?-u:\B) | [DP] (?-u:\b) )";
    let symbol = format!(
        r"\p{{Regional_Indicator}}{{2}} | [^\s\p{{Cc}}{INVISIBLE}] (?: [\ufe0f\p{{Emoji_Modifier}}] | \u200d \p{{So}} )*"
    );
    let pattern = format!(
        r"(?x) {address} | -[LR][RSC]B- | [A-Z]{{1,3}}\$ | [A-Z]\+\+ | (?-u:\B)\.[0-9]+ | {word} | {emoticon}
        | \.{{2,}} | \.\ \.\ \. | -{{2,}} | [?!]+ | `` | '' | \*+ | =+ | {symbol}"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

pub(super) fn split(lexicon: &Lexicon, text: &str) -> Vec<Token> {
    let mut offsets = Offsets::new(text);
    let mut tokens = Vec::new();
    let (mut position, mut is_in_quotation) = (0, false);
    while let Some(found) = PIECE.find_at(text, position) {
        let (piece, start) = (found.as_str(), found.start());
        let (before, after) = (&text[..start], &text[found.end()..]);
        let (first, rest) = piece.split_at(piece.ceil_char_boundary(1));
        let is_marked = [HYPHENS, APOSTROPHES, "/&.@#"].iter().any(|marks| marks.contains(first))
            && rest.starts_with(char::is_alphanumeric);
        let length = if is_marked && !keeps_first_mark(lexicon, before, first, rest) {
            first.len()
        } else if let Some(word) = before_run_on(lexicon, piece) {
            word.len()
        } else if after.starts_with('.') && !after.starts_with("..") {
            piece.len() + usize::from(keeps_stop(lexicon, before, &plain(piece), &after[1..]))
        } else {
            piece.len() + dropped_letter(piece, after, is_in_quotation)
        };
        position = start + length;
        for part in parts(lexicon, text, start..position) {
            let spelling = spell(text, part.clone());
            is_in_quotation = spelling == "`" || is_in_quotation && spelling != "'";
            tokens.push(offsets.token(spelling, part));
        }
    }
    tokens
}

/// Whether a mark belongs to the word after it, as in `-5`, `.45`, `@name`, `#topic` and `'90s`.
fn keeps_first_mark(lexicon: &Lexicon, before: &str, mark: &str, rest: &str) -> bool {
    let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
    match mark {
        "'" | "’" | "ʼ" | "´" => {
            let word = format!("'{rest}");
            let is_year = is_number && rest.trim_end_matches('s').len() == 2;
            lexicon.elisions.contains(&word) || lexicon.clitics.contains(&word) || is_year
        }
        "-" if rest.ends_with("B-") => true,
        "-" | "−" | "." => is_number && is_opening(before),
        "#" => !is_number,
        _ => mark == "@",
    }
}

/// The last word of a sentence that the next follows with no space, as in `ended.Then`.
fn before_run_on<'a>(lexicon: &Lexicon, piece: &'a str) -> Option<&'a str> {
    let (word, next) = piece.split_once('.')?;
    let is_plain = word.len() > 1 && word.ends_with(char::is_lowercase) && word != "www";
    (is_plain && lexicon.starters.contains(next) && !lexicon.titles.contains(word)).then_some(word)
}

/// The length of the apostrophe in `goin'`, where no quotation is open that it could close.
fn dropped_letter(word: &str, after: &str, is_in_quotation: bool) -> usize {
    let mark = after.chars().next().filter(|mark| matches!(mark, '\'' | '’') && !after.starts_with("''"));
    let is_clipped = word.len() > 3 && word.ends_with("in") && !is_in_quotation;
    mark.filter(|_| is_clipped).map_or(0, char::len_utf8)
}

/// A word cut before its clitics, or between the halves of a fused form.
fn parts(lexicon: &Lexicon, text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut cuts = vec![span.end];
    // No word has more clitics than "I'd've".
    for _ in 0..2 {
        let word = &text[span.start..cuts[cuts.len() - 1]];
        let mut endings = lexicon.clitics.iter().chain(lexicon.fusions.second_half(&plain(word)));
        let stem = endings.find_map(|ending| without_suffix(word, ending));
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
        word.strip_suffix(|c: char| c.eq_ignore_ascii_case(&wanted) || (wanted == '\'' && APOSTROPHES.contains(c)))
    })
}

fn is_opening(before: &str) -> bool {
    const MAX_MARKS: usize = 16;
    let mut earlier = before.chars().rev().take(MAX_MARKS).filter(|&c| !"\"'*_".contains(c) && !INVISIBLE.contains(c));
    earlier.next().is_none_or(|c| c.is_whitespace() || "([{“‘`$".contains(c))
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
        "…" | ". . ." => "...",
        // Word's bullets are private characters of the fonts Symbol and Wingdings.
        mark if mark.starts_with(|c| matches!(c, '\u{f020}'..='\u{f0ff}')) => "•",
        mark @ ("`" | "``") => mark,
        word => return plain(word),
    };
    spelling.to_owned()
}

/// A word with one kind of apostrophe and of hyphen, in Unicode's plainest form, and without what only laid it out.
fn plain(word: &str) -> String {
    let mut plain = String::with_capacity(word.len());
    for character in word.chars() {
        match character {
            _ if character.is_ascii_alphanumeric() => plain.push(character),
            _ if APOSTROPHES.contains(character) => plain.push('\''),
            _ if HYPHENS.contains(character) => plain.push('-'),
            _ if INVISIBLE.contains(character) || character.is_whitespace() => {}
            '(' => plain.push_str("-LRB-"),
            ')' => plain.push_str("-RRB-"),
            _ => plain.push(character),
        }
    }
    // Symbols such as ², and the º and µ of Latin-1, mean more than their plain forms.
    let may_be_variant = plain.contains(|c| c > 'ÿ') && plain.contains(char::is_alphabetic);
    if may_be_variant { plain.nfkc().collect() } else { plain }
}
