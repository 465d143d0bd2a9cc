use std::path::PathBuf;

use super::Context;
use super::flags::{GrammarArgs, by_extension};
use crate::conllu::Analysis;
use crate::gcg::Dialect;
use crate::{job, ud};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One GCG derivation a line
    Derivation,
    /// Universal Dependencies in CoNLL-U
    Ud,
}

const GRAMMAR: &str = "Your copy of the grammar, from `treeform grammar`; with --to ud, from `treeform grammar ud`";

/// Convert Penn trees to GCG derivations, one a line, or to Universal Dependencies
///
/// A tree with no whole derivation becomes FRAGMENTS over well-typed pieces, and one with no words an empty line.
/// A summary goes to standard error.
#[derive(clap::Args)]
#[command(mut_arg("grammar", |flag| flag.help(GRAMMAR)))]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// The form of the output [default: by the output's extension, or else derivation]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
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
        match self.to.or(by_extension(context, &[(&["conllu"], Format::Ud)])) {
            Some(Format::Ud) => self.write_ud(context),
            Some(Format::Derivation) | None => self.write_derivations(context),
        }
    }

    fn write_ud(self, context: &mut Context) -> anyhow::Result<()> {
        let grammar = self.grammar.folder().map(ud::Grammar::load).transpose()?.unwrap_or_default();
        let (corpus, remarks) = (context.corpus(&self.files), context.remarks());
        let write = |number, analysis: Analysis| context.write_text(&analysis.to_conllu(number));
        let summary = job::convert_to_ud(&corpus, &grammar, self.explain, &remarks, write)?;
        context.fail_if(self.strict && summary.guessed > 0);
        context.summarise(&summary, self.json)
    }

    fn write_derivations(self, context: &mut Context) -> anyhow::Result<()> {
        let (corpus, grammar, remarks) = (context.corpus(&self.files), self.grammar.load()?, context.remarks());
        let summary =
            job::convert(&corpus, &grammar, self.dialect, self.explain, &remarks, |line| context.write_line(line))?;
        context.fail_if(self.strict && !summary.is_clean());
        context.summarise(&summary, self.json)
    }
}
