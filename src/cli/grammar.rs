use anyhow::{Context as _, ensure};

use super::Context;
use crate::corpus;
use crate::gcg::ENGLISH_FILES;

/// Copy the built-in grammar into a new folder (-o), to change it for --grammar
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let folder = context.take_output_path().context("name the folder to write with -o")?;
        let files = ENGLISH_FILES.iter().map(|(name, text)| (folder.join(name), text));
        for (path, _) in files.clone() {
            ensure!(!path.exists(), "{} exists already; name a new folder", path.display());
        }
        for (path, text) in files {
            std::fs::create_dir_all(path.parent().unwrap_or(&folder))
                .and_then(|()| corpus::write_file(&path, text))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
