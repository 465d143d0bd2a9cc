use std::io::Write;

use super::Context;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
pub struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::definition(), "treeform", &mut script);
        Ok(context.write_all(&script)?)
    }
}
