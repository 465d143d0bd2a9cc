//! Discourse arcs and RST trees. Each unit has a row, so a long document grows downwards and its text stays readable.

mod chart;
mod classic;
mod latex;
mod picture;
mod text;

pub use chart::chart;
pub use classic::{Classic, ClassicError};

use super::Drawing;
use super::svg::Picture;
use crate::discourse::{Arc, Constituent, Document, ROOT, Rst};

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
#[derive(Clone)]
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

/// A document laid out, ready to be written in any format.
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
        let fork = |(index, node): (usize, &Constituent)| Trunk {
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

    /// The lane of an arc's line, from 1 beside the text. An arc from the root has none.
    pub fn lane_of(&self, arc: &Arc) -> Option<usize> {
        let carries = |trunk: &&Trunk| {
            trunk.head == arc.head && trunk.kind == Kind::of(arc) && trunk.dependents.contains(&arc.dependent)
        };
        self.trunks.iter().find(carries).map(|trunk| trunk.lane)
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
}

impl Drawing for Diagram<'_> {
    fn to_text(&self, max_width: usize) -> String {
        // Characters cannot tell apart two arrows that meet in a row, so heads go outside their dependents, as in a tree.
        let mut trunks = self.trunks.clone();
        if !self.is_tree {
            let depths = self.document.depths();
            trunks.sort_by_key(|trunk| std::cmp::Reverse(depths[trunk.head]));
        }
        trunks.retain(|trunk| trunk.kind != Kind::Secondary);
        Self::laid_out(self.document, trunks, self.roots.clone(), true).text(max_width)
    }

    fn to_svg(&self) -> Picture {
        self.picture()
    }

    fn to_latex(&self) -> String {
        self.latex()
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
fn wrap(text: &str, max_width: f64, measure: impl Fn(&str) -> f64) -> Vec<String> {
    let (mut lines, mut line, mut width) = (Vec::new(), String::new(), 0.0);
    for character in text.chars() {
        let own_width = measure(character.encode_utf8(&mut [0; 4]));
        if width + own_width > max_width && character != ' ' {
            let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            width = measure(&line);
        }
        line.push(character);
        width += own_width;
    }
    lines.push(line);
    lines
}
