use std::path::PathBuf;

use crate::cli::Context;
use crate::job::stand_in::{evalb, evalb_settings};

/// Score brackets as evalb does, with its flags, its defaults and its output
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    /// The reference trees
    gold: PathBuf,
    /// The system's trees, in the same order
    test: PathBuf,
    /// A parameter file [default: nothing is deleted or equated]
    #[arg(short, value_name = "FILE")]
    params: Option<PathBuf>,
    /// The longest sentence of the second summary
    #[arg(short, value_name = "N")]
    cutoff: Option<usize>,
    /// Give up after more errors than this
    #[arg(short = 'e', value_name = "N")]
    max_errors: Option<usize>,
    /// evalb's flag for its debugging output, which is not printed here
    #[arg(short = 'd', short_alias = 'D', hide = true)]
    _debug: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (remarks, file) = (context.remarks(), self.params.clone().unwrap_or_default());
        let text = self.params.map(|path| context.read_text(&path)).transpose()?.unwrap_or_default();
        let mut settings = evalb_settings(&file.to_string_lossy(), &text, &remarks)?;
        settings.cutoff_length = self.cutoff.unwrap_or(settings.cutoff_length);
        settings.max_errors = self.max_errors.unwrap_or(settings.max_errors);
        let [gold, test] = [self.gold, self.test].map(|path| context.corpus(&[path]));
        evalb([&gold, &test], &settings, &remarks, |text| context.write_text(text))
    }
}
