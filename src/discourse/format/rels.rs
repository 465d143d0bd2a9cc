//! DISRPT's `.rels`: one relation a row, between two ranges of tokens. It has no root, so it cannot give a tree back.

use std::collections::{BTreeMap, BTreeSet};

use super::header::position;
use super::read::Fault;
use super::signal::{Room, parse_ranges, ranges};
use super::{RELS, label_cell};
use crate::corpus::{Chunk, Error, Location};
use crate::discourse::{Arc, Document, Format, ROOT, Scheme, Unit};

const COLUMNS: [&str; 15] = [
    "doc",
    "unit1_toks",
    "unit2_toks",
    "unit1_txt",
    "unit2_txt",
    "u1_raw",
    "u2_raw",
    "s1_toks",
    "s2_toks",
    "unit1_sent",
    "unit2_sent",
    "dir",
    "rel_type",
    "orig_label",
    "label",
];
/// Stands between the parts of a discontinuous unit.
const GAP: &str = "<*>";
/// Stands for a token that no row shows.
const UNKNOWN_WORD: &str = "_";
/// The relation between the parts of a discontinuous unit, where the scheme names none.
const SAME_UNIT: &str = "same-unit";

pub fn columns(layout: Format) -> impl Iterator<Item = &'static str> {
    COLUMNS.into_iter().filter(move |&column| match column {
        "u1_raw" | "u2_raw" => layout == Format::Rels,
        "rel_type" => layout != Format::Rels2023,
        _ => true,
    })
}

/// The layout that a header row belongs to.
pub fn layout(header: &str) -> Format {
    match (position(header, "u1_raw"), position(header, "rel_type")) {
        (Some(_), _) => Format::Rels,
        (None, Some(_)) => Format::Rels13,
        (None, None) => Format::Rels2023,
    }
}

pub fn header(layout: Format) -> String {
    columns(layout).collect::<Vec<_>>().join("\t") + "\n"
}

fn is_row(line: &&str) -> bool {
    !line.trim().is_empty() && !line.contains("doc\tunit1_toks")
}

/// The rows of each document, which need not stand together.
pub fn rows_by_document(text: &str) -> Vec<Vec<&str>> {
    let (mut documents, mut positions) = (Vec::new(), rustc_hash::FxHashMap::default());
    for row in text.lines().filter(is_row) {
        let position = *positions.entry(row.split('\t').next().map(str::trim)).or_insert(documents.len());
        documents.resize(documents.len().max(position + 1), Vec::new());
        documents[position].push(row);
    }
    documents
}

/// A row's cells in the order of `COLUMNS`; empty where its layout has no such column.
fn cells(line: &str, layout: Format) -> Result<[&str; 15], Fault<'_>> {
    let (n_found, n_expected) = (line.trim_end().split('\t').count(), columns(layout).count());
    if n_found != n_expected {
        return Err(Fault::at(
            line,
            format!("expected {n_expected} columns with tabs between them, but found {n_found}"),
        ));
    }
    let mut cells = columns(layout).zip(line.split('\t')).peekable();
    Ok(COLUMNS.map(|column| cells.next_if(|(name, _)| *name == column).map_or("", |(_, cell)| cell.trim())))
}

fn tokens(cell: &str) -> Result<Vec<(usize, usize)>, Fault<'_>> {
    let is_usable =
        |ranges: &Vec<_>| !ranges.is_empty() && ranges.iter().all(|&(first, last)| first > 0 && last < usize::MAX);
    let fault = || Fault::at(cell, format!("expected tokens such as `4-9,12`, but found `{cell}`"));
    parse_ranges(cell).filter(is_usable).ok_or_else(fault)
}

/// Arrows point at the head, except in the graphs of SDRT, which DISRPT names in its files' names.
fn arrows_point_at_dependents(file: &str, scheme: Option<&Scheme>) -> bool {
    file.contains(".sdrt.") || scheme.is_some_and(|scheme| scheme.graph)
}

/// A row as it stands, with its arguments whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelsRow<'a> {
    pub line: usize,
    pub doc: &'a str,
    /// The text and the first and last tokens of each part, from 1. The head, which is the PDTB's Arg1, comes first.
    pub units: [(&'a str, Vec<(usize, usize)>); 2],
    /// Empty where the layout has no such column.
    pub rel_type: &'a str,
    pub orig_label: &'a str,
}

/// The rows of a file, whose header says where each column is.
pub fn rels_rows(file: &Chunk) -> Vec<Result<RelsRow<'_>, Error>> {
    let mut lines = match file.text() {
        Ok(text) => (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty()),
        Err(error) => return vec![Err(error)],
    };
    let header: Vec<&str> = lines.next().unwrap_or_default().1.split('\t').map(str::trim).collect();
    let read_row = |(line, text)| {
        let error = |message: String| Location::line(file.name(), line).error(message);
        let cells: Vec<&str> = str::split(text, '\t').map(str::trim).collect();
        let cell = |name: &str| {
            let cell = header
                .iter()
                .position(|column| column.eq_ignore_ascii_case(name))
                .and_then(|at| cells.get(at).copied());
            cell.ok_or_else(|| error(format!("this row has no column `{name}`")))
        };
        let unit = |text, ranges| {
            Ok((cell(text).unwrap_or_default(), tokens(cell(ranges)?).map_err(|fault| error(fault.message))?))
        };
        let mut units = [unit("unit1_txt", "unit1_toks")?, unit("unit2_txt", "unit2_toks")?];
        if (cell("dir")? == "1>2") != arrows_point_at_dependents(file.name(), None) {
            units.reverse();
        }
        let (rel_type, orig_label) =
            (cell("rel_type").unwrap_or_default(), cell("orig_label").or_else(|_| cell("label"))?);
        Ok(RelsRow { line, doc: cell("doc")?, units, rel_type, orig_label })
    };
    lines.filter(|(_, line)| is_row(line)).map(read_row).collect()
}

/// The text is cut wherever an argument starts or ends, and an argument's first piece stands for all of it.
pub fn read<'a>(file: &str, text: &'a str, layout: Format) -> Result<Document, Fault<'a>> {
    let (mut words, mut starts, mut sentence_starts) = (BTreeMap::new(), BTreeSet::from([1]), BTreeSet::new());
    let (mut name, mut rows) = ("", Vec::new());
    let (mut room, mut n_tokens) = (Room::in_proportion_to(text), 0);
    for line in text.lines().filter(is_row) {
        let [doc, toks1, toks2, text1, text2, _, _, around1, around2, sentence1, sentence2, arrow, _, relation, _] =
            cells(line, layout)?;
        let mut learn = |cell, text: &'a str| {
            let ranges = tokens(cell)?;
            let reach = ranges.iter().fold(n_tokens, |reach, &(_, last)| last.max(reach));
            room.take(reach - std::mem::replace(&mut n_tokens, reach)).map_err(|message| Fault::at(cell, message))?;
            let positions = ranges.iter().flat_map(|&(first, last)| first..=last);
            words.extend(positions.zip(text.split(' ').filter(|word| *word != GAP)));
            Ok(ranges)
        };
        let sentences = [learn(around1, sentence1)?, learn(around2, sentence2)?];
        sentence_starts.extend(sentences.iter().flatten().flat_map(|&(first, last)| [first, last + 1]));
        let mut arguments = [learn(toks1, text1)?, learn(toks2, text2)?];
        match arrow {
            "1>2" => {}
            "1<2" | "_" => arguments.reverse(),
            _ => return Err(Fault::at(arrow, format!("expected `1>2` or `1<2`, but found `{arrow}`"))),
        }
        name = doc;
        rows.push((arguments, relation));
    }
    if rows.is_empty() {
        return Err(Fault::at(text, "this table has no relation"));
    }
    let arguments = || rows.iter().flat_map(|(arguments, _)| arguments);
    for &(first, last) in arguments().flatten() {
        starts.extend([first, last + 1]);
        // Rows may disagree on where a sentence ends, and that is no reason to cut an argument.
        sentence_starts.extract_if(first + 1..last + 1, |_| true).for_each(drop);
    }
    let starts: Vec<usize> = starts.union(&sentence_starts).copied().collect();
    let unit = |pair: &[usize]| {
        let words: Vec<&str> = (pair[0]..pair[1]).map(|at| words.get(&at).copied().unwrap_or(UNKNOWN_WORD)).collect();
        Unit { ends_sentence: sentence_starts.contains(&pair[1]), ..Unit::new(&words.join(" ")) }
    };
    let mut document = Document::new(name, starts.windows(2).map(unit));
    let id = |&(first, _): &(usize, usize)| starts.partition_point(|&start| start <= first);
    rows.iter().for_each(|([from, to], relation)| document.link(Arc::new(id(&to[0]), id(&from[0]), *relation)));
    let scheme = Scheme::recognize([&document]);
    if arrows_point_at_dependents(file, scheme) {
        document.rearrange(|_, arcs| arcs.iter_mut().for_each(|arc| std::mem::swap(&mut arc.head, &mut arc.dependent)));
    }
    let same_unit = scheme.and_then(|scheme| scheme.relation(SAME_UNIT)).map_or(SAME_UNIT, |relation| &relation.name);
    let parts: BTreeSet<_> =
        arguments().flat_map(|parts| parts[1..].iter().map(|part| (id(&parts[0]), id(part)))).collect();
    parts.into_iter().for_each(|(first, later)| document.link(Arc::new(first, later, same_unit)));
    Ok(document)
}

pub fn write(document: &Document, layout: Format) -> String {
    let line = |cells: [&str; 15]| {
        let kept = COLUMNS.iter().zip(cells).filter(|(name, _)| columns(layout).any(|column| column == **name));
        kept.map(|(_, cell)| cell).collect::<Vec<_>>().join("\t") + "\n"
    };
    let scheme = Scheme::recognize([document]);
    let complete = |mut cells: [&str; 15]| {
        let [.., text1, text2, raw1, raw2, _, _, _, _, _, kind, own_label, label] = &mut cells;
        let shared = scheme.and_then(|scheme| scheme.relation(own_label)?.disrpt.as_deref());
        match layout {
            Format::Rels2023 if !raw1.is_empty() => *label = *own_label,
            Format::Rels if raw1.is_empty() => *label = shared.unwrap_or(*label),
            _ => {}
        }
        for (cell, default) in [(raw1, *text1), (raw2, *text2), (kind, "none")] {
            *cell = if cell.is_empty() { default } else { *cell };
        }
        line(cells)
    };
    let source = document.source.as_ref().filter(|source| source.is_current && RELS.contains(&source.format));
    let rows: String = match source {
        Some(source) => {
            source.text.lines().filter(is_row).flat_map(|row| cells(row, source.format)).map(complete).collect()
        }
        None => rows(document, scheme).iter().map(|row| complete(row.each_ref().map(String::as_str))).collect(),
    };
    header(layout) + &rows
}

fn rows(document: &Document, scheme: Option<&Scheme>) -> Vec<[String; 15]> {
    let is_part = |arc: &Arc| arc.relation.eq_ignore_ascii_case(SAME_UNIT);
    // The first part of the discontinuous unit that each unit belongs to.
    let mut wholes: Vec<usize> = (0..=document.n_units()).collect();
    let mut parts = vec![Vec::new(); wholes.len()];
    for id in document.ids() {
        if let Some(arc) = document.arc_of(id).filter(|arc| is_part(arc) && (1..id).contains(&arc.head)) {
            wholes[id] = wholes[arc.head];
        }
        parts[wholes[id]].push(id);
    }
    let mut starts = vec![1, 1];
    document.units().for_each(|unit| starts.push(starts[starts.len() - 1] + unit.words().count()));
    let describe = |ids: &[usize]| {
        let positions: Vec<usize> = ids.iter().flat_map(|&id| starts[id]..starts[id + 1]).collect();
        let run = |run: &[usize]| run.iter().map(|&id| &document.unit(id).text[..]).collect::<Vec<_>>().join(" ");
        [ranges(&positions), ids.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(&format!(" {GAP} "))]
    };
    let sentences = if document.has_sentences() { document.sentence_numbers() } else { (0..wholes.len()).collect() };
    let around = |ids: &[usize]| {
        let first = sentences.partition_point(|&sentence| sentence < sentences[ids[0]]);
        let end = sentences.partition_point(|&sentence| sentence <= sentences[ids[ids.len() - 1]]);
        describe(&(first..end).collect::<Vec<_>>())
    };
    let is_reversed = arrows_point_at_dependents(&document.file, scheme);
    let row = |arc: &Arc| {
        let (head, dependent) = (wholes[arc.head], wholes[arc.dependent]);
        let (first, second) = (&parts[head.min(dependent)], &parts[head.max(dependent)]);
        let ([toks1, text1], [toks2, text2]) = (describe(first), describe(second));
        let ([around1, sentence1], [around2, sentence2]) = (around(first), around(second));
        let arrow = if (dependent < head) != is_reversed { "1>2" } else { "1<2" };
        let (name, relation, none) = (Unit::new(&document.name).text, || label_cell(&arc.relation, ""), String::new);
        [
            name,
            toks1,
            toks2,
            text1,
            text2,
            none(),
            none(),
            around1,
            around2,
            sentence1,
            sentence2,
            arrow.into(),
            none(),
            relation(),
            relation(),
        ]
    };
    let has_tokens = |id: usize| parts[wholes[id]].iter().any(|&part| starts[part] < starts[part + 1]);
    let arcs = document.arcs().filter(|arc| arc.head != ROOT && wholes[arc.head] != wholes[arc.dependent]);
    arcs.filter(|arc| has_tokens(arc.head) && has_tokens(arc.dependent)).map(row).collect()
}
