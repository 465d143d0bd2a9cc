//! A run of whole items from one file, decoded.

use std::fmt::Display;
use std::ops::Range;

use encoding_rs::UTF_8;

use super::foreign::JAPANESE_SHIFT;
use super::source::Form;
use super::stream::RawChunk;
use super::{Error, Kind, Location, Style};

pub(super) const MARK: &str = "\u{feff}";

/// A run of whole items from one file, or all of it.
#[derive(Clone, Debug)]
pub struct Chunk {
    start: Location,
    text: String,
    /// Where bytes that are not text stood.
    undecodable: Vec<usize>,
    form: Form,
    is_lead_in: bool,
}

impl Chunk {
    /// Text that is already in memory, under the name that messages will use.
    pub fn new(name: &str, text: &str) -> Self {
        let bytes = text.strip_prefix(MARK).unwrap_or(text).into();
        let form =
            Form { encoding: UTF_8, has_mark: text.starts_with(MARK), kind: Kind::Unclear, style: Style::default() };
        Self::decode(RawChunk { start: Location::in_text(name, "", 0), bytes, form, is_lead_in: false }, true)
    }

    pub(super) fn decode(RawChunk { start, mut bytes, form, is_lead_in }: RawChunk, keeps_marks: bool) -> Self {
        // One pass clears most texts of NULs, shifts and marks.
        let is_suspect = memchr::memchr3(0, JAPANESE_SHIFT[0], MARK.as_bytes()[0], &bytes).is_some();
        if is_suspect && !keeps_marks && memchr::memmem::find(&bytes, MARK.as_bytes()).is_some() {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n');
            bytes = lines.flat_map(|line| line.strip_prefix(MARK.as_bytes()).unwrap_or(line)).copied().collect();
        }
        let mut undecodable = Vec::new();
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let mut text = String::new();
            for piece in error.as_bytes().utf8_chunks() {
                text.push_str(piece.valid());
                if !piece.invalid().is_empty() {
                    undecodable.push(text.len());
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
            text
        });
        if is_suspect {
            undecodable.extend(memchr::memchr_iter(0, text.as_bytes()));
            // ISO-2022-JP is all ASCII bytes, so it passes for UTF-8.
            undecodable.extend(memchr::memmem::find_iter(text.as_bytes(), JAPANESE_SHIFT));
        }
        // The older encodings have no way to write U+FFFD, so it is the decoder's.
        if form.encoding.output_encoding() != UTF_8 {
            undecodable.extend(text.match_indices(char::REPLACEMENT_CHARACTER).map(|(at, _)| at));
        }
        undecodable.sort_unstable();
        Self { start, text, undecodable, form, is_lead_in }
    }

    /// The file's name; for a member of an archive, `archive.zip/member`.
    pub fn name(&self) -> &str {
        &self.start.file
    }

    /// The kind of its file. That of a text in memory is unclear.
    pub fn kind(&self) -> Kind {
        self.form.kind
    }

    /// Whether its file starts with UTF-8's byte order mark, which is no part of the text.
    pub fn has_mark(&self) -> bool {
        self.form.has_mark
    }

    /// Refuses a file that is clearly of none of these kinds.
    pub fn expect(&self, kinds: &[Kind]) -> Result<(), Error> {
        let refusal = self.kind().refusal(kinds).filter(|_| !self.text.trim().is_empty());
        refusal.map_or(Ok(()), |refusal| Err(Location::file(self.name()).error(refusal)))
    }

    pub fn start(&self) -> &Location {
        &self.start
    }

    /// Whether this is the first chunk of its file.
    pub fn starts_file(&self) -> bool {
        self.start.starts_file()
    }

    /// Whether it precedes the shard, and is only to be counted. See [`Corpus::with_lead_in`](super::Corpus::with_lead_in).
    pub fn is_lead_in(&self) -> bool {
        self.is_lead_in
    }

    /// The text, if all of it could be decoded. Line ends are as the file has them, unless they are
    /// all lone CRs, which become LFs.
    pub fn text(&self) -> Result<&str, Error> {
        self.slice(0..self.text.len())
    }

    /// The text with U+FFFD for bytes that could not be decoded. A reader finds its items here and takes each through
    /// [`slice`](Self::slice), so that one bad byte costs one item.
    pub fn lossy_text(&self) -> &str {
        &self.text
    }

    /// A part of the text, if that part could be decoded.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<&str, Error> {
        let first_fault = self.undecodable.get(self.undecodable.partition_point(|&at| at < range.start));
        match first_fault {
            Some(&at) if at < range.end => Err(self.undecodable_at(at)),
            _ => Ok(&self.text[range]),
        }
    }

    #[cold]
    fn undecodable_at(&self, offset: usize) -> Error {
        let [latin, japanese, wide] =
            ["latin1", "shift_jis", "utf-16le"].map(|name| self.form.style.setting("encoding", name));
        let message = match (self.text.as_bytes()[offset], self.form.encoding.name()) {
            (0, _) => format!("a NUL is not text; if the file is UTF-16, add {wide}"),
            (0x1b, _) => {
                format!("this is ISO-2022-JP text; add {}", self.form.style.setting("encoding", "iso-2022-jp"))
            }
            (_, name) => format!("this is not {name} text; name the file's encoding, as in {latin} or {japanese}"),
        };
        self.error_at(offset, message)
    }

    /// The place of a byte offset. It takes time in proportion to the offset.
    pub fn locate(&self, offset: usize) -> Location {
        self.start.after(&self.text[..self.text.floor_char_boundary(offset)])
    }

    pub fn error_at(&self, offset: usize, message: impl Display) -> Error {
        self.locate(offset).error(message)
    }
}

/// Finds the last place in a buffer where an item ends, so that a file can be cut into chunks there.
pub type Cut = fn(&[u8]) -> Option<usize>;

/// Cuts after a line.
pub fn after_line(bytes: &[u8]) -> Option<usize> {
    memchr::memrchr(b'\n', bytes).map(|at| at + 1)
}

/// Cuts after a line that holds nothing but white space.
pub fn after_blank_line(bytes: &[u8]) -> Option<usize> {
    let mut breaks = memchr::memrchr_iter(b'\n', bytes);
    let mut end = breaks.next()?;
    for start in breaks {
        if bytes[start..end].trim_ascii().is_empty() {
            return Some(end + 1);
        }
        end = start;
    }
    None
}

/// Never cuts: each file is one chunk.
pub fn whole_file(_: &[u8]) -> Option<usize> {
    None
}
