//! The JSON of the CoNLL-2015 and 2016 shared tasks: `relations.json` and `parses.json`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Relation;
use super::document::{Document, Spans};
use super::sources::Sources;
use crate::conllu::{self, Id, Token};
use crate::corpus::{Chunk, Error, Location};
use crate::tense::Language;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Record {
    #[serde(rename = "DocID")]
    document: String,
    r#type: String,
    sense: Vec<String>,
    arg1: Argument,
    arg2: Argument,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Argument {
    #[serde(default)]
    raw_text: String,
    /// First character, end character, token in the document, sentence, token in the sentence.
    token_list: Vec<[usize; 5]>,
}

/// A record is usually one line, but may be spread over several.
pub fn read_relations(file: &Chunk, sources: &Sources) -> Vec<Result<Relation, Error>> {
    let relation = |record: Record| {
        let document = sources.document(&record.document)?;
        let arguments = [spans(&record.arg1, document)?, spans(&record.arg2, document)?];
        Ok::<_, String>(document.relation(Some(&record.r#type), record.sense, arguments))
    };
    let (mut results, mut line) = (Vec::new(), 1);
    let (mut rest, mut n_read) = (file.lossy_text(), 0);
    loop {
        let (read, next) = rest.split_at(rest.len() - rest[n_read..].trim_start().len());
        (rest, line) = (next, line + read.matches('\n').count());
        let mut records = serde_json::Deserializer::from_str(rest).into_iter();
        let Some(record) = records.next() else { return results };
        n_read = if record.is_ok() { records.byte_offset() } else { rest.find("\n{").unwrap_or(rest.len()) };
        let relation = record.map_err(|error| without_place(&error)).and_then(relation);
        results.push(relation.map_err(|message| Location::line(file.name(), line).error(message)));
    }
}

fn without_place(error: &serde_json::Error) -> String {
    error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "")
}

fn spans(argument: &Argument, document: &Document) -> Result<Spans, String> {
    let position = |&[.., sentence, token]: &[usize; 5]| {
        let absent = || format!("`{}` in {} has no token {token} in sentence {sentence}", document.name, document.file);
        document.position(sentence, token).ok_or_else(absent)
    };
    let positions = argument.token_list.iter().map(position).collect::<Result<Vec<_>, _>>()?;
    let spans: Spans = positions.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect();
    document.check(&spans, &argument.raw_text).map(|()| spans)
}

#[derive(Deserialize)]
struct Parses {
    sentences: Vec<Parse>,
}

#[derive(Deserialize)]
struct Parse {
    words: Vec<(String, Attributes)>,
    /// Label, `head-4`, `dependent-1`.
    dependencies: Vec<[String; 3]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Attributes {
    part_of_speech: String,
}

pub fn read_parses(file: &Chunk, language: &Language) -> Result<Vec<Document>, Error> {
    let documents: BTreeMap<String, Parses> = serde_json::from_str(file.text()?).map_err(|error| {
        Location { column: Some(error.column()), ..Location::line(file.name(), error.line()) }
            .error(without_place(&error))
    })?;
    let document = |(name, parses): (&String, &Parses)| {
        let sentences = parses.sentences.iter().map(|parse| Ok(language.read_conllu(&parse.to_conllu()?)));
        let fault =
            |word: &str| Location::file(file.name()).error(format!("in `{name}`, `{word}` is no word of its sentence"));
        Ok(Document::new(name, file.name(), sentences.collect::<Result<_, _>>().map_err(fault)?))
    };
    documents.iter().map(document).collect()
}

impl Parse {
    /// Of a word's several heads the first counts, unless a later arc makes it a conjunct. Fails with a bad word.
    fn to_conllu(&self) -> Result<conllu::Sentence<'_>, &str> {
        let words = (1..).zip(&self.words);
        let mut tokens: Vec<Token> = words
            .map(|(id, word)| Token { xpos: &word.1.part_of_speech, ..Token::new(Id::Word(id), &word.0) })
            .collect();
        for [label, head, dependent] in &self.dependencies {
            // An apostrophe marks a copy of a word.
            let number = |word: &str| {
                word.rsplit_once('-')?.1.trim_end_matches('\'').parse().ok().filter(|&n: &usize| n <= self.words.len())
            };
            let head = number(head).ok_or(head.as_str())?;
            let dependent = number(dependent).filter(|&number| number > 0).ok_or(dependent.as_str())?;
            let token = &mut tokens[dependent - 1];
            if head != dependent && (token.head.is_none() || label.starts_with("conj")) {
                (token.head, token.deprel) = (Some(head as u32), label);
            }
        }
        Ok(conllu::Sentence { comments: Vec::new(), tokens })
    }
}
