use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use serde_json::json;

use super::parse::once;
use crate::cli::Context;
use crate::cli::flags::EncoderArgs;
use crate::corpus::{self, Chunk, Location};
use crate::discourse::Unit;
use crate::discourse_parser::{Block, Parser, holds_text};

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

/// The dividing of one block of a file: the file, whether the block starts it, and its units.
type Job<'a> = Box<dyn FnOnce() -> Result<(String, bool, Vec<Unit>), corpus::Error> + Send + 'a>;

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (corpus, parser) = (context.corpus(&self.files).with_filter(holds_text), OnceLock::new());
        let mut ends_in_text = corpus.before_shard().map_chunks(corpus::whole_file, drop, |_| Err(())).is_err();
        corpus::map_in_order(
            |send| {
                let read = |file: Chunk| Ok((file.name().to_owned(), Block::read(&file, self.tokenized)?));
                corpus.map_chunks(corpus::whole_file, read, |read| match read.flatten() {
                    Ok((file, blocks)) => (blocks.into_iter().enumerate())
                        .try_for_each(|(index, block)| send(self.job(file.clone(), index == 0, block, &parser)?)),
                    Err(error) => send(Box::new(|| Err(error))),
                })
            },
            |job: Job| job(),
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

    /// The model is loaded when the first English text needs it.
    fn job<'a>(
        &self,
        file: String,
        is_first: bool,
        block: Block,
        parser: &'a OnceLock<Parser>,
    ) -> anyhow::Result<Job<'a>> {
        let text = match block {
            Block::Units(units) => return Ok(Box::new(move || Ok((file, is_first, units)))),
            Block::English(text) => text,
        };
        let parser = once(parser, || Parser::load(self.model.as_deref(), &self.encoder.hub()))?;
        Ok(Box::new(move || {
            let units = parser.segment(&text).map_err(|error| Location::file(&*file).error(error))?;
            Ok((file, is_first, units))
        }))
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
