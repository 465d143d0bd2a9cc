//! Marking connectives, in text or in DISRPT's tables of tokens.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::corpus::{Chunk, Corpus, Kind, Location, whole_file};
use crate::discourse_parser::{Connective, Layer, Parser, Text, TokenDocument, TokenTable, holds_text, holds_tokens};
use crate::job::language::LanguageCheck;
use crate::job::{Models, Remarks, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectiveSearch {
    /// Whether plain text has one sentence a line, with spaces between its tokens.
    pub is_tokenized: bool,
    /// Whether plain text is to become a `.tok` table.
    pub as_table: bool,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Marked {
    Connective {
        file: String,
        #[serde(flatten)]
        connective: Connective,
    },
    /// A whole `.tok` or `.conllu` file with its marks.
    Table { file: String, table: String },
}

impl Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Connective { file, connective: Connective { text, start, end, sentence } } => {
                writeln!(f, "{file}\t{start}\t{end}\t{text}\t{sentence}")
            }
            Self::Table { table, .. } => f.write_str(table),
        }
    }
}

/// Gives `sink` each connective of a plain text, and each table of tokens with its connectives marked.
pub fn connectives(
    corpus: &Corpus,
    models: &Models,
    options: ConnectiveSearch,
    remarks: &Remarks,
    mut sink: impl FnMut(Marked) -> Result<()>,
) -> Result<()> {
    let parser = models.discourse_parser()?;
    parser.check_connectives()?;
    let is_wanted = |name: &str, head: &str| holds_text(name, head) || holds_tokens(name, head);
    LanguageCheck::of_discourse(models).screen(corpus.clone(), remarks).with_filter(is_wanted).map_chunks(
        whole_file,
        |file| mark(&file, parser, options),
        |marked| {
            remarks.ok(marked.unwrap_or_else(|error| Err(error.into())))?.into_iter().flatten().try_for_each(&mut sink)
        },
    )
}

fn mark(file: &Chunk, parser: &Parser, options: ConnectiveSearch) -> Result<Vec<Marked>> {
    let (name, source) = (file.name(), file.text()?);
    let marked = |table: TokenTable| {
        let mark = |document: &TokenDocument| parser.mark_connectives(document);
        let table = table.marked(&Layer::CONNECTIVES, mark).map_err(|error| Location::file(name).error(error))?;
        Ok(vec![Marked::Table { file: name.to_owned(), table }])
    };
    if holds_tokens(name, source) {
        return marked(TokenTable::read(file)?);
    }
    file.expect(&[Kind::Text])?;
    let text = if options.is_tokenized { Text::tokenized(source) } else { Text::raw(source) };
    if options.as_table {
        return marked(TokenTable::read(&Chunk::new(name, &text.to_table(crate::corpus::stem(name))))?);
    }
    let connectives = parser.connectives(&text).map_err(|error| Location::file(name).error(error))?;
    Ok(connectives.into_iter().map(|connective| Marked::Connective { file: name.to_owned(), connective }).collect())
}
