//! Phrase structure: Penn trees with arrows from their traces, and derivations with their rules' names.

use rustc_hash::FxHashMap;

use super::grid::{self, Grid};
use super::lanes::lanes;
use super::phrase_layout::Layout;
use super::svg::{FONT_SIZE, Picture, SMALL_FONT_SIZE, Svg, text_width};
use super::{Drawing, TooLarge, latex};
use crate::gcg::{Dialect, Grammar};
use crate::penn;
use crate::tree::{Label, NodeId, Step, Tree};

pub struct Phrases<'a> {
    pub(super) tree: &'a Tree,
    pub(super) top: NodeId,
    rule_names: FxHashMap<NodeId, &'a str>,
    /// Each trace with its antecedent.
    pub(super) links: Vec<(NodeId, NodeId)>,
    marked: Vec<NodeId>,
}

impl<'a> Phrases<'a> {
    /// In a derivation, a step that follows from no rule of the grammar is marked `?`.
    pub fn new(tree: &'a Tree, grammar: &'a Grammar) -> Result<Self, TooLarge> {
        let root = tree.root();
        TooLarge::check(tree.preorder(root).count(), "nodes")?;
        TooLarge::check_text(tree.preorder(root).map(|node| tree.label(node)))?;
        let top = tree.only_child(root).filter(|_| tree.label(root).is_empty()).unwrap_or(root);
        let mut rule_names = FxHashMap::default();
        if grammar.is_derivation(tree) {
            let (rules, typing) = (grammar.rules(), grammar.rules().check(tree));
            // In the authors' trees the marks name the rules.
            let is_named = Dialect::of(tree) == Dialect::Treeform;
            rule_names.extend(
                tree.preorder(top).filter(|_| is_named).filter_map(|node| Some((node, rules.name(typing.rule(node)?)))),
            );
            rule_names.extend(grammar.faults(tree).iter().map(|fault| (fault.node, "?")));
        }
        let indexed = || tree.preorder(top).filter_map(|node| Some((Label::new(tree.label(node)).index()?, node)));
        let antecedents: FxHashMap<_, _> = indexed().filter(|&(_, node)| !tree.is_word(node)).collect();
        let traces = indexed().filter(|&(_, node)| tree.is_word(node) && penn::is_empty_element(tree, node));
        let links = traces.filter_map(|(index, trace)| Some((trace, *antecedents.get(&index)?))).collect();
        Ok(Self { tree, top, rule_names, links, marked: Vec::new() })
    }

    /// Shades a node and all under it, in SVG.
    pub fn with_marked(self, marked: impl IntoIterator<Item = NodeId>) -> Self {
        Self { marked: marked.into_iter().collect(), ..self }
    }

    fn rule_name(&self, node: NodeId) -> &str {
        self.rule_names.get(&node).copied().unwrap_or_default()
    }

    fn caption(&self, node: NodeId) -> String {
        match self.rule_name(node) {
            "" => self.tree.label(node).to_owned(),
            name => format!("{} ({name})", self.tree.label(node)),
        }
    }

    fn is_linked(&self, node: NodeId) -> bool {
        self.links.iter().any(|&(trace, antecedent)| node == trace || node == antecedent)
    }

    fn upright_text(&self, layout: &Layout) -> Grid {
        let (tree, mut grid) = (self.tree, Grid::default());
        // A word stands right under its tag.
        let y = |node| 2 * layout.row(node) - usize::from(layout.row(node) == layout.last_row && layout.last_row > 0);
        for node in tree.preorder(self.top) {
            if !tree.is_preterminal(node) {
                for child in tree.children(node) {
                    let (x, child_x, fork) = (layout.x(node), layout.x(child), y(node) + 1);
                    grid.line(&[(x, y(node)), (x, fork), (child_x, fork), (child_x, y(child))]);
                }
            }
            grid.centred_text(layout.x(node), y(node), &self.caption(node));
        }
        let bottom = (2 * layout.last_row).max(1);
        let arrows = layout.arrows(self, 1);
        let first_lane = bottom + arrows.iter().map(|arrow| arrow.level + 2).max().unwrap_or(0);
        for arrow in &arrows {
            let (y, lane, (start, end)) = (bottom + arrow.level, first_lane + arrow.lane, arrow.underlined);
            grid.line(&[(start, y), (end, y)]);
            grid.line(&[(arrow.from, bottom - 1), (arrow.from, lane), (arrow.to, lane), (arrow.to, y + 1)]);
            grid.text(arrow.to, y + 1, "▲");
        }
        grid
    }

    /// A line for each phrase, with the arrows in the right margin.
    fn sideways_text(&self) -> Grid {
        let (tree, mut grid) = (self.tree, Grid::default());
        // The column and row of each node, and the end of each row.
        let (mut places, mut ends) = (vec![(0, 0); tree.arena_len()], Vec::new());
        for node in tree.preorder(self.top) {
            let parent = tree.parent(node).filter(|_| node != self.top);
            let (x, y) = match parent.map(|parent| (tree.is_preterminal(parent), places[parent.index()])) {
                None => (0, 0),
                Some((true, (_, y))) => (ends.pop().unwrap_or(0) + 1, y),
                Some((false, (x, y))) => {
                    grid.line(&[(x, y), (x, ends.len()), (x + 1, ends.len())]);
                    (x + 2, ends.len())
                }
            };
            grid.text(x, y, &self.caption(node));
            places[node.index()] = (x, y);
            ends.push(x + grid::width(&self.caption(node)) + 1);
        }
        let spans: Vec<_> =
            self.links.iter().map(|(from, to)| (places[from.index()].1, places[to.index()].1)).collect();
        let margin = ends.iter().max().unwrap_or(&0) + 2;
        for (&(from, to), lane) in spans.iter().zip(lanes(&spans)) {
            let x = margin + 2 * lane;
            grid.line(&[(ends[from], from), (x, from), (x, to), (ends[to], to)]);
            grid.text(ends[to], to, "◀");
        }
        grid
    }
}

impl Drawing for Phrases<'_> {
    fn to_text(&self, max_width: usize) -> String {
        let layout = Layout::new(self, 2, |node| grid::width(&self.caption(node)));
        if layout.width <= max_width { self.upright_text(&layout) } else { self.sideways_text() }.print(0..usize::MAX)
    }

    fn to_svg(&self) -> Picture {
        const MARGIN: f64 = 14.0;
        const ROW: f64 = 40.0;
        const LANE: f64 = 10.0;
        let (tree, mut svg) = (self.tree, Svg::default());
        let label_width = |node| text_width(tree.label(node), FONT_SIZE);
        let name_width = |node| text_width(self.rule_name(node), SMALL_FONT_SIZE);
        let layout = Layout::new(self, 10, |node| label_width(node).max(name_width(node)).ceil() as usize);
        // A rule's name has a line of its own under the category.
        let name_height = if self.rule_names.is_empty() { 0.0 } else { 12.0 };
        let row_y = |row: usize| {
            let word_lift = if row == layout.last_row && row > 0 { ROW / 2.0 + name_height } else { 0.0 };
            MARGIN + FONT_SIZE + (ROW + name_height) * row as f64 - word_lift
        };
        let (x, y) = (|node| MARGIN + layout.x(node) as f64, |node| row_y(layout.row(node)));
        for marked in self.marked.iter().map(|&node| if node == tree.root() { self.top } else { node }) {
            let edges = |node| [-0.5, 0.5].map(|side| x(node) + side * (label_width(node) + 8.0));
            let xs = || tree.preorder(marked).flat_map(edges);
            let (left, top) = (xs().fold(f64::MAX, f64::min), y(marked) - FONT_SIZE - 2.0);
            let (width, height) =
                (xs().fold(0.0, f64::max) - left, tree.preorder(marked).map(y).fold(0.0, f64::max) + 7.0 - top);
            svg.raw(format_args!(
                r#"<rect class="fill accent marked" opacity=".14" x="{left:.1}" y="{top}" width="{width:.1}" height="{height}" rx="6"/>"#
            ));
        }
        // Branches that slope too gently cannot be told apart.
        let is_square =
            tree.preorder(self.top).any(|node| tree.children(node).any(|child| (x(node) - x(child)).abs() > 7.0 * ROW));
        for node in tree.preorder(self.top) {
            let class = match node {
                _ if self.is_linked(node) => "accent",
                _ if !tree.is_word(node) => "",
                _ if penn::is_empty_element(tree, node) => "muted",
                _ => "bold",
            };
            svg.text(x(node), y(node), class, tree.label(node));
            let name = self.rule_name(node);
            if !name.is_empty() {
                svg.text(
                    x(node),
                    y(node) + name_height,
                    if name == "?" { "small alert" } else { "small accent" },
                    name,
                );
            }
            let fork = y(node) + 5.0 + if name.is_empty() { 0.0 } else { name_height };
            let branch = |child| {
                let (bend, end) = (row_y(layout.row(node) + 1) - FONT_SIZE, y(child) - FONT_SIZE);
                let way =
                    if is_square { format!("V{}H{}", bend - 7.0, x(child)) } else { format!("L{} {bend}", x(child)) };
                format!("M{} {fork}{way}V{end}", x(node))
            };
            if !tree.is_leaf(node) && !tree.is_preterminal(node) {
                svg.path("line", tree.children(node).map(branch).collect::<String>());
            }
        }
        let (arrows, bottom) = (layout.arrows(self, 6), row_y(layout.last_row) + 7.0);
        let first_lane = bottom + 5.0 * arrows.iter().map(|arrow| arrow.level + 4).max().unwrap_or(0) as f64;
        let mut height = bottom;
        for arrow in &arrows {
            let [from, to, start, end] =
                [arrow.from, arrow.to, arrow.underlined.0, arrow.underlined.1].map(|x| MARGIN + x as f64);
            let (y, lane) = (bottom + 3.0 + 5.0 * arrow.level as f64, first_lane + LANE * arrow.lane as f64);
            svg.path("line accent", format_args!("M{start} {}v3H{end}v-3", y - 3.0));
            svg.arc((from, bottom), lane, (to, y + 1.0), "accent dashed");
            height = height.max(lane);
        }
        let title = penn::words(tree).map(penn::unescape).collect::<Vec<_>>().join(" ");
        Picture { svg, width: layout.width as f64 + 2.0 * MARGIN, height: height + MARGIN, title }
    }

    fn to_latex(&self) -> String {
        let tree = self.tree;
        let mut out =
            String::from("\\begin{forest}\n  for tree={parent anchor=south, child anchor=north, l=0pt, s sep=2pt}");
        let mut depth = 0;
        for step in tree.walk(self.top) {
            let Step::Enter(node) = step else {
                out.push(']');
                depth -= 1;
                continue;
            };
            depth += 1;
            out += &if tree.is_word(node) { " ".to_owned() } else { format!("\n{}", "  ".repeat(depth)) };
            out += &format!("[{{{}", latex::escape(tree.label(node)));
            if !self.rule_name(node).is_empty() {
                out += &format!(" \\textsf{{\\scriptsize {}}}", latex::escape(self.rule_name(node)));
            }
            out += if tree.is_word(node) { "}, tier=word, font=\\itshape" } else { "}" };
            let is_end =
                |&(_, to): &(_, NodeId)| [tree.leaves(to).next(), tree.leaves(to).last()].contains(&Some(node));
            if tree.is_leaf(node) && (self.is_linked(node) || self.links.iter().any(is_end)) {
                out += &format!(", name=n{}", node.index());
            }
        }
        for (arrow, (trace, antecedent)) in Layout::new(self, 2, |_| 4).arrows(self, 1).iter().zip(&self.links) {
            let [first, last] = [tree.leaves(*antecedent).next(), tree.leaves(*antecedent).last()]
                .map(|leaf| leaf.map_or(0, NodeId::index));
            let (trace, underline, lane) = (trace.index(), 6 + 3 * arrow.level, 22 + 6 * arrow.lane);
            out += &format!(
                "\n  \\draw ([yshift=-{underline}pt]n{first}.base west) -- coordinate (to) ([yshift=-{underline}pt]n{last}.base east);\
                 \n  \\draw[-latex, densely dashed, rounded corners] ([xshift=4pt]n{trace}.south) -- ([shift={{(4pt,-{lane}pt)}}]n{trace}.base) -| (to);"
            );
        }
        out + "\n\\end{forest}\n"
    }
}
