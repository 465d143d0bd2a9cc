use std::path::{Path, PathBuf};

use super::{Context, OutputArgs, TypeArgs};
use crate::condition::import;
use crate::corpus::{self, Corpus};
use crate::job::conditions;

/// Turn brat, Keyaki, Penn trees or Universal PropBank into brat or JSON Lines
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives [default: standard input]
    files: Vec<PathBuf>,
    /// brat, keyaki, keyaki-cues, penn, propbank, or a file of rules like grammars/conditions/import-keyaki.toml
    #[arg(long, value_name = "FORMAT", default_value = "brat")]
    from: String,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    types: TypeArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let corpus = context.corpus(&self.files);
        let rules = match import::BUILT_IN.iter().find(|(name, _)| *name == self.from) {
            Some((_, rules)) => (*rules).to_owned(),
            None if self.from == "brat" => return self.copy(context, &corpus),
            None if Path::new(&self.from).exists() => context.read_text(Path::new(&self.from))?,
            None => {
                anyhow::bail!("--from takes brat, keyaki, keyaki-cues, penn, propbank or a file, not `{}`", self.from)
            }
        };
        let rules: import::Rules = corpus::from_toml(&self.from, &rules)?;
        let documents = conditions::import(&corpus, &rules, &self.types.types(), &context.remarks())?;
        self.output.write(context, documents, &self.types, (&corpus.with_paths([]), true))
    }

    fn copy(&self, context: &mut Context, corpus: &Corpus) -> anyhow::Result<()> {
        if self.output.is_folder(context) {
            return self.output.write(context, self.types.read(context, &self.files)?, &self.types, (corpus, true));
        }
        let (types, is_json) = (self.types.types(), self.output.is_json(context));
        let texts = conditions::map(corpus, &types, &context.remarks(), |it| conditions::lines(&it, is_json))?;
        texts.iter().try_for_each(|text| context.write_text(text))
    }
}
