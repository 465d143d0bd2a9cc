use std::path::PathBuf;

use anyhow::ensure;

use super::parser::weighted;
use super::training::{TrainingArgs, check_sources};
use crate::cli::Context;
use crate::cli::discourse::read_documents;
use crate::discourse::{holds_documents, rels_rows, without_copies};
use crate::discourse_parser::TokenTable;
use crate::discourse_parser::train::{Material, Trainer};
use crate::neural::Schedule;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sources").args(["files", "with", "pairs", "connectives"]).multiple(true))]
pub struct Args {
    /// Files, folders or archives in any discourse format [default: standard input]
    files: Vec<PathBuf>,
    /// Also train on a treebank, in this scheme or another, whose documents count so many times, as in scidtb=2
    #[arg(long, value_name = "FILES=WEIGHT", value_parser = weighted)]
    with: Vec<(PathBuf, f64)>,
    /// DISRPT's .rels files, from which `discourse label` learns
    #[arg(long, num_args = 1.., value_name = "FILES")]
    pairs: Vec<PathBuf>,
    /// DISRPT's .tok or .conllu files, from which `discourse connectives` learns
    #[arg(long, num_args = 1.., value_name = "FILES")]
    connectives: Vec<PathBuf>,
    /// Documents to score the model on while it is trained
    #[arg(long, num_args = 1.., requires = "sources", value_name = "FILES")]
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
        let others = || self.with.iter().map(|(path, _)| path).chain(&self.pairs).chain(&self.connectives);
        check_sources(self.files.iter().chain(others()).chain(&self.dev))?;
        let built_in = [("default", treeform_model_discourse::MODEL)];
        let training = self.training.with_built_in(&built_in).begin(context, "roberta-base", 16, schedule)?;

        let mut material = Material::default();
        let plain = (!self.files.is_empty() || others().next().is_none()).then_some((&self.files[..], 1.0));
        let weighted = self.with.iter().map(|(path, weight)| (std::slice::from_ref(path), *weight));
        for (paths, weight) in plain.into_iter().chain(weighted) {
            let documents = without_copies(read_documents(context, paths));
            ensure!(!documents.is_empty(), "there is no document to train on");
            let has_arcs = documents.iter().any(|document| document.primary_arcs().next().is_some());
            ensure!(has_arcs || !learns_arcs, "no document has arcs; `train segmenter` learns from units alone");
            material.add_treebank(documents, weight);
        }
        if !learns_arcs {
            material.remove_arcs();
        }
        let files = |paths: &[PathBuf]| {
            if paths.is_empty() { Vec::new() } else { context.corpus(paths).with_filter(holds_documents).read_files() }
        };
        for file in files(&self.pairs) {
            let file = file?;
            let n_pairs = material.add_pairs(file.name(), &context.remarks().all_ok(rels_rows(&file))?);
            ensure!(n_pairs > 0, "{}: no row has both its words and a label", file.name());
        }
        for file in files(&self.connectives) {
            let file = file?;
            let n_connectives = material.add_connectives(TokenTable::read(&file)?.documents);
            ensure!(n_connectives > 0, "{}: no token is marked Conn=B-conn or Seg=B-Conn", file.name());
        }
        let development =
            if self.dev.is_empty() { Vec::new() } else { without_copies(read_documents(context, &self.dev)) };
        ensure!(self.dev.is_empty() || !development.is_empty(), "--dev has no document to score the model on");

        let n_units: usize = material.documents().map(|document| document.n_units()).sum();
        context.note(format_args!("training on {} documents with {n_units} units", material.documents().count()));
        let (encoder, mut weights) = training.encoder(material.words())?;
        let (trainer, examples) =
            Trainer::new((encoder, &mut weights), &material, &development, self.consistency.into())?;
        training.run(&trainer, &examples, &weights)?;
        training.finish(&trainer.model(&weights)?)
    }
}
