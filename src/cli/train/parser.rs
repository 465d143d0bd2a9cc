use std::path::PathBuf;

use super::training::{TrainingArgs, check_sources, given, treebanks};
use crate::cli::Context;
use crate::cli::flags::{GrammarArgs, hub};
use crate::job::train::parser::{Lessons, Teaching, defaults};
use crate::neural::Hub;
use crate::parser::Model;
use crate::parser::train::Makers;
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
        let with = self.with.iter().map(|(path, _)| path);
        check_sources(self.files.iter().chain(with).chain(&self.dev).chain(&self.text))?;
        let (grammar, makers, remarks) = (self.grammar.load()?, self.makers(context)?, context.remarks());
        let hub = Hub { folder: self.teacher_encoder, ..hub() };
        let lessons = Lessons {
            grammar: &grammar,
            treebanks: treebanks(context, &self.files, &self.with, false),
            makers: &makers,
            made: self.made,
            teaching: self.teacher.map(|model| Teaching { model, hub, text: given(context, &self.text) }),
            development: given(context, &self.dev),
        };
        if self.show_made {
            return lessons
                .made_trees(self.training.seed, &remarks)?
                .iter()
                .try_for_each(|tree| context.write_line(tree));
        }
        let (training, destination) = self.training.begin(context, defaults())?;
        destination.write(&lessons.train(training, &remarks)?)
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
