use std::path::PathBuf;

use super::load_scheme;
use super::model::{JapaneseArgs, ModelArgs};
use crate::cli::Context;
use crate::job::Models;
use crate::job::discourse::Segmenting;

const MODEL: &str =
    "A file from `train segmenter`, `train discourse` or `train japanese`; or, for Japanese with no download, fast";

/// Divide text into discourse units, one a line
///
/// Blank lines are kept, and one is put between files. Japanese is divided into sentences or clauses. DISRPT's .tok and .conllu
/// files are printed with their units marked.
#[derive(clap::Args)]
#[command(mut_arg("model", |flag| flag.help(MODEL)))]
pub struct Args {
    /// Files, folders or archives of plain text, .tok or .conllu [default: standard input]
    files: Vec<PathBuf>,
    /// Read one sentence a line, with spaces between its tokens
    #[arg(long)]
    tokenized: bool,
    /// Divide Japanese sentences into clauses
    #[arg(long)]
    clauses: bool,
    /// Print one JSON object for each paragraph, with its units' offsets in characters
    #[arg(long)]
    json: bool,
    /// Divide as this scheme's treebank does: gum, scidtb, covid19 or genia [default: gum]
    #[arg(long, value_name = "SCHEME")]
    scheme: Option<String>,
    /// Read text even if it is plainly neither English nor Japanese
    #[arg(long)]
    any_language: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    japanese: JapaneseArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (models, scheme) = (
            self.japanese.add_to(Models { any_language: self.any_language, ..self.model.models(context) }, context)?,
            load_scheme(context, self.scheme.as_deref())?,
        );
        let segmenting = Segmenting {
            models: &models,
            is_tokenized: self.tokenized,
            into_clauses: self.clauses,
            scheme: scheme.as_ref(),
        };
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        context.check_output()?;
        segmenting.files(&corpus, &remarks, |paragraph| context.write_text(&paragraph.render(self.json)))
    }
}
