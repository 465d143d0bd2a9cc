use std::path::PathBuf;

use anyhow::ensure;

use super::training::{TrainingArgs, check_sources};
use crate::cli::Context;
use crate::cli::discourse::read_documents;
use crate::discourse::{Unit, without_copies};
use crate::discourse_parser::train::Trainer;
use crate::neural::Schedule;

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// Documents to score the model on while it is trained
    #[arg(long, num_args = 1.., requires = "files", value_name = "FILES")]
    dev: Vec<PathBuf>,
    /// How strongly two readings of a batch are drawn together; 0 reads it once, which takes half the time
    #[arg(long, value_name = "WEIGHT", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=10))]
    consistency: u8,
    #[command(flatten)]
    training: TrainingArgs,
}

impl Args {
    pub fn run(self, context: &mut Context, learns_arcs: bool) -> anyhow::Result<()> {
        let schedule = Schedule { n_epochs: 20, batch_size: 1200, head_rate: 1e-3, ..Schedule::default() };
        check_sources(self.files.iter().chain(&self.dev))?;
        let training = self.training.begin(context, "roberta-base", 16, schedule)?;
        let mut documents = without_copies(read_documents(context, &self.files));
        let development =
            if self.dev.is_empty() { Vec::new() } else { without_copies(read_documents(context, &self.dev)) };
        ensure!(!documents.is_empty(), "there is no document to train on");
        ensure!(self.dev.is_empty() || !development.is_empty(), "--dev has no document to score the model on");
        if learns_arcs {
            let has_arcs = documents.iter().any(|document| document.primary_arcs().next().is_some());
            ensure!(has_arcs, "no document has arcs; `train segmenter` learns from units alone");
        } else {
            documents.iter_mut().for_each(|document| document.retain_arcs(|_| false));
        }

        let units = || documents.iter().flat_map(|document| document.units());
        context.note(format_args!("training on {} documents with {} units", documents.len(), units().count()));
        let (encoder, mut weights) = training.encoder(units().flat_map(Unit::words))?;
        let (trainer, examples) =
            Trainer::new((encoder, &mut weights), &documents, &development, self.consistency.into())?;
        training.run(&trainer, &examples, &weights)?;
        training.finish(&trainer.model(&weights)?)
    }
}
