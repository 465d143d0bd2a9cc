//! What relations refer to: documents and raw texts, by name.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::document::Document;
use super::{Source, graphs};
use crate::conllu;
use crate::corpus::{Chunk, Error, Location, name_key, stem};
use crate::tense::{Language, Sentence, TextParser};

/// The documents of one file.
type Documents = Result<Vec<Document>, Error>;

/// Trees are read only for documents that have no dependencies.
#[derive(Default)]
pub struct Files {
    pub conllu: Vec<(String, Documents)>,
    pub parses: Vec<(String, Documents)>,
    pub trees: Vec<Chunk>,
    pub raw_texts: Vec<Chunk>,
}

pub struct Sources {
    documents: FxHashMap<String, Vec<Document>>,
    raw_texts: FxHashMap<String, Vec<Chunk>>,
    syntax_files: Vec<String>,
}

impl Sources {
    pub fn new(files: Files, language: &Language, errors: &mut Vec<Error>) -> Self {
        let mut sources =
            Self { documents: FxHashMap::default(), raw_texts: FxHashMap::default(), syntax_files: Vec::new() };
        for file in files.raw_texts {
            sources.raw_texts.entry(name_key(stem(file.name()))).or_default().push(file);
        }
        for dependencies in [files.conllu, files.parses] {
            let (names, documents): (Vec<_>, _) = dependencies.into_iter().unzip();
            sources.syntax_files.extend(names);
            sources.add(documents, errors);
        }
        sources.syntax_files.extend(files.trees.iter().map(|file| file.name().to_owned()));
        let trees = files.trees.par_iter().filter(|file| !sources.documents.contains_key(&name_key(stem(file.name()))));
        sources.add(trees.map(|file| whole(stem(file.name()), file, language.read_trees(file))).collect(), errors);
        sources
    }

    /// Parses the texts of pipe files or of graphs, if no syntax at all was given.
    pub fn parse_if_needed(&mut self, source: Source, files: &[Chunk], parser: &TextParser, errors: &mut Vec<Error>) {
        let mut texts = std::collections::BTreeMap::new();
        for file in files.iter().filter(|_| self.syntax_files.is_empty()) {
            match (source, self.raw_text(stem(file.name()))) {
                (Source::Graphs, _) => {
                    texts.extend(
                        graphs::texts(file).into_iter().map(|(name, text)| (name, Chunk::new(file.name(), &text))),
                    );
                }
                (Source::Pdtb, Ok(Some(raw))) => {
                    texts.insert(stem(file.name()).to_owned(), Chunk::new(raw.name(), raw.lossy_text()));
                }
                _ => {}
            }
        }
        self.add(
            texts.iter().map(|(name, text)| whole(name, text, Language::read_text(text, parser))).collect(),
            errors,
        );
    }

    fn searched(&self) -> String {
        match &self.syntax_files[..] {
            [] => "no CoNLL-U, parses.json or trees were given".to_owned(),
            names @ ([_] | [_, _] | [_, _, _]) => format!("it is not in {}", names.join(" or ")),
            [first, others @ ..] => format!("it is not in {first} or the {} other files of syntax", others.len()),
        }
    }

    /// Adds the documents that a preferred kind of syntax has not already given.
    fn add(&mut self, files: Vec<Documents>, errors: &mut Vec<Error>) {
        let mut added: FxHashMap<String, Vec<Document>> = FxHashMap::default();
        let documents = files.into_iter().filter_map(|file| file.map_err(|error| errors.push(error)).ok()).flatten();
        for document in documents
            .filter(|document| document.n_words() > 0 && !self.documents.contains_key(&name_key(&document.name)))
        {
            added.entry(name_key(&document.name)).or_default().push(document);
        }
        self.documents.extend(added);
    }

    pub fn document(&self, name: &str) -> Result<&Document, String> {
        match [name, stem(name)]
            .into_iter()
            .find_map(|name| self.documents.get(&name_key(name)))
            .map_or(&[][..], Vec::as_slice)
        {
            [] => Err(format!(
                "the document `{name}` is missing: {}; expected a file such as {name}.conllu",
                self.searched()
            )),
            [document] => Ok(document),
            [first, second, ..] => Err(format!("the document `{name}` is in both {} and {}", first.file, second.file)),
        }
    }

    pub fn raw_text(&self, name: &str) -> Result<Option<&Chunk>, String> {
        let Some([first, others @ ..]) = self.raw_texts.get(&name_key(name)).map(Vec::as_slice) else {
            return Ok(None);
        };
        match others.iter().find(|other| other.lossy_text() != first.lossy_text()) {
            Some(other) => Err(format!("the raw text could be {} or {}", first.name(), other.name())),
            None => Ok(Some(first)),
        }
    }
}

/// A document is named by its `newdoc` comment, or else by its file. Tokens are counted through a document, so a bad
/// sentence fails the file.
pub fn read_conllu(file: &Chunk, language: &Language) -> Documents {
    let mut documents: Vec<(&str, Vec<_>)> = Vec::new();
    for sentence in conllu::Reader::new(file) {
        let sentence = sentence?;
        if let Some(name) = sentence.new_document().or(documents.is_empty().then_some("")) {
            documents.push((if name.is_empty() { stem(file.name()) } else { name }, Vec::new()));
        }
        if let Some((_, sentences)) = documents.last_mut().filter(|_| !sentence.tokens.is_empty()) {
            sentences.push(language.read_conllu(&sentence));
        }
    }
    Ok(documents.into_iter().map(|(name, sentences)| Document::new(name, file.name(), sentences)).collect())
}

fn whole(name: &str, file: &Chunk, sentences: Vec<Result<(Location, Sentence), Error>>) -> Documents {
    let sentences = sentences.into_iter().map(|read| Ok(read?.1)).collect::<Result<_, Error>>()?;
    Ok(vec![Document::new(name, file.name(), sentences)])
}
