//! The flags and the progress bar that every kind of training shares.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context as _;
use indicatif::ProgressBar;

use crate::cli::Context;
use crate::cli::flags::{hub, progress_bar};
use crate::corpus::{self, AtomicFile, Corpus};
use crate::job::train::{Defaults, Training};
use crate::neural::{self, Event, Hub, ModelFile, Schedule, Shape, Start};

#[derive(clap::Args)]
#[command(next_help_heading = "Training options")]
pub struct TrainingArgs {
    /// Go on from a trained model, built in or in a file; labels and heads that are new are added
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["rank", "shape"])]
    start: Option<PathBuf>,
    /// Leave the pieces' vectors and the lowest N layers of that model as they are, which is faster
    #[arg(long, value_name = "N", requires = "start")]
    freeze: Option<u8>,
    /// The pretrained encoder: a folder, or roberta-base, xlm-roberta-base, bert-base-multilingual-cased,
    /// all-MiniLM-L6-v2 or paraphrase-multilingual-MiniLM-L12-v2
    #[arg(long, value_name = "NAME|DIR")]
    encoder: Option<PathBuf>,
    /// The rank of the adapter on the frozen encoder; 0 trains and stores all its layers
    #[arg(long, value_name = "N", conflicts_with = "shape", value_parser = clap::value_parser!(u16).range(..=1024))]
    rank: Option<u16>,
    /// Train a small encoder, such as 5x192, that is stored whole in the model; --encoder lends it its word pieces
    #[arg(long, value_name = "LAYERSxWIDTH")]
    shape: Option<Shape>,
    /// Passes over the data
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,
    /// Finish after this time at the latest; the learning rate follows the clock
    #[arg(long, value_name = "M", value_parser = positive)]
    minutes: Option<f64>,
    /// Word pieces in a batch
    #[arg(long, value_name = "N")]
    batch: Option<NonZeroUsize>,
    /// The encoder's highest learning rate
    #[arg(long, value_name = "R", value_parser = positive)]
    rate: Option<f64>,
    /// The highest learning rate of the layers above the encoder
    #[arg(long, value_name = "R", value_parser = positive)]
    head_rate: Option<f64>,
    /// The share of numbers dropped in training
    #[arg(long, value_name = "P", value_parser = share)]
    dropout: Option<f32>,
    /// How many times to score the development data and write a checkpoint
    #[arg(long, value_name = "N")]
    evaluations: Option<NonZeroUsize>,
    /// The seed of all random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&value| value > 0.0 && value <= 1e6).ok_or("expected a number above 0, up to a million")
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=0.9).contains(value)).ok_or("expected a number from 0 to 0.9")
}

/// A mistyped name is caught before hours are spent without its data.
pub fn check_sources<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
    let check = |path: &PathBuf| path.metadata().map(drop).with_context(|| path.display().to_string());
    paths.filter(|&path| path != Path::new("-")).try_for_each(check)
}

/// The files after a flag, if it was given.
pub fn given(context: &Context, paths: &[PathBuf]) -> Option<Corpus> {
    (!paths.is_empty()).then(|| context.corpus(paths))
}

/// Each treebank with its weight. With no other source, the first is read even if it is standard input.
pub fn treebanks(
    context: &Context,
    files: &[PathBuf],
    with: &[(PathBuf, f64)],
    has_others: bool,
) -> Vec<(Corpus, f64)> {
    let plain = (!files.is_empty() || with.is_empty() && !has_others).then(|| (context.corpus(files), 1.0));
    let weighted = with.iter().map(|(path, weight)| (context.corpus(std::slice::from_ref(path)), *weight));
    plain.into_iter().chain(weighted).collect()
}

fn earlier_model(name: &Path, built_in: &[(&str, &'static [u8])]) -> neural::Result<ModelFile> {
    match built_in.iter().find(|(known, _)| name == Path::new(known)) {
        Some((name, bytes)) => ModelFile::parse_any(bytes, &format!("the {name} model")),
        None => ModelFile::read_any(name),
    }
}

impl TrainingArgs {
    /// Goes on from a built-in model with so many layers frozen, unless the flags say what to start from.
    #[cfg(feature = "japanese")]
    pub fn or_from(self, built_in: &str, n_frozen_layers: u8) -> Self {
        match self.start.is_some() || self.shape.is_some() || self.rank.is_some() {
            true => self,
            false => Self { start: Some(built_in.into()), freeze: Some(n_frozen_layers), ..self },
        }
    }

    /// Lays the flags over a task's defaults, and checks that `-o` can be written.
    pub fn begin(self, context: &mut Context, defaults: Defaults) -> anyhow::Result<(Training, Destination)> {
        let Defaults { encoder, rank, schedule, built_in } = defaults;
        let output = context.take_output_path().context("name the model to write with -o")?;
        corpus::check_place_of_model(&output)?;
        AtomicFile::create(&output).with_context(|| format!("cannot write {}", output.display()))?;
        let earlier = self.start.as_deref().map(|name| earlier_model(name, &built_in)).transpose()?;
        let hub = Hub { folder: self.encoder.clone(), ..hub() };
        let start = match (earlier, self.shape, self.encoder) {
            (Some(model), ..) => Start::Trained { model: model.into(), n_frozen_layers: self.freeze.map(usize::from) },
            (None, Some(shape), lender) => Start::Small { shape, lender },
            (None, None, named) => Start::Pretrained {
                encoder: named.unwrap_or(encoder.into()),
                rank: self.rank.map_or(rank, usize::from),
            },
        };
        let checkpoint = output.with_added_extension("checkpoint");
        let schedule = Schedule {
            n_epochs: self.epochs.map_or(schedule.n_epochs, NonZeroUsize::get),
            time_limit: self.minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes)).or(schedule.time_limit),
            batch_size: self.batch.map_or(schedule.batch_size, NonZeroUsize::get),
            encoder_rate: self.rate.or(schedule.encoder_rate),
            head_rate: self.head_rate.unwrap_or(schedule.head_rate),
            dropout: self.dropout.unwrap_or(schedule.dropout),
            n_evaluations: self.evaluations.map_or(schedule.n_evaluations, NonZeroUsize::get),
            seed: self.seed,
            checkpoint: Some(checkpoint.clone()),
        };
        // The bar appears with the first step.
        let mut report = None;
        let listener = Box::new(move |event: Event| report.get_or_insert_with(reporter)(event));
        Ok((Training { start, schedule, hub, listener }, Destination { output, checkpoint }))
    }
}

pub struct Destination {
    output: PathBuf,
    checkpoint: PathBuf,
}

impl Destination {
    /// Writes the model, which makes its checkpoint needless.
    pub fn write(self, model: &[u8]) -> anyhow::Result<()> {
        corpus::write_file(&self.output, model).with_context(|| format!("cannot write {}", self.output.display()))?;
        Ok(if self.checkpoint.exists() { std::fs::remove_file(&self.checkpoint) } else { Ok(()) }?)
    }
}

/// A closed standard error does not end the training.
fn say(bar: &ProgressBar, line: String) {
    let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
}

/// Shows training as a progress bar, with a line for each evaluation.
fn reporter() -> impl FnMut(Event) {
    const TICKS: f64 = 1e4;
    let bar = progress_bar("training {wide_bar} {percent}%, {eta} left, {msg}");
    bar.set_length(TICKS as u64);
    let (mut since, mut total_loss, mut n_steps, mut n_read) = (None, 0.0, 0.0, 0.0);
    move |event| match event {
        Event::Resumed { progress } => {
            say(&bar, format!("going on from the checkpoint at {:.0}%", 100.0 * progress));
            bar.set_position((progress * TICKS) as u64);
            bar.reset_eta();
        }
        Event::Stepped { progress, loss, n_pieces } => {
            n_read += if since.is_some() { n_pieces as f64 } else { 0.0 };
            since.get_or_insert_with(Instant::now);
            (total_loss, n_steps) = (total_loss + loss, n_steps + 1.0);
            bar.set_message(format!("loss {:.3}", total_loss / n_steps));
            bar.set_position((progress * TICKS) as u64);
        }
        Event::Evaluated { progress, n_epochs, scores, is_best } => {
            let speed = since.take().map_or(0.0, |since| n_read / since.elapsed().as_secs_f64());
            let mark = if is_best && !scores.is_empty() { "  (best so far)" } else { "" };
            let scores: String = scores.iter().map(|(name, score)| format!("  {name} {score:.2}")).collect();
            let (percent, loss) = (100.0 * progress, total_loss / n_steps);
            say(
                &bar,
                format!("{percent:3.0}%  epoch {n_epochs:.1}  {speed:.0} pieces/s  loss {loss:.3}{scores}{mark}"),
            );
            (total_loss, n_steps, n_read) = (0.0, 0.0, 0.0);
        }
    }
}
