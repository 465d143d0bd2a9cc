use std::io::Write;

use anyhow::Context as _;

use super::Context;

/// Print the man page, or write one for each command into a folder (-o)
#[derive(clap::Args)]
pub struct Args {}

impl Args {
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
