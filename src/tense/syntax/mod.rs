//! Each kind of input, read into words with heads and roles.

mod dependencies;
mod derivations;
mod trees;

pub(super) use derivations::DerivationRules;
pub(super) use trees::PennRules;

use super::{Language, Sentence};
use crate::corpus::{Chunk, Error, Location};
use crate::text::Tokenizer;
use crate::tree::Tree;
use crate::{conllu, penn};

/// Gives the sentences of a raw text, or says why it cannot.
pub type TextParser<'a> = dyn Fn(&str) -> Result<Vec<Sentence>, String> + 'a;

type Read = Result<(Location, Sentence), Error>;

impl Language {
    pub(crate) fn read_conllu_chunk(&self, chunk: &Chunk) -> Vec<Read> {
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

    /// A sentence with bytes that are not text costs only itself.
    pub(crate) fn read_text(chunk: &Chunk, parser: &TextParser) -> Vec<Read> {
        let (text, place) = (chunk.lossy_text(), Location::file(chunk.name()));
        let parse = |text: &str| match if text.trim().is_empty() { Ok(Vec::new()) } else { parser(text) } {
            Ok(sentences) => sentences.into_iter().map(|sentence| Ok((place.clone(), sentence))).collect(),
            Err(message) => vec![Err(place.clone().error(message))],
        };
        let (mut read, mut start) = (Vec::new(), 0);
        for sentence in if chunk.text().is_ok() { Vec::new() } else { Tokenizer::english().sentences(text) } {
            if let Err(error) = chunk.slice(sentence.bytes()) {
                read.extend(parse(&text[start..sentence.bytes().start]).into_iter().chain([Err(error)]));
                start = sentence.bytes().end;
            }
        }
        read.into_iter().chain(parse(&text[start..])).collect()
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
