use std::path::PathBuf;

use anyhow::{Context as _, ensure};

use super::Context;
use crate::corpus;
use crate::gcg::{ENGLISH_FILES, Grammar};

/// Copy the built-in grammar into a new folder (-o), to change it and run it with --grammar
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

/// The choice of grammar, for every command that uses one.
#[derive(clap::Args)]
pub struct GrammarArgs {
    /// A folder with rules.toml and convert.tf, as `treeform grammar` writes it [default: English]
    #[arg(long, value_name = "FOLDER")]
    grammar: Option<PathBuf>,
}

impl GrammarArgs {
    /// The grammar, which lasts as long as the command.
    pub fn load(&self) -> anyhow::Result<&'static Grammar> {
        Ok(match &self.grammar {
            Some(folder) => Box::leak(Box::new(Grammar::load(folder)?)),
            None => Grammar::english(),
        })
    }
}
