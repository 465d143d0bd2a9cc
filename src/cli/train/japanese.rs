use std::path::PathBuf;

use anyhow::ensure;

use super::training::{Training, TrainingArgs, check_sources};
use crate::cli::Context;
use crate::cli::conditions::{ToolArgs, TypeArgs};
use crate::condition::detect::annotated_sentences;
use crate::japanese::train::{Material, Trainer};
use crate::job::discourse::read_kwdlc;
use crate::neural::Schedule;
use crate::text::japanese::Analyzer;

/// Train the Japanese model of clauses, their relations, and conditions
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sources").args(["files", "conditions"]).multiple(true).required(true))]
pub struct Args {
    /// KWDLC's discourse files, which teach clauses and their relations
    files: Vec<PathBuf>,
    /// brat files or folders, which teach events and their conditions
    #[arg(long, num_args = 1.., value_name = "FILES")]
    conditions: Vec<PathBuf>,
    /// The same texts with any other phrases marked as conditions, which teach where phrases start and belong
    #[arg(long, num_args = 1.., value_name = "FILES", requires = "conditions")]
    phrases: Vec<PathBuf>,
    #[command(flatten)]
    tools: ToolArgs,
    #[command(flatten)]
    types: TypeArgs,
    #[command(flatten)]
    training: TrainingArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let schedule = Schedule { n_epochs: 4, batch_size: 600, head_rate: 1e-3, ..Schedule::default() };
        check_sources(self.files.iter().chain(&self.conditions).chain(&self.phrases))?;
        let training = begin(self.training, context, schedule)?;

        let (tools, mut material) = (self.tools.tools(context)?, Material::default());
        if !self.files.is_empty() {
            material.documents = read_kwdlc(&context.corpus(&self.files), &context.remarks())?;
        }
        let read = |paths: &[PathBuf]| if paths.is_empty() { Ok(Vec::new()) } else { self.types.read(context, paths) };
        material.sentences = annotated_sentences(&read(&self.conditions)?, &read(&self.phrases)?, &tools)?;
        ensure!(context.status() == 0, "no model was trained, because of the errors above");

        let (n_documents, n_sentences) = (material.documents.len(), material.sentences.len());
        context.note(format_args!("training on {n_documents} documents of clauses and {n_sentences} sentences"));
        let model = train(&training, &material, tools.analyzer()?)?;
        training.finish(&model)
    }
}

pub(super) fn begin(training: TrainingArgs, context: &mut Context, schedule: Schedule) -> anyhow::Result<Training> {
    training.begin(context, "xlm-roberta-base", 16, schedule)
}

/// The bytes of the trained network.
pub(super) fn train(training: &Training, material: &Material, analyzer: &Analyzer) -> anyhow::Result<Vec<u8>> {
    let (encoder, mut weights) = training.encoder(material.words(analyzer))?;
    let (trainer, examples) = Trainer::new((encoder, &mut weights), material, analyzer)?;
    training.run(&trainer, &examples, &weights)?;
    Ok(trainer.network.to_bytes(&weights)?)
}
