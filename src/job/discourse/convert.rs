//! Writing documents in another format or scheme, and saying what that loses.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::destination::{Written, relative_path};
use super::rows::Table;
use super::{Destination, place};
use crate::corpus::{self, Corpus, Location};
use crate::discourse::{self, Conversion, Document};
use crate::job::{Remarks, Result};

const N_LOSSES_SHOWN: usize = 3;

/// What a conversion did not keep.
pub struct Losses {
    /// Whether the output holds all of the input.
    pub is_lossless: bool,
    pub notes: Vec<String>,
}

/// Each kind of loss gets a note for its first few documents, or for all if it `names_all_losses`.
pub fn convert(
    corpus: &Corpus,
    conversion: Conversion,
    names_all_losses: bool,
    mut destination: Destination,
    remarks: &Remarks,
) -> Result<Losses> {
    let format = conversion.format;
    let path_of = |document: &Document| relative_path(corpus.paths(), document, format.extension());
    let follow = |path: Result<PathBuf, _>| {
        path.into_iter().for_each(|path| destination.follow(path));
        anyhow::Ok(())
    };
    discourse::map_documents(&corpus.before_shard(), |document| path_of(&document), follow)?;
    // Several relations may map to one, which no format reports as a loss.
    let keeps_relations = conversion.target_scheme.is_none();
    let is_one_stream = destination.is_one_stream();
    let convert = |document: Document| {
        let (path, place) = (path_of(&document), place(&document.file, &document.name));
        let source = PathBuf::from(&document.file);
        let rows =
            document.row_offsets(format).filter(|_| is_one_stream).map(|at| (document.file.clone(), at.to_vec()));
        let (text, losses) = conversion.apply(document).map_err(|error| Location::file(&place[..]).error(error))?;
        let copied = (keeps_relations && losses.is_empty()).then_some(source);
        Ok::<_, corpus::Error>((Written { place, path, format, text, copied }, rows, losses))
    };
    let (mut notes, mut table) = (BTreeMap::<_, Vec<_>>::new(), Table::default());
    discourse::map_documents(corpus, convert, |converted| {
        let Some((written, rows, losses)) = remarks.ok(converted.flatten())? else { return Ok(()) };
        for loss in losses {
            notes.entry(loss.what).or_default().push(format!("{}: {format} loses {loss}", written.place));
        }
        table.add(written, rows).try_for_each(|written| destination.write(written, remarks))
    })?;
    table.finish().map(|written| destination.write(written, remarks)).transpose()?;
    let mut shown = Vec::new();
    for (what, notes) in &notes {
        let n_shown = if names_all_losses { notes.len() } else { notes.len().min(N_LOSSES_SHOWN) };
        shown.extend_from_slice(&notes[..n_shown]);
        if let n_more @ 1.. = notes.len() - n_shown {
            let option = remarks.style().switch("all-losses");
            shown.push(format!("{n_more} more documents lose {what}; {option} names them"));
        }
    }
    Ok(Losses { is_lossless: keeps_relations && notes.is_empty(), notes: shown })
}

/// One document's text, with a note for each loss.
pub fn to_text(document: &Document, conversion: Conversion, remarks: &Remarks) -> Result<String> {
    let (text, losses) = conversion.apply(document.clone())?;
    losses.iter().for_each(|loss| remarks.note(format_args!("{}: {} loses {loss}", document.name, conversion.format)));
    Ok(text)
}
