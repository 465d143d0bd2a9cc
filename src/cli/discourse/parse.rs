use std::path::PathBuf;

use super::model::{JapaneseArgs, ModelArgs};
use super::{format_named, load_scheme};
use crate::cli::Context;
use crate::discourse::Format;
use crate::job::Models;
use crate::job::discourse::{Destination, Parsing};

/// Parse English or Japanese text into discourse trees
///
/// English text is divided into units and gives one tree a file; Japanese has one for each paragraph. A discourse file
/// keeps its units and gets new arcs. With -o DIR each document is written to a file of its own there.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of plain text or in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// Read one sentence a line, with spaces between its tokens and blank lines between documents
    #[arg(long)]
    tokenized: bool,
    /// Make a document of each paragraph, not of each file
    #[arg(long)]
    paragraphs: bool,
    /// Divide Japanese sentences into clauses
    #[arg(long)]
    clauses: bool,
    /// scidtb, tsv, rsd, rs3, dis, or another format of `discourse convert` [default: by the output's extension, or else scidtb]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// The scheme to parse in: gum, scidtb, covid19 or genia [default: a treebank file's own, or else gum]
    #[arg(long, value_name = "SCHEME")]
    scheme: Option<String>,
    /// Then map the relations to this scheme: a name or a file
    #[arg(long, value_name = "SCHEME")]
    relabel: Option<String>,
    #[command(flatten)]
    model: ModelArgs,
    /// A file from `train segmenter`, to divide text in place of the model
    #[arg(long, value_name = "FILE")]
    segmenter: Option<PathBuf>,
    /// Parse text even if it is plainly neither English nor Japanese
    #[arg(long)]
    any_language: bool,
    #[command(flatten)]
    japanese: JapaneseArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let models =
            Models { segmenter: self.segmenter, any_language: self.any_language, ..self.model.models(context) };
        let models = self.japanese.add_to(models, context)?;
        let scheme = load_scheme(context, self.scheme.as_deref())?;
        let relabel = load_scheme(context, self.relabel.as_deref())?;
        let parsing = Parsing {
            models: &models,
            is_tokenized: self.tokenized,
            by_paragraph: self.paragraphs,
            into_clauses: self.clauses,
            scheme: scheme.as_ref(),
            relabel: relabel.as_ref(),
        };
        // A warning on every run that only prints would be noise.
        let is_saved = context.output_path().is_some();
        let named = context.output_path().and_then(format_named);
        let is_folder = context.output_path().is_some_and(|path| path.is_dir() || !path.exists() && named.is_none());
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        let (to, folder) = (self.to.or(named).unwrap_or(Format::Scidtb), is_folder.then(|| context.folder()).flatten());
        context.check_output()?;
        let loss =
            parsing.write(&corpus, to, Destination::new(folder, &mut |text| context.write_text(text)), &remarks)?;
        loss.iter().filter(|_| is_saved).for_each(|loss| remarks.warn(loss));
        Ok(())
    }
}
