use std::path::PathBuf;

use super::progress_bar;
use crate::neural::{Download, Hub};

#[derive(clap::Args)]
pub struct EncoderArgs {
    /// A folder with the model's pretrained encoder, to use instead of downloading it
    #[arg(long, value_name = "DIR", env = "TREEFORM_ENCODER")]
    encoder: Option<PathBuf>,
}

impl EncoderArgs {
    pub fn hub(&self) -> Hub {
        Hub { folder: self.encoder.clone(), ..hub() }
    }
}

/// A hub that shows its downloads.
pub fn hub() -> Hub {
    let bar = progress_bar("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left");
    let progress = move |Download { encoder, file, n_bytes, n_total_bytes }: Download| {
        bar.set_message(format!("downloading {file} of {encoder}"));
        bar.set_length(n_total_bytes.unwrap_or(n_bytes));
        bar.set_position(n_bytes);
        if n_total_bytes == Some(n_bytes) {
            bar.finish_and_clear();
            bar.reset();
        }
    };
    Hub { progress: Box::new(progress), ..Hub::default() }
}
