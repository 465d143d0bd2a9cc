//! What stands around a sentence's words: the markers of lists and examples, closing marks, and notes.

/// Full stops of other scripts, which need no space after them.
pub const OTHER_STOPS: [char; 6] = ['。', '！', '？', '؟', '।', '۔'];
/// A reference in brackets has no more tokens.
const LONGEST_REFERENCE: usize = 10;

/// What follows the marker of an item or of an example, such as `-`, `2.1.`, `(iv)` or `(12a')`, if the words start with one.
pub fn after_marker<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let is_label = |word: &str, most_digits: usize| {
        let number = word.strip_suffix(|c: char| c.is_ascii_alphabetic()).unwrap_or(word);
        let is_short = |part: &str| part.len() <= most_digits && part.parse::<u16>().is_ok();
        number.is_empty() || number.split('.').all(is_short) || is_roman(word)
    };
    match words {
        [mark, rest @ ..] if is_bullet(mark) || matches!(*mark, "-" | "--" | "*") => Some(rest),
        ["-LRB-", label, "-RRB-", rest @ ..] | ["-LRB-", label, "'" | "′", "-RRB-", rest @ ..] => {
            is_label(label, 3).then_some(rest)
        }
        [label, "." | "-RRB-", rest @ ..] | [label, "'" | "′", ".", rest @ ..] => is_label(label, 2).then_some(rest),
        _ => None,
    }
}

/// Whether the words are only markers, and a linguist's judgement, as in `(1) a. ?`.
pub fn is_only_markers(words: &[&str]) -> bool {
    const MOST_LEVELS: usize = 3;
    let rest = std::iter::successors(after_marker(words), |rest| after_marker(rest)).take(MOST_LEVELS).last();
    rest.is_some_and(|rest| rest.iter().all(|word| is_judgement(word)))
}

pub fn is_judgement(word: &str) -> bool {
    word.chars().all(|mark| "*?!#%".contains(mark))
}

pub fn is_roman(word: &str) -> bool {
    word.len() <= 5 && ["ivx", "IVX"].iter().any(|digits| word.chars().all(|digit| digits.contains(digit)))
}

/// Whether a footnote's mark or an emoji comes first. It belongs to the sentence before it.
pub fn starts_with_note(words: &[&str]) -> bool {
    match words {
        ["-LSB-", number, "-RSB-", ..] => number.starts_with(char::is_numeric),
        [first, ..] => is_ornament(first),
        [] => false,
    }
}

/// Whether the words start with the likes of `(Matt. 5:9)`, after which a new sentence starts.
pub fn starts_with_reference(words: &[&str]) -> bool {
    let end = words.iter().take(LONGEST_REFERENCE).position(|&word| word == "-RRB-");
    end.is_some_and(|end| is_reference(&words[..=end]) && words.get(end + 1).is_none_or(|next| opens(next)))
}

fn is_reference(words: &[&str]) -> bool {
    matches!(words, ["-LRB-", first, .., last, "-RRB-"] if is_capital(first) && last.starts_with(char::is_numeric))
}

fn opens(word: &str) -> bool {
    is_capital(word) || word == "``"
}

pub fn without_trailing_marks<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    const MAX_MARKS: usize = 12;
    for _ in 0..MAX_MARKS {
        words = match words {
            [earlier @ .., "-LSB-", number, "-RSB-"] if number.starts_with(char::is_numeric) => earlier,
            [earlier @ .., "-RRB-"] => before_reference(words).unwrap_or(earlier),
            [earlier @ .., last] if is_closing(last) || is_ornament(last) => earlier,
            _ => break,
        };
    }
    words
}

/// The words before a reference that stands after their stop.
fn before_reference<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let length = 1 + words.iter().rev().take(LONGEST_REFERENCE).position(|&word| word == "-LRB-")?;
    let (earlier, last) = words.split_at(words.len() - length);
    (is_reference(last) && earlier.last().is_some_and(|&word| is_stop(word) || word == "''")).then_some(earlier)
}

pub fn is_stop(word: &str) -> bool {
    word == "." || word.starts_with(['?', '!']) || word.starts_with(OTHER_STOPS)
}

pub fn is_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

pub fn is_closing(word: &str) -> bool {
    matches!(word, "''" | "'" | "-RRB-" | "-RSB-" | "-RCB-")
}

pub fn is_bullet(word: &str) -> bool {
    word.starts_with(['•', '◦', '▪', '‣', '●', '○', '■', '□', '◆', '❖', '➢', '➤', '►', '⁃', '∙'])
}

/// An emoji, an emoticon or a raised digit.
pub fn is_ornament(word: &str) -> bool {
    word.starts_with(|c| matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}' | '¹' | '²' | '³' | '⁰'..='⁹'))
        || (word.len() > 1 && word.starts_with([':', ';']))
}
