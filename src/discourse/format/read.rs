//! Files to documents, and what the readers share.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt::Display;

use super::{Format, rels};
use crate::corpus::{Chunk, Corpus, Error, Kind, Location, stem, whole_file};
use crate::discourse::document::Source;
use crate::discourse::{Arc, Document, Unit};

/// Something wrong at a part of the text being read.
pub(in crate::discourse) struct Fault<'a> {
    place: &'a str,
    pub(super) message: String,
}

impl<'a> Fault<'a> {
    pub(super) fn at(place: &'a str, message: impl Display) -> Self {
        Self { place, message: message.to_string() }
    }

    /// For a library's error, whose lines and columns count from 1.
    pub(super) fn at_line(text: &'a str, line: usize, column: usize, message: impl Display) -> Self {
        let line = text.split('\n').nth(line.saturating_sub(1)).unwrap_or(&text[text.len()..]);
        let offset = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
        Self::at(&line[offset..], message)
    }
}

/// Where `part` starts in `text`, which it is a slice of.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// The documents of one file, in whichever format it has. A faulty document does not cost the others.
pub fn read(file: &Chunk) -> Vec<Result<Document, Error>> {
    let unknown = "this is in no known discourse format (SciDTB or Molweni JSON, rs3, rs4, dis, rsd, tok, conllu, rels, edu, \
                   KWDLC, or tab-separated number, head, relation and text)";
    let holding = match file.kind() {
        Kind::Unclear | Kind::Other => String::new(),
        kind => format!("the file holds {kind}; "),
    };
    match Format::detect(file.name(), file.lossy_text()) {
        Some(format) => read_as(format, file),
        None => vec![file.text().and(Err(Location::file(file.name()).error(format!("{holding}{unknown}"))))],
    }
}

pub fn read_as(format: Format, file: &Chunk) -> Vec<Result<Document, Error>> {
    let text = match file.text() {
        Ok(text) if text.contains('\r') => Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n")),
        Ok(text) => Cow::Borrowed(text),
        Err(error) => return vec![Err(error)],
    };
    let text = format.standardized(text);
    let narrowed = format.holds_pairs().then(|| rels::without_extra_columns(&text, format)).flatten();
    let (had_extra_columns, text) = (narrowed.is_some(), narrowed.map_or(text, Cow::Owned));
    let documents = format.split(&text);
    if documents.is_empty() {
        return vec![Err(Location::file(file.name()).error("this file has no document"))];
    }
    // Counting lines afresh for each fault would be quadratic.
    let line_starts = LazyCell::new(|| Vec::from_iter(text.split('\n').map(|line| offset_in(&text, line))));
    let read_one = |(index, pieces): (usize, &Vec<&str>)| {
        let own_text = pieces.join("\n");
        let locate = |fault: Fault| {
            let mut offset = offset_in(&own_text, fault.place);
            let is_in = |piece: &&&str| offset.checked_sub(piece.len() + 1).map(|rest| offset = rest).is_none();
            let start = pieces.iter().find(is_in).map_or(0, |piece| offset_in(&text, piece));
            let at = text.floor_char_boundary(start + offset);
            let line = line_starts.partition_point(|&line_start| line_start <= at);
            Location::line(file.name(), line).after(&text[line_starts[line - 1]..at]).error(fault.message)
        };
        let mut document = format.read_one(file.name(), &own_text).map_err(locate)?;
        if document.name.is_empty() {
            let stem = stem(file.name());
            document.name = if documents.len() == 1 { stem.to_owned() } else { format!("{stem}-{}", index + 1) };
        }
        document.file = file.name().to_owned();
        let offsets = pieces.iter().map(|piece| offset_in(&text, piece)).collect();
        document.source = Some(Source { format, text: own_text, offsets, is_current: true, had_extra_columns });
        Ok(document)
    };
    documents.iter().enumerate().map(read_one).collect()
}

/// The one document in a text. `name` is its file's.
pub fn parse(name: &str, text: &str) -> Result<Document, Error> {
    match <[_; 1]>::try_from(read(&Chunk::new(name, text))) {
        Ok([document]) => document,
        Err(all) => Err(Location::file(name).error(format!("expected one document, but found {}", all.len()))),
    }
}

/// Runs `work` on each document in parallel and gives the results, and the errors, to `sink` in input order.
pub fn map_documents<T: Send, E>(
    corpus: &Corpus,
    work: impl Fn(Document) -> T + Sync,
    mut sink: impl FnMut(Result<T, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let work_on_file = |file| read(&file).into_iter().map(|document| document.map(&work)).collect::<Vec<_>>();
    corpus.clone().with_filter(holds_documents).map_chunks(whole_file, work_on_file, |results| match results {
        Ok(results) => results.into_iter().try_for_each(&mut sink),
        Err(error) => sink(Err(error)),
    })
}

/// Tells a folder's discourse files from the others.
pub fn holds_documents(name: &str, head: &str) -> bool {
    Format::detect(name, head).is_some()
}

/// Cuts a text before each line that opens a document.
pub(super) fn split_before<'a>(text: &'a str, mut opens: impl FnMut(&'a str) -> bool) -> Vec<&'a str> {
    split_at(text, text.lines().filter(|line| opens(line)).map(|line| offset_in(text, line)))
}

pub(super) fn split_at(text: &str, cuts: impl IntoIterator<Item = usize>) -> Vec<&str> {
    let mut start = 0;
    cuts.into_iter().chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

pub(super) fn number<'a, T: std::str::FromStr>(text: &'a str, what: &str) -> Result<T, Fault<'a>> {
    text.trim().parse().map_err(|_| Fault::at(text, format!("expected {what}, but found `{text}`")))
}

/// Nothing for the ways in which tables say "none".
pub(super) fn filled(cell: &str) -> Option<&str> {
    Some(cell.trim()).filter(|cell| !matches!(*cell, "" | "_" | "-" | "-1"))
}

/// Checks that a table's units are numbered in order.
pub(super) fn expect_id(cell: &str, id: usize) -> Result<(), Fault<'_>> {
    match number::<usize>(cell, "a unit's number")? {
        found if found == id => Ok(()),
        found => Err(Fault::at(cell, format!("expected unit {id}, but found unit {found}"))),
    }
}

/// A document from its units and its arcs, each with the place that states it.
pub(super) fn assemble(units: Vec<Unit>, arcs: Vec<(Arc, &str)>) -> Result<Document, Fault<'_>> {
    let mut document = Document::new("", units);
    for (arc, place) in arcs {
        let dependent = arc.dependent;
        document.add_arc(arc).map_err(|error| Fault::at(place, format!("cannot attach unit {dependent}: {error}")))?;
    }
    Ok(document)
}
