//! The training loop.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use candle_core::{DType, Tensor};
use serde::{Deserialize, Serialize};

use super::container::take_line;
use super::optimizer::Optimizer;
use super::{Error, Pass, Result, Weights};
use crate::corpus;

/// Named scores on the development data. The first, of which more is better, picks the weights to keep.
pub type Scores = Vec<(String, f64)>;

pub trait Task {
    type Example;

    /// The number of pieces in an example.
    fn size(&self, example: &Self::Example) -> usize;

    /// How often an example is seen in an epoch, on average.
    fn frequency(&self, _example: &Self::Example) -> f64 {
        1.0
    }

    /// The mean loss of a batch, as a scalar.
    fn loss(&self, batch: &[&Self::Example], pass: &Pass) -> Result<Tensor>;

    /// With no scores, the last weights are kept.
    fn evaluate(&self) -> Result<Scores>;
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pub n_epochs: usize,
    /// Training ends after this time at the latest, and the learning rate falls in step with the clock.
    pub time_limit: Option<Duration>,
    /// The number of pieces in a batch.
    pub batch_size: usize,
    /// The encoder's highest learning rate, by default one that suits how it was started.
    pub encoder_rate: Option<f64>,
    pub head_rate: f64,
    pub dropout: f32,
    /// How many times the task is evaluated, at even intervals.
    pub n_evaluations: usize,
    pub seed: u64,
    /// Written at each evaluation and every few minutes. If it exists, training goes on from it.
    pub checkpoint: Option<PathBuf>,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            n_epochs: 10,
            time_limit: None,
            batch_size: 1000,
            encoder_rate: None,
            head_rate: 2e-3,
            dropout: 0.1,
            n_evaluations: 5,
            seed: 1,
            checkpoint: None,
        }
    }
}

/// What training reports. `progress` runs from 0 to 1.
pub enum Event<'a> {
    Resumed { progress: f64 },
    Stepped { progress: f64, loss: f32, n_pieces: usize },
    Evaluated { progress: f64, n_epochs: f64, scores: &'a Scores, is_best: bool },
}

/// How far a run has come. A checkpoint is this as a line of JSON, the optimiser's state, and the best weights.
#[derive(Default, Serialize, Deserialize)]
struct Position {
    /// A hash of the checkpoint's format, the schedule, the first weights and the examples' sizes.
    run: u64,
    epoch: usize,
    batch: usize,
    n_steps: usize,
    n_evaluations: usize,
    elapsed: Duration,
    progress: f64,
    best: Scores,
}

const WARM_UP: f64 = 0.06;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(300);
const MOST_FAILED_STEPS: usize = 20;

/// Trains the weights, leaves them at their best, and returns their scores.
pub fn train<T: Task>(
    task: &T,
    examples: &[T::Example],
    weights: &Weights,
    schedule: &Schedule,
    mut report: impl FnMut(Event),
) -> Result<Scores> {
    let sizes: Vec<_> = examples.iter().map(|example| (task.size(example), task.frequency(example))).collect();
    if !sizes.iter().any(|&(_, frequency)| frequency > 0.0) {
        return Err(Error::NoExamples);
    }
    let encoder_rate = schedule.encoder_rate.unwrap_or(weights.encoder_rate);
    let rate = |name: &str| if name.starts_with("encoder.") { encoder_rate } else { schedule.head_rate };
    let mut optimizer =
        Optimizer::new(weights.variables.iter().map(|(name, variable)| (variable.clone(), rate(name))))?;
    let mut best = optimizer.state.get(0)?;
    let mut at = Position { run: hash_of_run(schedule, &best, &sizes)?, ..Position::default() };
    if let Some(path) = schedule.checkpoint.as_ref().filter(|path| path.exists()) {
        (at, optimizer.state, best) = read_checkpoint(path, at.run, &best)?;
        optimizer.set_weights(&optimizer.state.get(0)?)?;
        report(Event::Resumed { progress: at.progress });
    }

    let (started, elapsed_before, mut saved, mut n_failed) = (Instant::now(), at.elapsed, Instant::now(), 0);
    while at.progress < 1.0 {
        let batches = batches(&sizes, schedule.batch_size, seeded(schedule.seed, 2 * at.epoch));
        while at.batch < batches.len() && at.progress < 1.0 {
            let batch: Vec<_> = batches[at.batch].iter().map(|&index| &examples[index]).collect();
            let n_pieces = batches[at.batch].iter().map(|&index| sizes[index].0).sum();
            let loss = task
                .loss(&batch, &Pass::training(schedule.dropout, seeded(schedule.seed, 2 * at.n_steps + 1).u64(..)))?;
            let gradients = loss.backward()?;

            (at.batch, at.n_steps, at.elapsed) = (at.batch + 1, at.n_steps + 1, elapsed_before + started.elapsed());
            let n_epochs = at.epoch as f64 + at.batch as f64 / batches.len() as f64;
            let by_clock = schedule.time_limit.map_or(0.0, |limit| at.elapsed.div_duration_f64(limit));
            let progress = (n_epochs / schedule.n_epochs as f64).max(by_clock).min(1.0);
            let middle = std::mem::replace(&mut at.progress, progress).midpoint(progress);
            let pace = (middle / WARM_UP).min((1.0 - middle) / (1.0 - WARM_UP));
            n_failed = if optimizer.step(&gradients, at.n_steps, pace as f32)? { 0 } else { n_failed + 1 };
            if n_failed == MOST_FAILED_STEPS || (n_failed > 1 && progress == 1.0) {
                return Err(Error::Diverged);
            }
            report(Event::Stepped { progress, loss: loss.to_scalar()?, n_pieces });

            let n_evaluations = (progress * schedule.n_evaluations.max(1) as f64) as usize;
            let is_due = std::mem::replace(&mut at.n_evaluations, n_evaluations) < n_evaluations;
            if is_due {
                let scores = task.evaluate()?;
                let is_best = !scores.first().zip(at.best.first()).is_some_and(|(new, old)| new.1 < old.1);
                report(Event::Evaluated { progress, n_epochs, scores: &scores, is_best });
                if is_best {
                    (at.best, best) = (scores, optimizer.state.get(0)?);
                }
            }
            if let Some(path) = schedule.checkpoint.as_ref().filter(|_| is_due || saved.elapsed() > CHECKPOINT_INTERVAL)
            {
                write_checkpoint(path, &at, &optimizer.state, &best)?;
                saved = Instant::now();
            }
        }
        (at.epoch, at.batch) = (at.epoch + 1, 0);
    }
    optimizer.set_weights(&best)?;
    Ok(at.best)
}

fn seeded(seed: u64, stream: usize) -> fastrand::Rng {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ stream as u64).fork()
}

/// One epoch's batches, as indices. Examples of roughly the same size go together.
fn batches(sizes: &[(usize, f64)], batch_size: usize, mut random: fastrand::Rng) -> Vec<Vec<usize>> {
    let mut drawn = Vec::new();
    for (index, &(size, frequency)) in sizes.iter().enumerate() {
        for _ in 0..(frequency + random.f64()) as usize {
            drawn.push((size as f64 * (1.0 + 2.0 * random.f64()), index));
        }
    }
    drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut batches, mut room) = (Vec::<Vec<usize>>::new(), 0);
    for (_, index) in drawn {
        let size = sizes[index].0;
        match batches.last_mut().filter(|_| size <= room) {
            Some(batch) => batch.push(index),
            None => {
                batches.push(vec![index]);
                room = batch_size;
            }
        }
        room = room.saturating_sub(size);
    }
    random.shuffle(&mut batches);
    batches
}

fn hash_of_run(schedule: &Schedule, weights: &Tensor, sizes: &[(usize, f64)]) -> Result<u64> {
    const FORMAT: u32 = 1;
    let mut hasher = rustc_hash::FxHasher::default();
    (FORMAT, format!("{:?}{sizes:?}", Schedule { checkpoint: None, ..schedule.clone() })).hash(&mut hasher);
    hasher.write(bytemuck::cast_slice(&weights.to_vec1::<f32>()?));
    Ok(hasher.finish())
}

fn write_checkpoint(path: &Path, at: &Position, state: &Tensor, best: &Tensor) -> Result<()> {
    let line = serde_json::to_vec(at).map_err(|error| Error::file(path, error))?;
    let values = Tensor::cat(&[&state.flatten_all()?, best], 0)?.to_vec1::<f32>()?;
    let bytes = [&line[..], b"\n", bytemuck::cast_slice(&values)].concat();
    corpus::write_file(path, bytes).map_err(|error| Error::file(path, error))
}

fn read_checkpoint(path: &Path, run: u64, weights: &Tensor) -> Result<(Position, Tensor, Tensor)> {
    let bytes = std::fs::read(path).map_err(|error| Error::file(path, error))?;
    let (mut values, n_weights) = (&bytes[..], weights.elem_count());
    let at = take_line(&mut values).and_then(|line| serde_json::from_str::<Position>(line).ok());
    let Some(at) = at.filter(|at| at.run == run && values.len() == 4 * n_weights * size_of::<f32>()) else {
        return Err(Error::file(path, "not a checkpoint of these data and settings; delete it to start afresh"));
    };
    let rows = Tensor::from_raw_buffer(values, DType::F32, &[4, n_weights], weights.device())?;
    Ok((at, rows.narrow(0, 0, 3)?, rows.get(3)?))
}
