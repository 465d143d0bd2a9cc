//! The tense of clauses, and its shifts across discourse relations.

use std::cell::LazyCell;

use pyo3::prelude::*;
use serde::Serialize;
use treeform::corpus::Location;
use treeform::tense::{self, Class, Clause, Collection, Focus, Language, Selection, Sentence};
use treeform::tree::Tree;

use crate::error::{Error, InputError, Result, raise_first};
use crate::input::{Piece, Trees};
use crate::parser::Parser;
use crate::run;
use crate::value::{self, Files, Report, Rows};

/// A parser of raw text. The default one is loaded when the first text comes.
fn text_parser(parser: Option<Parser>) -> impl Fn(&str) -> std::result::Result<Vec<Tree>, String> {
    let say = |error: Error| PyErr::from(error).to_string();
    let parser = LazyCell::new(move || parser.map_or_else(|| Parser::load(None, None, None).map_err(say), Ok));
    move |text| parser.as_ref().map_err(String::clone)?.derivations(text).map_err(say)
}

#[derive(Serialize)]
struct Record<'a> {
    tense: Option<&'static str>,
    perfect: bool,
    progressive: bool,
    class: Class,
    head: usize,
    verbs: String,
    text: &'a str,
    index: usize,
    file: &'a str,
    line: Option<usize>,
}

impl<'a> Record<'a> {
    fn new(index: usize, place: &'a Location, sentence: &'a Sentence, clause: &Clause) -> Self {
        let class = clause.class;
        Self {
            tense: class.tense().map(tense::Tense::name),
            perfect: class.is_perfect(),
            progressive: class.is_progressive(),
            class,
            head: clause.head,
            verbs: sentence.verbs(clause),
            text: sentence.text(),
            index,
            file: &place.file,
            line: place.line,
        }
    }
}

/// A record with the tense of each sentence's main clause, or with `clauses` of every clause.
///
/// The source is Penn trees, derivations or a Parser's results, or files of trees, of CoNLL-U or of raw text, which
/// `parser` then parses.
#[pyfunction]
#[pyo3(signature = (source, *, clauses = false, parser = None, encoding = None))]
pub fn tenses(
    py: Python,
    mut source: Trees,
    clauses: bool,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    source.encoding = value::encoding(encoding)?;
    run::in_steps(py, |signals| {
        let (language, parser) = (Language::english(), text_parser(parser));
        let (mut rows, mut indices) = (Rows::default(), 0..);
        let mut add = |read: Option<(Location, Sentence)>| {
            let Some((index, (place, sentence))) = indices.next().zip(read) else { return Ok(()) };
            let mut add_clause = |clause: &Clause| rows.push(Record::new(index, &place, &sentence, clause));
            if clauses { sentence.clauses().try_for_each(add_clause) } else { add_clause(&sentence.main_clause()) }?;
            signals.check()
        };
        let read = |tree: &crate::tree::Tree| match language.read_tree(tree.whole()) {
            Ok(sentence) => Ok((tree.location(), sentence)),
            Err(error) => Err(tree.location().error(error)),
        };
        source.pieces.iter().try_for_each(|piece| match piece {
            Piece::Files(files) => {
                tense::map_sentences(&source.corpus(files), None, language, &parser, |read| add(Some(read?)))
            }
            Piece::Trees(trees) => run::map_in_jobs(
                trees,
                |job| job.iter().map(|tree| tree.as_ref().map(|tree| read(tree.get())).transpose()).collect(),
                |job| job.into_iter().try_for_each(|read| add(read?)),
            ),
            Piece::Malformed(error) => Err(error.clone().into()),
        })?;
        Ok(rows.into())
    })
}

/// How tense changes across the discourse relations in some files, as `treeform tense shifts --json` gives it.
///
/// Each table of the report has `rows` that pandas takes.
#[pyfunction]
#[pyo3(signature = (
    paths, *, types = None, between_sentences = false, level = 2, tense_of = "argument", senses = None, examples = 3,
    parser = None, encoding = None,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn tense_shifts(
    py: Python,
    paths: Files,
    types: Option<Vec<String>>,
    between_sentences: bool,
    level: usize,
    tense_of: &str,
    senses: Option<Vec<String>>,
    examples: usize,
    parser: Option<Parser>,
    encoding: Option<&str>,
) -> Result<Report> {
    let (corpus, tense_of) = (paths.in_encoding(encoding)?, value::choice(tense_of)?);
    if level == 0 {
        return Err(Error::value("levels count from 1"));
    }
    run::aside(py, move || {
        let Collection { relations, errors, .. } =
            Collection::read(&corpus, None, Language::english(), &text_parser(parser));
        raise_first(errors)?;
        if relations.is_empty() {
            return Err(Error::new::<InputError>(
                "found no PDTB pipe file, relations.json, .rels file or discourse graph",
            ));
        }
        let types = Selection::types_among(&relations, &types.unwrap_or_default()).map_err(Error::value)?;
        let selection = Selection { types, between_sentences, level, tense_of };
        let focus = Focus { senses: senses.unwrap_or_default(), ..Focus::default() };
        Report::of(tense::Report::new(&relations, &selection, &focus, examples).map_err(Error::value)?)
    })
}
