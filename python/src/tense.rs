//! The tense of clauses, and its shifts across discourse relations.

use std::cell::LazyCell;

use pyo3::prelude::*;
use serde_json::{Value, json};
use treeform::corpus::Location;
use treeform::tense::{self, Clause, Collection, Focus, Language, Selection, Sentence};
use treeform::tree::Tree;

use crate::error::{Error, InputError, Result, raise_first};
use crate::input::{Piece, Trees};
use crate::parser::Parser;
use crate::run;
use crate::value::{self, Files, Report};

/// A parser of raw text. The default one is loaded when the first text comes.
fn text_parser(parser: Option<Parser>) -> impl Fn(&str) -> std::result::Result<Vec<Tree>, String> {
    let say = |error: Error| PyErr::from(error).to_string();
    let parser = LazyCell::new(move || parser.map_or_else(|| Parser::load(None, None, None).map_err(say), Ok));
    move |text| parser.as_ref().map_err(String::clone)?.derivations(text).map_err(say)
}

fn record(index: usize, place: &Location, sentence: &Sentence, clause: &Clause) -> Value {
    let class = clause.class;
    json!({
        "tense": class.tense().map(tense::Tense::name), "perfect": class.is_perfect(),
        "progressive": class.is_progressive(), "class": class, "head": clause.head, "verbs": sentence.verbs(clause),
        "text": sentence.text(), "index": index, "file": place.file, "line": place.line,
    })
}

/// A record with the tense of each sentence's main clause, or with `clauses` of every clause.
///
/// The source is Penn trees or derivations, or files of those, of CoNLL-U or of raw text, which `parser` then parses.
#[pyfunction]
#[pyo3(signature = (source, *, clauses = false, parser = None))]
pub fn tenses(py: Python, source: Trees, clauses: bool, parser: Option<Parser>) -> Result<Report> {
    run::in_steps(py, |signals| {
        let (language, parser) = (Language::english(), text_parser(parser));
        let (mut records, mut index) = (Vec::new(), 0);
        let mut add = |(place, sentence): (Location, Sentence)| {
            match clauses {
                true => records.extend(sentence.clauses().map(|clause| record(index, &place, &sentence, clause))),
                false => records.push(record(index, &place, &sentence, &sentence.main_clause())),
            }
            index += 1;
            signals.check()
        };
        source.pieces.iter().try_for_each(|piece| match piece {
            Piece::Files(paths) => {
                tense::map_sentences(&source.corpus(paths), None, language, &parser, |read| add(read?))
            }
            Piece::Trees(trees) => trees.iter().try_for_each(|tree| {
                let sentence = language.read_tree(tree.whole()).map_err(|error| tree.location().error(error))?;
                add((tree.location(), sentence))
            }),
        })?;
        Report::of(records)
    })
}

/// How tense changes across the discourse relations in some files, as `treeform tense shifts --json` gives it.
///
/// Each table of the report has `rows` that pandas takes.
#[pyfunction]
#[pyo3(signature = (
    paths, *, types = None, between_sentences = false, level = 2, tense_of = "argument", senses = None, examples = 0,
    parser = None,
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
) -> Result<Report> {
    let tense_of = value::choice(tense_of)?;
    if level == 0 {
        return Err(Error::value("levels count from 1"));
    }
    run::aside(py, move || {
        let Collection { relations, errors, .. } =
            Collection::read(&paths.0, None, Language::english(), &text_parser(parser));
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
