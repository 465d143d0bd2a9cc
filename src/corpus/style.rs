//! How a message names an option, so that advice reads right wherever the library is called from.

use std::fmt::Display;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// As on the command line: `--encoding latin1`.
    #[default]
    Flag,
    /// As in Python: `encoding="latin1"`.
    Keyword,
}

impl Style {
    /// An option by its name as a flag, without the dashes.
    pub fn option(self, name: &str) -> String {
        match self {
            Self::Flag => format!("--{name}"),
            // Python reserves the word.
            Self::Keyword if name == "from" => "`from_`".to_owned(),
            Self::Keyword => format!("`{}`", name.replace('-', "_")),
        }
    }

    /// An option that takes no value, turned on.
    pub fn switch(self, name: &str) -> String {
        match self {
            Self::Flag => format!("--{name}"),
            Self::Keyword => format!("`{}=True`", name.replace('-', "_")),
        }
    }

    /// An option with a value.
    pub fn setting(self, name: &str, value: impl Display) -> String {
        match self {
            Self::Flag => format!("`--{name} {value}`"),
            Self::Keyword => format!("`{}=\"{value}\"`", name.replace('-', "_")),
        }
    }
}
