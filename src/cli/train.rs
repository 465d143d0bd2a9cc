use super::Context;

/// Train a model
#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "japanese")]
    Conditions(Box<super::conditions::TrainArgs>),
    Parser(super::train_parser::Args),
    /// Train a discourse parser, which also segments, on a discourse treebank
    Discourse(super::train_discourse::Args),
    /// Train a discourse segmenter on the units of a discourse treebank
    Segmenter(super::train_discourse::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "japanese")]
            Self::Conditions(args) => args.run(context),
            Self::Parser(args) => args.run(context),
            Self::Discourse(args) => args.run(context, true),
            Self::Segmenter(args) => args.run(context, false),
        }
    }
}
