//! A similarity study's two matrices as heat maps.

use std::fmt::Write;

use super::svg::{SMALL_FONT_SIZE, Svg, escape, text_width};
use crate::similarity::{Comparison, Study};

const MARGIN: f64 = 20.0;
/// The height of a line of small text.
const LINE: f64 = 14.0;
/// Beyond this many documents the rows are too thin to be named.
const MAX_NAMED: usize = 60;
const TITLE_HEIGHT: f64 = 72.0;
const N_SHADES: usize = 16;
/// From least to most alike. Lightness falls all the way, so the scale also reads in grey.
const SCALE: [[f64; 3]; 4] = [[255.0, 252.0, 225.0], [140.0, 210.0, 185.0], [35.0, 135.0, 190.0], [12.0, 30.0, 90.0]];

/// Both matrices, one above the other, each in the order of its own clustering. Beside each row a mark shows the
/// document's group.
pub fn heat_map(study: &Study) -> String {
    let names = study.short_names();
    let mut groups: Vec<_> = study.documents.iter().filter_map(|document| document.group.as_deref()).collect();
    groups.sort_unstable();
    groups.dedup();
    let is_named = names.len() <= MAX_NAMED;
    let widest =
        |texts: &[&str]| texts.iter().map(|text| text_width(text, SMALL_FONT_SIZE) + 6.0).fold(0.0, f64::max).ceil();
    let n_documents = names.len() as f64;
    let cell = (640.0 / n_documents).floor().clamp(if is_named { LINE } else { 1.0 }, 36.0);
    let name_width = if is_named { widest(&names) } else { 0.0 };
    let layout = Layout {
        left: MARGIN + name_width,
        header: name_width.max(widest(&groups)),
        cell,
        side: cell * n_documents,
        is_named,
        names,
        groups,
    };

    let (mut svg, panel_height) = (Svg::default(), TITLE_HEIGHT + layout.header + layout.side + MARGIN);
    layout.draw(&mut svg, study, &study.relations, "With relations", 0.0);
    layout.draw(&mut svg, study, &study.shape, "Shape only", panel_height);
    let width = layout.group_left(layout.groups.len()).max(420.0) + MARGIN;
    svg.finish(width, 2.0 * panel_height, "Similarity of documents by discourse structure")
}

struct Layout<'a> {
    names: Vec<&'a str>,
    groups: Vec<&'a str>,
    is_named: bool,
    left: f64,
    /// The height of the names above the columns.
    header: f64,
    cell: f64,
    side: f64,
}

impl Layout<'_> {
    fn group_left(&self, group: usize) -> f64 {
        self.left + self.side + 10.0 + group as f64 * LINE
    }

    fn draw(&self, svg: &mut Svg, study: &Study, comparison: &Comparison, title: &str, panel_top: f64) {
        let Self { left, cell, side, .. } = *self;
        let top = panel_top + TITLE_HEIGHT + self.header;
        let bounds = shade_bounds(&comparison.matrix);
        svg.anchored_text(MARGIN, panel_top + 28.0, "start", "bold", title);
        draw_legend(svg, panel_top + 38.0, &bounds);
        svg.raw(format_args!(
            r#"<g transform="translate({left} {top}) scale({cell}) translate(0 .5)" shape-rendering="crispEdges">"#
        ));
        draw_cells(svg, comparison, &bounds);
        svg.raw("</g>");
        svg.path("line", format_args!("M{left} {top}h{side}v{side}h-{side}z"));

        for (at, group) in self.groups.iter().enumerate() {
            let x = self.group_left(at);
            upright_text(svg, x + LINE / 2.0, top, group);
            svg.raw(format_args!(r#"<path class="fill" opacity=".12" d="M{} {top}h12v{side}h-12z"/>"#, x + 1.0));
        }
        for (at, &document) in comparison.order.iter().enumerate() {
            let (offset, name) = (at as f64 * cell, self.names[document]);
            let y = top + offset;
            if self.is_named {
                svg.anchored_text(left - 5.0, y + cell / 2.0 + 4.0, "end", "small", name);
                upright_text(svg, left + offset + cell / 2.0, top, name);
            } else {
                let name = escape(name);
                svg.raw(format_args!(
                    r#"<path opacity="0" d="M{left} {y}h{side}v{cell}h-{side}z"><title>{name}</title></path>"#
                ));
            }
            if let Some(group) =
                study.documents[document].group.as_deref().and_then(|group| self.groups.binary_search(&group).ok())
            {
                svg.path("fill accent", format_args!("M{} {y}h12v{cell}h-12z", self.group_left(group) + 1.0));
            }
        }
    }
}

/// Text that reads upward from just above a point.
fn upright_text(svg: &mut Svg, x: f64, y: f64, text: &str) {
    svg.raw(format_args!(
        r#"<text transform="translate({} {}) rotate(-90)" class="small">{}</text>"#,
        x + 4.0,
        y - 5.0,
        escape(text)
    ));
}

/// Where each shade starts, and where the last ends. Each has an equal share of the values off the diagonal, so that
/// a few outliers do not wash out the rest.
fn shade_bounds(matrix: &[Vec<f64>]) -> Vec<f64> {
    let mut values: Vec<_> = matrix.iter().enumerate().flat_map(|(row, values)| &values[..row]).copied().collect();
    values.sort_unstable_by(f64::total_cmp);
    let last = values.len().saturating_sub(1);
    (0..=N_SHADES).map(|shade| values.get((shade * last).div_ceil(N_SHADES)).copied().unwrap_or(0.0)).collect()
}

fn colour(shade: usize) -> String {
    let position = (shade * (SCALE.len() - 1)) as f64 / (N_SHADES - 1) as f64;
    let (below, above, share) = (SCALE[position.floor() as usize], SCALE[position.ceil() as usize], position.fract());
    let [red, green, blue] =
        [0, 1, 2].map(|channel| (below[channel] + share * (above[channel] - below[channel])) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn draw_legend(svg: &mut Svg, top: f64, bounds: &[f64]) {
    let left = |shade: usize| MARGIN + 16.0 * (shade + 1) as f64;
    for shade in 0..N_SHADES {
        svg.raw(format_args!(r#"<path fill="{}" d="M{} {top}h16v10h-16z"/>"#, colour(shade), left(shade)));
    }
    for (shade, bound) in bounds.iter().enumerate().step_by(N_SHADES / 4) {
        let text = if *bound < 1e4 { format!("{bound:.3}") } else { format!("{bound:.1e}") };
        svg.text(left(shade), top + 22.0, "small muted", &text);
    }
}

/// One path for each shade, made of a thick stroke for each run of cells, keeps a large matrix's file small.
fn draw_cells(svg: &mut Svg, Comparison { matrix, order, .. }: &Comparison, bounds: &[f64]) {
    let shade_of = |value: f64| bounds[1..N_SHADES].partition_point(|&bound| bound < value);
    let mut paths = vec![String::new(); N_SHADES];
    for (y, &row) in order.iter().enumerate() {
        let shades: Vec<_> = order.iter().map(|&column| shade_of(matrix[row][column])).collect();
        let (mut x, mut pens) = (0, [None; N_SHADES]);
        for run in shades.chunk_by(usize::eq) {
            let _ = match pens[run[0]].replace(x + run.len()) {
                Some(pen) => write!(paths[run[0]], "m{} 0h{}", x - pen, run.len()),
                None => write!(paths[run[0]], "M{x} {y}h{}", run.len()),
            };
            x += run.len();
        }
    }
    for (shade, path) in paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
        svg.raw(format_args!(r#"<path stroke="{}" d="{path}"/>"#, colour(shade)));
    }
}
