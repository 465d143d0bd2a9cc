use std::path::PathBuf;

use anyhow::Context as _;

use super::Classes;
use crate::cli::Context;
use crate::cli::flags::PatternArgs;
use crate::job::grep::compile;
use crate::job::stand_in::{Layout, Tregex, files_ending_in};

/// Search as Stanford Tregex does, with its flags and its output
///
/// Long flags may have one hyphen, as there. -o is --once, and -h NAME is --node NAME.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    /// A Tregex pattern. Left out if -i is given
    #[arg(allow_hyphen_values = true, required_unless_present = "pattern_file")]
    pattern: Option<String>,
    /// Files or folders of trees [default: standard input]
    files: Vec<PathBuf>,
    /// Read the pattern from this file
    #[arg(short = 'i', value_name = "FILE")]
    pattern_file: Option<PathBuf>,
    /// Read the trees from standard input
    #[arg(long)]
    filter: bool,
    /// In folders, read only the files whose names end so
    #[arg(short, value_name = "EXTENSION")]
    extension: Option<String>,
    /// Report a node once, however many ways the pattern matches at it
    #[arg(long)]
    once: bool,
    /// Report one match a tree
    #[arg(short = 'q')]
    once_a_tree: bool,
    /// Print the trees that have no match
    #[arg(short = 'v')]
    inverted: bool,
    /// Print only the number of matches
    #[arg(short = 'C')]
    count: bool,
    /// Print only TREE:NODE, both counted from 1
    #[arg(short = 'x')]
    code: bool,
    /// Print the node with this name instead of the match; may be repeated
    #[arg(long = "node", value_name = "NAME")]
    names: Vec<String>,
    /// Print the whole tree
    #[arg(short)]
    whole: bool,
    /// Print each tree on one line
    #[arg(short)]
    single_line: bool,
    /// Print only the words and empty elements
    #[arg(short)]
    terminals: bool,
    /// Print only the label
    #[arg(short = 'u')]
    label: bool,
    /// Print the file's name before each match
    #[arg(short)]
    filename: bool,
    /// Print the tree's number, counted through all files, before each match
    #[arg(short)]
    number: bool,
    /// Also print every tree as it is read
    #[arg(short = 'T')]
    every_tree: bool,
    #[command(flatten)]
    dialect: PatternArgs,
    #[command(flatten)]
    classes: Classes,
}

impl Args {
    pub fn run(mut self, context: &mut Context) -> anyhow::Result<()> {
        let text = match &self.pattern_file {
            Some(path) => context.read_text(path)?,
            None => self.pattern.take().context("give a pattern")?,
        };
        self.files.splice(..0, self.pattern.take().map(PathBuf::from));
        let (macros, heads) = (self.dialect.macros(context)?, self.dialect.heads(context)?);
        let layouts =
            [(self.label, Layout::Label), (self.single_line, Layout::OneLine), (self.terminals, Layout::Words)];
        let tregex = Tregex {
            pattern: &compile(("<pattern>", 1), text.trim(), &macros, heads.as_ref())?,
            layout: layouts.iter().find(|(is_chosen, _)| *is_chosen).map_or(Layout::Indented, |&(_, layout)| layout),
            names: &self.names,
            once_a_node: self.once,
            once_a_tree: self.once_a_tree,
            is_inverted: self.inverted,
            shows_every_tree: self.every_tree,
            shows_matches: !self.count && !self.code,
            shows_whole_tree: self.whole,
            shows_file: self.filename && !self.filter,
            shows_number: self.number,
            shows_code: self.code,
        };
        let chosen = self.extension.map(|ending| files_ending_in(&self.files, &ending)).transpose()?;
        let corpus = context.corpus(if self.filter { &[] } else { chosen.as_ref().unwrap_or(&self.files) });
        let n_matches = tregex.run(&corpus, &context.remarks(), |text| context.write_text(text))?;
        if tregex.shows_matches {
            context.summarise(&format!("There were {n_matches} matches in total."), false)?;
        }
        if self.count { context.write_line(n_matches) } else { Ok(()) }
    }
}
