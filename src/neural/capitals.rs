//! Text in capitals as it would be written in running text. An encoder has seen little of the first.

use std::borrow::Cow;

/// Fewer words in capitals, among others that are not, are abbreviations or emphasis.
const SHORTEST_RUN: usize = 3;

/// Each word of a run in capitals gets whichever of its spellings has the least `cost`, so that names and abbreviations
/// keep their capitals.
pub fn recased<'a, C: Ord>(words: &[&'a str], cost: impl Fn(&str) -> C) -> Vec<Cow<'a, str>> {
    let mut recased: Vec<Cow<str>> = words.iter().map(|&word| word.into()).collect();
    let is_cased = |word: &&str| word.contains(char::is_uppercase);
    let mut start = 0;
    for run in words.split(|word| word.contains(char::is_lowercase)) {
        let places = start..start + run.len();
        start = places.end + 1;
        let n_words = run.iter().filter(|word| is_cased(word) && word.len() > 1).count();
        if n_words < SHORTEST_RUN && run.len() < words.len() {
            continue;
        }
        let cheapest = |word: &&str| {
            let lower = word.to_lowercase();
            [capitalised(&lower), lower, (*word).to_owned()].into_iter().min_by_key(|spelling| cost(spelling))
        };
        let spellings: Vec<String> = run.iter().filter_map(cheapest).collect();
        let is_plain = |spelling: &&String| spelling.starts_with(char::is_lowercase) && spelling.len() > 1;
        // A list of genes or of agencies has few everyday words.
        if 3 * spellings.iter().filter(is_plain).count() < n_words.max(1) {
            continue;
        }
        for (at, spelling) in places.zip(spellings) {
            let before = words[..at].iter().rfind(|word| !matches!(**word, "\"" | "'" | "(" | "“" | "``"));
            let opens_sentence = before.is_none_or(|word| matches!(*word, "." | "?" | "!"));
            recased[at] = if opens_sentence { capitalised(&spelling) } else { spelling }.into();
        }
    }
    recased
}

fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
