//! A file's rows as they stand, for work on pairs of arguments that needs no document.

use super::{arrows_point_at_dependents, is_row, relation, tokens};
use crate::corpus::{Chunk, Error, Location};
use crate::discourse::format::header::position;
use crate::discourse::format::label_cell;

/// A row as it stands, with its arguments whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelsRow<'a> {
    pub line: usize,
    pub doc: &'a str,
    /// The text and the first and last tokens of each part, from 1. The head, which is the PDTB's Arg1, comes first.
    pub units: [(&'a str, Vec<(usize, usize)>); 2],
    /// The sentences around each of the `units`, in the same form. They are empty where the file lacks them.
    pub sentences: [(&'a str, Vec<(usize, usize)>); 2],
    /// Whether the direction is `1>2`.
    pub is_forward: bool,
    /// Empty where the layout has no such column.
    pub rel_type: &'a str,
    /// The `label` stands in for a blank one.
    pub orig_label: &'a str,
    pub label: &'a str,
}

/// The lines that are not blank, each with its number. The first is the header.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

/// The rows of a file, whose header says where each column is.
pub fn rels_rows(file: &Chunk) -> Vec<Result<RelsRow<'_>, Error>> {
    let mut lines = match file.text() {
        Ok(text) => numbered_lines(text),
        Err(error) => return vec![Err(error)],
    };
    let (_, header) = lines.next().unwrap_or_default();
    let read_row = |(line, text)| {
        let error = |message: String| Location::line(file.name(), line).error(message);
        let cells: Vec<&str> = str::split(text, '\t').map(str::trim).collect();
        let optional = |name| position(header, name).and_then(|at| cells.get(at).copied());
        let cell = |name| optional(name).ok_or_else(|| error(format!("this row has no column `{name}`")));
        let text = |name| optional(name).unwrap_or_default();
        let unit = |words, ranges| Ok((text(words), tokens(cell(ranges)?).map_err(|fault| error(fault.message))?));
        let mut units = [unit("unit1_txt", "unit1_toks")?, unit("unit2_txt", "unit2_toks")?];
        let around = |words, ranges| (text(words), tokens(text(ranges)).unwrap_or_default());
        let mut sentences = [around("unit1_sent", "s1_toks"), around("unit2_sent", "s2_toks")];
        let is_forward = cell("dir")? == "1>2";
        if is_forward != arrows_point_at_dependents(file.name(), None) {
            units.reverse();
            sentences.reverse();
        }
        let label = text("label");
        let orig_label = relation(cell("orig_label").or_else(|_| cell("label"))?, label);
        let (doc, rel_type) = (cell("doc")?, text("rel_type"));
        Ok(RelsRow { line, doc, units, sentences, is_forward, rel_type, orig_label, label })
    };
    lines.filter(|(_, line)| is_row(line)).map(read_row).collect()
}

/// The file with a new `label` on each [line](RelsRow::line) that gets one. All else stays as it is.
pub fn with_rels_labels<'a>(file: &Chunk, mut label_of: impl FnMut(usize) -> Option<&'a str>) -> Result<String, Error> {
    let text = file.text()?;
    let (header_line, header) = numbered_lines(text).next().unwrap_or((1, ""));
    let missing = || Location::line(file.name(), header_line).error("the header has no column `label`");
    let column = position(header, "label").ok_or_else(missing)?;
    let rewrite = |(number, line): (usize, &str)| {
        let Some(label) = label_of(number).map(|label| label_cell(label, "")) else { return line.to_owned() };
        let row = line.trim_end_matches(['\r', '\n']);
        let mut cells: Vec<&str> = row.split('\t').collect();
        cells.resize(cells.len().max(column + 1), "_");
        cells[column] = &label;
        cells.join("\t") + &line[row.len()..]
    };
    Ok((1..).zip(text.split_inclusive('\n')).map(rewrite).collect())
}
