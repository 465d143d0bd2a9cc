//! Columns lined up for the terminal, and rows for a spreadsheet.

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

/// A row of CSV, with its line end.
pub fn csv_line(cells: impl IntoIterator<Item = String>) -> String {
    delimited_line(b',', cells)
}

/// The same with another mark between the cells.
pub fn delimited_line(delimiter: u8, cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(inert)).expect("memory can be written to");
    String::from_utf8(writer.into_inner().expect("memory can be written to")).expect("the cells are text")
}

/// A spreadsheet would run a cell that starts like a formula. Numbers stay numbers.
fn inert(cell: String) -> String {
    let is_number = || cell.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number() { format!("'{cell}") } else { cell }
}

/// Tab-separated lines with no cell that a spreadsheet would run.
pub fn inert_rows(rows: &str) -> String {
    let is_one_mark = |cell: &str| cell.trim().len() == 1;
    let cells = rows.split_inclusive(['\t', '\n']);
    cells.map(|cell| if is_one_mark(cell) { cell.to_owned() } else { inert(cell.to_owned()) }).collect()
}

/// Tab-separated lines as CSV.
pub fn csv_rows(rows: &str) -> String {
    rows.lines().map(|row| csv_line(row.split('\t').map(str::to_owned))).collect()
}
