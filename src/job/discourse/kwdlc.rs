//! Filling in and scoring the clauses and relations of KWDLC's files.

use anyhow::ensure;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::corpus::{self, Chunk, Corpus, Location};
use crate::discourse_parser::japanese::{Reader, Related};
use crate::discourse_parser::japanese_paragraphs;
use crate::job::{Models, Remarks, Result, json_line};
use crate::kwdlc::{self, Document, Pair, score};
use crate::score::Measures;

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    document: &'a str,
    /// Counted from 1, as in the file.
    clauses: [usize; 2],
    texts: [&'a str; 2],
    #[serde(flatten)]
    related: &'a Related,
}

/// A KWDLC file with the model's relations in place of its own, or a record for each of them.
pub(super) fn label_clauses(file: &Chunk, models: &Models, as_json: bool, remarks: &Remarks) -> Result<String> {
    label_all(remarks.all_ok(kwdlc::read(file))?, &models.reader()?, as_json)
}

/// The same for a plain text, each of whose paragraphs becomes a document.
pub(super) fn label_text(name: &str, text: &str, models: &Models, as_json: bool) -> Result<String> {
    let reader = models.reader()?;
    let document = |(index, paragraph): (usize, &crate::discourse::Document)| {
        let clauses = clauses_of(paragraph.units().map(|unit| &*unit.text), &reader)?;
        Ok(Document::new(&format!("{}-{}", corpus::stem(name), index + 1), Location::file(name), clauses))
    };
    let documents = japanese_paragraphs(text).par_iter().enumerate().map(document).collect::<Result<_>>()?;
    label_all(documents, &reader, as_json)
}

fn clauses_of<'a>(sentences: impl Iterator<Item = &'a str>, reader: &Reader) -> Result<Vec<String>> {
    Ok(reader.clauses(&Vec::from_iter(sentences))?.iter().flatten().map(|clause| clause.trim().to_owned()).collect())
}

fn label_all(documents: Vec<Document>, reader: &Reader, as_json: bool) -> Result<String> {
    let text = |mut document: Document| {
        let related = relate(&mut document, reader)?;
        let record = |related| json_line(&Record::new(&document, related));
        Ok(if as_json { related.iter().map(record).collect() } else { format!("{document}\n") })
    };
    Ok(documents.into_par_iter().map(text).collect::<Result<Vec<String>>>()?.concat())
}

fn relate(document: &mut Document, reader: &Reader) -> Result<Vec<Related>> {
    let related = reader.relate(&Vec::from_iter(document.clauses.iter().map(String::as_str)))?;
    document.pairs = related.iter().map(|one| Pair::new(one.clauses, one.relation, one.direction)).collect();
    Ok(related)
}

impl<'a> Record<'a> {
    fn new(document: &'a Document, related: &'a Related) -> Self {
        let (clauses, texts) = (related.clauses.map(|at| at + 1), related.clauses.map(|at| &*document.clauses[at]));
        Self { file: &document.location.file, document: &document.name, clauses, texts, related }
    }
}

/// The documents of KWDLC's files.
pub fn read_kwdlc(corpus: &Corpus, remarks: &Remarks) -> Result<Vec<Document>> {
    let files = remarks.all_ok(corpus.clone().with_filter(kwdlc::holds_documents).read_files())?;
    let documents = remarks.all_ok(files.iter().flat_map(kwdlc::read))?;
    remarks.count_items(documents.len());
    Ok(documents)
}

/// Scores a system's files against a reference. Without any, the model divides the reference's texts, and labels the
/// reference's own clauses.
pub fn score_kwdlc(gold: &Corpus, test: Option<&Corpus>, models: &Models, remarks: &Remarks) -> Result<Measures> {
    let gold = read_kwdlc(gold, remarks)?;
    ensure!(!gold.is_empty(), "the reference has no document");
    let (divided, labelled): (Vec<_>, Vec<_>) = match test {
        Some(test) => counterparts(&gold, read_kwdlc(test, remarks)?, remarks).map(|own| (own.clone(), own))?,
        None => {
            let reader = models.reader()?;
            gold.par_iter().map(|document| redo(document, &reader)).collect::<Result<_>>()?
        }
    };
    let boundaries = score::boundaries(gold.iter().zip(&divided).map(<[_; 2]>::from));
    let mut measures = score::relations(gold.iter().zip(&labelled).map(<[_; 2]>::from));
    measures.0.insert(0, ("boundaries".to_owned(), boundaries.scores()));
    Ok(measures)
}

/// The document divided anew, and labelled anew.
fn redo(document: &Document, reader: &Reader) -> Result<(Document, Document)> {
    let (paragraphs, mut labelled) = (japanese_paragraphs(&document.clauses.concat()), document.clone());
    let clauses = clauses_of(paragraphs.iter().flat_map(|one| one.units()).map(|unit| &*unit.text), reader)?;
    relate(&mut labelled, reader)?;
    Ok((Document::new(&document.name, document.location.clone(), clauses), labelled))
}

/// The system's document for each of the reference's. One that it lacks is a fault, and scores nothing.
fn counterparts(gold: &[Document], test: Vec<Document>, remarks: &Remarks) -> Result<Vec<Document>> {
    let key = |document: &Document| (document.name.clone(), document.clauses.concat().replace(char::is_whitespace, ""));
    let test: FxHashMap<_, _> = test.into_iter().map(|document| (key(&document), document)).collect();
    let counterpart = |gold: &Document| {
        let lacking = || gold.location.clone().error("the other side has no document of this name and text");
        let found = remarks.ok(test.get(&key(gold)).cloned().ok_or_else(lacking))?;
        Ok(found.unwrap_or_else(|| Document::new(&gold.name, gold.location.clone(), Vec::new())))
    };
    gold.iter().map(counterpart).collect()
}
