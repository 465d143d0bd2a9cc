use std::io::{self, Write};

use super::Context;

/// Print the man page, or write one for each command into a folder (-o)
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let Some(folder) = context.folder() else {
            clap_mangen::Man::new(super::definition()).render(context)?;
            return Ok(context.flush()?);
        };
        let mut command = super::definition().disable_help_subcommand(true);
        command.build();
        let mut pages = Vec::new();
        add_pages(&command, &mut pages)?;
        Ok(folder.write(pages)?)
    }
}

fn add_pages(command: &clap::Command, pages: &mut Vec<(String, Vec<u8>)>) -> io::Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render(&mut text)?;
    pages.push((page.get_filename(), text));
    command.get_subcommands().try_for_each(|command| add_pages(command, pages))
}
