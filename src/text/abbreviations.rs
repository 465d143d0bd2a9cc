//! Whether a full stop is part of the word before it. No list has every abbreviation, so the context decides too.

use super::Lexicon;
use super::lines::ends_line;
use super::marks::{is_capital, is_roman};

const LONGEST_UNLISTED: usize = 6;

/// `before` and `after` are the text around the word and its stop.
pub(super) fn keeps_stop(lexicon: &Lexicon, before: &str, word: &str, after: &str) -> bool {
    let next = after.trim_start();
    let next_word = first_word(next);
    let is_letters = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_initial = word.chars().count() == 1 && is_capital(word);
    if is_initial {
        // "Plan B. Then" and "so do I." end in a full stop of their own.
        let is_next_initial = next_word.len() == 1 && next[1..].starts_with('.');
        return is_next_initial || !(next_word.is_empty() || word == "I" || lexicon.starters.contains(next_word));
    }
    // "I have MS. It" is not the title in capitals.
    if word.bytes().all(|byte| byte.is_ascii_uppercase())
        && next_word.ends_with(char::is_lowercase)
        && lexicon.starters.contains(next_word)
    {
        return false;
    }
    lexicon.titles.contains(word)
        || lexicon.abbreviations.contains(word)
        || is_language(lexicon, word, next)
        || (word.contains('.') && word.rsplit('-').next().is_some_and(|end| end.split('.').all(is_letters)))
        || (lexicon.before_numbers.contains(word)
            && next.trim_start_matches('(').starts_with(|c: char| c.is_ascii_digit()))
        || is_unlisted(lexicon, before, word, after)
}

/// "It. casa" names a language, and "in IT." and "Say It. Bo did" do not.
fn is_language(lexicon: &Lexicon, word: &str, next: &str) -> bool {
    let is_cited = || next.trim_start_matches(['*', '_', '"', '“', '\'', '‘']).starts_with(char::is_lowercase);
    lexicon.languages.contains(word)
        && word.ends_with(char::is_lowercase)
        && (!lexicon.starters.contains(word) || is_cited())
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}

fn is_unlisted(lexicon: &Lexicon, before: &str, word: &str, after: &str) -> bool {
    let has_shape = (2..=LONGEST_UNLISTED).contains(&word.len())
        && word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    if !has_shape || lexicon.starters.contains(word) || lexicon.replies.contains(word) {
        return false;
    }
    let rest = after.trim_start();
    let gap = &after[..after.len() - rest.len()];
    if gap.is_empty() {
        return rest.starts_with([',', ';']);
    }
    let mut following = rest.split_whitespace();
    let (next, second) = (following.next().unwrap_or_default(), following.next().unwrap_or_default());
    let bare = next.trim_end_matches(|c: char| c.is_ascii_punctuation());
    let may_be_marker = next.ends_with(['.', ')']) && (gap.contains(ends_line) || !is_capital(word));
    if bare.is_empty() || gap.matches('\n').count() > 1 || may_be_marker && bare.len() < 3 {
        return false;
    }
    let lacks_vowel = !word.contains(|c: char| "aeiouy".contains(c.to_ascii_lowercase()));
    // A sentence of one short word is rarer than one that starts with a title or a reference.
    let earlier = before.trim_end();
    let opens_sentence = word.len() < LONGEST_UNLISTED && (earlier.is_empty() || earlier.ends_with(['.', '?', '!']));
    if is_label(bare) {
        // "Paris. 20 people" and "Paris. A man" go on with a noun, and "Sect. 20 for" does not.
        let stands_alone = bare.contains(':') || bare != next || is_preposition_like(lexicon, first_word(second));
        let is_known = lexicon.before_numbers.contains(word);
        let is_initial = next.len() == 2 && next.ends_with('.') && is_capital(next) && is_capital(second);
        let is_clipped = (lacks_vowel || opens_sentence) && bare != "A";
        // As in "by lem. 3 and", where the number is not the subject of a new sentence.
        let follows_linker =
            earlier.rsplit(char::is_whitespace).next().is_some_and(|it| is_preposition_like(lexicon, it));
        let is_cited = word.len() <= 3 && follows_linker && stands_alone && bare.starts_with(char::is_numeric);
        is_capital(word) && (is_known || is_clipped || stands_alone && !is_initial)
            || lacks_vowel && bare != "A"
            || is_cited
    } else if bare.chars().all(|c| c.is_lowercase() || c == '-') {
        (lacks_vowel || is_in_cased_sentence(lexicon, before, word)) && !lexicon.casual_starters.contains(bare)
    } else {
        let is_name = is_capital(bare) && !lexicon.starters.contains(first_word(bare));
        // Clipped words come in runs, as in "Proc. Natl. Acad. Sci."
        let opens_run = [next, second].iter().all(|other| looks_clipped(lexicon, other));
        let is_clipped = (opens_sentence || opens_run) && !gap.contains(ends_line);
        is_name && is_capital(word) && (lacks_vowel || is_clipped)
    }
}

/// A short capitalised word with a stop, which is no title and no sentence of its own.
fn looks_clipped(lexicon: &Lexicon, word: &str) -> bool {
    let is_known = |bare| [&lexicon.titles, &lexicon.replies, &lexicon.starters].iter().any(|list| list.contains(bare));
    let has_shape = |bare: &str| (3..LONGEST_UNLISTED).contains(&bare.len()) && is_capital(bare);
    word.trim_end_matches(',').strip_suffix('.').is_some_and(|bare| has_shape(bare) && !is_known(bare))
}

/// Such as `5:9`, `2b`, `S1`, `A` and `IV`, but not a year.
fn is_label(word: &str) -> bool {
    let is_year = word.len() >= 4 && word.bytes().take(4).all(|byte| byte.is_ascii_digit());
    let after_letter = word.strip_prefix(|c: char| c.is_ascii_uppercase());
    let is_numbered = after_letter.unwrap_or(word).starts_with(|c: char| c.is_ascii_digit());
    word != "I" && (is_numbered && !is_year || after_letter == Some("") || is_capital(word) && is_roman(word))
}

/// Whether a word can follow a reference, but not the number or the article that opens a sentence.
pub(super) fn is_preposition_like(lexicon: &Lexicon, word: &str) -> bool {
    word != "of" && !is_capital(word) && lexicon.linkers.contains(word)
}

/// A writer who starts this sentence with a capital would start the next with one.
fn is_in_cased_sentence(lexicon: &Lexicon, before: &str, word: &str) -> bool {
    const MOST_WORDS: usize = 80;
    let own = before.split_whitespace().rev().take(MOST_WORDS).take_while(|word| !word.ends_with(['?', '!']));
    let mut first = word;
    for earlier in own {
        let may_start = is_capital(first) || lexicon.casual_starters.contains(first);
        if earlier.ends_with('.') && (may_start || earlier.len() > LONGEST_UNLISTED + 1) {
            break;
        }
        first = earlier.trim_start_matches(|c: char| !c.is_alphanumeric());
    }
    is_capital(first)
}
