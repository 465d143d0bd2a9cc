use std::path::{Path, PathBuf};

use super::Classes;
use crate::cli::Context;
use crate::cli::flags::PatternArgs;
use crate::job::stand_in::{Layout, Tsurgeon};
use crate::rewrite::Script;

/// Edit trees as Stanford Tsurgeon does, with its flags and its output
///
/// Long flags may have one hyphen, as there.
#[derive(clap::Args)]
pub struct Args {
    /// Files of rules, which are applied in turn
    #[arg(required_unless_present = "rule")]
    scripts: Vec<String>,
    /// The file or folder of trees [default: standard input]
    #[arg(long = "treeFile", value_name = "PATH")]
    trees: Vec<PathBuf>,
    /// One rule, in place of files of rules
    #[arg(long = "po", num_args = 2, value_names = ["PATTERN", "EDITS"], allow_hyphen_values = true)]
    rule: Vec<String>,
    /// Print each tree on one line
    #[arg(short)]
    single_line: bool,
    /// Also print each tree that a rule matched as it was before
    #[arg(short)]
    matched: bool,
    #[command(flatten)]
    dialect: PatternArgs,
    #[command(flatten)]
    classes: Classes,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (macros, heads) = (self.dialect.macros(context)?, self.dialect.heads(context)?);
        // Only in a file does `%` start a comment.
        let rule = self.rule.join("\n\n").replace("\\%", "%").replace('%', "\\%");
        let names = if self.rule.is_empty() { self.scripts } else { vec!["<rule>".to_owned()] };
        let read =
            |name: &str| if self.rule.is_empty() { context.read_text(Path::new(name)) } else { Ok(rule.clone()) };
        let load = |name: &String| {
            Script::load_with_macros(name, &macros, read).map(|script| heads.iter().fold(script, Script::with_heads))
        };
        let scripts = &names.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let layout = if self.single_line { Layout::OneLine } else { Layout::Indented };
        let tsurgeon = Tsurgeon { scripts, layout, shows_originals: self.matched };
        tsurgeon.run(&context.corpus(&self.trees), &context.remarks(), |text| context.write_text(text))
    }
}
