//! The codes of a main tier: what was said, apart from how it was said.

/// Encloses a link to the recording.
const BULLET: char = '\u{15}';
/// Encloses a stuttered part of a word.
const REPETITION: char = '↫';
/// Speech that could not be made out, or was not written down.
const UNTRANSCRIBED: [&str; 5] = ["xxx", "yyy", "www", "xx", "yy"];

/// An utterance as plain text. Repetitions and false starts go, and a word gives way to its standard form.
pub fn plain_text(tier: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    // Where each open `<` began, and where the last word or group did: that is what a code in brackets refers to.
    let (mut groups, mut scope) = (Vec::new(), 0);
    let tier = outside(tier, BULLET);
    let mut rest = tier.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '<' | '>' => 1,
            '[' => rest.find(']').map_or(rest.len(), |end| end + 1),
            '+' => rest.find(char::is_whitespace).unwrap_or(rest.len()),
            _ => rest.find(|c: char| c.is_whitespace() || matches!(c, '[' | '<' | '>')).unwrap_or(rest.len()),
        };
        let item = &rest[..length];
        rest = rest[length..].trim_start();
        match first {
            '<' => groups.push(words.len()),
            '>' => scope = groups.pop().unwrap_or(scope),
            '[' if item.starts_with("[/") || item == "[e]" => words.truncate(scope),
            '[' if item.starts_with("[:") => {
                words.truncate(scope);
                words.extend(item.trim_matches(['[', ':', ']']).split_whitespace().filter_map(word));
            }
            '[' => {}
            _ => {
                scope = words.len();
                words.extend(word(item));
            }
        }
    }
    join(&words)
}

/// The text without the stretches that a pair of marks encloses.
fn outside(text: &str, mark: char) -> String {
    text.split(mark).step_by(2).collect()
}

/// A word or a punctuation mark in its plain spelling, or nothing for a code.
fn word(item: &str) -> Option<String> {
    let is_pause = item.starts_with('(') && item.chars().all(|c| c.is_ascii_digit() || "(.:)".contains(c));
    let plain = match item {
        "‡" | "„" => ",".to_owned(),
        "+..." => "...".to_owned(),
        // The other codes with a plus end an utterance, or link it to the one before.
        _ if item.starts_with('+') => item.chars().last().filter(|last| matches!(last, '.' | '?'))?.to_string(),
        // Fillers, fragments and gestures; words that were left out.
        _ if is_pause || item.starts_with(['&', '0']) => return None,
        _ => outside(item.split(['@', '$']).next()?, REPETITION).chars().filter_map(letter).collect(),
    };
    let is_untranscribed = UNTRANSCRIBED.contains(&plain.as_str());
    (!plain.trim().is_empty() && !is_untranscribed).then_some(plain)
}

/// Round brackets hold sounds that were left out, and other marks within a word are for stress, length and pitch.
fn letter(character: char) -> Option<char> {
    match character {
        '_' => Some(' '),
        '+' => Some('-'),
        'ˈ' | 'ˌ' | 'ː' => None,
        '\u{300}'..='\u{36f}' => Some(character),
        _ => (character.is_alphanumeric() || "'’-.,;?!\"“”".contains(character)).then_some(character),
    }
}

/// An utterance of nothing but marks is empty.
fn join(words: &[String]) -> String {
    let is_mark = |word: &&String| word.chars().all(|c| ".,;?!".contains(c));
    let mut text = String::new();
    for word in words.iter().skip_while(is_mark) {
        if !text.is_empty() && !is_mark(&word) {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}
