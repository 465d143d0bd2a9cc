//! Sorting a corpus's files into relations, raw texts and syntax, and reading the relations.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::sources::{Files, Sources, read_conllu};
use super::{Relation, conll, graphs, pdtb};
use crate::corpus::{self, Chunk, Corpus, Error, Location, has_extension, stem, whole_file, without_gz};
use crate::discourse::Format;
use crate::tense::{Language, TextParser};

/// A format of discourse relations. Of several in a corpus, the first is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// PDTB 2 or PDTB 3 pipe files
    Pdtb,
    /// CoNLL-2015/16 relations.json
    Conll,
    /// DISRPT .rels
    Rels,
    /// Discourse graphs: SciDTB, rs3, rs4, dis, rsd, tsv
    Graphs,
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy)]
enum Kind {
    /// With the number of a graph's format, since a corpus may have the same graphs in several.
    Relations(Source, usize),
    Conllu,
    Parses,
    Trees,
    Raw,
}

fn kind(name: &str, text: &str) -> Option<Kind> {
    let (name, head) = (without_gz(name), text[..text.floor_char_boundary(1024)].trim_start());
    let syntax = corpus::Kind::of(name, head);
    // What follows the dot in `ch.1` is no type.
    let has_type = Path::new(name).extension().is_some_and(|end| end.to_string_lossy().contains(char::is_alphabetic));
    let is_json_with = |keys: &[&str]| head.starts_with('{') && keys.iter().any(|key| head.contains(key));
    Some(match Format::detect(name, head) {
        _ if head.is_empty() => return None,
        _ if syntax == corpus::Kind::Conllu => Kind::Conllu,
        _ if is_json_with(&["\"sentences\""]) => Kind::Parses,
        _ if is_json_with(&["\"Arg1\"", "\"Arg2\"", "\"DocID\""]) => Kind::Relations(Source::Conll, 0),
        _ if pdtb::is_pipe_file(head) => Kind::Relations(Source::Pdtb, 0),
        _ if has_extension(name, &["rels"]) || head.starts_with("doc\t") => Kind::Relations(Source::Rels, 0),
        Some(format) if format.holds_trees() => Kind::Relations(Source::Graphs, format as usize),
        _ if syntax == corpus::Kind::Trees => Kind::Trees,
        _ if has_extension(name, &["txt", "raw"]) || !has_type => Kind::Raw,
        _ => return None,
    })
}

/// The relations of a corpus.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    /// The format that was read, if the corpus has relations.
    pub source: Option<Source>,
    /// The other formats that it has.
    pub other_sources: Vec<Source>,
    /// Files with relations that were left out, because an earlier file annotates the same document.
    pub repeats: Vec<String>,
    pub relations: Vec<Relation>,
    pub errors: Vec<Error>,
}

impl Collection {
    /// Reads relations, and the syntax of their documents from CoNLL-U, `parses.json` or trees, in that order of
    /// preference. Only if the corpus has none of these are its texts parsed.
    pub fn read(corpus: &Corpus, wanted: Option<Source>, language: &Language, parser: &TextParser) -> Self {
        let mut collection = Self::default();
        let (files, offered) = sort_files(corpus, language, &mut collection.errors);
        let n_documents = |files: &[Chunk]| files.iter().map(|file| stem(file.name())).collect::<FxHashSet<_>>().len();
        let mut offered: Vec<_> = offered.into_iter().map(|((source, _), files)| (source, files)).collect();
        offered.sort_by_cached_key(|(source, files)| (*source, Reverse(n_documents(files))));
        offered.dedup_by_key(|(source, _)| *source);
        let chosen = offered.iter().position(|offer| wanted.is_none_or(|wanted| wanted == offer.0));
        let chosen = chosen.map(|index| offered.remove(index));
        collection.other_sources = offered.into_iter().map(|offer| offer.0).collect();
        let Some((source, relation_files)) = chosen else { return collection };
        collection.source = Some(source);

        let mut sources = Sources::new(files, language, &mut collection.errors);
        sources.parse_if_needed(source, &relation_files, parser, &mut collection.errors);
        let read = match source {
            Source::Pdtb => pdtb::read,
            Source::Conll => conll::read_relations,
            Source::Rels => graphs::read_rels,
            Source::Graphs => graphs::read_graphs,
        };
        collection.gather(relation_files.par_iter().map(|file| (file.name(), read(file, &sources))).collect());
        collection
    }

    fn gather(&mut self, files: Vec<(&str, Vec<Result<Relation, Error>>)>) {
        let mut annotators: FxHashMap<String, usize> = FxHashMap::default();
        for (index, (file, results)) in files.into_iter().enumerate() {
            let (mut reported, mut is_repeat) = (FxHashSet::default(), false);
            for result in results {
                match result {
                    Ok(relation) if *annotators.entry(relation.document.clone()).or_insert(index) == index => {
                        self.relations.push(relation);
                    }
                    Ok(_) => is_repeat = true,
                    // A missing document is one fault, however many relations it has.
                    Err(error) => self.errors.extend(reported.insert(error.message.clone()).then_some(error)),
                }
            }
            self.repeats.extend(is_repeat.then(|| file.to_owned()));
        }
    }
}

/// The files that relations refer to, and the files of relations by their format.
fn sort_files(
    corpus: &Corpus,
    language: &Language,
    errors: &mut Vec<Error>,
) -> (Files, BTreeMap<(Source, usize), Vec<Chunk>>) {
    // Many small files are kept at once, and each holds on to a buffer of at least this size.
    let corpus = corpus.clone().with_filter(|name, head| kind(name, head).is_some()).with_chunk_bytes(8 << 10);
    let read = |file: Chunk| {
        let kind = kind(file.name(), file.lossy_text());
        let documents = match kind {
            Some(Kind::Conllu) => read_conllu(&file, language),
            Some(Kind::Parses) => conll::read_parses(&file, language),
            _ => Ok(Vec::new()),
        };
        (kind, documents, file)
    };
    let (mut files, mut offered) = (Files::default(), BTreeMap::<_, Vec<_>>::new());
    let Ok(()) = corpus.map_chunks(whole_file, read, |read| {
        match read {
            Ok((Some(Kind::Relations(source, format)), _, file)) => {
                offered.entry((source, format)).or_default().push(file)
            }
            Ok((Some(Kind::Conllu), documents, file)) => files.conllu.push((file.name().to_owned(), documents)),
            Ok((Some(Kind::Parses), documents, file)) => files.parses.push((file.name().to_owned(), documents)),
            Ok((Some(Kind::Trees), _, file)) => files.trees.push(file),
            Ok((Some(Kind::Raw), _, file)) => files.raw_texts.push(file),
            Ok((None, _, file)) if file.lossy_text().trim().is_empty() => {}
            // Only a file that was named gets here.
            Ok((None, _, file)) => {
                let unknown = "expected relations, a raw text, CoNLL-U, parses.json or trees";
                errors.push(Location::file(file.name()).error(unknown));
            }
            Err(error) => errors.push(error),
        }
        Ok::<_, Infallible>(())
    });
    (files, offered)
}
