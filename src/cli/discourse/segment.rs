use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::flags::EncoderArgs;
use crate::job::{self, Models};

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

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let models = Models { discourse_parser: self.model, hub: self.encoder.hub(), ..Models::default() };
        job::discourse::segment(
            &context.corpus(&self.files),
            self.tokenized,
            &models,
            &context.remarks(),
            |paragraph| context.write_text(&paragraph.render(self.json)),
        )
    }
}
