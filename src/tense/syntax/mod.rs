//! Each kind of input, read into words with heads and roles.

mod dependencies;
mod derivations;
mod trees;

pub(super) use derivations::DerivationRules;
pub(super) use trees::PennRules;

use super::{Language, Sentence};
use crate::corpus::{Chunk, Corpus, Error, Location, after_blank_line, has_extension, without_gz};
use crate::tree::Tree;
use crate::{conllu, penn};

/// Gives a derivation for each sentence of a raw text, or says why it cannot.
pub type TextParser<'a> = dyn Fn(&str) -> Result<Vec<Tree>, String> + 'a;

type Read = Result<(Location, Sentence), Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Input {
    /// CoNLL-U, with Universal or Stanford labels
    Conllu,
    /// Penn trees or derivations
    Trees,
    /// Raw text
    Text,
}

impl Input {
    /// The kind of a file, from its name or else from its text.
    pub fn detect(name: &str, text: &[u8]) -> Self {
        let name = without_gz(name);
        let text = text.trim_ascii_start();
        let is_token_line = |line: &[u8]| {
            line.first().is_some_and(u8::is_ascii_digit) && line.iter().filter(|&&byte| byte == b'\t').count() >= 5
        };
        // Prose may open with a bracket too, but not with two in a row.
        let second_bracket = text.iter().skip(1).find(|byte| b"()".contains(byte));
        let is_tree = text.starts_with(b"*x*") || (text.starts_with(b"(") && second_bracket == Some(&b'('));
        if conllu::holds_sentences(name, "") {
            Self::Conllu
        } else if penn::holds_trees(name, "") || is_tree {
            Self::Trees
        } else if text.split(|&byte| byte == b'\n').any(is_token_line) {
            Self::Conllu
        } else {
            Self::Text
        }
    }
}

/// Reads sentences in parallel and gives them, and the errors, to `sink` in input order. Folders are searched for
/// CoNLL-U and trees, and for `.txt` files only if `input` asks for text.
pub fn map_sentences<E>(
    corpus: &Corpus,
    input: Option<Input>,
    language: &Language,
    parser: &TextParser,
    mut sink: impl FnMut(Read) -> Result<(), E>,
) -> Result<(), E> {
    let corpus = corpus.clone().with_filter(match input {
        Some(Input::Conllu) => conllu::holds_sentences,
        Some(Input::Trees) => penn::holds_trees,
        Some(Input::Text) => |name, _| has_extension(name, &["txt"]),
        None => |name, head| conllu::holds_sentences(name, head) || penn::holds_trees(name, head),
    });
    let cut = |bytes: &[u8]| match Input::detect("", bytes) {
        Input::Trees => penn::cut(bytes),
        _ => after_blank_line(bytes),
    };
    // Raw text waits for the calling thread, where the parser can be loaded and can use the whole pool.
    let read = |chunk: Chunk| match input.unwrap_or_else(|| Input::detect(chunk.name(), chunk.lossy_text().as_bytes()))
    {
        Input::Conllu => (language.read_conllu_chunk(&chunk), None),
        Input::Trees => (language.read_trees(&chunk), None),
        Input::Text => (Vec::new(), Some(chunk)),
    };
    corpus.map_chunks(cut, read, |read| {
        let (sentences, text) = read.unwrap_or_else(|error| (vec![Err(error)], None));
        text.map_or(sentences, |text| language.read_text(&text, parser)).into_iter().try_for_each(&mut sink)
    })
}

impl Language {
    fn read_conllu_chunk(&self, chunk: &Chunk) -> Vec<Read> {
        let mut reader = conllu::Reader::new(chunk);
        let next = || Some(reader.next()?.map(|sentence| (reader.location(), self.read_conllu(&sentence))));
        // A block of comments alone is no sentence.
        std::iter::from_fn(next).filter(|read| !read.as_ref().is_ok_and(|(_, one)| one.n_words() == 0)).collect()
    }

    pub(super) fn read_trees(&self, chunk: &Chunk) -> Vec<Read> {
        let mut reader = penn::Reader::new(chunk);
        let next = || Some(reader.advance()?.and_then(|()| self.read_placed(reader.location(), reader.tree())));
        std::iter::from_fn(next).collect()
    }

    pub(super) fn read_text(&self, chunk: &Chunk, parser: &TextParser) -> Vec<Read> {
        let place = Location::file(chunk.name());
        let parse = |text: &str| if text.trim().is_empty() { Ok(Vec::new()) } else { parser(text) };
        match chunk.text().and_then(|text| parse(text).map_err(|message| place.clone().error(message))) {
            Ok(trees) => trees.iter().map(|tree| self.read_placed(place.clone(), tree)).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn read_placed(&self, place: Location, tree: &Tree) -> Read {
        self.read_tree(tree).map(|sentence| (place.clone(), sentence)).map_err(|message| place.error(message))
    }

    /// Reads a Penn tree or a derivation.
    pub fn read_tree(&self, tree: &Tree) -> Result<Sentence, String> {
        match crate::gcg::Grammar::english().is_derivation(tree) {
            true => self.read_derivation(tree).map_err(|fault| fault.to_string()),
            false => self.read_penn(tree).map_err(|error| error.to_string()),
        }
    }
}
