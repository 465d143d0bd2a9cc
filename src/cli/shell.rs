//! Completions and man pages, from the same definition of the flags as the help.

use std::io::Write;

use anyhow::Context as _;

use super::Context;

/// Print a script that completes treeform's commands and flags in a shell
#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::definition(), "treeform", &mut script);
        Ok(context.write_all(&script)?)
    }
}

/// Print the main man page, or with -o write a page for every command into a folder
#[derive(clap::Args)]
pub struct ManArgs {}

impl ManArgs {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let Some(folder) = context.take_output_path() else {
            clap_mangen::Man::new(super::definition()).render(context)?;
            return Ok(context.flush()?);
        };
        std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(super::definition(), &folder))
            .with_context(|| format!("cannot write {}", folder.display()))
    }
}
