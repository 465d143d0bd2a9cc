use super::EncoderArgs;
use crate::job::Models;
use crate::parser::Model;

#[derive(clap::Args)]
pub struct ParserArgs {
    /// The parser: default; fast, which needs no download; or a file from `train parser`, `train penn` or `train ud`
    #[arg(long, value_name = "MODEL", default_value = "default", env = "TREEFORM_PARSER")]
    model: Model,
    /// Analyse text even if it is plainly not English
    #[arg(long)]
    any_language: bool,
    #[command(flatten)]
    encoder: EncoderArgs,
}

impl ParserArgs {
    /// Some models, with this parser.
    pub fn models(&self, others: Models) -> Models {
        Models {
            parser: self.model.clone(),
            hub: self.encoder.hub(),
            fast_parser_option: "`--model fast`",
            any_language: self.any_language,
            ..others
        }
    }
}
