use std::path::PathBuf;

use super::load_scheme;
use super::model::{JapaneseArgs, ModelArgs};
use crate::cli::Context;
use crate::discourse_parser::Schemes;
use crate::job::discourse::{Labelling, label};

/// Name the relations of given pairs
///
/// The file is printed in its own format. Each row of a .rels file gets one of DISRPT's 17 shared labels, and each arc
/// of any other discourse file a relation of its scheme. A KWDLC file gets a line for each related pair of clauses, and
/// plain Japanese text is printed as such a file.
#[derive(clap::Args)]
#[command(mut_arg("model", |flag| flag.help("A file from `train discourse`; or, for Japanese, from `train japanese`")))]
pub struct Args {
    /// Files, folders or archives in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// For .rels, whose use of the labels to follow: erst, pdtb or dep [default: by the file's name, or else its rows]
    #[arg(long, value_name = "NAME")]
    framework: Option<String>,
    /// For other formats, the scheme to label in [default: the file's own]
    #[arg(long, value_name = "SCHEME")]
    scheme: Option<String>,
    /// Then map the relations to this scheme
    #[arg(long, value_name = "SCHEME")]
    relabel: Option<String>,
    /// Print one JSON object for each row of a .rels file or related pair of clauses, with its confidence
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    japanese: JapaneseArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (given, relabel) =
            (load_scheme(context, self.scheme.as_deref())?, load_scheme(context, self.relabel.as_deref())?);
        let schemes = Schemes { given: given.as_ref(), relabel: relabel.as_ref() };
        let options = Labelling { framework: self.framework.as_deref(), schemes, as_json: self.json };
        let (corpus, models) =
            (context.corpus(&self.files), self.japanese.add_to(self.model.models(context), context)?);
        context.check_output()?;
        label(&corpus, &models, options, &context.remarks(), |text| context.write_text(text))
    }
}
