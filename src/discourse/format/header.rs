//! Tables whose header row says where each column is, however a spreadsheet or R has saved it.

use std::borrow::Cow;

/// Where a header row has a column.
pub fn position(header: &str, column: &str) -> Option<usize> {
    header.split('\t').position(|cell| unquoted(cell).eq_ignore_ascii_case(column))
}

/// Where a line has each of the columns, if it names them all.
pub fn positions(line: &str, columns: &[&str]) -> Option<Vec<usize>> {
    columns.iter().map(|column| position(line, column)).collect()
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// A spreadsheet quotes just the cells that hold a comma or a quotation mark. Where a table keeps to that throughout,
/// the marks around its cells are not text. `spell` writes what was between them as a cell.
pub fn without_quoting(text: Cow<'_, str>, spell: fn(String) -> String) -> Cow<'_, str> {
    fn quoted(cell: &str) -> Option<&str> {
        cell.strip_prefix('"')?.strip_suffix('"').filter(|inner| inner.split("\"\"").all(|part| !part.contains('"')))
    }
    let cells = || text.split(['\t', '\n']);
    let has_quoting = text.contains('"')
        && cells().all(|cell| quoted(cell).is_some() || !cell.contains(['"', ',']))
        && cells().filter_map(quoted).any(|inner| inner.contains(['"', ',', ';']));
    if !has_quoting {
        return text;
    }
    let plain = |cell: &str| quoted(cell).map_or_else(|| cell.to_owned(), |inner| spell(inner.replace("\"\"", "\"")));
    text.lines().map(|line| line.split('\t').map(plain).collect::<Vec<_>>().join("\t") + "\n").collect()
}

/// The same lines with these columns first and in this order. A header in quotation marks shows that those around
/// cells are not text.
pub fn standardized<'a>(text: Cow<'a, str>, columns: &[&str]) -> Cow<'a, str> {
    let standard = columns.join("\t");
    if text.lines().all(|line| line.starts_with(&standard) || positions(line, columns).is_none()) {
        return text;
    }
    let (mut order, mut is_quoted) = (Vec::new(), false);
    let rewrite = |line: &str| {
        let mut cells: Vec<&str> = line.split('\t').collect();
        if let Some(found) = positions(line, columns) {
            is_quoted = cells[found[0]].contains('"');
            found.iter().zip(columns).for_each(|(&at, column)| cells[at] = column);
            order = found;
        }
        // Comments and short rows are for the reader to judge.
        if order.iter().any(|&at| at >= cells.len()) {
            return format!("{line}\n");
        }
        let others = (0..cells.len()).filter(|at| !order.contains(at));
        let cell = |at: usize| match is_quoted {
            true => unquoted(cells[at]).replace("\"\"", "\""),
            false => cells[at].to_owned(),
        };
        order.iter().copied().chain(others).map(cell).collect::<Vec<_>>().join("\t") + "\n"
    };
    text.lines().map(rewrite).collect::<String>().into()
}
