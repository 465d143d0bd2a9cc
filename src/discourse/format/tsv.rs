//! A table to type by hand: number, head, relation and text, with further columns if a header row names them.

use super::read::{Fault, assemble, expect_id, filled, number, offset_in, split_at};
use super::rsd::{cell, label, labelled};
use super::{label_cell, without};
use crate::discourse::{Arc, Document, Format, Unit};

pub const OWN_COLUMNS: [&str; 4] = ["id", "head", "relation", "text"];
const HEIGHT: &str = "height";
/// Marks the head of a secondary arc.
const SECONDARY: &str = "+";
/// A cell that starts with one of these gets an apostrophe, or a spreadsheet would take it for a formula or a quotation.
const GUARDED: [char; 6] = ['=', '+', '-', '@', '"', '\''];

pub fn is_header(line: &str) -> bool {
    let mut names = line.split_whitespace();
    OWN_COLUMNS.iter().all(|own| names.next().is_some_and(|name| name.eq_ignore_ascii_case(own)))
}

fn document_name(line: &str) -> Option<&str> {
    Some(line.strip_prefix('#')?.trim_start().strip_prefix("document")?.trim_start().strip_prefix('=')?.trim())
}

pub fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with('#') && document_name(line).is_none()
}

/// A document starts with the comments and the header before its unit 1.
pub fn split(text: &str) -> Vec<&str> {
    let (mut cuts, mut after_last_row) = (Vec::new(), None);
    for line in text.lines() {
        let Some(id) = line.split_whitespace().next().and_then(|id| whole(id).parse::<usize>().ok()) else { continue };
        cuts.extend(after_last_row.filter(|_| id == 1));
        after_last_row = Some(offset_in(text, line) + line.len());
    }
    split_at(text, cuts)
}

fn cells(line: &str) -> Vec<&str> {
    if line.trim().contains('\t') {
        return line.split('\t').collect();
    }
    // Editors turn tabs into spaces.
    let mut cells: Vec<&str> = line.split_whitespace().take(3).collect();
    cells.extend(cells.last().map(|last| &line[offset_in(line, last) + last.len()..]));
    cells
}

pub fn read(text: &str) -> Result<Document, Fault<'_>> {
    let (mut units, mut arcs, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for line in text.lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let cells = cells(line);
        let [id, heads, labels, words, others @ ..] = &cells[..] else {
            return Err(Fault::at(line, "expected a number, a head, a relation and text, with tabs between them"));
        };
        if is_header(line) {
            names = others.iter().map(|name| unguarded(name)).collect();
            continue;
        }
        let is_unpaired = |cell: &str| cell.matches('"').count() % 2 == 1;
        let closes_quote = |cell: &&str| cell.ends_with('"') && is_unpaired(cell);
        if words.starts_with('"') && is_unpaired(words) && others.len() > names.len() && others.iter().any(closes_quote)
        {
            return Err(Fault::at(words, "this quoted text holds a tab; put a space in its place"));
        }
        expect_id(whole(id), units.len() + 1)?;
        let (mut unit, mut heights) = (Unit::from_marked(&unguarded(words)), "");
        for (at, value) in others.iter().enumerate().filter(|(_, value)| !value.trim().is_empty()) {
            match names.get(at).cloned().unwrap_or_else(|| format!("column{}", at + 5)) {
                name if name == HEIGHT => heights = value,
                name => drop(unit.fields.insert(name, unguarded(value).into())),
            }
        }
        units.push(unit);
        let (mut labels, mut heights) = (labels.split('|'), heights.split('|'));
        for head in filled(heads).into_iter().flat_map(|heads| heads.split('|')) {
            let label = labels.next().filter(|label| !label.trim().is_empty());
            let label = label.ok_or_else(|| Fault::at(head, "this head has no relation"))?;
            let mut arc = labelled(
                number(whole(head.trim_end_matches(SECONDARY)), "a head's number")?,
                units.len(),
                &unguarded(label),
            );
            arc.is_secondary = head.ends_with(SECONDARY);
            arc.height = heights.next().and_then(filled).map(|height| number(whole(height), "a height")).transpose()?;
            arcs.push((arc, head));
        }
    }
    if units.is_empty() {
        return Err(Fault::at(text, "this table has no unit"));
    }
    let name = text.lines().find_map(document_name).unwrap_or_default().to_owned();
    Ok(Document { name, ..assemble(units, arcs)? })
}

/// pandas writes `3.0` in a column that has an empty cell.
fn whole(number: &str) -> &str {
    number.trim().strip_suffix(".0").unwrap_or(number)
}

fn unguarded(cell: &str) -> String {
    let cell = cell.trim_ascii();
    // A spreadsheet quotes a cell that holds quotation marks, and doubles them. No text goes on after `<S>` or `<P>`.
    let is_quoting = |inner: &&str| inner.contains("\"\"") || inner.ends_with("<S>") || inner.ends_with("<P>");
    let quoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(is_quoting);
    let cell = quoted.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""));
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(GUARDED)).unwrap_or(&cell).to_owned()
}

/// A cell whose quotation marks are known to be text.
pub fn literal(cell: String) -> String {
    if cell.starts_with('"') { format!("'{cell}") } else { cell }
}

fn guarded(cell: String) -> String {
    let cell = without(&cell, "");
    if cell.starts_with(GUARDED) { format!("'{cell}") } else { cell }
}

/// The comments of the table that a document was read from, each with how much text precedes it. That finds its
/// place again after units are split or merged.
fn remarks(document: &Document) -> Vec<(usize, &str)> {
    let (mut remarks, mut n_before) = (Vec::new(), 0);
    for line in document.source_in(&[Format::Tsv]).into_iter().flat_map(str::lines).map(str::trim_start) {
        if is_remark(line) {
            remarks.push((n_before, line));
        } else if let Some(words) = cells(line).get(3).filter(|_| !line.starts_with('#') && !is_header(line)) {
            n_before += length(&Unit::from_marked(&unguarded(words)));
        }
    }
    remarks
}

fn length(unit: &Unit) -> usize {
    unit.words().map(str::len).sum()
}

pub fn write(document: &Document) -> String {
    let mut seen = rustc_hash::FxHashSet::from_iter([HEIGHT]);
    let keys: Vec<&String> =
        document.units().flat_map(|unit| unit.fields.keys()).filter(|key| seen.insert(key)).collect();
    let has_heights = document.arcs().any(|arc| arc.height.is_some());
    let names = OWN_COLUMNS.into_iter().chain(has_heights.then_some(HEIGHT)).chain(keys.iter().map(|key| &key[..]));
    let row = |cells: Vec<String>| cells.into_iter().map(guarded).collect::<Vec<_>>().join("\t") + "\n";
    let mut text = format!("# document = {}\n", Unit::new(&document.name).text);
    let (mut remarks, mut n_written) = (remarks(document).into_iter().peekable(), 0);
    let mut write_remarks = |text: &mut String, n_written: usize| {
        text.extend(
            std::iter::from_fn(|| remarks.next_if(|remark| remark.0 <= n_written)).flat_map(|one| [one.1, "\n"]),
        );
    };
    write_remarks(&mut text, 0);
    text += &row(names.map(String::from).collect());
    for id in document.ids() {
        let (unit, arcs) = (document.unit(id), document.arcs_into(id));
        let list = |item: fn(&Arc) -> String| match arcs.is_empty() {
            true => "_".to_owned(),
            false => arcs.iter().map(|arc| item(arc)).collect::<Vec<_>>().join("|"),
        };
        let heads = list(|arc| arc.head.to_string() + if arc.is_secondary { SECONDARY } else { "" });
        let mut cells = vec![id.to_string(), heads, list(|arc| label_cell(&label(arc), "|")), unit.marked()];
        cells.extend(has_heights.then(|| list(|arc| arc.height.map_or("_".to_owned(), |height| height.to_string()))));
        cells.extend(keys.iter().map(|&key| unit.fields.get(key).map(cell).unwrap_or_default()));
        text += &row(cells);
        n_written += length(unit);
        write_remarks(&mut text, if id == document.n_units() { usize::MAX } else { n_written });
    }
    text
}
