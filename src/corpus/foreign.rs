//! Naming what a file is when it is not text, so that it gets one clear refusal.

use encoding_rs::{Encoding, ISO_2022_JP, UTF_16BE, UTF_16LE};

use super::Style;

/// How ISO-2022-JP turns to its two-byte characters.
pub(super) const JAPANESE_SHIFT: &[u8] = b"\x1b$";

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "save it as plain text";

/// Where a mark stands, the mark, what it shows the file to be, and what to do.
const SIGNATURES: [(usize, &[u8], &str, &str); 12] = [
    (0, b"\x1f\x8b", "gzip data", "unpack it, or give it as a file whose name ends in `.gz`"),
    (
        0,
        b"PK\x03\x04",
        "a zip archive or an office document",
        "give an archive as a `.zip` file, and text as plain text",
    ),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (4, b"1AY&SY", "bzip2 data", UNPACK),
    (0, b"\xfd7zXZ\0", "xz data", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "zstd data", UNPACK),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (0, b"%PDF-", "a PDF file", EXPORT),
    (0, b"{\\rtf", "an RTF file", EXPORT),
    (0, b"\xd0\xcf\x11\xe0", "an office document", EXPORT),
    (0, b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
];

/// Why a file that starts with these bytes cannot be read in an encoding.
pub(super) fn refusal(head: &[u8], encoding: &'static Encoding, style: Style) -> Option<String> {
    let is_marked = |at, mark| head.get(at..).is_some_and(|rest: &[u8]| rest.starts_with(mark));
    if let Some((.., kind, advice)) = SIGNATURES.iter().find(|&&(at, mark, ..)| is_marked(at, mark)) {
        return Some(format!("this is {kind}; {advice}"));
    } else if [UTF_16LE, UTF_16BE].contains(&encoding) {
        return None;
    } else if encoding != ISO_2022_JP && head.is_ascii() && memchr::memmem::find(head, JAPANESE_SHIFT).is_some() {
        return Some(format!("this is ISO-2022-JP text; add {}", style.setting("encoding", "iso-2022-jp")));
    }
    let n_zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let is_high_half = |half: usize| n_zeros(half) > 1 + head.len() / 8 && n_zeros(half) > 8 * n_zeros(1 - half);
    let n_controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26)).count();
    match [(1, "utf-16le"), (0, "utf-16be")].into_iter().find(|&(half, _)| is_high_half(half)) {
        Some((_, name)) => {
            Some(format!("this looks like UTF-16 with no byte order mark; add {}", style.setting("encoding", name)))
        }
        None if n_controls > 4 + head.len() / 32 => {
            Some(format!("this is a binary file, or UTF-16 text that needs {}", style.setting("encoding", "utf-16le")))
        }
        None => None,
    }
}
