//! What all LaTeX drawings share.

use unicode_width::UnicodeWidthChar;

/// Makes any text print as it stands.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            // Brackets delimit forest's nodes, and the others would form ligatures.
            '[' | ']' => escaped.extend(['{', character, '}']),
            '-' | '<' | '>' | ',' if text[at + 1..].starts_with(character) => escaped.extend([character, '{', '}']),
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A document with a page for each `forest`, `dependency` or `tikzpicture` environment in the body.
pub fn document(body: &str) -> String {
    let mut preamble = String::from("\\usepackage[T1]{fontenc}\n");
    if body.chars().any(|character| character.width() == Some(2)) {
        preamble = "\\usepackage{luatexja} % compile with lualatex\n".into();
    }
    for (environment, package) in [("forest", "forest"), ("dependency", "tikz-dependency"), ("tikzpicture", "tikz")] {
        if body.contains(&format!("\\begin{{{environment}}}")) {
            preamble += &format!("\\usepackage{{{package}}}\n\\standaloneenv{{{environment}}}\n");
        }
    }
    format!("\\documentclass[border=6pt]{{standalone}}\n{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
}
