use std::path::PathBuf;

use crate::gcg::Grammar;

#[derive(clap::Args)]
pub struct GrammarArgs {
    /// A folder with rules.toml and convert.tf, as `treeform grammar` writes it [default: English]
    #[arg(long, value_name = "DIR")]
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
