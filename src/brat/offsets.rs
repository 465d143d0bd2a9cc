//! A text addressed by character.

use std::ops::Range;

use super::Body;

/// A text whose characters can be found by number.
#[derive(Clone, Debug)]
pub struct Text {
    string: String,
    /// The byte offset of each character, and of the end.
    starts: Vec<u32>,
}

impl Text {
    pub fn new(string: impl Into<String>) -> Self {
        let string = string.into();
        let mut starts = Vec::with_capacity(string.chars().count() + 1);
        let offsets = string.char_indices().map(|(at, _)| at).chain([string.len()]);
        starts.extend(offsets.map(|at| u32::try_from(at).expect("a text is under 4 GiB")));
        Self { string, starts }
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
        self.starts[characters.start.min(end)] as usize..self.starts[end] as usize
    }

    /// The characters of a range of bytes.
    pub fn characters(&self, bytes: Range<usize>) -> Range<usize> {
        let number = |byte| self.starts.partition_point(|&start| (start as usize) < byte);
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
    pub(super) fn joined(&self, fragments: &[Range<usize>]) -> impl Iterator<Item = char> {
        fragments.iter().flat_map(|fragment| [" ", self.slice(fragment.clone())]).skip(1).flat_map(str::chars)
    }

    fn holds(&self, fragments: &[Range<usize>], expected: &str) -> bool {
        let mut found = self.joined(fragments);
        // Editors add and strip white space at the end of a line.
        fragments.iter().all(|fragment| fragment.start <= fragment.end && fragment.end <= self.n_characters())
            && expected.trim_end().chars().all(|character| found.next() == Some(character))
            && found.all(char::is_whitespace)
    }

    /// Checks that a span has the text it claims, and if not says what it has.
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
        Err(format!("the span says {claimed:?}, but {fault}"))
    }
}
