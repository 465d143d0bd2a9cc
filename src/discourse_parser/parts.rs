//! Sentences cut into smaller units that keep their places in the text.

use super::text::place;
use crate::discourse::Unit;

fn is_letter(character: char) -> bool {
    character > ' ' && !character.is_whitespace()
}

fn place_of(unit: &Unit) -> Option<[usize; 2]> {
    let [start, end] = ["start", "end"].map(|field| usize::try_from(unit.fields.get(field)?.as_u64()?).ok());
    Some([start?, end?])
}

/// Notes how a text spells one of its units, line breaks and all, which [`cut`] needs to place their parts.
pub fn spell(unit: &mut Unit, text: &[char]) {
    unit.spelling = place_of(unit).and_then(|[start, end]| text.get(start..end)).map(String::from_iter);
}

/// A unit for each of the parts that make up a sentence.
pub fn cut(sentence: &Unit, parts: &[&str]) -> Vec<Unit> {
    if parts.len() < 2 {
        return vec![Unit { spelling: None, ..sentence.clone() }];
    }
    let spelt = sentence.spelling.as_deref().unwrap_or(&sentence.text);
    let mut places = spelt.chars().enumerate().filter(|&(_, character)| is_letter(character)).map(|(at, _)| at);
    let unit = |part: &&str| {
        let mut unit = Unit::new(part.trim());
        let own: Vec<_> = places.by_ref().take(part.chars().filter(|&one| is_letter(one)).count()).collect();
        if let (Some([start, _]), Some(first), Some(last)) = (place_of(sentence), own.first(), own.last()) {
            place(&mut unit, start + first..start + last + 1);
        }
        unit
    };
    let mut units: Vec<_> = parts.iter().map(unit).collect();
    let last = &mut units[parts.len() - 1];
    (last.ends_sentence, last.ends_paragraph) = (sentence.ends_sentence, sentence.ends_paragraph);
    units
}
