//! The flags and the progress bar that every kind of training shares.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use indicatif::ProgressBar;

use crate::cli::Context;
use crate::cli::flags::{hub, progress_bar};
use crate::corpus::{self, AtomicFile};
use crate::neural::{self, Encoder, Event, Hub, ModelFile, Schedule, Scores, Shape, Start, Task, Weights};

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
    #[arg(skip)]
    built_in: Vec<(&'static str, &'static [u8])>,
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

/// Only an older model or an empty file may be, so that a slip after `-o` costs no treebank.
fn may_be_replaced(path: &Path) -> bool {
    const MARK: &[u8] = b"treeform ";
    let mut start = Vec::new();
    let read = |file: std::fs::File| file.take(MARK.len() as u64).read_to_end(&mut start);
    !path.is_file() || std::fs::File::open(path).and_then(read).is_ok() && (start.is_empty() || start == MARK)
}

impl TrainingArgs {
    /// Names the models that `--start` takes besides files.
    pub fn with_built_in(self, models: &[(&'static str, &'static [u8])]) -> Self {
        Self { built_in: models.to_vec(), ..self }
    }

    fn model(&self, name: &Path) -> neural::Result<ModelFile> {
        match self.built_in.iter().find(|(built_in, _)| name == Path::new(built_in)) {
            Some((name, bytes)) => ModelFile::parse_any(bytes, &format!("the {name} model")),
            None => ModelFile::read_any(name),
        }
    }

    /// Lays the flags over a task's own choice of encoder, rank and schedule, and checks that `-o` can be written.
    pub fn begin(
        self,
        context: &mut Context,
        encoder: &str,
        rank: usize,
        schedule: Schedule,
    ) -> anyhow::Result<Training> {
        let output = context.take_output_path().context("name the model to write with -o")?;
        ensure!(may_be_replaced(&output), "{} is left as it was, because it is not a model", output.display());
        AtomicFile::create(&output).with_context(|| format!("cannot write {}", output.display()))?;
        let earlier = self.start.as_deref().map(|name| self.model(name)).transpose()?;
        let hub = Hub { folder: self.encoder.clone(), ..hub() };
        let start = match (earlier, self.shape, self.encoder) {
            (Some(model), ..) => Start::Trained { model: model.into(), n_frozen_layers: self.freeze.map(usize::from) },
            (None, Some(shape), lender) => Start::Small { shape, lender },
            (None, None, named) => Start::Pretrained {
                encoder: named.unwrap_or(encoder.into()),
                rank: self.rank.map_or(rank, usize::from),
            },
        };
        let schedule = Schedule {
            n_epochs: self.epochs.map_or(schedule.n_epochs, NonZeroUsize::get),
            time_limit: self.minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes)).or(schedule.time_limit),
            batch_size: self.batch.map_or(schedule.batch_size, NonZeroUsize::get),
            encoder_rate: self.rate.or(schedule.encoder_rate),
            head_rate: self.head_rate.unwrap_or(schedule.head_rate),
            dropout: self.dropout.unwrap_or(schedule.dropout),
            n_evaluations: self.evaluations.map_or(schedule.n_evaluations, NonZeroUsize::get),
            seed: self.seed,
            checkpoint: Some(output.with_added_extension("checkpoint")),
        };
        Ok(Training { start, schedule, hub, output })
    }
}

/// A training command under way: call [`encoder`](Self::encoder), [`run`](Self::run) and [`finish`](Self::finish).
pub struct Training {
    pub start: Start,
    pub schedule: Schedule,
    pub hub: Hub,
    output: PathBuf,
}

impl Training {
    pub fn encoder(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> neural::Result<(Encoder, Weights)> {
        Encoder::start(&self.start, words, &self.hub, self.schedule.seed, &neural::training_device()?)
    }

    pub fn run<T: Task>(&self, task: &T, examples: &[T::Example], weights: &Weights) -> neural::Result<Scores> {
        neural::train(task, examples, weights, &self.schedule, reporter())
    }

    /// Writes the model, which makes its checkpoint needless.
    pub fn finish(self, model: &[u8]) -> anyhow::Result<()> {
        corpus::write_file(&self.output, model).with_context(|| format!("cannot write {}", self.output.display()))?;
        let checkpoint = self.schedule.checkpoint.filter(|path| path.exists());
        Ok(checkpoint.map_or(Ok(()), std::fs::remove_file)?)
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
