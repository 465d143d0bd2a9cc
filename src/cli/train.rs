use super::Context;

/// Train a model
#[derive(clap::Subcommand)]
pub enum Command {
    // Each trainer has its own file.
    #[cfg(feature = "neural")]
    Parser(super::train_parser::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            // One line a trainer.
            #[cfg(feature = "neural")]
            Self::Parser(args) => args.run(context),
        }
    }
}
