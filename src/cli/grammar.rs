use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::{Context as _, ensure};

use super::Context;
use crate::{gcg, rewrite, traces, ud};

/// The files of `grammars/` that no module lists.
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
    "language/english-words.txt",
    "penn/scoring.toml",
    "training/flatten.tf",
    "training/restyle.tf"
];

/// Copy a folder of built-in rules into a new folder (-o), or print one file of them
///
/// Change the copy, and give it to --grammar, or to the flag whose help names it.
#[derive(clap::Args)]
pub struct Args {
    /// A file or a folder under grammars/, such as english-tense.toml, ud, penn or training
    #[arg(default_value = "english")]
    name: String,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let (name, files) = (self.name.trim_start_matches("grammars/").trim_end_matches('/'), built_in());
        if let Some(transform) = name.strip_prefix("transforms/") {
            let script = rewrite::standard(transform.trim_end_matches(".tf")).map_err(anyhow::Error::msg)?;
            return Ok(context.write_all(script.as_bytes())?);
        }
        if let Some(text) = files.get(name) {
            return Ok(context.write_all(text.as_bytes())?);
        }
        let prefix = format!("{name}/");
        let inside = Vec::from_iter(files.iter().filter_map(|(path, &text)| Some((path.strip_prefix(&prefix)?, text))));
        ensure!(!inside.is_empty(), "expected one of {}, or a file in such a folder, not `{name}`", top_level(&files));
        let folder = context.folder().context("name the folder to write with -o, or a file to print")?;
        Ok(folder.write(inside)?)
    }
}

/// The text of every file, by its path under `grammars/`.
fn built_in() -> BTreeMap<String, &'static str> {
    let folders =
        [("", FILES), ("english/", gcg::ENGLISH_FILES), ("ud/", ud::ENGLISH_FILES), ("penn/", traces::ENGLISH_FILES)];
    let mut files = BTreeMap::from(rewrite::STANDARD.map(|(name, text)| (format!("transforms/{name}.tf"), text)));
    for (folder, own) in folders {
        files.extend(own.iter().map(|&(name, text)| (format!("{folder}{name}"), text)));
    }
    #[cfg(feature = "neural")]
    files.extend(crate::parser::train::Makers::english_files().map(|(name, text)| (format!("training/{name}"), text)));
    files
}

fn top_level(files: &BTreeMap<String, &str>) -> String {
    let names = BTreeSet::from_iter(files.keys().filter_map(|path| path.split_inclusive('/').next()));
    Vec::from_iter(names).join(", ")
}
