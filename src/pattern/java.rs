//! Regular expressions in Java's dialect, which Tregex and Tsurgeon use.

use fancy_regex::{Regex, RegexBuilder};
use unicode_blocks::{UnicodeBlock, find_unicode_block};

const LINE_ENDS: &str = r"\n-\r\x{85}\x{2028}\x{2029}";
/// An extended grapheme cluster (Unicode Standard Annex 29).
const GRAPHEME: &str = concat!(
    r"(?>\r\n|\p{gcb=Control}|[\r\n]|\p{gcb=Prepend}*(?:",
    r"\p{gcb=L}*(?:\p{gcb=V}+|\p{gcb=LV}\p{gcb=V}*|\p{gcb=LVT})\p{gcb=T}*|\p{gcb=L}+|\p{gcb=T}+|\p{gcb=RI}{2}",
    r"|\p{Extended_Pictographic}(?:\p{gcb=Extend}*\x{200D}\p{Extended_Pictographic})*|[^\p{gcb=Control}\r\n]",
    r")[\p{gcb=Extend}\x{200D}\p{gcb=SpacingMark}]*)",
);

/// Compiles a regular expression that is written for `java.util.regex`.
pub fn java_regex(source: &str) -> Result<Regex, String> {
    // Labels are too short for an automaton that is built ahead to pay.
    RegexBuilder::new(&translate(source)).delegate_dfa_size_limit(0).build().map_err(|error| {
        let cause = match error {
            fancy_regex::Error::ParseError(_, cause) => cause.to_string(),
            other => other.to_string(),
        };
        format!("`{source}` is not a valid regular expression: {}", cause.to_lowercase())
    })
}

/// Respells what the two dialects read differently.
pub fn translate(source: &str) -> String {
    // Java's classes are ASCII unless `(?U)` is given, which in Rust would swap greed.
    let (is_unicode, mut rest) = source.strip_prefix("(?U)").map_or((false, source), |rest| (true, rest));
    let mut out = String::new();
    let mut class_depth = 0;
    while let Some(next) = take_char(&mut rest) {
        match next {
            '\\' => translate_escape(&mut rest, is_unicode, &mut out),
            '[' => {
                class_depth += 1;
                // A bracket that comes first is a member, and so is a colon.
                let n_leading =
                    ["^]", "]", "^", ""].iter().find(|lead| rest.starts_with(**lead)).map_or(0, |lead| lead.len());
                out.push('[');
                out.push_str(&rest[..n_leading].replace(']', r"\]"));
                rest = &rest[n_leading..];
            }
            ']' if class_depth > 0 => {
                class_depth -= 1;
                out.push(']');
            }
            '~' | ':' if class_depth > 0 => push_literal(next, &mut out),
            '-' if class_depth > 0 && out.ends_with('-') => push_literal(next, &mut out),
            _ => out.push(next),
        }
    }
    out
}

fn translate_escape(rest: &mut &str, is_unicode: bool, out: &mut String) {
    let Some(letter) = take_char(rest) else { return out.push('\\') };
    let mut push_class = |members: &str| {
        out.extend([if letter.is_ascii_uppercase() { "[^" } else { "[" }, members, "]"]);
    };
    match letter {
        'd' | 'D' if !is_unicode => push_class("0-9"),
        'w' | 'W' if !is_unicode => push_class("0-9A-Za-z_"),
        's' | 'S' if !is_unicode => push_class(r"\t-\r\x20"),
        'h' | 'H' => push_class(r"\t\p{Zs}"),
        'v' | 'V' => push_class(LINE_ENDS),
        'R' => out.extend([r"(?:\r\n|[", LINE_ENDS, "])"]),
        'X' => out.push_str(GRAPHEME),
        'p' | 'P' if rest.starts_with('{') && rest.contains('}') => {
            let (name, after) = rest[1..].split_once('}').unwrap_or_default();
            push_class(&property(name, is_unicode));
            *rest = after;
        }
        'Q' => {
            let (quoted, after) = rest.split_once(r"\E").unwrap_or((rest, ""));
            quoted.chars().for_each(|literal| push_literal(literal, out));
            *rest = after;
        }
        '0' => {
            let most = if rest.starts_with(['0', '1', '2', '3']) { 3 } else { 2 };
            let (digits, after) =
                rest.split_at(rest.bytes().take(most).take_while(|byte| matches!(byte, b'0'..=b'7')).count());
            push_literal(u8::from_str_radix(digits, 8).unwrap_or(0).into(), out);
            *rest = after;
        }
        // Labels hold no line breaks.
        'Z' => out.push_str(r"\z"),
        _ if letter.is_ascii_alphanumeric() => out.extend(['\\', letter]),
        _ => push_literal(letter, out),
    }
}

/// The members of `\p{name}`.
fn property(name: &str, is_unicode: bool) -> String {
    const POSIX: [&str; 13] = [
        "Lower", "Upper", "ASCII", "Alpha", "Digit", "Alnum", "Punct", "Graph", "Print", "Blank", "Cntrl", "XDigit",
        "Space",
    ];
    match name {
        _ if POSIX.contains(&name) && !is_unicode => format!("[:{}:]", name.to_lowercase()),
        _ if let Some(block) = block(name) => format!(r"\x{{{:X}}}-\x{{{:X}}}", block.start(), block.end()),
        "javaLetterOrDigit" => r"\p{L}\p{Nd}".into(),
        "javaSpaceChar" => r"\p{Z}".into(),
        "javaISOControl" => r"\p{Cc}".into(),
        "javaTitleCase" => r"\p{Lt}".into(),
        _ => format!(r"\p{{{}}}", name.strip_prefix("java").unwrap_or(name)),
    }
}

/// The block that `InBasicLatin` or `block=Basic_Latin` names.
fn block(property: &str) -> Option<UnicodeBlock> {
    /// Java keeps the names that these had first.
    const RENAMED: [(&str, &str); 3] = [
        ("greek", "greekandcoptic"),
        ("cyrillicsupplementary", "cyrillicsupplement"),
        ("combiningmarksforsymbols", "combiningdiacriticalmarksforsymbols"),
    ];
    let key = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let name = key(["In", "block=", "blk="].iter().find_map(|prefix| property.strip_prefix(prefix))?);
    let name = RENAMED.iter().find(|(old, _)| *old == name).map_or(&name[..], |(_, new)| new);
    // Every block starts at a multiple of 16.
    let starts = ('\0'..=char::MAX).step_by(16);
    starts
        .filter_map(|start| find_unicode_block(start).filter(|block| block.start() == start as u32))
        .find(|block| key(block.name()) == name)
}

fn push_literal(literal: char, out: &mut String) {
    out.push_str(&regex_syntax::escape(literal.encode_utf8(&mut [0; 4])).replace(':', r"\x3A"));
}

fn take_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}
