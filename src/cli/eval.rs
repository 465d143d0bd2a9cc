use super::Context;

/// Score a system's output against a reference
#[derive(clap::Subcommand)]
pub enum Command {
    // Each scorer has its own file.
}

impl Command {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        match self {
            // One line a scorer.
        }
    }
}
