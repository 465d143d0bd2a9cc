use std::io::Write;

use anyhow::Context as _;

use super::Context;
use crate::{gcg, rewrite, traces, ud};

/// The files outside the GCG grammar that a flag can swap for the user's copy.
const FILES: &[(&str, &str)] = &grammar_files!["":
    "collins.heads",
    "collins.prm",
    "conditions/english-syntax.toml",
    "conditions/english.toml",
    "conditions/import-keyaki-cues.toml",
    "conditions/import-keyaki-phrases.toml",
    "conditions/import-keyaki.toml",
    "conditions/import-penn.toml",
    "conditions/import-propbank.toml",
    "conditions/japanese.toml",
    "discourse/covid19.toml",
    "discourse/disrpt.toml",
    "discourse/genia.toml",
    "discourse/genia15.toml",
    "discourse/gum-coarse.toml",
    "discourse/gum.toml",
    "discourse/japanese.toml",
    "discourse/pdtb.toml",
    "discourse/rst.toml",
    "discourse/scidtb-coarse.toml",
    "discourse/scidtb.toml",
    "discourse/stac.toml",
    "english-gaps.toml",
    "english-predictors.toml",
    "english-suite.toml",
    "english-tense.toml",
    "english-tokens.toml",
    "english-units.toml",
    "japanese-discourse.toml",
    "japanese-text.toml",
    "l2sca.patterns",
    "penn/scoring.toml"
];

/// Copy the built-in grammar into a new folder (-o), or print another built-in file of rules
///
/// Change the copy, and give it to --grammar, or to the flag whose help names the file.
#[derive(clap::Args)]
pub struct Args {
    /// A file's name under grammars/, such as english-tense.toml; or ud or penn, for the folder of that grammar
    file: Option<String>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let files = match self.file.as_deref().map(|file| file.trim_start_matches("grammars/")) {
            None => gcg::ENGLISH_FILES,
            Some("ud") => ud::ENGLISH_FILES,
            Some("penn") => traces::ENGLISH_FILES,
            Some(file) if let Some(name) = file.strip_prefix("transforms/") => {
                let script = rewrite::standard(name.trim_end_matches(".tf")).map_err(anyhow::Error::msg)?;
                return Ok(context.write_all(script.as_bytes())?);
            }
            Some(file) => {
                let found = FILES.iter().find(|(name, _)| *name == file);
                let names = || FILES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
                let (_, text) =
                    found.with_context(|| format!("expected ud, penn, or one of {}, not `{file}`", names()))?;
                return Ok(context.write_all(text.as_bytes())?);
            }
        };
        let folder = context.folder().context("name the folder to write with -o, or a file to print")?;
        Ok(folder.write(files.iter().copied())?)
    }
}
