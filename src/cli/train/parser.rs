use std::path::PathBuf;

use anyhow::ensure;

use super::training::{TrainingArgs, check_sources};
use crate::cli::Context;
use crate::cli::flags::{GrammarArgs, hub};
use crate::gcg;
use crate::neural::{self, Hub, Schedule};
use crate::parser::Model;
use crate::parser::train::{Makers, Samples, Teacher, Trainer};
use crate::rewrite::Script;

/// Train a parser on Penn trees, which are converted, or on derivations
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("treebanks").args(["files", "with"]).multiple(true))]
pub struct Args {
    /// Files, folders or archives of trees [default: standard input]
    files: Vec<PathBuf>,
    /// Also train on a treebank whose sentences count so many times, as in craft=0.25
    #[arg(long, value_name = "FILES=WEIGHT", value_parser = weighted)]
    with: Vec<(PathBuf, f64)>,
    /// Trees to score the model on while it is trained
    #[arg(long, num_args = 1.., requires = "treebanks", value_name = "FILES")]
    dev: Vec<PathBuf>,
    /// A rewrite script that makes new sentences, instead of those in grammars/training
    #[arg(long, value_name = "SCRIPT")]
    make: Vec<PathBuf>,
    /// A rewrite script that respells sentences, instead of grammars/training/respell.tf
    #[arg(long, value_name = "SCRIPT")]
    respell: Option<PathBuf>,
    /// Neither make nor respell any sentence
    #[arg(long, conflicts_with_all = ["make", "respell"])]
    as_is: bool,
    /// A model to learn from: default, or a file
    #[arg(long, value_name = "MODEL")]
    teacher: Option<Model>,
    /// A folder with the teacher's pretrained encoder, to use instead of downloading it
    #[arg(long, value_name = "DIR", requires = "teacher")]
    teacher_encoder: Option<PathBuf>,
    /// Plain text for the teacher to parse
    #[arg(long, num_args = 1.., value_name = "FILES", requires = "teacher")]
    text: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarArgs,
    #[command(flatten)]
    training: TrainingArgs,
}

fn weighted(text: &str) -> Result<(PathBuf, f64), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(path, weight)| Some((path.into(), weight.parse().ok()?)));
    parts
        .filter(|&(_, weight)| weight > 0.0 && weight <= 100.0)
        .ok_or("expected a path, = and a weight above 0, up to 100")
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let grammar = &self.grammar.load()?;
        let makers = self.makers(context)?;
        let schedule = Schedule { n_epochs: 10, batch_size: 2000, ..Schedule::default() };
        let with = self.with.iter().map(|(path, _)| path);
        check_sources(self.files.iter().chain(with).chain(&self.dev).chain(&self.text))?;
        let training = self.training.with_built_in(&Model::BUILT_IN).begin(context, "roberta-base", 32, schedule)?;

        let mut samples = Samples::new(grammar);
        let weighted = self.with.iter().map(|(path, weight)| (std::slice::from_ref(path), *weight));
        let plain = (!self.files.is_empty() || self.with.is_empty()).then_some((&self.files[..], 1.0));
        for (paths, weight) in plain.into_iter().chain(weighted) {
            let errors = samples.add_treebank(&context.corpus(paths), weight, &makers, training.schedule.seed);
            errors.iter().for_each(|error| context.report(error));
        }
        let hub = Hub { folder: self.teacher_encoder, ..hub() };
        let load = |model| Teacher::load(model, grammar, &hub, &neural::training_device()?);
        let teacher = self.teacher.as_ref().map(load).transpose()?;
        if let Some(teacher) = teacher.as_ref().filter(|_| !self.text.is_empty()) {
            let errors = teacher.annotate(&context.corpus(&self.text), &mut samples)?;
            errors.iter().for_each(|error| context.report(error));
        }
        let mut development = Vec::new();
        if !self.dev.is_empty() {
            let graphs = gcg::read_graphs(&context.corpus(&self.dev), grammar);
            development.extend(graphs.into_iter().filter_map(|read| context.ok(read)).map(|(_, graph)| graph));
            ensure!(!development.is_empty(), "--dev has no tree to score the model on");
        }

        let (n_made, n_skipped) = (samples.n_made(), samples.n_skipped);
        let samples = samples.balanced();
        ensure!(!samples.is_empty(), "no tree has a whole derivation, so there is nothing to train on");
        context.note(format_args!(
            "training on {} sentences and {n_made} made from them; {n_skipped} have no whole derivation or are too long",
            samples.len() - n_made
        ));
        let (encoder, mut weights) = training.encoder(samples.iter().flat_map(|sample| sample.plain_words()))?;
        let (trainer, examples) =
            Trainer::new(grammar, (encoder, &mut weights), &samples, development, teacher.as_ref())?;
        drop((samples, teacher));
        training.run(&trainer, &examples, &weights)?;
        training.finish(&trainer.model(&weights)?)
    }

    fn makers(&self, context: &Context) -> anyhow::Result<Makers> {
        let load = |path: &PathBuf| Script::load(&path.to_string_lossy(), |name| context.read_text(name.as_ref()));
        let mut makers = if self.as_is { Makers::default() } else { Makers::english()? };
        if !self.make.is_empty() {
            makers.constructions = self.make.iter().map(load).collect::<Result<_, _>>()?;
        }
        makers.respelling = self.respell.as_ref().map(load).transpose()?.or(makers.respelling);
        Ok(makers)
    }
}
