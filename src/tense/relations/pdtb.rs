//! The pipe files of PDTB 2 and PDTB 3, whose arguments are ranges of characters in a raw text.

use std::ops::Range;

use super::Relation;
use super::align::{Alignment, Letters};
use super::document::Spans;
use super::sources::Sources;
use crate::corpus::{Chunk, Error, Location, stem};

/// Which fields hold what, counting from 0.
struct Layout {
    n_fields: usize,
    senses: [usize; 4],
    arguments: [usize; 2],
    has_text: bool,
}

const PDTB2: Layout = Layout { n_fields: 48, senses: [11, 12, 13, 14], arguments: [22, 32], has_text: true };
const PDTB3: Layout = Layout { n_fields: 34, senses: [8, 9, 11, 12], arguments: [14, 20], has_text: false };
const ADJUDICATION: usize = 27;

struct Line<'a> {
    number: usize,
    document: String,
    kind: &'a str,
    senses: Vec<String>,
    /// Each argument's ranges of characters, and in PDTB 2 its text.
    arguments: [(Vec<Range<usize>>, Option<&'a str>); 2],
}

pub fn is_pipe_file(text: &str) -> bool {
    let line = text.trim_start().lines().next().unwrap_or_default();
    line.starts_with(char::is_alphabetic) && line.split('|').take(10).count() == 10
}

pub fn read(file: &Chunk, sources: &Sources) -> Vec<Result<Relation, Error>> {
    let (mut lines, mut results) = (Vec::new(), Vec::new());
    // PDTB 2 is in Latin-1, and the bytes that this costs are never compared.
    for (number, text) in (1..).zip(file.lossy_text().lines()).filter(|(_, text)| !text.trim().is_empty()) {
        match read_line(number, text.trim(), file.name(), sources) {
            Ok(line) => lines.extend(line),
            Err(message) => results.push(Err(Location::line(file.name(), number).error(message))),
        }
    }
    for lines in lines.chunk_by(|a, b| a.document == b.document) {
        let place = Location::line(file.name(), lines[0].number);
        results.extend(resolve(lines, file.name(), sources).unwrap_or_else(|message| vec![Err(place.error(message))]));
    }
    results
}

fn read_line<'a>(number: usize, text: &'a str, file: &str, sources: &Sources) -> Result<Option<Line<'a>>, String> {
    let fields: Vec<&str> = text.split('|').map(str::trim).collect();
    let layout = [PDTB2, PDTB3].into_iter().find(|layout| layout.n_fields == fields.len());
    let layout = layout
        .ok_or_else(|| format!("expected the 48 fields of PDTB 2 or the 34 of PDTB 3, but found {}", fields.len()))?;
    if !layout.has_text && fields[ADJUDICATION] == "Rejected" {
        return Ok(None);
    }
    let argument = |at: usize| {
        let range =
            |text: &str| text.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
        let ranges = fields[at].split(';').map(range).collect::<Option<_>>();
        let ranges =
            ranges.ok_or_else(|| format!("expected an argument such as `3..20;25..40`, but found `{}`", fields[at]))?;
        Ok::<_, String>((ranges, layout.has_text.then(|| fields[at + 2])))
    };
    let names_its_document = layout.has_text && sources.document(stem(file)).is_err();
    Ok(Some(Line {
        number,
        document: if names_its_document {
            format!("wsj_{:0>2}{:0>2}", fields[1], fields[2])
        } else {
            stem(file).to_owned()
        },
        kind: fields[0],
        senses: layout
            .senses
            .iter()
            .map(|&at| fields[at])
            .filter(|sense| !sense.is_empty())
            .map(str::to_owned)
            .collect(),
        arguments: [argument(layout.arguments[0])?, argument(layout.arguments[1])?],
    }))
}

/// Finds an argument's words from its offsets and, if the file has it, its text.
type Locate<'a> = dyn Fn(&[Range<usize>], Option<&str>) -> Result<Spans, String> + 'a;

/// The relations of one document's lines.
fn resolve(lines: &[Line], file: &str, sources: &Sources) -> Result<Vec<Result<Relation, Error>>, String> {
    let name = &lines[0].document;
    let document = sources.document(name)?;
    let relations = |locate: &Locate| {
        let relation = |line: &Line| {
            let [first, second] = line.arguments.each_ref().map(|(ranges, text)| locate(ranges, *text));
            Ok(document.relation(Some(line.kind), line.senses.clone(), [first?, second?]))
        };
        let place = |line: &Line, message: String| Location::line(file, line.number).error(message);
        lines.iter().map(|line| relation(line).map_err(|message| place(line, message))).collect()
    };
    let Some(raw) = sources.raw_text(name)? else {
        if lines.iter().any(|line| line.arguments[0].1.is_none()) {
            return Err(format!(
                "these offsets need the raw text of {}, in a file named `{name}`; name its folder too",
                document.file
            ));
        }
        let letters = Letters::new(document);
        return Ok(relations(&|ranges, text| {
            let text = text.unwrap_or_default();
            letters.find(text, ranges).ok_or_else(|| format!("the argument `{text}` is not in {}", document.file))
        }));
    };
    let ranges = || lines.iter().flat_map(|line| &line.arguments).flat_map(|(ranges, _)| ranges);
    let misfits = |text: &[char]| ranges().filter(|range| !fits(range, text)).count();
    let text = countings(raw.lossy_text()).min_by_key(|text| misfits(text)).unwrap_or_default();
    // Where many offsets are wrong, the others fit only by chance.
    let (n_misfits, n_ranges) = (misfits(&text), ranges().count());
    if n_misfits > 1 && 10 * n_misfits > n_ranges {
        return Err(format!(
            "{n_misfits} of this file's {n_ranges} offsets do not fit {}, which has {} characters",
            raw.name(),
            text.len()
        ));
    }
    let alignment = Alignment::new(document, text.clone(), raw.name())?;
    let words = |range: &Range<usize>| match fits(range, &text) {
        true => alignment
            .words(range)
            .ok_or_else(|| format!("the text at {range:?} of {} is not in {}", raw.name(), document.file)),
        false => Err(format!(
            "the offsets {range:?} cut a word or lie outside {}, which has {} characters",
            raw.name(),
            text.len()
        )),
    };
    Ok(relations(&|ranges, _| ranges.iter().map(words).collect()))
}

/// The characters that offsets may count. Annotation tools count a byte order mark and carriage returns, but a text
/// may also have gained them since.
fn countings(text: &str) -> impl Iterator<Item = Vec<char>> {
    let line_ends = [true, false].into_iter().take(1 + usize::from(text.contains('\r')));
    line_ends.flat_map(move |keeps_returns| {
        ["", "\u{feff}"]
            .map(|mark| mark.chars().chain(text.chars()).filter(|&one| keeps_returns || one != '\r').collect())
    })
}

fn fits(range: &Range<usize>, text: &[char]) -> bool {
    let is_letter = |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(|one| one.is_alphanumeric());
    let cuts_word = |at: usize| is_letter(at.checked_sub(1)) && is_letter(Some(at));
    range.start < range.end && range.end <= text.len() && !cuts_word(range.start) && !cuts_word(range.end)
}
