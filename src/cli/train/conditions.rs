use std::path::PathBuf;

use anyhow::ensure;

use super::training::{Training, TrainingArgs};
use crate::cli::Context;
use crate::cli::conditions::{ToolArgs, TypeArgs};
use crate::cli::flags::{hub, own_copy};
use crate::condition::Document;
use crate::condition::detect::{Detector, Grammar, Language, Model, Ranker, Tagger, TaggerTask, Tools};
use crate::job::conditions::compare;
use crate::neural::Schedule;

/// Train a detector of the conditions of events on brat files
#[derive(clap::Args)]
pub struct Args {
    /// brat files, folders or archives, all in one language
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Documents to score the model on
    #[arg(long, num_args = 1.., value_name = "FILES")]
    dev: Vec<PathBuf>,
    /// How to find conditions
    #[arg(long, value_enum, default_value_t = Method::Ranker)]
    method: Method,
    /// The ranker's word classes and phrase roles: a changed copy of grammars/conditions/LANGUAGE.toml
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    tools: ToolArgs,
    #[command(flatten)]
    types: TypeArgs,
    #[command(flatten)]
    training: TrainingArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Find the cue, its events, then its other edge; trains in seconds, and uses none of the training options
    Ranker,
    /// The paper's baseline: mark the event and tag one sentence B, I and O with an encoder
    Bio,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let schedule = Schedule { n_epochs: 4, batch_size: 400, ..Schedule::default() };
        let training = self.training.begin(context, "paraphrase-multilingual-MiniLM-L12-v2", 16, schedule)?;
        let documents = self.types.read(context, &self.files)?;
        let development = if self.dev.is_empty() { Vec::new() } else { self.types.read(context, &self.dev)? };
        ensure!(context.status() == 0, "no model was trained, because of the errors above");
        let (tools, language) = (self.tools.tools(context)?, Language::of_training_data(&documents)?);
        let (bytes, model) = match self.method {
            Method::Ranker => {
                let own = own_copy(context, self.rules.as_ref(), Grammar::from_toml)?;
                let grammar = own.unwrap_or_else(|| Grammar::built_in(language));
                let ranker = Ranker::train(&documents, grammar, &tools)?;
                (ranker.to_bytes(), Model::Ranker(ranker.into()))
            }
            Method::Bio => {
                let bytes = train_tagger(&training, language, [&documents, &development], &tools)?;
                let tagger = Tagger::from_bytes(&bytes, "the new model", &hub())?;
                (bytes, Model::Tagger(tagger.into()))
            }
        };
        training.finish(&bytes)?;
        if !development.is_empty() {
            let redone = Detector::new(model, tools).redo(&development)?;
            context.write_report(&compare(&development, &redone, &context.remarks())?, false)?;
        }
        Ok(())
    }
}

fn train_tagger(
    training: &Training,
    language: Language,
    [documents, development]: [&[Document]; 2],
    tools: &Tools,
) -> anyhow::Result<Vec<u8>> {
    let (encoder, mut weights) = training.encoder(Tagger::words(language, documents, tools)?)?;
    let tagger = Tagger::new(language, encoder, &mut weights)?;
    let task = TaggerTask { tagger: &tagger, development: tagger.examples(development, tools)? };
    training.run(&task, &tagger.examples(documents, tools)?, &weights)?;
    Ok(tagger.to_bytes(&weights)?)
}
