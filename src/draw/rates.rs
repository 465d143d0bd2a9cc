//! Rates of gaps as a bar chart with intervals.

use super::svg::{FONT_SIZE, SMALL_FONT_SIZE, Svg, text_width};
use crate::gaps::{Rate, Summary};

const MAX_BARS: usize = 200;
const ROW_HEIGHT: f64 = 22.0;
const BAR_WIDTH: f64 = 360.0;
const MARGIN: f64 = 16.0;
const TITLE: &str = "Gaps per 1,000 sentences, with 95% intervals";

/// A bar for each of the summary's first rows, in its order.
pub fn chart(summary: &Summary) -> String {
    let rates = &summary.rows[..summary.rows.len().min(MAX_BARS)];
    let name = |rate| summary.cells(rate).join(" · ");
    let left = 2.0 * MARGIN + rates.iter().map(|rate| text_width(&name(rate), FONT_SIZE)).fold(0.0, f64::max);
    let (top, scale) = (3.0 * MARGIN, BAR_WIDTH / rates.iter().map(|rate| rate.interval.high).fold(1.0, f64::max));
    let figures = |rate: &Rate| format!("{:.1} ({} in {})", rate.per_1000, rate.gaps, rate.sentences);
    let mut svg = Svg::default();
    svg.anchored_text(MARGIN, 1.75 * MARGIN, "start", "bold", TITLE);
    for (index, rate) in rates.iter().enumerate() {
        let y = top + (index as f64 + 0.5) * ROW_HEIGHT;
        let [end, low, high] = [rate.per_1000, rate.interval.low, rate.interval.high].map(|rate| left + rate * scale);
        svg.anchored_text(left - 8.0, y + 5.0, "end", "", &name(rate));
        svg.raw(format_args!(
            r#"<rect class="fill accent" opacity="0.45" x="{left:.1}" y="{:.1}" width="{:.1}" height="16"/>"#,
            y - 8.0,
            end - left
        ));
        svg.path("line", format_args!("M{low:.1} {:.1}v8m0 -4H{high:.1}m0 -4v8", y - 4.0));
        svg.anchored_text(high + 6.0, y + 4.0, "start", "small muted", &figures(rate));
    }
    let mut bottom = top + rates.len() as f64 * ROW_HEIGHT;
    svg.path("line", format_args!("M{left:.1} {top:.1}V{bottom:.1}"));
    if let n_hidden @ 1.. = summary.rows.len() - rates.len() {
        bottom += ROW_HEIGHT;
        svg.anchored_text(left, bottom, "start", "small muted", &format!("and {n_hidden} more rows"));
    }
    let right = rates.iter().map(|rate| text_width(&figures(rate), SMALL_FONT_SIZE)).fold(0.0, f64::max);
    svg.finish(left + BAR_WIDTH + right + 2.0 * MARGIN, bottom + MARGIN, TITLE)
}
