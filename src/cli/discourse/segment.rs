use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use crate::cli::Context;
use crate::cli::flags::EncoderArgs;
use crate::corpus::{self, Chunk, Location};
use crate::discourse::{Document, Unit};
use crate::discourse_parser::{Parser, Text, holds_input, japanese_paragraphs};
use crate::text::japanese::is_japanese;

/// Divide text into discourse units, one a line
///
/// Blank lines are kept, and one is put between files. Japanese is divided into sentences.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of plain text [default: standard input]
    files: Vec<PathBuf>,
    /// Read one sentence a line, with spaces between its tokens
    #[arg(long)]
    tokenized: bool,
    /// Print one JSON object for each paragraph, with its units' offsets in characters
    #[arg(long)]
    json: bool,
    /// A file from `train segmenter` or `train discourse`, instead of the built-in model
    #[arg(long, value_name = "FILE", env = "TREEFORM_DISCOURSE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    encoder: EncoderArgs,
}

/// A part of a file.
enum Block<'a> {
    English(Text, &'a Parser),
    /// Its units, or none for a blank line.
    Ready(Vec<Unit>),
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (corpus, parser) = (context.corpus(&self.files).with_filter(holds_input), std::sync::OnceLock::new());
        let mut ends_in_text = false;
        corpus::map_in_order(
            |send| {
                corpus.map_chunks(corpus::whole_file, std::convert::identity, |file| {
                    let text = file.as_ref().map_err(Clone::clone).and_then(Chunk::text);
                    let (Ok(file), Ok(text)) = (&file, &text) else { return send(Err(text.unwrap_err())) };
                    let mut send = |(index, block)| send(Ok((file.name().to_owned(), index == 0, block)));
                    if is_japanese(text) {
                        let units = |paragraph: &Document| [paragraph.units().cloned().collect(), Vec::new()];
                        let mut blocks: Vec<_> = japanese_paragraphs(text).iter().flat_map(units).collect();
                        blocks.pop();
                        return blocks.into_iter().map(Block::Ready).enumerate().try_for_each(&mut send);
                    }
                    let parser =
                        super::parse::once(&parser, || Parser::load(self.model.as_deref(), &self.encoder.hub()))?;
                    let text = if self.tokenized { Text::tokenized(text) } else { Text::raw(text) };
                    text.blocks().map(|block| Block::English(block, parser)).enumerate().try_for_each(&mut send)
                })
            },
            |job: Result<(String, bool, Block), corpus::Error>| {
                let (file, starts_file, block) = job?;
                let units = match block {
                    Block::English(text, parser) => {
                        parser.segment(&text).map_err(|error| Location::file(&*file).error(error))?
                    }
                    Block::Ready(units) => units,
                };
                Ok::<_, corpus::Error>((file, starts_file, units))
            },
            |segmented| {
                let Some((file, starts_file, units)) = context.ok(segmented) else { return anyhow::Ok(()) };
                let follows_text = std::mem::replace(&mut ends_in_text, !units.is_empty());
                if self.json {
                    return Ok(write_json(context, &file, &units)?);
                }
                if units.is_empty() || starts_file && follows_text {
                    writeln!(context)?;
                }
                Ok(units.iter().try_for_each(|unit| writeln!(context, "{}", unit.text))?)
            },
        )
    }
}

fn write_json(context: &mut Context, file: &str, units: &[Unit]) -> std::io::Result<()> {
    let record = |unit: &Unit| {
        let (start, end) = (unit.fields.get("start"), unit.fields.get("end"));
        json!({"text": unit.text, "start": start, "end": end, "ends_sentence": unit.ends_sentence})
    };
    let records: Vec<_> = units.iter().map(record).collect();
    if records.is_empty() { Ok(()) } else { context.write_json(&json!({"file": file, "units": records})) }
}
