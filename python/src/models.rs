//! Where models come from, as for the command.

use std::path::PathBuf;

use treeform::neural::{Download, Hub};

use crate::value::Path;

/// A download can take minutes, so its start is told on standard error.
pub fn hub(encoder: Option<&Path>) -> Hub {
    let (folder, told) = (encoder.map(|path| path.0.clone()), std::sync::Mutex::new(String::new()));
    let progress = move |Download { encoder, file, n_total_bytes, .. }: Download| {
        let line = format!("downloading {file} of {encoder} ({} MB)", n_total_bytes.unwrap_or(0).div_ceil(1_000_000));
        if let Some(mut told) = told.lock().ok().filter(|told| **told != line) {
            eprintln!("{line}");
            *told = line;
        }
    };
    Hub {
        folder: folder.or_else(|| from_environment("TREEFORM_ENCODER")),
        progress: Box::new(progress),
        ..Hub::default()
    }
}

pub fn from_environment(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
