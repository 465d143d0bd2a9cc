use std::path::PathBuf;

use crate::cli::Context;
use crate::cli::flags::EncoderArgs;
use crate::job::Models;

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A file from `train discourse` or `train japanese`; or, for Japanese with no download, fast
    #[arg(long, value_name = "MODEL", env = "TREEFORM_DISCOURSE")]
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

#[derive(clap::Args)]
pub struct JapaneseArgs {
    /// The folder of IPADIC's source files, for Japanese [default: $TREEFORM_IPADIC, or Debian's]
    #[arg(long, value_name = "DIR")]
    dictionary: Option<PathBuf>,
    /// The cues for Japanese: a changed copy of grammars/japanese-discourse.toml
    #[cfg(feature = "japanese")]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl JapaneseArgs {
    #[cfg_attr(not(feature = "japanese"), expect(unused_variables))]
    pub fn add_to(self, models: Models, context: &Context) -> anyhow::Result<Models> {
        Ok(Models {
            dictionary: self.dictionary,
            #[cfg(feature = "japanese")]
            cues: crate::cli::flags::own_copy(context, self.rules.as_ref(), crate::corpus::from_toml)?,
            ..models
        })
    }
}
