//! A diagram in box-drawing characters.

use unicode_width::UnicodeWidthStr;

use super::{Diagram, wrap};
use crate::draw::grid::printable;

/// A wide margin does not squeeze the text below this.
const MIN_TEXT_WIDTH: usize = 30;
/// A longer label pushes only its own row aside.
const MAX_LABEL_WIDTH: usize = 100;

impl Diagram<'_> {
    /// Secondary edges appear among the labels only.
    pub(super) fn text(&self, max_width: usize) -> String {
        const PIECES: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
        let [up, down, left, right] = [1, 2, 4, 8];
        let (trunks, n_lanes) = (self.trunks.iter(), self.n_lanes());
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
        let label =
            |unit| self.labels(unit).into_iter().map(|(label, _)| printable(&label)).collect::<Vec<_>>().join(", ");
        let labels: Vec<String> = self.document.ids().map(label).collect();
        let (label_width, n_digits) = (
            labels.iter().map(|label| label.width()).max().unwrap_or(0).min(MAX_LABEL_WIDTH),
            labels.len().to_string().len(),
        );
        let line = |(unit, label): (usize, &String)| {
            let margin: String = grid[unit].iter().rev().map(|&cell| PIECES[usize::from(cell)]).collect();
            let padding = " ".repeat(label_width.saturating_sub(label.width()));
            let start = format!("{margin} {label}{padding}  {unit:>n_digits$}  ");
            let passing: String = grid[unit].iter().rev().map(|&cell| PIECES[usize::from(cell & down)]).collect();
            let room = max_width.saturating_sub(start.width()).max(MIN_TEXT_WIDTH);
            let lines = wrap(&printable(&self.document.unit(unit).text), room as f64, |text| text.width() as f64);
            format!(
                "{start}{}\n",
                lines.join(&format!("\n{passing:width$}", width = n_lanes + label_width + n_digits + 6))
            )
        };
        (1..).zip(&labels).map(line).collect()
    }
}
