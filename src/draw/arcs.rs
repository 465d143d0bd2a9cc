//! Dependency graphs: labelled arcs over a row of tokens.

use super::grid::{self, Grid};
use super::lanes::lanes;
use super::svg::{FONT_SIZE, Picture, SMALL_FONT_SIZE, Svg, text_width};
use super::{Drawing, TooLarge, latex};
use crate::conllu::{Id, Sentence, Token};
use crate::{gcg, penn};

#[derive(Clone, Debug)]
pub struct Arcs {
    /// Each word, with the tag to show under it.
    tokens: Vec<[String; 2]>,
    arcs: Vec<Arc>,
}

/// An arrow from a head to its dependent. Positions count from 0.
#[derive(Clone, Debug)]
pub struct Arc {
    /// None for the root.
    pub head: Option<usize>,
    pub dependent: usize,
    pub label: String,
    /// Whether it is to stand out, as an unbounded or an enhanced dependency does.
    pub is_marked: bool,
}

/// Columns, in cells or pixels.
struct Layout {
    /// The left edge and the middle of each token.
    tokens: Vec<(usize, usize)>,
    /// Where each arc leaves its head and where it reaches its dependent.
    ends: Vec<(usize, usize)>,
    lanes: Vec<usize>,
    width: usize,
}

impl Arcs {
    /// # Panics
    /// If an arc names a position that has no token.
    pub fn new(tokens: Vec<[String; 2]>, arcs: Vec<Arc>) -> Result<Self, TooLarge> {
        assert!(arcs.iter().all(|arc| arc.dependent.max(arc.head.unwrap_or(0)) < tokens.len()));
        TooLarge::check(tokens.len() + arcs.len(), "tokens and arcs")?;
        TooLarge::check_text(tokens.iter().flatten().chain(arcs.iter().map(|arc| &arc.label)).map(String::as_str))?;
        Ok(Self { tokens, arcs })
    }

    pub fn from_graph(graph: &gcg::Graph) -> Result<Self, TooLarge> {
        let category = |position| graph.categories().get(position).map(ToString::to_string).unwrap_or_default();
        let tokens =
            graph.forms().enumerate().map(|(position, word)| [penn::unescape(word).into(), category(position)]);
        let arc = |gcg::Arc { head, label, dependent, construction }| Arc {
            head: Some(head),
            dependent,
            label: construction.map_or_else(|| label.to_string(), |construction| format!("{label} {construction}")),
            is_marked: construction.is_some(),
        };
        Self::new(tokens.collect(), graph.arcs().map(arc).collect())
    }

    /// The basic tree, and those arcs of DEPS that it lacks.
    pub fn from_sentence(sentence: &Sentence) -> Result<Self, TooLarge> {
        let tokens: Vec<_> = sentence.tokens.iter().filter(|token| !matches!(token.id, Id::Range(..))).collect();
        TooLarge::check(tokens.len(), "tokens")?;
        let has_tree = tokens.iter().any(|token| token.head.is_some());
        let mut arcs = Vec::new();
        for (dependent, token) in tokens.iter().enumerate() {
            let basic = token.head.map(|head| (Id::Word(head), token.deprel));
            let enhanced = token.deps.split('|').filter_map(|pair| {
                let (head, label) = pair.split_once(':')?;
                Some((head.parse().ok()?, label)).filter(|&(head, _)| basic.is_none_or(|basic| basic.0 != head))
            });
            for (id, label) in basic.into_iter().chain(enhanced) {
                let head = tokens.iter().position(|token| token.id == id);
                let is_marked = has_tree && basic != Some((id, label));
                if head.is_some() || id == Id::Word(0) {
                    arcs.push(Arc { head, dependent, label: label.to_owned(), is_marked });
                }
            }
        }
        let tag = |token: &Token| [token.upos, token.xpos].into_iter().find(|&tag| tag != "_").unwrap_or("").to_owned();
        Self::new(tokens.iter().map(|token| [token.form.to_owned(), tag(token)]).collect(), arcs)
    }

    /// The ends of arcs at one token are `pitch` apart, and an arc is long enough for its label.
    fn layout(
        &self,
        pitch: usize,
        token_width: impl Fn(&[String; 2]) -> usize,
        label_width: impl Fn(&str) -> usize,
    ) -> Layout {
        // At a token, short arcs take the outer places, so that nested arcs do not cross.
        let mut ports = vec![Vec::new(); self.tokens.len()];
        for (number, &Arc { head, dependent, .. }) in self.arcs.iter().enumerate() {
            let order = |here: usize, there: usize| {
                (there.cmp(&here), std::cmp::Reverse(there), if there > here { usize::MAX - number } else { number })
            };
            ports[dependent].push((order(dependent, head.unwrap_or(dependent)), number, true));
            head.inspect(|&head| ports[head].push((order(head, dependent), number, false)));
        }
        let (mut tokens, mut ends, mut left) = (Vec::new(), vec![(0, 0); self.arcs.len()], 0);
        for (position, (token, ports)) in self.tokens.iter().zip(&mut ports).enumerate() {
            ports.sort_unstable();
            let ports_width = pitch * ports.len().saturating_sub(1);
            let width = token_width(token).max(ports_width + 1);
            let mut x = left + width / 2;
            for (port, &(_, number, is_dependent)) in ports.iter().enumerate() {
                let (arc, (from, to)) = (&self.arcs[number], ends[number]);
                let needed = match arc.head {
                    Some(head) if head.min(arc.dependent) < position => {
                        label_width(&arc.label) + 2 * pitch + if is_dependent { from } else { to }
                    }
                    None => label_width(&arc.label) / 2,
                    Some(_) => 0,
                };
                x = x.max((needed + ports_width / 2).saturating_sub(pitch * port));
            }
            for (port, &(_, number, is_dependent)) in ports.iter().enumerate() {
                let (port_x, (from, to)) = (x + pitch * port - ports_width / 2, &mut ends[number]);
                *(if is_dependent { to } else { from }) = port_x;
            }
            tokens.push((left, x));
            left = x + width.div_ceil(2) + pitch;
        }
        let mut spans = Vec::new();
        for (arc, (from, to)) in self.arcs.iter().zip(&mut ends) {
            if arc.head.is_none() {
                *from = *to;
            }
            // A root's arrow is to come from above all else, and to have room for its label.
            spans.push(if arc.head.is_none() { (0, left) } else { (*from, *to) });
        }
        let overhang =
            |(arc, ends): (&Arc, &(usize, usize))| ends.0.midpoint(ends.1) + label_width(&arc.label).div_ceil(2);
        let width = self.arcs.iter().zip(&ends).map(overhang).fold(left.saturating_sub(pitch), usize::max);
        Layout { tokens, lanes: lanes(&spans), ends, width }
    }
}

impl Drawing for Arcs {
    fn to_text(&self, max_width: usize) -> String {
        let layout = self.layout(2, |[word, tag]| grid::width(word).max(grid::width(tag)), grid::width);
        let (mut grid, tips) = (Grid::default(), layout.lanes.iter().max().map_or(0, |lane| lane + 1));
        for ((arc, &(from, to)), lane) in self.arcs.iter().zip(&layout.ends).zip(&layout.lanes) {
            let y = tips - 1 - lane;
            grid.line(&[(from, tips), (from, y), (to, y), (to, tips)]);
            grid.text(to, tips, if arc.is_marked { "▽" } else { "▼" });
            grid.centred_text((from + to).div_ceil(2), y, &arc.label);
        }
        // A long sentence is folded between tokens, and each arc goes on at its own height.
        let mut folds = vec![0];
        let overhang = self.arcs.iter().map(|arc| grid::width(&arc.label)).max().filter(|_| layout.width > max_width);
        let max_width = max_width.saturating_sub(overhang.unwrap_or(0));
        for (position, ([word, tag], &(left, x))) in self.tokens.iter().zip(&layout.tokens).enumerate() {
            grid.centred_text(x, tips + 1, word);
            grid.centred_text(x, tips + 2, tag);
            let (start, right) =
                (folds[folds.len() - 1], layout.tokens.get(position + 1).map_or(layout.width, |next| next.0));
            if right - start > max_width && left > start {
                folds.push(left);
            }
        }
        folds.push(usize::MAX);
        folds.windows(2).map(|fold| grid.print(fold[0]..fold[1])).collect::<Vec<_>>().join("\n")
    }

    fn to_svg(&self) -> Picture {
        const MARGIN: f64 = 14.0;
        const LANE: f64 = 20.0;
        let small_width = |text: &str| text_width(text, SMALL_FONT_SIZE).ceil() as usize;
        let token_width = |[word, tag]: &[String; 2]| small_width(tag).max(text_width(word, FONT_SIZE).ceil() as usize);
        let (layout, mut svg) = (self.layout(10, token_width, small_width), Svg::default());
        let tips = MARGIN + LANE * layout.lanes.iter().max().map_or(0, |lane| lane + 1) as f64 + 6.0;
        let placed = || {
            self.arcs.iter().zip(&layout.ends).zip(&layout.lanes).map(|((arc, &(from, to)), &lane)| {
                (arc, MARGIN + from as f64, MARGIN + to as f64, tips - LANE * (lane + 1) as f64)
            })
        };
        for (arc, from, to, y) in placed() {
            svg.arc((from, tips), y, (to, tips), if arc.is_marked { "accent dashed" } else { "" });
        }
        for (arc, from, to, y) in placed() {
            let (x, width) = (from.midpoint(to), small_width(&arc.label) as f64 + 4.0);
            svg.path("page", format_args!("M{} {}h{width}v13h-{width}z", x - width / 2.0, y - 6.5));
            svg.text(x, y + 4.0, if arc.is_marked { "small accent" } else { "small" }, &arc.label);
        }
        for ([word, tag], &(_, x)) in self.tokens.iter().zip(&layout.tokens) {
            svg.text(MARGIN + x as f64, tips + 16.0, "bold", word);
            svg.text(MARGIN + x as f64, tips + 31.0, "small muted", tag);
        }
        let title = self.tokens.iter().map(|[word, _]| word.as_str()).collect::<Vec<_>>().join(" ");
        Picture { svg, width: layout.width as f64 + 2.0 * MARGIN, height: tips + 31.0 + MARGIN, title }
    }

    fn to_latex(&self) -> String {
        // The package's own separator is `\&`, so an ampersand is spelt by its code.
        let text = |text: &str| format!("{{{}}}", latex::escape(text).replace(r"\&", r"\symbol{38}"));
        let row = |line: usize| self.tokens.iter().map(|token| text(&token[line])).collect::<Vec<_>>().join(r" \& ");
        let mut out = format!(
            "\\begin{{dependency}}\n  \\begin{{deptext}}[column sep=1em]\n    {} \\\\\n    {} \\\\\n  \\end{{deptext}}\n",
            row(0),
            row(1)
        );
        for (arc, lane) in self.arcs.iter().zip(self.layout(2, |_| 1, |_| 1).lanes) {
            let (dependent, label, height) = (arc.dependent + 1, text(&arc.label), 3 * (lane + 1));
            let style = if arc.is_marked { ", edge style={densely dashed}" } else { "" };
            out += &match arc.head {
                Some(head) => {
                    format!("  \\depedge[edge height={height}ex{style}]{{{}}}{{{dependent}}}{label}\n", head + 1)
                }
                None => format!("  \\deproot[edge height={height}ex]{{{dependent}}}{label}\n"),
            };
        }
        out + "\\end{dependency}\n"
    }
}
