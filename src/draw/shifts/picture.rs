//! The bar charts of a study of tense shifts, one under another, in SVG.

use super::{scale, shown};
use crate::draw::svg::{FONT_SIZE, Picture, SMALL_FONT_SIZE, Svg, text_width};
use crate::tense::Table;

const MARGIN: f64 = 14.0;
const BARS_WIDTH: f64 = 320.0;
const ROW_HEIGHT: f64 = 20.0;
const TOP: f64 = 58.0;
const FIGURES_WIDTH: f64 = 150.0;

pub fn picture(tables: &[&Table]) -> Picture {
    let names = tables.iter().flat_map(|table| shown(table)).map(|row| text_width(&row.name, SMALL_FONT_SIZE));
    let left = MARGIN + names.fold(0.0, f64::max) + 8.0;
    Picture::stack(tables.iter().map(|table| chart(table, left)))
}

fn chart(table: &Table, left: f64) -> Picture {
    let (mut svg, scale) = (Svg::default(), scale(table));
    let (x, bottom) = (|rate: f64| left + rate / scale * BARS_WIDTH, TOP + ROW_HEIGHT * shown(table).len() as f64);
    let mut legend = "Whiskers are Wilson's 95% intervals.".to_owned();
    if shown(table).iter().any(|row| row.versus.is_some()) {
        legend += &format!(" A red mark is the share in {}; * marks p < 0.05 after Holm's correction.", table.versus);
    }
    svg.anchored_text(MARGIN, 28.0, "start", "bold", &table.title);
    svg.anchored_text(MARGIN, 45.0, "start", "small muted", &legend);
    for rate in (0..=5).map(|tick| scale * f64::from(tick) / 5.0) {
        svg.raw(format_args!(r#"<path class="line" opacity=".25" d="M{:.1} {TOP}V{bottom}"/>"#, x(rate)));
        svg.text(x(rate), bottom + 14.0, "small muted", &format!("{rate}%"));
    }
    for (index, row) in shown(table).iter().enumerate() {
        let (y, share) = (TOP + ROW_HEIGHT * (index as f64 + 0.5), row.share);
        svg.anchored_text(left - 8.0, y + 4.0, "end", "small", &row.name);
        if share.of == 0 {
            continue;
        }
        let [end, low, high] = [share.rate, share.interval.low, share.interval.high].map(x);
        svg.raw(format_args!(
            r#"<path class="fill accent" opacity=".45" d="M{left:.1} {}H{end:.1}v14H{left:.1}z"/>"#,
            y - 7.0
        ));
        svg.path("line", format_args!("M{low:.1} {}v8m0 -4H{high:.1}m0 -4v8", y - 4.0));
        row.versus.inspect(|versus| svg.path("line alert", format_args!("M{:.1} {}v18", x(versus.rate), y - 9.0)));
        let mark = if row.test.is_some_and(|test| test.is_significant()) { " *" } else { "" };
        let figures = format!("{:.1}% ({} of {}){mark}", share.rate, share.count, share.of);
        svg.anchored_text(left + BARS_WIDTH + 12.0, y + 4.0, "start", "small", &figures);
    }
    let widths =
        [left + BARS_WIDTH + FIGURES_WIDTH, text_width(&table.title, FONT_SIZE), text_width(&legend, SMALL_FONT_SIZE)];
    let width = widths.into_iter().fold(0.0, f64::max) + 2.0 * MARGIN;
    Picture { svg, width, height: bottom + 14.0 + MARGIN, title: table.title.clone() }
}
