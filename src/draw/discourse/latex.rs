//! A diagram in TikZ, with one unit of length for each lane and each line of text.

use unicode_width::UnicodeWidthStr;

use super::{Diagram, Kind, wrap};
use crate::draw::latex::escape;

const TEXT_COLUMNS: f64 = 80.0;
/// TeX measures nothing longer than about 16,000 points.
const MAX_HEIGHT_POINTS: f64 = 16_000.0;
const LINE_POINTS: f64 = 13.0;

impl Diagram<'_> {
    pub(super) fn latex(&self) -> String {
        let labels: Vec<_> = self.document.ids().map(|unit| self.labels(unit)).collect();
        let numbers = labels.iter().flatten().map(|(label, _)| label.width()).max().unwrap_or(0) * 3 / 4 + 4;
        let (mut body, mut rows, mut top) = (String::new(), vec![0], 0);
        for (unit, labels) in (1..).zip(&labels) {
            let lines = wrap(&self.document.unit(unit).text, TEXT_COLUMNS, |text| text.width() as f64);
            for (y, (label, _)) in (top..).zip(labels) {
                body += &format!("\\node[right, font=\\footnotesize] at (0,{y}) {{{}}};\n", escape(label));
            }
            body += &format!("\\node[left, font=\\footnotesize\\bfseries] at ({numbers},{top}) {{{unit}}};\n");
            for (y, line) in (top..).zip(&lines) {
                body += &format!("\\node[right] at ({numbers},{y}) {{{}}};\n", escape(line));
            }
            rows.push(top);
            top += lines.len().max(labels.len());
        }
        let tip = if self.is_tree { "-" } else { "->" };
        self.roots.iter().for_each(|&root| {
            body += &format!("\\draw[{tip}] (-{},{y}) -- (0,{y});\n", self.n_lanes() + 1, y = rows[root])
        });
        for trunk in &self.trunks {
            let style = match trunk.kind {
                Kind::Satellite => tip.to_owned(),
                Kind::Nucleus => format!("{tip}, blue"),
                Kind::Secondary => "->, dashed".to_owned(),
            };
            for &dependent in &trunk.dependents {
                let (x, head, end) = (trunk.lane, rows[trunk.head], rows[dependent]);
                let beside = head as f64 + if end < head { -0.25 } else { 0.25 };
                let start =
                    if style.starts_with("->") { format!("(0,{beside}) -|") } else { format!("(-{x},{head}) --") };
                body += &format!("\\draw[{style}] {start} (-{x},{end}) -- (0,{end});\n");
            }
        }
        let line = LINE_POINTS.min(MAX_HEIGHT_POINTS / top.max(1) as f64);
        format!(
            "\\begin{{tikzpicture}}[x=7pt, y=-{line:.2}pt, text height=1.5ex, text depth=.25ex]\n{body}\\end{{tikzpicture}}\n"
        )
    }
}
