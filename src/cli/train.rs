use super::Context;

/// Train a model
#[derive(clap::Subcommand)]
pub enum Command {
    // Each trainer has its own file.
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            // One line a trainer.
        }
    }
}
