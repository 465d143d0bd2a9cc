//! The scripts that are built in.

use std::path::Path;

use super::Script;
use crate::corpus::{self, Encoding};

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../grammars/transforms/", $name, ".tf")))),*] };
}

/// The standard transforms: each name with its script.
pub const STANDARD: [(&str, &str); 8] = scripts![
    "strip-traces",
    "standardise-traces",
    "strip-function-tags",
    "remove-punctuation",
    "binarise",
    "unbinarise",
    "collapse-unary",
    "expand-unary"
];

/// The script of a standard transform. American spellings serve too.
pub fn standard(name: &str) -> Result<&'static str, String> {
    let spelling = name.replace("ize", "ise");
    STANDARD
        .iter()
        .find(|(known, _)| *known == spelling)
        .map(|&(_, script)| script)
        .ok_or_else(|| format!("the standard transforms are {}", STANDARD.map(|(name, _)| name).join(", ")))
}

/// The text of a script file; or of a standard transform, if no file has that name.
pub fn read_script(path: &Path, encoding: Option<&'static Encoding>) -> Result<String, String> {
    if path.extension().is_some() || path.exists() && !path.is_dir() {
        return corpus::read_text(path, encoding).map_err(|error| error.to_string());
    }
    let script = standard(&path.file_name().unwrap_or_default().to_string_lossy());
    script.map(str::to_owned).map_err(|known| format!("{}: there is no such file, and {known}", path.display()))
}

impl Script {
    /// A script among files that are part of the program. It may include those and the standard transforms.
    pub(crate) fn built_in(name: &str, files: &[(&str, &'static str)]) -> Self {
        let read = |name: &str| {
            let own = files.iter().find(|(known, _)| Path::new(known) == Path::new(name));
            own.map_or_else(|| standard(name), |&(_, text)| Ok(text)).map(str::to_owned)
        };
        Self::load(name, read).unwrap_or_else(|error| panic!("a built-in script is valid: {error}"))
    }
}
