use std::io::{self, Write};
use std::path::Path;

use anyhow::Context as _;

use super::Context;
use crate::corpus;

/// Print the man page, or write one for each command into a folder (-o)
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let Some(folder) = context.take_output_path() else {
            clap_mangen::Man::new(super::definition()).render(context)?;
            return Ok(context.flush()?);
        };
        let mut command = super::definition().disable_help_subcommand(true);
        command.build();
        std::fs::create_dir_all(&folder)
            .and_then(|()| write_pages(&command, &folder))
            .with_context(|| format!("cannot write {}", folder.display()))
    }
}

fn write_pages(command: &clap::Command, folder: &Path) -> io::Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    corpus::write_file(&folder.join(page.get_filename()), text)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}
