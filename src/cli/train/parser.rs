use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::training::{TrainingArgs, check_sources};
use crate::cli::Context;
use crate::cli::flags::{GrammarArgs, hub};
use crate::corpus::Corpus;
use crate::gcg::Grammar;
use crate::neural::{self, Hub, Schedule};
use crate::parser::Model;
use crate::parser::train::{Makers, Samples, Teacher, Trainer};
use crate::rewrite::Script;
use crate::{gcg, penn};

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
    /// A changed copy of grammars/training, with its scripts and templates
    #[arg(long, value_name = "DIR")]
    scripts: Option<PathBuf>,
    /// Make so many times as many sentences as usual
    #[arg(long, value_name = "AMOUNT", default_value = "1", value_parser = weight)]
    made: f64,
    /// Print the trees that are made, and do not train
    #[arg(long)]
    show_made: bool,
    /// Neither make nor respell any sentence
    #[arg(long, conflicts_with_all = ["make", "respell", "scripts", "made", "show_made"])]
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

fn weight(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&weight| weight > 0.0 && weight <= 100.0).ok_or("expected a number above 0, up to 100")
}

pub(super) fn weighted(text: &str) -> Result<(PathBuf, f64), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(path, number)| Some((path.into(), weight(number).ok()?)));
    parts.ok_or("expected a path, = and a weight above 0, up to 100")
}

impl Args {
    pub fn run(self, context: &mut Context) -> anyhow::Result<()> {
        let grammar = &self.grammar.load()?;
        let makers = self.makers(context)?;
        let schedule = Schedule { n_epochs: 10, batch_size: 2000, ..Schedule::default() };
        let with = self.with.iter().map(|(path, _)| path);
        check_sources(self.files.iter().chain(with).chain(&self.dev).chain(&self.text))?;
        let treebanks = self.treebanks(context, grammar);
        let mut samples = Samples::new(grammar, &makers, self.training.seed);
        let mut read = |context: &mut Context| {
            let errors = treebanks.iter().flat_map(|(corpus, weight)| samples.add_treebank(corpus, *weight));
            errors.for_each(|error| context.report(&error));
        };
        if self.show_made {
            read(context);
            return samples
                .make(self.made)
                .iter()
                .try_for_each(|tree| Ok(writeln!(context, "{}", penn::to_string(tree))?));
        }
        let training = self.training.with_built_in(&Model::BUILT_IN).begin(context, "roberta-base", 32, schedule)?;
        read(context);
        context.note(samples.summary.counts());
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

        let (made, n_skipped) = (samples.of_made(&samples.make(self.made))?, samples.n_skipped);
        let mut samples = samples.balanced();
        ensure!(!samples.is_empty(), "no tree has a whole derivation, so there is nothing to train on");
        context.note(format_args!(
            "training on {} sentences and {} made from them; {n_skipped} have no whole derivation or are too long",
            samples.len(),
            made.len()
        ));
        samples.extend(made);
        let (encoder, mut weights) = training.encoder(samples.iter().flat_map(|sample| sample.plain_words()))?;
        let (trainer, examples) =
            Trainer::new(grammar, (encoder, &mut weights), &samples, development, teacher.as_ref())?;
        drop((samples, teacher));
        training.run(&trainer, &examples, &weights)?;
        training.finish(&trainer.model(&weights)?)
    }

    /// Each treebank with its weight.
    fn treebanks(&self, context: &mut Context, grammar: &Grammar) -> Vec<(Corpus, f64)> {
        let weighted = self.with.iter().map(|(path, weight)| (std::slice::from_ref(path), *weight));
        let plain = (!self.files.is_empty() || self.with.is_empty()).then_some((&self.files[..], 1.0));
        plain
            .into_iter()
            .chain(weighted)
            .map(|(paths, weight)| (grammar.screen(context.corpus(paths)), weight))
            .collect()
    }

    fn makers(&self, context: &Context) -> anyhow::Result<Makers> {
        let load = |path: &PathBuf| Script::load(&path.to_string_lossy(), |name| context.read_text(name.as_ref()));
        let mut makers = match &self.scripts {
            Some(folder) => Makers::load(|name| context.read_text(&folder.join(name)))?,
            None if self.as_is => Makers::default(),
            None => Makers::english()?,
        };
        if !self.make.is_empty() {
            let constructions = self.make.iter().map(load).collect::<Result<_, _>>()?;
            makers = Makers { constructions, respelling: makers.respelling, ..Makers::default() };
        }
        makers.respelling = self.respell.as_ref().map(load).transpose()?.or(makers.respelling);
        Ok(makers)
    }
}
