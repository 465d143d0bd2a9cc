#[cfg(feature = "japanese")]
mod conditions;
mod discourse;
mod heads;
#[cfg(feature = "japanese")]
mod japanese;
mod parser;
mod training;

use super::Context;

/// Train a parser, a discourse parser, a segmenter or a detector of conditions
#[derive(clap::Subcommand)]
pub enum Command {
    Parser(parser::Args),
    /// Train a parser's head for Universal Dependencies on CoNLL-U
    Ud(heads::Args),
    /// Train a parser's head for Penn trees, with their function tags and traces
    Penn(heads::Args),
    /// Train a discourse parser, which also segments, on a discourse treebank
    Discourse(discourse::Args),
    /// Train a discourse segmenter on the units of a discourse treebank
    Segmenter(discourse::Args),
    #[cfg(feature = "japanese")]
    Conditions(Box<conditions::Args>),
    #[cfg(feature = "japanese")]
    Japanese(Box<japanese::Args>),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "japanese")]
            Self::Conditions(args) => args.run(context),
            #[cfg(feature = "japanese")]
            Self::Japanese(args) => args.run(context),
            Self::Parser(args) => args.run(context),
            Self::Ud(args) => args.train_ud(context),
            Self::Penn(args) => args.train_penn(context),
            Self::Discourse(args) => args.run(context, true),
            Self::Segmenter(args) => args.run(context, false),
        }
    }
}
