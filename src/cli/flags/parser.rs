use anyhow::anyhow;

use super::EncoderArgs;
use crate::gcg::Grammar;
use crate::neural;
use crate::parser::{Model, Parser};

#[derive(clap::Args)]
pub struct ParserArgs {
    /// The parser: default; fast, which needs no download; or a file from `train parser`
    #[arg(long, value_name = "MODEL", default_value = "default", env = "TREEFORM_PARSER")]
    model: Model,
    #[command(flatten)]
    encoder: EncoderArgs,
}

impl ParserArgs {
    pub fn load<'g>(&self, grammar: &'g Grammar) -> anyhow::Result<Parser<'g>> {
        Parser::load(&self.model, grammar, &self.encoder.hub()).map_err(|error| match error {
            neural::Error::Download { .. } => anyhow!("{error}\nor parse with `--model fast`, which needs no download"),
            error => error.into(),
        })
    }
}
