//! Why spans miss their text.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Text;

/// A span's fragments, and the text that it claims.
pub type Claim<'a> = (&'a [Range<usize>], &'a str);

/// How much a character counts for in some tool, with the explanation.
type Counting = (fn(char) -> usize, &'static str);

const COUNTINGS: [Counting; 10] = [
    (|_| 1, ""),
    (|c| usize::from(c != '\r'), "the offsets leave out the CR of the text's CRLF line ends; save the text with LF"),
    (|c| 1 + usize::from(c == '\n'), "the offsets count CRLF line ends, but the text has LF; save the text with CRLF"),
    (char::len_utf16, "the offsets count UTF-16 units, in which an emoji or a rare kanji is two, not characters"),
    (char::len_utf8, "the offsets count UTF-8 bytes, not characters"),
    (|c| usize::from(!is_combining_mark(c)), "the offsets count composed letters (NFC), but the text's are decomposed"),
    (|c| [c].into_iter().nfd().count(), "the offsets count decomposed letters (NFD), but the text's are composed"),
    (|c| 1 + usize::from(!c.is_ascii()), "the offsets count the bytes of Shift_JIS or EUC-JP, not characters"),
    (|c| usize::from(!matches!(c, '\r' | '\n')), "the offsets leave out the text's line ends"),
    (|c| usize::from(!c.is_whitespace()), "the offsets leave out the text's white space"),
];

/// By how much a span's start and its end are too high, with the explanation.
const SLIPS: [([isize; 2], &str); 6] = [
    ([0, 0], ""),
    ([1, 1], "the offsets are one too high, as when they count from 1 or count a byte order mark"),
    ([-1, -1], "the offsets are one too low, as when they leave out a byte order mark"),
    ([0, -1], "the second offset is that of the span's last character, and not of the one after it"),
    ([0, 1], "the second offset is one too high"),
    ([1, 0], "the offsets count from 1, and the second is that of the span's last character"),
];

pub struct Causes<'a> {
    text: &'a Text,
    /// For each of [`COUNTINGS`], the offset that it gives to each character and to the end.
    offsets: Vec<Vec<usize>>,
}

impl<'a> Causes<'a> {
    pub fn new(text: &'a Text) -> Self {
        let offsets = |&(width, _): &Counting| {
            let ends = text.as_str().chars().scan(0, |total, character| {
                *total += width(character);
                Some(*total)
            });
            [0].into_iter().chain(ends).collect()
        };
        Self { text, offsets: COUNTINGS.iter().map(offsets).collect() }
    }

    /// The simplest cause that explains every span, those that fit as they stand included.
    pub fn of_all(&self, claims: &[Claim]) -> Option<String> {
        let pairs = (0..SLIPS.len()).flat_map(|slip| (0..COUNTINGS.len()).map(move |counting| (counting, slip)));
        let mut pairs: Vec<_> =
            pairs.filter(|&(counting, slip)| counting == 0 || slip == 0 || claims.len() > 1).collect();
        pairs.sort_by_key(|&(counting, slip)| usize::from(counting > 0) + usize::from(slip > 0));
        let explains = |counting, slip| claims.iter().all(|&claim| self.fits(claim, counting, slip));
        match pairs.into_iter().find(|&(counting, slip)| explains(counting, SLIPS[slip].0)) {
            Some((0, 0)) => Some("the text and the spans compose their accents differently (NFC and NFD)".to_owned()),
            Some((counting, 0)) => Some(COUNTINGS[counting].1.to_owned()),
            Some((0, slip)) => Some(SLIPS[slip].1.to_owned()),
            Some((counting, slip)) => Some(format!("{}; also {}", COUNTINGS[counting].1, SLIPS[slip].1)),
            None => self.shifts(claims).find(|&shift| explains(0, [shift; 2])).map(|shift| {
                let (way, change) = if shift > 0 { ("high", "taken from") } else { ("low", "added at") };
                format!(
                    "every offset is {} too {way}, as when something is {change} the start of the text",
                    shift.abs()
                )
            }),
        }
    }

    pub fn of_one(&self, claim @ (fragments, claimed): Claim) -> String {
        let squeezed = |character: &char| !character.is_whitespace();
        if claimed.trim().is_empty() {
            "the line lacks the span's text, which follows a second tab".to_owned()
        } else if self.text.joined(fragments).filter(squeezed).eq(claimed.chars().filter(squeezed)) {
            "they differ in white space, as when tokenized text is written in place of the source text".to_owned()
        } else {
            self.of_all(&[claim]).unwrap_or_else(|| "the text may have been edited after it was annotated".to_owned())
        }
    }

    /// How far the longest span is from each place that has its text. One span alone shows nothing.
    fn shifts(&self, claims: &[Claim]) -> impl Iterator<Item = isize> {
        let unbroken = claims.iter().filter(|(fragments, _)| fragments.len() == 1 && claims.len() > 1);
        unbroken.max_by_key(|(_, claimed)| claimed.len()).into_iter().flat_map(|&(fragments, claimed)| {
            let places = self.text.as_str().match_indices(claimed).map(|(at, _)| self.text.characters(at..at).start);
            places.filter_map(|start| fragments[0].start.checked_signed_diff(start))
        })
    }

    fn fits(&self, (fragments, claimed): Claim, counting: usize, [start_slip, end_slip]: [isize; 2]) -> bool {
        let offsets = &self.offsets[counting];
        let character = |offset: usize, slip: isize| {
            let offset = offset.checked_add_signed(-slip)?;
            offsets.partition_point(|&start| start <= offset).checked_sub(1).filter(|&at| offsets[at] == offset)
        };
        let moved = |range: &Range<usize>| Some(character(range.start, start_slip)?..character(range.end, end_slip)?);
        let Some(moved) = fragments.iter().map(moved).collect::<Option<Vec<_>>>() else { return false };
        let mut found = self.text.joined(&moved).nfc();
        let has_claimed = !claimed.trim().is_empty() && claimed.trim_end().nfc().all(|one| found.next() == Some(one));
        // What counts for nothing may have come in at the end.
        has_claimed && found.all(|rest| COUNTINGS[counting].0(rest) == 0 && rest.is_whitespace())
    }
}
