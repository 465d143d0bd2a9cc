use std::path::PathBuf;

use anyhow::ensure;

use super::japanese;
use super::training::{Training, TrainingArgs};
use crate::cli::Context;
use crate::cli::conditions::{ToolArgs, TypeArgs};
use crate::cli::flags::{hub, own_copy};
use crate::condition::Document;
use crate::condition::detect::{
    Detector, Grammar, Joint, Language, Model, Ranker, Tagger, TaggerTask, Tools, annotated_sentences,
};
use crate::japanese::train::Material;
use crate::job::conditions::compare;
use crate::neural::{Hub, Schedule};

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
    /// For Japanese: the ranker averaged with the Japanese network, which is trained further
    Joint,
    /// The paper's baseline: mark the event and tag one sentence B, I and O with an encoder
    Bio,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let training = match self.method {
            Method::Joint => {
                let schedule = Schedule { n_epochs: 8, batch_size: 300, head_rate: 5e-4, ..Schedule::default() };
                japanese::begin(self.training, context, schedule)?
            }
            _ => {
                let schedule = Schedule { n_epochs: 4, batch_size: 400, ..Schedule::default() };
                self.training.begin(context, "paraphrase-multilingual-MiniLM-L12-v2", 16, schedule)?
            }
        };
        let documents = self.types.read(context, &self.files)?;
        let development = if self.dev.is_empty() { Vec::new() } else { self.types.read(context, &self.dev)? };
        ensure!(context.status() == 0, "no model was trained, because of the errors above");
        let (tools, language) = (self.tools.tools(context)?, Language::of_training_data(&documents)?);
        let grammar = own_copy(context, self.rules.as_ref(), Grammar::from_toml)?;
        let ranker = || Ranker::train(&documents, grammar.unwrap_or_else(|| Grammar::built_in(language)), &tools);
        let bytes = match self.method {
            Method::Ranker => ranker()?.to_bytes(),
            Method::Joint => {
                let material = Material { sentences: annotated_sentences(&documents, &[], &tools)?, ..<_>::default() };
                Joint::seal(&ranker()?.to_bytes(), &japanese::train(&training, &material, tools.analyzer()?)?)
            }
            Method::Bio => train_tagger(&training, language, [&documents, &development], &tools)?,
        };
        let hub = Hub { folder: training.hub.folder.clone(), ..hub() };
        training.finish(&bytes)?;
        if !development.is_empty() {
            let model = Model::from_bytes(&bytes, "the new model", &hub)?;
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
