//! A text addressed by character, and why a span might miss it.

use std::ops::Range;
use std::sync::OnceLock;

use super::Body;

/// A text whose characters can be found by number.
#[derive(Clone, Debug)]
pub struct Text {
    string: String,
    /// The byte offset of each character, and of the end.
    starts: Vec<usize>,
    /// For each of [`MISCOUNTS`], the offset it gives to each character. Made at the first mismatch.
    miscounted: OnceLock<Vec<Vec<usize>>>,
}

/// A way in which other tools count, with its explanation.
type Miscount = (fn(char) -> usize, &'static str);

const MISCOUNTS: [Miscount; 4] = [
    (|c| usize::from(c != '\r'), "the offsets leave out the CR of the text's CRLF line ends; save the text with LF"),
    (|c| 1 + usize::from(c == '\n'), "the offsets count CRLF line ends, but the text has LF; save the text with CRLF"),
    (char::len_utf16, "the offsets count UTF-16 units, in which an emoji or a rare kanji is two, not characters"),
    (char::len_utf8, "the offsets count UTF-8 bytes, not characters"),
];

impl Text {
    pub fn new(string: impl Into<String>) -> Self {
        let string = string.into();
        let starts = string.char_indices().map(|(at, _)| at).chain([string.len()]).collect();
        Self { string, starts, miscounted: OnceLock::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn n_characters(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bytes of a range of characters, cut to the text.
    pub fn bytes(&self, characters: Range<usize>) -> Range<usize> {
        let end = characters.end.min(self.n_characters());
        self.starts[characters.start.min(end)]..self.starts[end]
    }

    /// The characters of a range of bytes.
    pub fn characters(&self, bytes: Range<usize>) -> Range<usize> {
        let number = |byte| self.starts.partition_point(|&start| start < byte);
        number(bytes.start)..number(bytes.end)
    }

    pub fn slice(&self, characters: Range<usize>) -> &str {
        &self.string[self.bytes(characters)]
    }

    /// A span over these characters. Line breaks and tabs would corrupt its line, so they part it into fragments.
    pub fn span_body(&self, span: Range<usize>) -> Body {
        let span = self.characters(self.bytes(span));
        let mut fragments = Vec::new();
        let mut start = span.start;
        for piece in
            self.slice(span.clone()).split(['\n', '\r', '\t', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'])
        {
            let end = start + piece.chars().count();
            fragments.extend((end > start).then_some(start..end));
            start = end + 1;
        }
        if fragments.is_empty() {
            fragments.push(span.start..span.start);
        }
        Body::Span { text: self.joined(&fragments).collect(), fragments }
    }

    /// Lazy, because a short line of wrong offsets can span the whole text many times.
    fn joined(&self, fragments: &[Range<usize>]) -> impl Iterator<Item = char> {
        fragments.iter().flat_map(|fragment| [" ", self.slice(fragment.clone())]).skip(1).flat_map(str::chars)
    }

    fn holds(&self, fragments: &[Range<usize>], expected: &str) -> bool {
        let mut found = self.joined(fragments);
        // Editors add and strip white space at the end of a line.
        fragments.iter().all(|fragment| fragment.start <= fragment.end && fragment.end <= self.n_characters())
            && expected.trim_end().chars().all(|character| found.next() == Some(character))
            && found.all(char::is_whitespace)
    }

    /// Checks that a span has the text it claims, and if not says why.
    pub(super) fn check(&self, body: &Body) -> Result<(), String> {
        let Body::Span { fragments, text: claimed } = body else { return Ok(()) };
        if self.holds(fragments, claimed) {
            return Ok(());
        }
        let found: String = self.joined(fragments).take(200).collect();
        let fault = match fragments.iter().find(|range| range.start > range.end || range.end > self.n_characters()) {
            Some(Range { start, end }) => {
                format!("{start} {end} is no range of the text's {} characters", self.n_characters())
            }
            None => format!("the text there is {found:?}"),
        };
        Err(format!("the span says {claimed:?}, but {fault}: {}", self.cause(fragments, claimed, &found)))
    }

    fn cause(&self, fragments: &[Range<usize>], claimed: &str, found: &str) -> String {
        let holds_after = |convert: &dyn Fn(usize) -> Option<usize>| {
            let moved =
                fragments.iter().map(|range| Some(convert(range.start)?..convert(range.end.checked_sub(1)?)? + 1));
            moved.collect::<Option<Vec<_>>>().is_some_and(|moved| self.holds(&moved, claimed))
        };
        let tables =
            self.miscounted.get_or_init(|| MISCOUNTS.iter().map(|(width, _)| self.counted_by(*width)).collect());
        for (offsets, (_, cause)) in tables.iter().zip(MISCOUNTS) {
            if holds_after(&|offset| offsets.partition_point(|&start| start <= offset).checked_sub(1)) {
                return cause.to_owned();
            }
        }
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        if claimed.trim().is_empty() {
            "the line lacks the span's text, which follows a second tab".to_owned()
        } else if squeezed(claimed) == squeezed(found) {
            "they differ in white space, as when tokenized text is written in place of the source text".to_owned()
        } else if holds_after(&|offset| offset.checked_sub(1)) {
            "the offsets are one too high, as when they count from 1 or count a byte order mark".to_owned()
        } else {
            "the text may have been edited after it was annotated".to_owned()
        }
    }

    fn counted_by(&self, width: fn(char) -> usize) -> Vec<usize> {
        let ends = self.string.chars().scan(0, |total, character| {
            *total += width(character);
            Some(*total)
        });
        [0].into_iter().chain(ends).collect()
    }
}
