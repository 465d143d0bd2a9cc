//! Dividing text into discourse units.

use serde::Serialize;
use serde_json::Value;

use crate::corpus::{self, Chunk, Corpus, Location};
use crate::discourse::Unit;
use crate::discourse_parser::{Block, holds_text};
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
    /// Whether it starts a file that follows the last one's text with no blank line.
    #[serde(skip)]
    needs_gap: bool,
}

impl Paragraph {
    /// One unit a line, with blank lines kept and one between files; or a line of JSON unless it is blank.
    pub fn render(&self, as_json: bool) -> String {
        if as_json {
            return if self.units.is_empty() { String::new() } else { json_line(self) };
        }
        let gap = if self.units.is_empty() || self.needs_gap { "\n" } else { "" };
        [gap].into_iter().chain(self.units.iter().flat_map(|unit| [&unit.text, "\n"])).collect()
    }
}

/// A block of a file, with the file's name and whether the block starts it.
type Placed = Result<(String, bool, Block), corpus::Error>;

/// Gives `sink` the paragraphs of some texts. Japanese is divided into sentences, which needs no model.
pub fn segment(
    corpus: &Corpus,
    is_tokenized: bool,
    models: &Models,
    remarks: &Remarks,
    mut sink: impl FnMut(Paragraph) -> Result<()>,
) -> Result<()> {
    let corpus = corpus.clone().with_filter(holds_text);
    let mut ends_in_text = !corpus.before_shard().is_empty();
    let feed = |send: &mut dyn FnMut(Placed) -> Result<()>| {
        corpus.map_chunks(
            corpus::whole_file,
            |file| blocks(&file, is_tokenized),
            |blocks| blocks.unwrap_or_else(|error| vec![Err(error)]).into_iter().try_for_each(&mut *send),
        )
    };
    divide(feed, models, remarks, |paragraph| {
        let follows_text = std::mem::replace(&mut ends_in_text, !paragraph.units.is_empty());
        sink(Paragraph { needs_gap: paragraph.needs_gap && follows_text, ..paragraph })
    })
}

/// The units of a text that is in memory.
pub fn segment_text(text: &Chunk, is_tokenized: bool, models: &Models, remarks: &Remarks) -> Result<Vec<Segment>> {
    let mut units = Vec::new();
    let keep = |paragraph: Paragraph| {
        units.extend(paragraph.units);
        Ok(())
    };
    divide(|send| blocks(text, is_tokenized).into_iter().try_for_each(send), models, remarks, keep)?;
    Ok(units)
}

fn blocks(file: &Chunk, is_tokenized: bool) -> Vec<Placed> {
    let placed = |(index, block)| Ok((file.name().to_owned(), index == 0, block));
    match Block::read(file, is_tokenized) {
        Ok(blocks) => blocks.into_iter().enumerate().map(placed).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn divide(
    feed: impl FnOnce(&mut dyn FnMut(Placed) -> Result<()>) -> Result<()>,
    models: &Models,
    remarks: &Remarks,
    mut sink: impl FnMut(Paragraph) -> Result<()>,
) -> Result<()> {
    let work = |placed: Placed| -> Result<Paragraph> {
        let (file, needs_gap, block) = placed?;
        let units = match block {
            Block::Units(units) => units,
            Block::English(text) => {
                anyhow::Context::context(models.discourse_parser()?.segment(&text), Location::file(&*file))?
            }
        };
        Ok(Paragraph { file, needs_gap, units: units.into_iter().map(Segment::from).collect() })
    };
    let load_for = |placed: &Placed| match placed {
        Ok((.., Block::English(_))) => models.discourse_parser().map(drop),
        _ => Ok(()),
    };
    corpus::map_in_order(
        |send| feed(&mut |placed| load_for(&placed).and_then(|()| send(placed))),
        work,
        |paragraph| remarks.ok(paragraph)?.map_or(Ok(()), &mut sink),
    )
}
