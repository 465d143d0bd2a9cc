use std::path::PathBuf;

use crate::brackets::Settings;
use crate::cli::Context;
use crate::job;

/// Score bracketed trees as evalb does
#[derive(clap::Args)]
pub struct Args {
    /// The reference: a file, a folder or an archive
    gold: PathBuf,
    /// The system's trees, in the same order
    test: PathBuf,
    /// A second system's trees, to compare with the first by a paired bootstrap
    other: Option<PathBuf>,
    /// One of evalb's .prm files, followed exactly [default: COLLINS.prm's settings, with the root wrapper unscored
    /// and punctuation deleted by its gold tag]
    #[arg(short, long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Use COLLINS.prm exactly as evalb does
    #[arg(long, conflicts_with = "params")]
    strict: bool,
    /// The longest sentence of the second summary
    #[arg(short, long, value_name = "N")]
    cutoff: Option<usize>,
    /// Give up when more pairs than this have different words
    #[arg(short = 'e', long, value_name = "N")]
    max_errors: Option<usize>,
    /// Also print each sentence's scores
    #[arg(long)]
    sentences: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let mut settings = match &self.params {
            Some(path) => Settings::parse(&path.to_string_lossy(), &context.read_text(path)?)?,
            None => Settings { strict: self.strict, ..Settings::default() },
        };
        settings.cutoff_length = self.cutoff.unwrap_or(settings.cutoff_length);
        settings.max_errors = self.max_errors.unwrap_or(settings.max_errors);
        let [gold, test] = [self.gold, self.test].map(|path| context.corpus(&[path]));
        let other = self.other.map(|path| context.corpus(&[path]));
        let scores =
            job::brackets::score([&gold, &test], other.as_ref(), &settings, self.sentences, &context.remarks())?;
        context.write_report(&scores, self.json)
    }
}
