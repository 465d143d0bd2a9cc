use std::io::Write;
use std::path::PathBuf;

use super::Context;
use crate::corpus::Location;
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
    /// Read \( and \) as brackets inside a word, and write them -LRB- and -RRB-
    #[arg(long)]
    backslash_escapes: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let line = |tree: &mut Tree, location: Location| {
            let warning = penn::bracket_in_word(tree).map(|word| {
                format!("warning: {location}: the bracket after `{word}` is read as a node; in a word, write it -LRB-")
            });
            match self.words {
                true => (penn::words(tree).map(penn::unescape).collect::<Vec<_>>().join(" "), warning),
                false => (penn::to_string(tree), warning),
            }
        };
        context.allow_replacing_input(!self.words);
        let escapes = if self.backslash_escapes { penn::BACKSLASH_ESCAPES } else { &[] };
        Ok(penn::map_trees(&context.corpus(&self.files).with_escapes(escapes), line, |line| {
            let Some((line, warning)) = context.ok(line) else { return Ok(()) };
            warning.inspect(|warning| context.note(warning));
            writeln!(context, "{line}")
        })?)
    }
}
