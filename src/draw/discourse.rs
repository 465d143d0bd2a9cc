//! Discourse arcs and RST trees. Each unit has a row, so a long document grows downwards and its text stays readable.

use unicode_width::UnicodeWidthStr;

use super::svg::{FONT_SIZE, SMALL_FONT_SIZE, Svg, text_width};
use crate::discourse::{Arc, Document, ROOT, Rst};

const MARGIN: f64 = 12.0;
const LANE_WIDTH: f64 = 13.0;
const LINE_HEIGHT: f64 = 18.0;
const ROW_PADDING: f64 = 8.0;
const TEXT_WIDTH: f64 = 620.0;
/// Further lanes are drawn on top of each other, so that a drawing stays in proportion to its document.
const MAX_LANES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Satellite,
    Nucleus,
    Secondary,
}

impl Kind {
    fn of(arc: &Arc) -> Self {
        match (arc.is_secondary, arc.is_multinuclear()) {
            (true, _) => Self::Secondary,
            (_, true) => Self::Nucleus,
            _ => Self::Satellite,
        }
    }

    fn colour(self) -> &'static str {
        if self == Self::Nucleus { "accent" } else { "" }
    }
}

/// A vertical line in the margin that joins a head to its dependents. Lanes count from the text outwards.
struct Trunk {
    head: usize,
    dependents: Vec<usize>,
    kind: Kind,
    lane: usize,
}

impl Trunk {
    fn rows(&self) -> (usize, usize) {
        self.dependents.iter().fold((self.head, self.head), |(first, last), &row| (first.min(row), last.max(row)))
    }
}

/// A document laid out, ready to be written as text or SVG.
pub struct Diagram<'a> {
    document: &'a Document,
    trunks: Vec<Trunk>,
    /// The top nodes, whose lines run in from the edge.
    roots: Vec<usize>,
    is_tree: bool,
}

impl<'a> Diagram<'a> {
    /// An RST tree for the formats that store one, and arcs for the others.
    pub fn of(document: &'a Document) -> Self {
        if document.format().is_some_and(|format| format.holds_constituents()) {
            Self::rst(document)
        } else {
            Self::arcs(document)
        }
    }

    /// Arrows from heads to dependents.
    pub fn arcs(document: &'a Document) -> Self {
        let roots = document.arcs_from(ROOT).iter().map(|arc| arc.dependent).collect();
        Self::laid_out(document, bundles(document.arcs()), roots, false)
    }

    /// A tree on its side. The line of a nucleus runs straight on, and each fork is a constituent.
    pub fn rst(document: &'a Document) -> Self {
        let marked = document.with_nuclearity();
        let rst = Rst::of(&marked);
        let fork = |(index, node): (usize, &crate::discourse::Constituent)| Trunk {
            head: node.head,
            dependents: node
                .children
                .iter()
                .map(|&child| rst.nodes[child].head)
                .filter(|&unit| unit != node.head)
                .collect(),
            kind: if rst.is_multinuclear(index) { Kind::Nucleus } else { Kind::Satellite },
            lane: 0,
        };
        let forks = rst.nodes.iter().enumerate().skip(document.n_units()).map(fork);
        let trunks = forks.chain(bundles(document.arcs().filter(|arc| arc.is_secondary))).collect();
        Self::laid_out(document, trunks, rst.tops.iter().map(|&top| rst.nodes[top].head).collect(), true)
    }

    /// Puts each trunk outside those before it that it would touch.
    fn laid_out(document: &'a Document, mut trunks: Vec<Trunk>, roots: Vec<usize>, is_tree: bool) -> Self {
        // Even places are rows and odd places the gaps between them. Arrows may meet in a row, but forks may not.
        let mut taken = vec![0; 2 * document.n_units() + 2];
        for trunk in &mut trunks {
            let (first, last) = trunk.rows();
            let places = if is_tree || first == last {
                &mut taken[2 * first..=2 * last]
            } else {
                &mut taken[2 * first + 1..2 * last]
            };
            trunk.lane = (places.iter().max().unwrap_or(&0) + 1).min(MAX_LANES);
            places.fill(trunk.lane);
        }
        Self { document, trunks, roots, is_tree }
    }

    fn n_lanes(&self) -> usize {
        self.trunks.iter().map(|trunk| trunk.lane).max().unwrap_or(0) + 1
    }

    /// A unit's relations, each with its head's number and its class.
    fn labels(&self, unit: usize) -> Vec<(String, &'static str)> {
        let label = |arc: &Arc| match (Kind::of(arc), arc.head) {
            (_, ROOT) => (arc.relation.clone(), "bold"),
            (Kind::Secondary, head) => (format!("+{} ({head})", arc.relation), "muted"),
            (kind, head) => (format!("{} ({head})", arc.relation), kind.colour()),
        };
        let is_unattached = self.document.is_meant_as_tree() && self.document.head(unit).is_none();
        let fault = is_unattached.then(|| ("unattached".to_owned(), "alert"));
        fault.into_iter().chain(self.document.arcs_into(unit).into_iter().map(label)).collect()
    }

    /// Secondary edges appear among the labels only.
    pub fn to_text(&self) -> String {
        const PIECES: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
        let [up, down, left, right] = [1, 2, 4, 8];
        let trunks = self.trunks.iter().filter(|trunk| trunk.kind != Kind::Secondary);
        let n_lanes = trunks.clone().map(|trunk| trunk.lane).max().unwrap_or(0) + 1;
        let mut grid = vec![vec![0u8; n_lanes + 1]; self.document.n_units() + 1];
        let mut reach = |row: usize, lane: usize| {
            grid[row][lane] |= right;
            grid[row][..lane].iter_mut().for_each(|cell| *cell |= left | right);
        };
        self.roots.iter().for_each(|&row| reach(row, n_lanes));
        trunks
            .clone()
            .for_each(|trunk| trunk.dependents.iter().chain([&trunk.head]).for_each(|&row| reach(row, trunk.lane)));
        for trunk in trunks {
            let (first, last) = trunk.rows();
            for row in first..last {
                grid[row][trunk.lane] |= down;
                grid[row + 1][trunk.lane] |= up;
            }
        }
        let label = |unit| self.labels(unit).into_iter().map(|(label, _)| label).collect::<Vec<_>>().join(", ");
        let labels: Vec<String> = self.document.ids().map(label).collect();
        let (label_width, n_digits) =
            (labels.iter().map(|label| label.width()).max().unwrap_or(0), labels.len().to_string().len());
        let line = |(unit, label): (usize, &String)| {
            let margin: String = grid[unit].iter().rev().map(|&cell| PIECES[usize::from(cell)]).collect();
            let padding = " ".repeat(label_width - label.width());
            format!("{margin} {label}{padding}  {unit:>n_digits$}  {}\n", self.document.unit(unit).text)
        };
        (1..).zip(&labels).map(line).collect()
    }

    pub fn to_svg(&self) -> String {
        let mut svg = Svg::default();
        let labels: Vec<_> = self.document.ids().map(|unit| self.labels(unit)).collect();
        let label_width =
            labels.iter().flatten().map(|(label, _)| text_width(label, SMALL_FONT_SIZE)).fold(0.0, f64::max);
        let tips = MARGIN + (self.n_lanes() + 1) as f64 * LANE_WIDTH;
        let numbers = tips + 12.0 + label_width + text_width(&labels.len().to_string(), SMALL_FONT_SIZE);
        let texts: Vec<Vec<String>> = self.document.units().map(|unit| wrap(&unit.text)).collect();
        let width = numbers
            + 10.0
            + texts.iter().flatten().map(|line| text_width(line, FONT_SIZE)).fold(0.0, f64::max)
            + MARGIN;
        let bands =
            if self.document.has_sentences() { self.document.sentence_numbers() } else { (0..=labels.len()).collect() };
        let (mut top, mut middles) = (MARGIN, vec![0.0]);
        for (unit, (labels, lines)) in (1..).zip(labels.iter().zip(&texts)) {
            let height = LINE_HEIGHT * lines.len().max(labels.len()).max(1) as f64 + ROW_PADDING;
            if bands[unit] % 2 == 0 {
                svg.raw(format_args!(
                    r#"<path class="fill" opacity=".09" d="M{tips} {top}H{width:.0}v{height}H{tips}z"/>"#
                ));
            }
            let middle = top + (ROW_PADDING + LINE_HEIGHT) / 2.0;
            let baselines = (0..).map(|line| middle + 4.5 + LINE_HEIGHT * f64::from(line));
            for (y, (label, class)) in baselines.clone().zip(labels) {
                svg.anchored_text(tips + 4.0, y - 0.5, "start", &format!("small {class}"), label);
            }
            svg.anchored_text(numbers, middle + 4.0, "end", "small bold", &unit.to_string());
            baselines.zip(lines).for_each(|(y, line)| svg.anchored_text(numbers + 10.0, y, "start", "", line));
            middles.push(middle);
            top += height;
        }
        self.draw_margin(&mut svg, tips, &middles);
        svg.finish(width, top + MARGIN, &self.document.name)
    }

    fn draw_margin(&self, svg: &mut Svg, tips: f64, middles: &[f64]) {
        let arrowhead =
            |svg: &mut Svg, y: f64, colour| svg.path(&format!("fill {colour}"), format_args!("M{tips} {y}l-7 -3v6z"));
        for &root in &self.roots {
            svg.path("line", format_args!("M{MARGIN} {}H{tips}", middles[root]));
            if !self.is_tree {
                arrowhead(svg, middles[root], "");
            }
        }
        for trunk in self.trunks.iter().rev() {
            let (x, colour) = (tips - LANE_WIDTH * (trunk.lane as f64 + 0.3), trunk.kind.colour());
            let is_arrow = !self.is_tree || trunk.kind == Kind::Secondary;
            let class = format!("line {colour}{}", if trunk.kind == Kind::Secondary { "dashed" } else { "" });
            let mut start = middles[trunk.head];
            let mut data = String::new();
            for &dependent in &trunk.dependents {
                let (end, step) = (middles[dependent], if dependent < trunk.head { -5.0 } else { 5.0 });
                if is_arrow && data.is_empty() {
                    // Arrows leave a row beside the one that enters it.
                    data += &format!("M{tips} {}H{}q-5 0 -5 {step}", start + 1.2 * step, x + 5.0);
                    start += 2.2 * step;
                }
                data += &format!("M{x} {start}V{}q0 {step} 5 {step}H{tips}", end - step);
                if is_arrow {
                    arrowhead(svg, end, colour);
                }
            }
            svg.path(&class, data);
            if !is_arrow {
                svg.raw(format_args!(r#"<circle class="fill {colour}" cx="{x}" cy="{start}" r="2.8"/>"#));
            }
        }
    }
}

/// One trunk for the arcs of one kind that leave a head in one direction, shortest first.
fn bundles<'a>(arcs: impl Iterator<Item = &'a Arc>) -> Vec<Trunk> {
    let key = |arc: &Arc| (arc.head, arc.dependent > arc.head, Kind::of(arc));
    let mut arcs: Vec<&Arc> = arcs.filter(|arc| arc.head != ROOT).collect();
    arcs.sort_by_key(|arc| (arc.is_secondary, arc.head, arc.dependent));
    let trunk = |arcs: &[&Arc]| {
        let dependents = arcs.iter().map(|arc| arc.dependent).collect();
        Trunk { head: arcs[0].head, dependents, kind: Kind::of(arcs[0]), lane: 0 }
    };
    let mut trunks: Vec<Trunk> = arcs.chunk_by(|a, b| key(a) == key(b)).map(trunk).collect();
    trunks.sort_by_key(|trunk| (trunk.kind == Kind::Secondary, trunk.rows().1 - trunk.rows().0));
    trunks
}

/// Breaks lines at spaces, or anywhere in text that has none.
fn wrap(text: &str) -> Vec<String> {
    let (mut lines, mut line, mut width) = (Vec::new(), String::new(), 0.0);
    for character in text.chars() {
        line.push(character);
        width += text_width(character.encode_utf8(&mut [0; 4]), FONT_SIZE);
        if width > TEXT_WIDTH {
            let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest));
            width = text_width(&line, FONT_SIZE);
        }
    }
    lines.extend(Some(line).filter(|line| !line.is_empty()));
    lines
}
