//! Naming the relations of given pairs.

use anyhow::anyhow;
use serde::Serialize;

#[cfg(feature = "japanese")]
use super::kwdlc::{label_clauses, label_text};
#[cfg(not(feature = "japanese"))]
use super::no_japanese::{label_clauses, label_text};
use crate::corpus::{Chunk, Corpus, Kind, Location, whole_file};
use crate::discourse::{self, Format};
use crate::discourse_parser::{Labelled, Schemes, is_redacted};
use crate::job::{Models, Remarks, Result, json_line};
use crate::text::japanese::is_japanese;

#[derive(Clone, Copy, Debug, Default)]
pub struct Labelling<'a> {
    /// For `.rels` files: whose use of the shared labels to follow, such as `erst` or `pdtb`.
    pub framework: Option<&'a str>,
    /// For the other formats.
    pub schemes: Schemes<'a>,
    /// Gives a record for each row of a `.rels` file or each related pair of clauses, in place of the file.
    pub as_json: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    #[serde(flatten)]
    row: &'a Labelled<'a>,
}

/// Gives `sink` each file in its own format, with its relations filled in. What cannot be labelled stays as it is.
/// A plain Japanese text is divided into clauses, and given in KWDLC's format.
pub fn label(
    corpus: &Corpus,
    models: &Models,
    options: Labelling,
    remarks: &Remarks,
    mut sink: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut previous = None;
    corpus.clone().with_filter(discourse::holds_documents).map_chunks(whole_file, std::convert::identity, |file| {
        let Some(file) = remarks.ok(file)? else { return Ok(()) };
        let format = Format::detect(file.name(), file.lossy_text());
        let is_prose = format.is_none() && file.kind() == Kind::Text && !file.lossy_text().trim().is_empty();
        if is_prose && !is_japanese(file.lossy_text()) {
            let refusal = "this is plain text, which has no pairs of units to label; \
                           `discourse parse` divides English text and relates its units";
            return remarks.fault(file.text().err().unwrap_or_else(|| Location::file(file.name()).error(refusal)));
        }
        if is_prose || format == Some(Format::Kwdlc) {
            return label_japanese(&file, is_prose, models, options, remarks)?.map_or(Ok(()), |text| sink(&text));
        }
        let text = match format {
            Some(format) if format.holds_pairs() => label_rows(&file, models, options, remarks)?,
            _ => label_documents(&file, models, options, remarks)?,
        };
        let Some((text, format)) = text.zip(format) else { return Ok(()) };
        let goes_on = previous.replace(format) == Some(format) && !options.as_json;
        sink(&if goes_on { format.continuation(&text) } else { text })
    })
}

fn label_japanese(
    file: &Chunk,
    is_prose: bool,
    models: &Models,
    options: Labelling,
    remarks: &Remarks,
) -> Result<Option<String>> {
    if options.schemes.given.or(options.schemes.relabel).is_some() || options.framework.is_some() {
        let refusal = "Japanese clauses get KWDLC's relations; choose no scheme or framework";
        return remarks.fault(Location::file(file.name()).error(refusal)).map(|()| None);
    }
    match is_prose {
        true => remarks.ok(file.text())?.map(|text| label_text(file.name(), text, models, options.as_json)).transpose(),
        false => label_clauses(file, models, options.as_json, remarks).map(Some),
    }
}

fn label_rows(file: &Chunk, models: &Models, options: Labelling, remarks: &Remarks) -> Result<Option<String>> {
    if options.schemes.given.or(options.schemes.relabel).is_some_and(|scheme| scheme.name != "disrpt") {
        let refusal = "a .rels file gets DISRPT's shared labels; choose a framework, and no scheme";
        return remarks.fault(Location::file(file.name()).error(refusal)).map(|()| None);
    }
    let rows = remarks.all_ok(discourse::rels_rows(file))?;
    if let [first, others @ ..] = &Vec::from_iter(rows.iter().filter(|row| is_redacted(row)))[..] {
        let (place, n_others) = (Location::line(file.name(), first.line), others.len());
        remarks.warn(format_args!(
            "{place}: this row and {n_others} more have underscores for words, so their labels are only guesses"
        ));
    }
    let labelled = models.discourse_parser()?.label_rows(file.name(), &rows, options.framework)?;
    let placed =
        labelled.into_iter().map(|row| row.map_err(|(line, error)| Location::line(file.name(), line).error(error)));
    let labelled = remarks.all_ok(placed)?;
    if options.as_json {
        return Ok(Some(labelled.iter().map(|row| json_line(&Record { file: file.name(), row })).collect()));
    }
    let label_of = |line| labelled.binary_search_by_key(&line, |row| row.line).ok().map(|at| labelled[at].label);
    let Some(mut text) = remarks.ok(discourse::with_rels_labels(file, label_of))? else { return Ok(None) };
    text.extend((!text.ends_with('\n')).then_some('\n'));
    Ok(Some(text))
}

fn label_documents(file: &Chunk, models: &Models, options: Labelling, remarks: &Remarks) -> Result<Option<String>> {
    let mut documents = remarks.all_ok(discourse::read(file))?;
    let Some(format) = documents.first().and_then(|document| document.format()) else { return Ok(None) };
    if options.as_json {
        return remarks
            .fault(anyhow!("{}: only a .rels file has records; this is {format}", file.name()))
            .map(|()| None);
    }
    let parser = models.discourse_parser()?;
    for document in &mut documents {
        let labelled = parser.label(document, options.schemes);
        remarks.ok(labelled.map_err(|error| anyhow!("{} ({}): {error}", file.name(), document.name)))?;
    }
    Ok(Some(format.join(documents.iter().map(|document| format.write(document)))))
}
