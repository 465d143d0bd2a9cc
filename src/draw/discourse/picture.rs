//! A diagram in SVG.

use super::{Diagram, Kind, wrap};
use crate::draw::svg::{FONT_SIZE, Picture, SMALL_FONT_SIZE, Svg, text_width};

const MARGIN: f64 = 12.0;
const LANE_WIDTH: f64 = 13.0;
const LINE_HEIGHT: f64 = 18.0;
const ROW_PADDING: f64 = 8.0;
const TEXT_WIDTH: f64 = 620.0;

impl Diagram<'_> {
    pub(super) fn picture(&self) -> Picture {
        let mut svg = Svg::default();
        let labels: Vec<_> = self.document.ids().map(|unit| self.labels(unit)).collect();
        let label_width =
            labels.iter().flatten().map(|(label, _)| text_width(label, SMALL_FONT_SIZE)).fold(0.0, f64::max);
        let tips = MARGIN + (self.n_lanes() + 1) as f64 * LANE_WIDTH;
        let numbers = tips + 12.0 + label_width + text_width(&labels.len().to_string(), SMALL_FONT_SIZE);
        let texts: Vec<Vec<String>> = self
            .document
            .units()
            .map(|unit| wrap(&unit.text, TEXT_WIDTH, |text| text_width(text, FONT_SIZE)))
            .collect();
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
        Picture { svg, width, height: top + MARGIN, title: self.document.name.clone() }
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
                // A secondary edge's label is on the second line.
                let end = middles[dependent] + if trunk.kind == Kind::Secondary { LINE_HEIGHT } else { 0.0 };
                let step = if dependent < trunk.head { -5.0 } else { 5.0 };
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
