use std::path::{Path, PathBuf};

use crate::gcg::Grammar;
use crate::job::Models;

#[derive(clap::Args)]
pub struct GrammarArgs {
    /// Your copy of the grammar, as `treeform grammar` writes it [default: English]
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
}

impl GrammarArgs {
    pub fn load(&self) -> anyhow::Result<Grammar> {
        Ok(self.grammar.as_deref().map_or_else(|| Ok(Grammar::english().clone()), Grammar::load)?)
    }

    /// The folder, for a command that writes another formalism.
    pub fn folder(&self) -> Option<&Path> {
        self.grammar.as_deref()
    }

    /// The built-in models, with this grammar.
    pub fn models(&self) -> anyhow::Result<Models> {
        Ok(Models { grammar: self.load()?, ..Models::default() })
    }
}
