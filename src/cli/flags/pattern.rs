use std::path::PathBuf;
use std::sync::Arc;

use super::own_copy;
use crate::cli::Context;
use crate::pattern::{Macros, read_heads};
use crate::tree::HeadRules;

#[derive(clap::Args)]
pub struct PatternArgs {
    /// A file of Tregex macros: a name, a tab and a replacement on each line
    #[arg(long, value_name = "FILE")]
    macros: Vec<PathBuf>,
    /// Head rules: a changed copy of grammars/collins.heads
    #[arg(long, value_name = "FILE")]
    heads: Option<PathBuf>,
}

impl PatternArgs {
    pub fn macros(&self, context: &Context) -> anyhow::Result<Vec<Macros>> {
        self.macros.iter().map(|path| Ok(Macros::parse(&path.to_string_lossy(), &context.read_text(path)?)?)).collect()
    }

    pub fn heads(&self, context: &Context) -> anyhow::Result<Option<Arc<HeadRules>>> {
        own_copy(context, self.heads.as_ref(), read_heads)
    }
}
