//! The classic RST diagram (Mann and Thompson 1988): units side by side, a numbered line for each span, and a curved
//! arrow from each satellite to its nucleus.

use std::ops::RangeInclusive;

use super::{Diagram, wrap};
use crate::discourse::{Arc, Constituent, Document, Nuclearity, ROOT, Rst};
use crate::draw::svg::{Picture, SMALL_FONT_SIZE, Svg, text_width};
use crate::draw::{Drawing, TooLarge, latex};

const MARGIN: f64 = 14.0;
const COLUMN_WIDTH: f64 = 132.0;
const GUTTER: f64 = 12.0;
const LEVEL_HEIGHT: f64 = 66.0;
/// The room above a span's line that its numbers take.
const NUMBER_HEIGHT: f64 = 17.0;
const ARROW_RISE: f64 = 24.0;
const LINE_HEIGHT: f64 = 14.0;

type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Words,
    Numbers,
    Relation,
}

#[derive(Debug, thiserror::Error)]
pub enum ClassicError {
    #[error("there are no units {} to {}: the document has {n_units}", .units.start(), .units.end())]
    NoSuchUnits { units: RangeInclusive<usize>, n_units: usize },
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// A diagram laid out in pixels, from the top left corner.
pub struct Classic {
    excerpt: Document,
    lines: Vec<[Point; 2]>,
    /// From a satellite to its nucleus.
    arrows: Vec<[Point; 2]>,
    /// Each is centred on the middle of its baseline.
    texts: Vec<(Point, Style, String)>,
    size: Point,
}

impl Classic {
    /// The whole document, or a range of its units. Crossing arcs are lifted, and secondary edges are left out.
    pub fn new(document: &Document, units: Option<RangeInclusive<usize>>) -> Result<Self, ClassicError> {
        let (document, units) = (document.with_nuclearity(), units.unwrap_or(document.ids()));
        if units.is_empty() || *units.start() == ROOT || *units.end() > document.n_units() {
            return Err(ClassicError::NoSuchUnits { units, n_units: document.n_units() });
        }
        let (excerpt, n_before) = (excerpt(&document, &units), units.start() - 1);
        TooLarge::check(excerpt.n_units(), "units")?;
        TooLarge::check_text(excerpt.units().map(|unit| &*unit.text))?;

        let rst = Rst::without_gaps(&excerpt);
        let (places, (mut lines, mut arrows, mut texts)) = (places(&rst), <(Vec<_>, Vec<_>, Vec<_>)>::default());
        let above = |node: usize| (places[node].0, places[node].1 - NUMBER_HEIGHT);
        for (index, Constituent { span: (first, last), children, .. }) in rst.nodes.iter().enumerate() {
            let (x, y) = places[index];
            lines.push([(left_edge(*first), y), (left_edge(last + 1) - GUTTER, y)]);
            let [first, last] = [first + n_before, last + n_before];
            texts.push((
                (x, y - 4.0),
                Style::Numbers,
                if first == last { first.to_string() } else { format!("{first}–{last}") },
            ));
            for &child in children {
                let Constituent { nuclearity, relation, .. } = rst.nodes[child];
                let (from, to) = (above(child), above(rst.nucleus(index).unwrap_or(child)));
                if nuclearity == Some(Nuclearity::Satellite) {
                    // The label stays by the satellite, where it is clear of the nucleus's other arrows.
                    let label_x = from.0 + (to.0 - from.0).clamp(-COLUMN_WIDTH, COLUMN_WIDTH) / 2.0;
                    texts.push(((label_x, from.1 - ARROW_RISE - 3.0), Style::Relation, relation.to_owned()));
                    arrows.push([from, (to.0 + 5f64.copysign(from.0 - to.0), to.1)]);
                } else {
                    lines.push([(x, y), from]);
                }
            }
            if rst.is_multinuclear(index) {
                texts.push((
                    (x, y + LEVEL_HEIGHT / 2.0 + 4.0),
                    Style::Relation,
                    rst.nodes[children[0]].relation.to_owned(),
                ));
            }
        }
        for &top in &rst.tops {
            if let Some(arc) = document.arc_of(rst.nodes[top].head + n_before).filter(|arc| arc.head != ROOT) {
                texts.push((
                    (above(top).0, above(top).1 - 2.0),
                    Style::Relation,
                    format!("{} ({})", arc.relation, arc.head),
                ));
            }
        }
        for (unit, &(x, y)) in excerpt.units().zip(&places) {
            let words = wrap(&unit.text, COLUMN_WIDTH - GUTTER, |text| text_width(text, SMALL_FONT_SIZE));
            texts.extend(
                (1..).zip(words).map(|(line, words)| ((x, y + LINE_HEIGHT * f64::from(line)), Style::Words, words)),
            );
        }
        let height = texts.iter().map(|((_, y), ..)| *y).fold(0.0, f64::max) + MARGIN;
        let size = (left_edge(excerpt.n_units() + 1) - GUTTER + MARGIN, height);
        Ok(Self { excerpt, lines, arrows, texts, size })
    }
}

/// Some units as a document of their own. One whose head is outside hangs from the root.
fn excerpt(document: &Document, units: &RangeInclusive<usize>) -> Document {
    let mut excerpt = Document::new(&document.name, units.clone().map(|id| document.unit(id).clone()));
    let number = |id: usize| if units.contains(&id) { id + 1 - units.start() } else { ROOT };
    let arc = |arc: &Arc| Arc { head: number(arc.head), dependent: number(arc.dependent), ..arc.clone() };
    let arcs = units.clone().filter_map(|id| document.arc_of(id)).map(arc).collect();
    excerpt.set_arcs(arcs).expect("the arcs are between its own units");
    excerpt
}

fn left_edge(unit: usize) -> f64 {
    MARGIN + COLUMN_WIDTH * (unit - 1) as f64
}

/// The point of each node's line that stands over its nucleus, or between its nuclei.
fn places(rst: &Rst) -> Vec<Point> {
    let mut places: Vec<Point> = Vec::new();
    for (index, node) in rst.nodes.iter().enumerate() {
        let x = match (&node.children[..], rst.nucleus(index)) {
            (&[first, .., last], _) if rst.is_multinuclear(index) => places[first].0.midpoint(places[last].0),
            (_, Some(nucleus)) => places[nucleus].0,
            (_, None) => left_edge(node.head) + (COLUMN_WIDTH - GUTTER) / 2.0,
        };
        places.push((x, MARGIN + NUMBER_HEIGHT + LINE_HEIGHT));
    }
    for (index, node) in rst.nodes.iter().enumerate().rev() {
        node.children.iter().for_each(|&child| places[child].1 = places[index].1 + LEVEL_HEIGHT);
    }
    places
}

/// The control points of an arrow's curve, which rises three quarters as far as they do.
fn controls([from, to]: [Point; 2]) -> [Point; 2] {
    let (inset, y) = ((to.0 - from.0).clamp(-120.0, 120.0) / 12.0, from.1 - ARROW_RISE / 0.75);
    [(from.0 + inset, y), (to.0 - inset, y)]
}

impl Drawing for Classic {
    /// Columns of text are too wide for a terminal, so this is the tree on its side, numbered from 1.
    fn to_text(&self, max_width: usize) -> String {
        Diagram::rst(&self.excerpt).to_text(max_width)
    }

    fn to_svg(&self) -> Picture {
        let mut svg = Svg::default();
        for [(x1, y1), (x2, y2)] in &self.lines {
            svg.path("line", format_args!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}"));
        }
        for &[(x1, y1), (x2, y2)] in &self.arrows {
            let [(a, top), (b, _)] = controls([(x1, y1), (x2, y2)]);
            svg.path("line", format_args!("M{x1:.1} {y1:.1}C{a:.1} {top:.1} {b:.1} {top:.1} {x2:.1} {:.1}", y2 - 3.0));
            let tilt = (b - x2).atan2(y2 - top).to_degrees() * 1.8;
            svg.raw(format_args!(
                r#"<path class="fill" d="M0 2l-3.5 -8h7z" transform="translate({x2:.1} {:.1}) rotate({tilt:.0})"/>"#,
                y2 - 1.0
            ));
        }
        for ((x, y), style, text) in &self.texts {
            if *style == Style::Relation {
                let width = text_width(text, SMALL_FONT_SIZE) * 0.9;
                svg.path("page", format_args!("M{:.1} {:.1}h{width:.1}v12h-{width:.1}z", x - width / 2.0, y - 10.0));
            }
            svg.text(*x, *y, ["small", "small bold", "small accent"][*style as usize], text);
        }
        Picture { svg, width: self.size.0, height: self.size.1, title: self.excerpt.name.clone() }
    }

    fn to_latex(&self) -> String {
        // TeX holds no number above about 16,000, so lengths are in hundreds of pixels and a large picture is shrunk.
        const MAX_PIXELS: f64 = 20_000.0;
        let point = |(x, y): Point| format!("({:.3},{:.3})", x / 100.0, y / 100.0);
        let scale = (MAX_PIXELS / self.size.0.max(self.size.1)).min(1.0);
        let mut out = format!(
            "\\begin{{tikzpicture}}[x={unit:.2}pt, y=-{unit:.2}pt, \
             every node/.style={{anchor=base, inner sep=1pt, font=\\footnotesize, scale={scale:.3}}}]\n",
            unit = 75.0 * scale
        );
        for &[from, to] in &self.lines {
            out += &format!("\\draw {} -- {};\n", point(from), point(to));
        }
        for &[from, to] in &self.arrows {
            let [first, second] = controls([from, to]).map(point);
            out += &format!("\\draw[-latex] {} .. controls {first} and {second} .. {};\n", point(from), point(to));
        }
        for (place, style, text) in &self.texts {
            let options =
                ["", "[font=\\footnotesize\\bfseries]", "[font=\\footnotesize\\itshape, fill=white]"][*style as usize];
            out += &format!("\\node{options} at {} {{{}}};\n", point(*place), latex::escape(text));
        }
        out + "\\end{tikzpicture}\n"
    }
}
