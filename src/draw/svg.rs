//! What all SVG drawings share: escaping, the width of text, and a document that reads well on any page.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

/// The size of ordinary text, in pixels.
pub const FONT_SIZE: f64 = 14.0;
/// The size of text of the class `small`.
pub const SMALL_FONT_SIZE: f64 = 11.0;

/// The drawing brings its own background, since a page's colours are unknown inside an `<img>`. Every selector is
/// scoped, since inline SVG shares its styles with the page.
const STYLE: &str = "\
.treeform .page{fill:#fff}\
.treeform text{fill:#1f2328}\
.treeform .line{fill:none;stroke:#6e7781;stroke-width:1.2}\
.treeform .small{font-size:11px}\
.treeform .bold{font-weight:600}\
.treeform .dashed{stroke-dasharray:4 3}\
.treeform .fill{fill:#6e7781}\
.treeform text.muted{fill:#6e7781}\
.treeform text.accent,.treeform .fill.accent{fill:#0969da}.treeform .line.accent{stroke:#0969da}\
.treeform text.alert,.treeform .fill.alert{fill:#cf222e}.treeform .line.alert{stroke:#cf222e}\
@media(prefers-color-scheme:dark){\
.treeform .page{fill:#0d1117}\
.treeform text{fill:#e6edf3}\
.treeform .line{stroke:#9198a1}\
.treeform .fill,.treeform text.muted{fill:#9198a1}\
.treeform text.accent,.treeform .fill.accent{fill:#58a6ff}.treeform .line.accent{stroke:#58a6ff}\
.treeform text.alert,.treeform .fill.alert{fill:#ff7b72}.treeform .line.alert{stroke:#ff7b72}}";

/// Makes any text safe between tags and in quoted attributes, in XML and HTML.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// The width of text in pixels, estimated generously because the reader's font is unknown.
pub fn text_width(text: &str, font_size: f64) -> f64 {
    let ems = |character: char| match character {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' | ' ' => 0.33,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.95,
        _ if character.width() == Some(2) => 1.0,
        _ if character.width() == Some(0) => 0.0,
        _ if character.is_uppercase() => 0.74,
        _ => 0.62,
    };
    text.chars().map(ems).sum::<f64>() * font_size
}

/// A drawing in the making.
///
/// Text takes the classes `small`, `bold` and `muted`; a path takes `line` (perhaps `dashed`), `fill`, or `page` to
/// hide what is behind it. Both take the colours `accent` and `alert`.
#[derive(Debug, Default)]
pub struct Svg(String);

impl Svg {
    /// Text centred on `x`, with its baseline at `y`.
    pub fn text(&mut self, x: f64, y: f64, class: &str, text: &str) {
        self.anchored_text(x, y, "middle", class, text);
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn anchored_text(&mut self, x: f64, y: f64, anchor: &str, class: &str, text: &str) {
        let text = escape(text);
        self.raw(format_args!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" class="{class}">{text}</text>"#));
    }

    pub fn path(&mut self, class: &str, data: impl std::fmt::Display) {
        self.raw(format_args!(r#"<path class="{class}" d="{data}"/>"#));
    }

    /// An arrowhead with its tip at the point. It points down if `direction` is 1, and up if it is -1.
    pub fn arrowhead(&mut self, x: f64, y: f64, direction: f64, colour: &str) {
        self.path(&format!("fill {colour}"), format_args!("M{x:.1} {y:.1}l-3.5 {:.1}h7z", -7.0 * direction));
    }

    /// An arrow that leaves a point for the height `lane`, runs along it, and turns back to another point. Between
    /// points in one column it is only the way back.
    pub fn arc(&mut self, (from_x, from_y): (f64, f64), lane: f64, (to_x, to_y): (f64, f64), class: &str) {
        let (back, radius) = ((to_y - lane).signum(), (to_x - from_x).clamp(-12.0, 12.0) / 2.0);
        let (corner, end) = (lane + back * radius.abs(), to_y - 6.0 * back);
        let (start, stop) = (from_x + radius, to_x - radius);
        let out = if from_x == to_x { corner } else { from_y };
        self.path(
            &format!("line {class}"),
            format_args!(
                "M{from_x:.1} {out:.1}V{corner:.1}Q{from_x:.1} {lane:.1} {start:.1} {lane:.1}H{stop:.1}\
                 Q{to_x:.1} {lane:.1} {to_x:.1} {corner:.1}V{end:.1}"
            ),
        );
        self.arrowhead(to_x, to_y, back, class);
    }

    /// An element as it stands. Users' text in it must have gone through [`escape`].
    pub fn raw(&mut self, element: impl std::fmt::Display) {
        let _ = writeln!(self.0, "{element}");
    }

    /// The whole document. Screen readers read out the title.
    pub fn finish(self, width: f64, height: f64, title: &str) -> String {
        let (width, height, title, body) = (width.ceil(), height.ceil(), escape(title), self.0);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"treeform\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-size=\"{FONT_SIZE}\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
             <rect class=\"page\" width=\"{width}\" height=\"{height}\" rx=\"4\"/>\n{body}</svg>\n"
        )
    }
}

/// A drawing with its size.
#[derive(Debug, Default)]
pub struct Picture {
    pub svg: Svg,
    pub width: f64,
    pub height: f64,
    pub title: String,
}

impl Picture {
    /// One under another.
    pub fn stack(pictures: impl IntoIterator<Item = Self>) -> Self {
        let mut stack = Self::default();
        for Self { svg, width, height, title } in pictures {
            stack.svg.raw(format_args!("<g transform=\"translate(0 {})\">\n{}</g>", stack.height, svg.0));
            stack.title.extend([if stack.title.is_empty() { "" } else { " " }, &title]);
            (stack.width, stack.height) = (stack.width.max(width), stack.height + height);
        }
        stack
    }

    /// The whole document.
    pub fn finish(self) -> String {
        self.svg.finish(self.width, self.height, &self.title)
    }
}
