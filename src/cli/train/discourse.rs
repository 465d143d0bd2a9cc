use std::path::PathBuf;

use super::parser::weighted;
use super::training::{TrainingArgs, check_sources, given, treebanks};
use crate::cli::Context;
use crate::job::train::discourse::{Lessons, defaults};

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
        let others = || self.pairs.iter().chain(&self.connectives);
        let with = self.with.iter().map(|(path, _)| path);
        check_sources(self.files.iter().chain(with).chain(others()).chain(&self.dev))?;
        let lessons = Lessons {
            treebanks: treebanks(context, &self.files, &self.with, others().next().is_some()),
            pairs: given(context, &self.pairs),
            connectives: given(context, &self.connectives),
            development: given(context, &self.dev),
            learns_arcs,
            consistency: self.consistency.into(),
        };
        let (training, destination) = self.training.begin(context, defaults())?;
        destination.write(&lessons.train(training, &context.remarks())?)
    }
}
