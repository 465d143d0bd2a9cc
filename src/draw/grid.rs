//! A sheet of character cells, on which lines that meet become box-drawing characters.

use unicode_width::UnicodeWidthStr;

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
/// By the sum of the directions in which lines leave a cell.
const JOINS: [char; 16] = [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];

#[derive(Clone, Copy)]
enum Cell {
    Lines(u8),
    /// The number of a text. It is kept whole in its first cell, since its characters need not be one cell wide.
    Text(u32),
}

#[derive(Default)]
pub struct Grid {
    rows: Vec<Vec<Cell>>,
    texts: Vec<String>,
}

/// The number of cells that text takes.
pub fn width(text: &str) -> usize {
    printable(text).width()
}

/// A control character would be a command to the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

impl Grid {
    fn cell(&mut self, x: usize, y: usize) -> &mut Cell {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), Cell::Lines(0));
        &mut row[x]
    }

    pub fn text(&mut self, x: usize, y: usize, text: &str) {
        *self.cell(x, y) = Cell::Text(self.texts.len() as u32);
        self.texts.push(printable(text));
    }

    pub fn centred_text(&mut self, x: usize, y: usize, text: &str) {
        if !text.is_empty() {
            self.text(x.saturating_sub(width(text) / 2), y, text);
        }
    }

    /// A line through the points, each of which shares a row or a column with the last.
    pub fn line(&mut self, points: &[(usize, usize)]) {
        for (&(x, y), &(next_x, next_y)) in points.iter().zip(&points[1..]) {
            for x in x.min(next_x)..x.max(next_x) {
                self.join(x, y, RIGHT);
                self.join(x + 1, y, LEFT);
            }
            for y in y.min(next_y)..y.max(next_y) {
                self.join(x, y, DOWN);
                self.join(x, y + 1, UP);
            }
        }
    }

    fn join(&mut self, x: usize, y: usize, direction: u8) {
        if let Cell::Lines(directions) = self.cell(x, y) {
            *directions |= direction;
        }
    }

    /// The rows that have anything in these columns. Text that starts in them is printed whole.
    pub fn print(&self, columns: std::ops::Range<usize>) -> String {
        let mut out = String::new();
        for row in &self.rows {
            let (mut line, mut x) = (String::new(), columns.start);
            while let Some(cell) = row.get(x).filter(|_| x < columns.end) {
                x += match *cell {
                    Cell::Lines(directions) => {
                        line.push(JOINS[usize::from(directions)]);
                        1
                    }
                    Cell::Text(number) => {
                        line.push_str(&self.texts[number as usize]);
                        self.texts[number as usize].width().max(1)
                    }
                };
            }
            if !line.trim_end().is_empty() {
                out.extend([line.trim_end(), "\n"]);
            }
        }
        out
    }
}
