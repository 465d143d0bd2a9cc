//! Columns lined up for the terminal.

use unicode_width::UnicodeWidthStr;

/// The first `n_left` columns are aligned left, and the others right.
pub fn table(n_left: usize, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let pad = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        if column < n_left { format!("{cell}{padding}") } else { padding + cell }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n")
        .collect()
}

/// A row from its name and its other cells.
pub fn row(name: impl ToString, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    [name.to_string()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}
