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
            '!' | '?' if text[at + 1..].starts_with('`') => escaped.extend([character, '{', '}']),
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Whether pdfLaTeX's T1 fonts have the character.
fn is_western(character: char) -> bool {
    (character < 'ſ' && !"ĦħĸĿŀŉŦŧ".contains(character)) || "–—‘’‚“”„†‡•…‰‹›€™".contains(character)
}

/// The lines that load fonts for all of a text.
fn fonts(text: &str) -> String {
    let (wide, narrow): (Vec<char>, Vec<char>) =
        text.chars().filter(|&character| !is_western(character)).partition(|character| character.width() == Some(2));
    if wide.is_empty() && narrow.is_empty() {
        return "\\usepackage[T1]{fontenc}\n".into();
    }
    let mut lines =
        String::from("% Compile with lualatex.\n\\tracinglostchars=3 % A character that the font lacks is an error.\n");
    if !narrow.is_empty() {
        lines += "\\usepackage{fontspec}\n\\setmainfont{CMU Serif} % Latin, Greek, Cyrillic and IPA\n";
    }
    if !wide.is_empty() {
        // Its second range is Greek and Cyrillic, which Japanese fonts have only in part.
        lines += "\\usepackage{luatexja}\n\\ltjsetparameter{jacharrange={-2}}\n";
    }
    lines
}

/// A document with a page for each `forest`, `dependency` or `tikzpicture` environment in the body.
pub fn document(body: &str) -> String {
    let mut preamble = fonts(body);
    for (environment, package) in [("forest", "forest"), ("dependency", "tikz-dependency"), ("tikzpicture", "tikz")] {
        if body.contains(&format!("\\begin{{{environment}}}")) {
            preamble += &format!("\\usepackage{{{package}}}\n\\standaloneenv{{{environment}}}\n");
        }
    }
    format!("\\documentclass[border=6pt]{{standalone}}\n{preamble}\\begin{{document}}\n{body}\\end{{document}}\n")
}
