//! What a file's name says about it.

use unicode_normalization::UnicodeNormalization;

use super::Kind;

/// Whether a name ends in one of the extensions, in any letter case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// The name of what a `.gz` file holds.
pub fn without_gz(name: &str) -> &str {
    if has_extension(name, &["gz"]) { &name[..name.len() - ".gz".len()] } else { name }
}

/// A document's name: its file's, without the folder and the extensions that corpora pile up, as in
/// `P14-1024.edu.txt.dep`. Other dots are part of the name, as in `ch.1`.
pub fn stem(path: &str) -> &str {
    const OTHERS: [&str; 11] = ["gz", "txt", "raw", "out", "dep", "edu", "edus", "tok", "tsv", "pipe", "pdtb"];
    let mut name = file_name(path).trim_matches(['<', '>']);
    while has_extension(name, &OTHERS) || !matches!(Kind::of(name, ""), Kind::Text | Kind::Other) {
        name = name.rsplit_once('.').unwrap_or_default().0;
    }
    name
}

/// What names are paired by. macOS may store the `é` of a file's name as two characters.
pub fn name_key(name: &str) -> String {
    name.nfc().collect()
}

/// Whether a file or a folder of this name is the system's.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | "..")) || name == "__MACOSX"
}

/// Whether a file is an editor's or a tool's older copy of another.
pub fn is_backup(path: &str) -> bool {
    let name = file_name(path);
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    is_autosave || name.ends_with('~') || has_extension(name, &["bak", "old", "orig", "rej", "swp", "tmp"])
}

/// Whether a file's name says that it is about its corpus and no part of it.
pub(super) fn is_paperwork(path: &str) -> bool {
    let name = file_name(path);
    let first_part = name.split('.').next().unwrap_or(name);
    first_part.eq_ignore_ascii_case("readme")
        || matches!(first_part, "LICENSE" | "LICENCE" | "COPYING")
        || has_extension(name, &["conf"])
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
