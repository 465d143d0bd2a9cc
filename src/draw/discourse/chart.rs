//! Bar charts of the relations and the distances in discourse corpora, side by side.

use crate::discourse::{Stats, relation_table};
use crate::draw::svg::{FONT_SIZE, SMALL_FONT_SIZE, Svg, text_width};
use crate::score::percent;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"];
const MARGIN: f64 = 16.0;
const BAR_HEIGHT: f64 = 12.0;
const BAR_LENGTH: f64 = 280.0;
const DISTANCES: [(usize, usize, &str); 8] = [
    (1, 1, "1"),
    (2, 2, "2"),
    (3, 3, "3"),
    (4, 4, "4"),
    (5, 5, "5"),
    (6, 10, "6–10"),
    (11, 20, "11–20"),
    (21, usize::MAX, "over 20"),
];

pub fn chart(corpora: &[(&str, &Stats)]) -> String {
    let mut svg = Svg::default();
    let (mut top, mut width) = (MARGIN, 0.0);
    for (series, (name, stats)) in corpora.iter().enumerate() {
        let legend = format!("{name} ({} documents, {} units)", stats.documents, stats.edus);
        bar(&mut svg, (MARGIN, top), BAR_HEIGHT, series);
        svg.anchored_text(MARGIN + 18.0, top + 11.0, "start", "", &legend);
        (top, width) = (top + 20.0, f64::max(width, MARGIN + 18.0 + text_width(&legend, FONT_SIZE)));
    }
    let stats: Vec<&Stats> = corpora.iter().map(|&(_, stats)| stats).collect();
    let share = |stats: &Stats, first, last| {
        percent(stats.distances.range(first..=last).map(|(_, n)| n).sum(), stats.distances.values().sum())
    };
    let distances =
        DISTANCES.map(|(first, last, name)| (name, stats.iter().map(|stats| share(stats, first, last)).collect()));
    let (middle, left_bottom) = panel(&mut svg, (MARGIN, top + 24.0), "Relations, % of arcs", &relation_table(&stats));
    let (right, right_bottom) =
        panel(&mut svg, (middle + MARGIN, top + 24.0), "Distance, % of arcs between units", &distances);
    svg.finish(right.max(width) + MARGIN, left_bottom.max(right_bottom) + MARGIN, "Discourse relations and distances")
}

/// Returns the lower right corner.
fn panel(svg: &mut Svg, (left, top): (f64, f64), title: &str, rows: &[(&str, Vec<f64>)]) -> (f64, f64) {
    svg.anchored_text(left, top, "start", "bold", title);
    let axis = left + 8.0 + rows.iter().map(|(name, _)| text_width(name, FONT_SIZE)).fold(0.0, f64::max);
    let greatest = rows.iter().flat_map(|(_, shares)| shares).copied().fold(1.0, f64::max);
    let mut y = top + 14.0;
    for (name, shares) in rows {
        svg.anchored_text(axis - 8.0, y + BAR_HEIGHT * shares.len() as f64 / 2.0 + 4.5, "end", "", name);
        for (series, share) in shares.iter().enumerate() {
            let length = BAR_LENGTH * share / greatest;
            bar(svg, (axis, y), length, series);
            svg.anchored_text(
                axis + length + 4.0,
                y + SMALL_FONT_SIZE - 1.5,
                "start",
                "small muted",
                &format!("{share:.1}"),
            );
            y += BAR_HEIGHT;
        }
        y += 8.0;
    }
    svg.path("line", format_args!("M{axis:.1} {}V{}", top + 10.0, y - 4.0));
    (axis + BAR_LENGTH + 36.0, y)
}

fn bar(svg: &mut Svg, (x, y): (f64, f64), length: f64, series: usize) {
    let (height, colour) = (BAR_HEIGHT - 1.0, COLOURS[series % COLOURS.len()]);
    svg.raw(format_args!(r#"<rect x="{x:.1}" y="{y}" width="{length:.1}" height="{height}" fill="{colour}"/>"#));
}
