use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::flags::EncoderArgs;
use crate::job::Models;

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A file from `train discourse` or `train segmenter`, instead of the built-in model
    #[arg(long, value_name = "FILE", env = "TREEFORM_DISCOURSE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    encoder: EncoderArgs,
}

impl ModelArgs {
    pub fn models(&self, context: &Context) -> Models {
        self.model.iter().for_each(|path| context.protect(path));
        Models { discourse_parser: self.model.clone(), hub: self.encoder.hub(), ..Models::default() }
    }
}
