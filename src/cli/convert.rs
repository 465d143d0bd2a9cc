use std::path::PathBuf;

use super::Context;
use super::flags::GrammarArgs;
use crate::gcg::Dialect;
use crate::job;

/// Convert Penn trees to GCG derivations, one a line
///
/// A tree with no whole derivation becomes FRAGMENTS over well-typed pieces, and one with no words an empty line.
/// A summary goes to standard error.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    /// How to write derivations
    #[arg(long, value_name = "NAME", default_value = "treeform")]
    dialect: Dialect,
    /// End in status 1 if a tree is not clean: it needed a guess, or has no whole derivation
    #[arg(long)]
    strict: bool,
    /// Also say, on standard error, which rule made which change
    #[arg(long)]
    explain: bool,
    /// Write the summary as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (corpus, grammar, remarks) = (context.corpus(&self.files), self.grammar.load()?, context.remarks());
        let summary =
            job::convert(&corpus, &grammar, self.dialect, self.explain, &remarks, |line| context.write_line(line))?;
        context.fail_if(self.strict && !summary.is_clean());
        context.summarise(&summary, self.json)
    }
}
