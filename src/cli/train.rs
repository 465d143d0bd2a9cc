use super::Context;

/// Train a model
#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(all(feature = "neural", feature = "japanese"))]
    Conditions(Box<super::conditions::TrainArgs>),
    // Each trainer has its own file.
    #[cfg(feature = "neural")]
    Parser(super::train_parser::Args),
    /// Train a discourse parser, which also segments, on a discourse treebank
    #[cfg(feature = "neural")]
    Discourse(super::train_discourse::Args),
    /// Train a discourse segmenter on the units of a discourse treebank
    #[cfg(feature = "neural")]
    Segmenter(super::train_discourse::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            #[cfg(all(feature = "neural", feature = "japanese"))]
            Self::Conditions(args) => args.run(context),
            // One line a trainer.
            #[cfg(feature = "neural")]
            Self::Parser(args) => args.run(context),
            #[cfg(feature = "neural")]
            Self::Discourse(args) => args.run(context, true),
            #[cfg(feature = "neural")]
            Self::Segmenter(args) => args.run(context, false),
        }
    }
}
