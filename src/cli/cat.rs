use std::io::Write;
use std::path::PathBuf;

use super::Context;
use crate::penn;
use crate::tree::Tree;

/// Print trees one to a line
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// Print each sentence's words as plain text instead
    #[arg(long)]
    words: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let line = |tree: &mut Tree, _| match self.words {
            true => penn::words(tree).map(penn::unescape).collect::<Vec<_>>().join(" "),
            false => penn::to_string(tree),
        };
        let corpus = context.corpus(&self.files);
        Ok(penn::map_trees(&corpus, line, |line| context.ok(line).map_or(Ok(()), |line| writeln!(context, "{line}")))?)
    }
}
