//! What a file's name says about it.

/// Whether a name ends in one of the extensions, in any letter case.
pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// The name of what a `.gz` file holds.
pub fn without_gz(name: &str) -> &str {
    if has_extension(name, &["gz"]) { &name[..name.len() - ".gz".len()] } else { name }
}

/// Whether a file or a folder of this name is the system's or an editor's.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | "..")) || name.ends_with('~') || name == "__MACOSX"
}

/// Whether a file is about its corpus and no part of it.
pub(super) fn is_paperwork(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = name.split('.').next().unwrap_or(name);
    stem.eq_ignore_ascii_case("readme")
        || matches!(stem, "LICENSE" | "LICENCE" | "COPYING")
        || has_extension(name, &["conf"])
}

/// Tells a folder's plain texts from its other files.
pub fn holds_prose(name: &str, head: &str) -> bool {
    const MARKED_UP: [&str; 19] = [
        "ann", "bib", "conll", "conllu", "csv", "gcg", "htm", "html", "json", "jsonl", "md", "mrg", "pdf", "ptb",
        "rtf", "svg", "tex", "toml", "xml",
    ];
    has_extension(name, &["txt"]) || !(has_extension(name, &MARKED_UP) || head.contains('\0'))
}
