use std::path::PathBuf;

use super::Context;
use crate::corpus::Corpus;
use crate::{job, penn};

/// Print trees one to a line
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// Print each sentence's words as plain text instead
    #[arg(long)]
    words: bool,
    /// Read \( and \) as brackets inside a word, and write them -LRB- and -RRB-
    #[arg(long)]
    backslash_escapes: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let replaced = context.output_path().filter(|path| path.is_file());
        let has_banner = replaced.and_then(|path| Corpus::new([path]).head()).is_some_and(|it| penn::has_filler(&it));
        context.allow_replacing_input(!self.words && !has_banner);
        let escapes = if self.backslash_escapes { penn::BACKSLASH_ESCAPES } else { &[] };
        let corpus = context.corpus(&self.files).with_escapes(escapes);
        job::cat(&corpus, self.words, &context.remarks(), |line| context.write_line(line))
    }
}
