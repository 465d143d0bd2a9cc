use std::path::PathBuf;

use crate::gcg::Grammar;
use crate::job::Models;

#[derive(clap::Args)]
pub struct GrammarArgs {
    /// A folder with rules.toml and convert.tf, as `treeform grammar` writes it [default: English]
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
}

impl GrammarArgs {
    pub fn load(&self) -> anyhow::Result<Grammar> {
        Ok(self.grammar.as_deref().map_or_else(|| Ok(Grammar::english().clone()), Grammar::load)?)
    }

    /// The built-in models, with this grammar.
    pub fn models(&self) -> anyhow::Result<Models> {
        Ok(Models { grammar: self.load()?, ..Models::default() })
    }
}
