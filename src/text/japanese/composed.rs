//! A text with its kana composed and of full width, and the way back to its own offsets.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What rules and the dictionary are matched against.
pub struct Composed<'a> {
    pub text: Cow<'a, str>,
    original: &'a str,
    /// Where each changed stretch ends, here and in the original.
    ends: Vec<(usize, usize)>,
}

fn is_half_width(character: char) -> bool {
    matches!(character, '｡'..='ﾟ')
}

fn is_mark(character: char) -> bool {
    is_combining_mark(character) || matches!(character, 'ﾞ' | 'ﾟ')
}

impl<'a> Composed<'a> {
    /// Full-width digits and punctuation stay, since the dictionary has them so.
    pub fn new(original: &'a str) -> Self {
        if !original.contains(|character| is_mark(character) || is_half_width(character)) {
            return Self { text: original.into(), original, ends: Vec::new() };
        }
        let (mut text, mut ends, mut start) = (String::new(), Vec::new(), 0);
        let cuts = original.char_indices().skip(1).filter(|&(_, character)| !is_mark(character));
        for end in cuts.map(|(at, _)| at).chain([original.len()]) {
            let (cluster, length) = (&original[std::mem::replace(&mut start, end)..end], text.len());
            text.extend(if cluster.contains(is_half_width) { cluster.nfkc() } else { cluster.nfc() });
            ends.extend((text[length..] != *cluster).then_some((text.len(), end)));
        }
        Self { text: text.into(), original, ends }
    }

    /// Where some bytes of the composed text stand in the original.
    pub fn original(&self, bytes: Range<usize>) -> Range<usize> {
        let offset = |at: usize| {
            let last = self.ends[..self.ends.partition_point(|&(end, _)| end <= at)].last();
            self.original.ceil_char_boundary(last.map_or(at, |&(end, original_end)| original_end + at - end))
        };
        offset(bytes.start)..offset(bytes.end)
    }
}
