//! Dividing text into discourse units.

use std::cell::LazyCell;

use anyhow::Context;
use serde::Serialize;
use serde_json::Value;

use crate::corpus::{self, Chunk, Corpus, Location};
use crate::discourse::{Scheme, Unit};
use crate::discourse_parser::{Block, Layer, TokenDocument, TokenTable, holds_text, holds_tokens, spell};
use crate::job::language::LanguageCheck;
use crate::job::{Models, Remarks, Result, json_line};

/// A unit, with its offsets in characters.
#[derive(Clone, Debug, Serialize)]
pub struct Segment {
    pub text: String,
    pub start: Option<Value>,
    pub end: Option<Value>,
    pub ends_sentence: bool,
}

impl From<Unit> for Segment {
    fn from(Unit { text, mut fields, ends_sentence, .. }: Unit) -> Self {
        Self { text, start: fields.remove("start"), end: fields.remove("end"), ends_sentence }
    }
}

/// The units of a paragraph, or none for a blank line.
#[derive(Clone, Debug, Serialize)]
pub struct Paragraph {
    pub file: String,
    pub units: Vec<Segment>,
    /// In place of units, a whole `.tok` or `.conllu` file with its units marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    /// Whether it starts a file that follows the last one's text with no blank line.
    #[serde(skip)]
    needs_gap: bool,
}

impl Paragraph {
    /// One unit a line, with blank lines kept and one between files; or a line of JSON unless it is blank.
    pub fn render(&self, as_json: bool) -> String {
        if as_json {
            return if self.units.is_empty() && self.table.is_none() { String::new() } else { json_line(self) };
        }
        if let Some(table) = &self.table {
            return table.clone();
        }
        let gap = if self.units.is_empty() || self.needs_gap { "\n" } else { "" };
        [gap].into_iter().chain(self.units.iter().flat_map(|unit| [&unit.text, "\n"])).collect()
    }
}

/// A block of a file, with the file's name and whether the block starts it.
type Placed = Result<(String, bool, Block), corpus::Error>;

/// How text is divided.
#[derive(Clone, Copy)]
pub struct Segmenting<'a> {
    pub models: &'a Models,
    /// Whether a text has one sentence a line.
    pub is_tokenized: bool,
    /// Whether Japanese is divided into clauses, and not only into sentences.
    pub into_clauses: bool,
    /// The scheme whose treebank's units are wanted, if not the model's first.
    pub scheme: Option<&'a Scheme>,
}

impl Segmenting<'_> {
    /// Gives `sink` the paragraphs of some texts, and each table of tokens.
    pub fn files(
        &self,
        corpus: &Corpus,
        remarks: &Remarks,
        mut sink: impl FnMut(Paragraph) -> Result<()>,
    ) -> Result<()> {
        let corpus =
            LanguageCheck::of_discourse(self.models).screen(corpus.clone(), remarks).with_filter(|name, head| {
                holds_text(name, head) || corpus::has_extension(name, &["tok"]) && holds_tokens(name, head)
            });
        let mut ends_in_text = !corpus.before_shard().is_empty();
        let feed = |send: &mut dyn FnMut(Placed) -> Result<()>| {
            corpus.map_chunks(
                corpus::whole_file,
                |file| self.blocks(&file),
                |blocks| blocks.unwrap_or_else(|error| vec![Err(error)]).into_iter().try_for_each(&mut *send),
            )
        };
        self.divide(feed, remarks, |paragraph| {
            let follows_text = std::mem::replace(&mut ends_in_text, !paragraph.units.is_empty());
            sink(Paragraph { needs_gap: paragraph.needs_gap && follows_text, ..paragraph })
        })
    }

    /// The units of a plain text that is in memory.
    pub fn text(&self, text: &Chunk, remarks: &Remarks) -> Result<Vec<Segment>> {
        let mut units = Vec::new();
        let keep = |paragraph: Paragraph| {
            anyhow::ensure!(paragraph.table.is_none(), "expected plain text, but this is a table of tokens");
            units.extend(paragraph.units);
            Ok(())
        };
        self.divide(|send| self.blocks(text).into_iter().try_for_each(send), remarks, keep)?;
        Ok(units)
    }

    fn blocks(&self, file: &Chunk) -> Vec<Placed> {
        let placed = |(index, block)| Ok((file.name().to_owned(), index == 0, block));
        let mut blocks = match Block::read(file, self.is_tokenized) {
            Ok(blocks) => blocks,
            Err(error) => return vec![Err(error)],
        };
        let text = LazyCell::new(|| Vec::from_iter(file.lossy_text().chars()));
        for block in blocks.iter_mut().filter(|_| self.into_clauses || self.models.has_own_discourse()) {
            if let Block::Units(sentences) = block {
                sentences.iter_mut().for_each(|sentence| spell(sentence, &text));
            }
        }
        blocks.into_iter().enumerate().map(placed).collect()
    }

    fn divides_japanese(&self) -> Result<bool> {
        Ok(self.into_clauses || self.models.has_own_units()?)
    }

    fn divide(
        &self,
        feed: impl FnOnce(&mut dyn FnMut(Placed) -> Result<()>) -> Result<()>,
        remarks: &Remarks,
        mut sink: impl FnMut(Paragraph) -> Result<()>,
    ) -> Result<()> {
        let load_for = |placed: &Placed| match placed {
            Ok((.., Block::English(_) | Block::Table(_))) => {
                Ok(self.models.discourse_parser()?.check_units(self.scheme)?)
            }
            Ok((.., Block::Units(_))) if self.divides_japanese()? => self.models.divider().map(drop),
            _ => Ok(()),
        };
        corpus::map_in_order(
            |send| feed(&mut |placed| load_for(&placed).and_then(|()| send(placed))),
            |placed| self.paragraph(placed),
            |paragraph| remarks.ok(paragraph)?.map_or(Ok(()), &mut sink),
        )
    }

    fn paragraph(&self, placed: Placed) -> Result<Paragraph> {
        let (file, needs_gap, block) = placed?;
        let (units, table) = match block {
            Block::Units(units) if self.divides_japanese()? => (self.models.divider()?.divide(&units)?, None),
            Block::Units(units) => (units, None),
            Block::English(text) => {
                (self.models.discourse_parser()?.segment_as(&text, self.scheme).context(Location::file(&*file))?, None)
            }
            Block::Table(table) => {
                let (parser, table) = (self.models.discourse_parser()?, Chunk::new(&file, &table));
                let mark = |document: &TokenDocument| parser.mark_units(document, &file, self.scheme);
                (
                    Vec::new(),
                    Some(TokenTable::read(&table)?.marked(&Layer::UNITS, mark).context(Location::file(&*file))?),
                )
            }
        };
        Ok(Paragraph { file, needs_gap, units: units.into_iter().map(Segment::from).collect(), table })
    }
}
